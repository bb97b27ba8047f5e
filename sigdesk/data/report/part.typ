// Some consecutive pages of a case report. report/blocks.py says what a block is.

#import "style.typ": *
#import "spans.typ": spans
#import "body.typ"
#import "annexes.typ"
#import "method.typ": method

#show: paged.with(title: "Signature examination report, case " + data.case, paper: data.paper)

#let setters = dictionary(body) + dictionary(annexes) + (
  method: method,
  heading: it => heading(level: it.level, it.text),
  paragraph: it => if it.small { block(spacing: 0.85em, text(7.5pt, par(leading: 0.55em, spans(it.text)))) } else { par(spans(it.text)) },
  introduction: it => block(sticky: true, spans(it.text)),
  table: it => listing(
    it.widths.map(share => share * 1fr),
    it.header,
    it.rows.map(row => row.cells.map(spans)),
    size: it.size * 1pt,
    long: range(it.rows.len()).filter(at => it.rows.at(at).long),
  ),
  end: it => the-end[The audit trail ended at entry #it.number when this report was made, with the hash #hash(it.hash)],
)

#for each in data.blocks { setters.at(each.kind)(each) }
