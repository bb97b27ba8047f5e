// The blocks of the report's body that are more than a heading, a paragraph or a table.

#import "style.typ": *
#import "spans.typ": verdict-colours

#let notice(colour, body) = block(
  width: 100%, fill: tint, inset: (x: 9pt, y: 7pt), stroke: (left: 2.5pt + colour), spacing: 0.8em, body,
)

#let front(it) = {
  block(below: 1.3em, text(fill: muted)[
    #text(11pt, if it.laboratory == "" [Laboratory not recorded] else { it.laboratory })
    #if it.address != "" [\ #it.address]
  ])
  title[Signature examination report]
  if it.alarms != () {
    notice(verdict-colours.possible-copy)[
      #text(fill: verdict-colours.possible-copy)[*Possible tracing or copy.*] #it.alarms.join("; ").
      Nobody signs twice so alike: one may be a tracing, copy or paste of the other, or both may be images of one
      signature.
    ]
  }
  block(above: 1em, below: 0.9em, text(11pt)[*Case #it.number*#if it.title != "" [: #it.title]])
  block(stroke: (y: 0.7pt + navy), inset: (y: 8pt), text(8.5pt, facts(across: 2, it.facts.map(
    ((name, value)) => (name, if value == "" { text(fill: muted)[not recorded] } else { value }),
  ))))
  if it.replaces != () { notice(navy)[*This report replaces #it.replaces.join(", and ").*] }
  caption[
    The examiner's opinions are in section 3, and the program's results, which are an aid to the examiner, in section 8.
    #if it.short [This is the short report; the full one adds the images, the worksheets, the method and the audit trail.]
  ]
}

#let limits(it) = text(8.5pt)[
  - The opinions and results relate only to the items examined, as they were received.
  - They assume that the known signatures are by the person named, and typical of how they signed at the time.
  - Disguise, illness, age, haste, an awkward position or the other hand can make a person's own signature look like
    an imitation. A signature that is not the usual one does not show who wrote it.
  - A scan or copy does not show indentation, the order of strokes or the kind of ink, nor whether a genuine
    signature was transferred onto the document from one that is not among the material examined.
  - The program's figures rest on the writers that it was measured on. For other scripts, styles, writing conditions
    or imitators they may differ. They aid the examiner's comparison and do not replace it.
]

#let signatures(it) = block(breakable: false, {
  if it.authorised == "" [*This is a draft.* It has not been authorised for issue.] else [*Authorised for issue* by #it.authorised.]
  let line-for(words) = pad(top: 10mm, block(width: 100%, stroke: (top: 0.5pt), inset: (top: 4pt), text(8pt, words)))
  grid(
    columns: (1fr, 1fr),
    column-gutter: 10mm,
    ..it.signers.map(((role, name)) => line-for[#role#if name != "" [: #name] (signature and date)]),
  )
})

#let propositions(it) = text(8.5pt)[
  The program compared each questioned signature (Q) with the known signatures (R) of the person named, to weigh two
  propositions: that *this person signed it in their usual way*, or that *it is an imitation*. A likelihood ratio (LR)
  of 100 means that the degree of likeness found is 100 times more likely under the first; 1/100 means the reverse,
  and 1 favours neither. It is not the probability that the signature is genuine or forged, which depends also on
  the other evidence.

  The words follow the ENFSI guideline for evaluative reporting (2015). An LR, or its reciprocal, gives no support
  below 2, weak support up to 10, moderate up to 100, moderately strong up to 1,000, strong up to 10,000 and very
  strong beyond. Between 1/10 and 10 the verdict is inconclusive. No LR is given for a possible copy, or where the
  material cannot bear a comparison.
]

#let annexes(it) = {
  pagebreak(weak: true)
  heading[Annexes]
  it.titles.join(linebreak())
}
