// The items and references as received, and the comparison chart.

#import "style.typ": *

#let exhibits(entries) = listing(
  (auto, 42mm, 1fr),
  ("Item", "Image", "File, SHA-256 and place on its page"),
  align: horizon,
  entries.map(entry => (
    strong(entry.label),
    picture(entry.picture, 39mm, 14mm),
    {
      set par(leading: 0.55em)
      entry.file
      if entry.origin != "" { text(fill: muted)[ (#entry.origin)] }
      linebreak()
      hash(entry.sha256)
      linebreak()
      text(7.5pt, fill: muted, entry.details)
      if entry.status != "" [#linebreak() *#entry.status*]
    },
  )),
)

// Every cell has the same scale: life size where that is known and fits.
#let comparison-chart(title, chart) = v(1em) + layout(space => {
  let cells = chart.questioned + chart.references
  let widest = calc.max(..cells.map(cell => cell.picture.width * cell.step))
  let tallest = calc.max(..cells.map(cell => cell.picture.height * cell.step))
  let columns = if chart.in_mm and widest * 1mm > space.width / 3 - 8pt { 2 } else { 3 }
  let unit = calc.min((space.width / columns - 8pt) / widest, 45mm / tallest)
  if chart.in_mm { unit = calc.min(unit, 1mm) }
  let filled(cells, fill) = {
    cells.map(cell => grid.cell(breakable: false, {
      block(below: 2pt, box(fill: fill, inset: 2pt, text(7.5pt, weight: "bold", cell.label)))
      align(center, picture(cell.picture, cell.picture.width * cell.step * unit, 45mm))
    }))
    (none,) * calc.rem-euclid(-cells.len(), columns)
  }
  let lead = block(sticky: true, caption[
    The cleaned ink, questioned items first.
    #if chart.in_mm [
      All are at one scale, by each scan's resolution. This bar stands for 10 mm:
      #box(width: 10 * unit, height: 2.5pt, fill: black)
    ] else [
      Not every resolution is known, so all are shown with the same spread of ink, and their sizes do not compare.
    ]
  ])
  let whole = heading(level: 2, title) + lead + grid(
    columns: (1fr,) * columns,
    stroke: hairline,
    inset: 4pt,
    ..filled(chart.questioned, rgb("#fbe0cc")),
    ..filled(chart.references, rgb("#dcebf7")),
  )
  // It is there to be taken in at a glance, so it stays on one page if it can.
  block(breakable: cells.len() * (tallest * unit + 8mm) / columns > 180mm, whole)
})
