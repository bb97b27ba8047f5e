// The blocks of the annexes that hold pictures and plots.

#import "style.typ": *
#import "spans.typ": spans, verdict-colours

#let swatches(entries) = key(entries.map(((words, colour)) => (
  words,
  if words.starts-with("Rings") { circle(radius: 2.3pt, stroke: 0.7pt + rgb(colour)) }
  else { rect(width: 9pt, height: 3.5pt, fill: rgb(colour)) },
)))
#let titled(title, body) = block(breakable: false, width: 100%, spacing: 1.1em, {
  block(below: 5pt, text(7pt, fill: muted, title))
  body
})

#let legends(it) = {
  set text(8pt)
  [
    Each item is shown as scanned and, if it is part of a page, on its page with its box in red. Places are in the
    pixels of the upright page, from its top left corner. The SHA-256 identifies a file: any change to the file changes
    it. Scans are reduced and compressed for print; the stored files are the evidence. Worksheets and numbered arrows
    are the examiner's. The rest is the program's:
  ]
  facts((
    ([Where it departs], [
      Each stroke by how far it departs from the references, allowing for how much they vary at that spot.
      #swatches(data.legends.map)
    ]),
    ([Laid over], [The questioned ink over the reference nearest in layout, or over what it copies. #swatches(data.legends.overlay)]),
    ([The score], [
      The red line, over the scores that other writers' genuine signatures (blue) and imitations (orange) got. The LR
      is 1 at the dashed line, and inconclusive in the grey band. Green dots are each reference against the rest.
    ]),
    ([Measurements], [
      They are for the eye and do not enter the LR. With few references, a genuine signature often falls outside their range.
    ]),
  ))
}

#let file-facts(it) = [#it.file \ #hash(it.sha256) \ #text(7.5pt, fill: muted, it.details)]

#let exhibit(it) = block(breakable: false, spacing: 1.1em, grid(
  columns: (1fr, auto),
  column-gutter: 8pt,
  stack(spacing: 5pt, picture(it.picture), text(8pt, par(leading: 0.55em, file-facts(it)))),
  if it.page != none { picture(it.page) },
))

#let copy(it) = titled([#it.item laid over #it.label], picture(it.picture))

#let arrows(it) = block(spacing: 1.1em, grid(
  columns: (1fr,) * 3,
  gutter: 8pt,
  ..it.pictures.map(((label, shown)) => titled(label, pad(top: 4pt, picture(shown)))),
))

#let finding(it) = block(
  breakable: false, width: 100%, spacing: 1.1em, inset: (left: 7pt, y: 1pt), stroke: (left: 2pt + verdict-colours.at(it.verdict)),
  {
    set par(leading: 0.55em, spacing: 0.9em)
    text(8pt)[#spans(it.headline) \ *#it.figure* \ #it.meaning]
    if it.copy != none { copy((item: it.item, ..it.copy)) }
    let shown = it.comparison
    if shown != none {
      block(spacing: 0.9em, grid(
        columns: (1fr,) * 3,
        column-gutter: 8pt,
        titled([Where it departs], picture(shown.map)),
        titled([Laid over #shown.overlay.label], picture(shown.overlay.picture)),
        if it.chart != none { titled([The score], chart(it.chart, height: 15mm, titled: false, bare: true)) },
      ))
    }
    par(text(7pt, fill: muted, {
      if shown != none {
        for (name, value, span, where) in shown.measurements [#name #value (references #span). ]
      }
      it.details
    }))
  },
)

// The forty templates, drawn once as one path to lie under the axis of their histogram.
#let templates = layout(space => {
  let (step, side) = (space.width / data.legends.hot.len(), 2.6pt)
  let square(x, y, side) = (
    curve.move((x, y)), curve.line((x + side, y)), curve.line((x + side, y + side)), curve.line((x, y + side)),
    curve.close(mode: "straight"),
  )
  let (grounds, cells) = ((), ())
  for (bin, rows) in data.legends.hot.enumerate() {
    let x = (bin + 0.5) * step - 1.5 * side
    grounds += square(x, 0pt, 3 * side)
    for (at, set-on) in rows.flatten().enumerate() {
      if set-on { cells += square(x + calc.rem(at, 3) * side, calc.quo(at, 3) * side, side) }
    }
  }
  place(curve(fill: luma(225), ..grounds))
  place(curve(fill: luma(40), ..cells))
})

#let textures(it) = {
  grid(columns: (1fr, 1fr), gutter: 10pt, ..it.seconds.map(second => titled(
    [Second opinion by #second.method. #second.figure],
    chart(second.chart, height: 13mm, titled: false, bare: true),
  )))
  let first = it.runs.first()
  titled[Runs of ink (black) and paper (white). Across: #lower(first.x.label). Up: #lower(first.y.label).][
    #grid(columns: (1fr,) * 4, gutter: 7pt, ..it.runs.map(each => chart(each, height: 11mm, bare: true)))
    #legend(first)
  ]
  titled(
    [#it.hot.title. Across: #lower(it.hot.x.label). Up: #lower(it.hot.y.label).],
    chart(it.hot, height: 18mm, titled: false, bare: true, under: templates),
  )
}

#let knowns(it) = listing(
  (15mm, 42mm, 17mm, 1fr),
  ("Known", "Image", "Its page", "File, SHA-256 and place"),
  align: horizon,
  size: 8pt,
  it.entries.map(entry => (
    strong(entry.label),
    picture(entry.picture),
    if entry.page != none { picture(entry.page) },
    [#file-facts(entry)#text(7.5pt, fill: muted, "; " + entry.origin) *#entry.status*],
  )),
)

// Every cell has the same scale: life size where that is known and fits.
#let comparison-chart(it) = block(above: 1.2em, breakable: false, layout(space => {
  let cells = it.questioned + it.references
  let widest = calc.max(..cells.map(cell => cell.picture.width * cell.step))
  let tallest = calc.max(..cells.map(cell => cell.picture.height * cell.step))
  let rows = calc.ceil(it.questioned.len() / 3) + calc.ceil(it.references.len() / 3)
  let unit = calc.min((space.width / 3 - 8pt) / widest, calc.min(30mm, 200mm / rows - 16pt) / tallest)
  if it.in_mm { unit = calc.min(unit, 1mm) }
  let filled(cells, fill) = {
    cells.map(cell => block(width: 100%, inset: (top: 8pt), {
      align(center, picture(cell.picture, unit: cell.step * unit))
      place(top + left, dx: -3pt, dy: -11pt, box(fill: fill, inset: 2pt, text(7pt, weight: "bold", cell.label)))
    }))
    (none,) * calc.rem-euclid(-cells.len(), 3)
  }
  block(breakable: false, {
    heading(level: 3, it.title)
    caption[
      The cleaned ink, questioned items first.
      #if it.references.len() < it.total [Of #it.total known signatures, these are the #it.references.len() that most results rest on.]
      #if it.in_mm [
        All are at one scale, by each scan's resolution. This bar stands for 10 mm:
        #box(width: 10 * unit, height: 2.5pt, fill: black)
      ] else [
        Not every resolution is known, so all are shown with the same spread of ink, and their sizes do not compare.
      ]
    ]
    grid(
      columns: (1fr,) * 3,
      stroke: hairline,
      inset: 4pt,
      ..filled(it.questioned, rgb("#fbe0cc")),
      ..filled(it.references, rgb("#dcebf7")),
    )
  })
}))
