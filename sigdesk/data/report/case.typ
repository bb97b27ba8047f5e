// The case report. report/case.py says what `data` holds.

#import "style.typ": *
#import "material.typ": comparison-chart, exhibits
#import "result.typ": card, cautions, headline, page-of, section, verdicts

#let case = data.case
#let results = data.results

#show: paged.with(
  title: "Signature examination report, case " + case.number,
  identifier: [#if case.draft [*Draft* ·] Report #data.identifier · Case #case.number],
  paper: data.paper,
)

#block(below: 0.9em, text(11pt, fill: muted, if case.laboratory == "" [Laboratory not recorded] else { case.laboratory }))
#title[Signature examination report]
#block(above: 0.9em, below: 0.9em, text(11pt)[
  *#if case.draft [Draft case] else [Case] #case.number*#if case.title != "" [: #case.title]
])
#block(stroke: (y: 0.7pt + navy), inset: (y: 8pt), below: 0pt, text(8.5pt, facts(across: 2, (
  ("Submitted by", case.submitter), ("Received", case.received_on),
  ("Examiner", case.examiner), ("Examined", case.examined_on),
  ("Reviewer", case.reviewer), ("Issued", data.issued),
).map(((name, value)) => (name, if value == "" { text(fill: muted)[not recorded] } else { value })))))

= Result

Each questioned signature (Q) was compared with known signatures (R) of the person named, to weigh two
propositions: that *this person signed it in their usual way*, or that *someone else imitated their signature*.
The likelihood ratio (LR) says which of the two better explains what was observed, and by how much. It is not the
probability that the signature is genuine or forged.

#if data.unexamined != () [*Not examined:* #data.unexamined.join(", ").]
#if data.removed != () [*Removed from the case:* #data.removed.join(", "). Any findings are in @audit.]

#let cards() = for (index, result) in results.enumerate() { card(index, result) }
#let summary() = {
  let present = verdicts.pairs().filter(((name, _)) => name in data.tally)
  block(fill: tint, inset: 9pt, grid(
    columns: (1fr,) * present.len(),
    column-gutter: 8pt,
    ..present.map(((name, verdict)) => text(8.5pt, fill: verdict.colour)[#text(15pt)[*#data.tally.at(name)*] \ #verdict.words]),
  ))
  listing(
    (auto, 22%, 1fr, auto),
    ("Item", "Against", "Result", "Page"),
    results.enumerate().map(((index, result)) => (
      strong(result.item),
      result.writer,
      [#headline(result.finding) \ #result.finding.statement #cautions(result)
        #if result.opinion != "" [\ *Examiner's opinion.* #result.opinion]],
      page-of(index),
    )),
  )
  if "different-writer" in data.tally { caption[Disguise or illness can look like a different writer.] }
}
// Cards while they all fit on this page; otherwise a count of the verdicts, then a table.
#context {
  let room = page.height - here().position().y - 34mm
  let fit = results.len() < 8 and measure(cards(), width: page.width - 40mm).height < room
  if fit { cards() } else { summary() }
}

#caption[
  These results are the program's, and relate only to the items examined. @reading explains the figures and how
  often they mislead, @limits their limits. The examiner's own opinion is in @opinion.
]

= How to read the result <reading>

#block(sticky: true)[An LR of 100 means that the degree of likeness found is 100 times more likely if the named person signed than if someone
else imitated them; 1/100 means the reverse, and 1 favours neither. How probable either proposition is depends
also on the other evidence, which is for the court. The words follow the scale in the ENFSI guideline for
evaluative reporting (2015).]

#block(breakable: false, listing(
  (1fr, 1fr, 1fr, 1.2fr),
  ("LR for the same writer", "LR for a different writer", "Support", "Verdict"),
  (
    ("1 to 2", "1 to 1/2", "none", "Inconclusive"),
    ("2 to 10", "1/2 to 1/10", "weak", "Inconclusive"),
    ("10 to 100", "1/10 to 1/100", "moderate", "Supports that proposition"),
    ("100 to 1,000", "1/100 to 1/1,000", "moderately strong", "Supports that proposition"),
    ("1,000 to 10,000", "1/1,000 to 1/10,000", "strong", "Supports that proposition"),
  ),
))

Nobody signs twice identically. A signature that superimposes on a reference is reported as a *possible tracing or
copy*, with no LR. Nor is an LR given when the material cannot bear a comparison.

#if data.rates != () [
  === How often the methods mislead
  Measured against skilled forgeries, on writers that nothing was trained or calibrated on.
  #listing(
    (auto, auto, 1fr, 1fr, auto, auto, auto),
    ("Method", "References", [Forgeries called \ the same writer], [Genuine called \ a different writer],
      "Inconclusive", [Equal \ error rate], [Limits \ of the LR]),
    data.rates,
  )
  #caption[The equal error rate is the error when a decision is forced and both kinds of mistake are as frequent.]
]

#if data.populations != () [
  === Whose signatures the figures rest on
  #for (name, population) in data.populations [#par[Calibration #name: #population]]
]

= Material examined

#if case.notes != "" [
  === The examiner's notes on the case
  #case.notes
]

The SHA-256 identifies a file: any change to the file changes it. Places are in the pixels of the upright page,
from its top left corner.

== Questioned items
#exhibits(data.items)
#for writer in data.writers [
  == References of #writer.name
  #exhibits(writer.references)
  #for each in writer.references.filter(each => each.aside != "") { par[*Why #each.label was set aside:* #each.aside] }
  #comparison-chart([Comparison chart for #writer.name], writer.chart)
]

#if results != () [
  #pagebreak(weak: true)
  = Findings
  #for (index, result) in results.enumerate() {
    if index > 0 { pagebreak(weak: true) }
    section(index, result)
  }
  #pagebreak(weak: true)
]

#include "method.typ"

= The examiner's opinion <opinion>

This opinion is the examiner's alone, on the nine-point scale of the SWGDOC terminology. The program has no part
in it.

#let opined = results.filter(result => result.opinion + result.reasons != "")
#for result in opined [
  === #result.item against #result.writer
  *#if result.opinion == "" [No conclusion has been entered.] else { result.opinion }* #result.reasons
]
#let silent = results.filter(result => result.opinion + result.reasons == "")
#if opined == () [*No opinion has been recorded.*] else if silent != () [
  No opinion has been recorded on #silent.map(result => if data.writers.len() > 1 [#result.item against #result.writer] else { result.item }).join(", ").
]

#block(breakable: false, above: 1em, grid(
  columns: (1fr, 40mm),
  column-gutter: 10mm,
  ..(("Examiner", case.examiner), ("Reviewer", case.reviewer)).map(((role, name)) => (
    [#role#if name != "" [: #name]], [Date],
  )).flatten().map(under => pad(top: 14mm, block(width: 100%, stroke: (top: 0.5pt), inset: (top: 4pt), text(8.5pt, under)))),
))

= Audit trail <audit>

Each entry in the registry carries a hash of itself and all before it, so none can be changed or removed without
changing the last. Gaps in the numbers are entries on other matters. When this report was made the chain ended at
entry #data.head.number, with the hash:

#hash(data.head.hash)

#listing(
  (auto, auto, 14%, 1fr),
  ("Entry", "When", "Who", "What"),
  size: 7.5pt,
  data.audit,
)

#the-end
