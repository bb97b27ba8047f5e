// The page, tables, pictures and charts that every SigDesk PDF shares.

#let data = json(bytes(sys.inputs.data))

#let navy = rgb("#1d3557")
#let muted = luma(85)
#let hairline = 0.4pt + luma(190)
#let tint = rgb("#f1f4f8")

#let red = rgb("#b3261e")

#let foot(identifier, number, total) = {
  set text(7.5pt, fill: muted)
  grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    inset: (top: 5pt),
    grid.hline(stroke: hairline),
    identifier,
    [Page #number of #total],
  )
}

#let paged(title: none, paper: "a4", footer: none, body) = {
  set document(title: title, keywords: "SigDesk")
  set text(
    font: ("", " Arabic", " Hebrew", " Devanagari", " Bengali", " Thai", " CJK SC").map(s => "Noto Sans" + s),
    size: 9pt,
    lang: "en",
    region: "GB",
  )
  set par(leading: 0.62em, spacing: 0.95em)
  set page(
    paper: if paper == "letter" { "us-letter" } else { paper },
    margin: (x: 20mm, top: 19mm, bottom: 22mm),
    footer: footer,
  )
  show heading: set text(fill: navy)
  show heading.where(level: 1): set text(12.5pt)
  show heading.where(level: 1): set block(above: 1.35em, below: 0.75em)
  show heading.where(level: 2): set text(11pt)
  show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
  show heading.where(level: 3): it => block(above: 1.25em, below: 0.75em, sticky: true, text(9pt, it.body))
  show std.title: set text(19pt, fill: navy)
  set list(indent: 2pt, spacing: 0.8em)
  set enum(indent: 2pt, spacing: 0.8em)
  body
}

#let caption(body) = block(above: 0.7em, text(8pt, fill: muted, body))

#let hash(digits) = text(font: "DejaVu Sans Mono", size: 6.8pt, digits)

// Names and their values. A pair with no value is left out.
#let facts(pairs, across: 1) = grid(
  columns: (auto, 1fr) * across,
  column-gutter: 1.1em,
  row-gutter: 0.7em,
  ..pairs.filter(pair => pair.last() != "").map(((name, value)) => (text(fill: muted, name), [#value])).flatten(),
)

// `long` lists the rows that may break across pages, since they might not fit one.
#let listing(columns, header, rows, align: start, size: 8.5pt, long: ()) = {
  set text(size)
  set par(leading: 0.55em)
  table(
    columns: columns,
    align: align,
    inset: (x: 3.5pt, y: 0.5em),
    stroke: (_, row) => (bottom: if row == 0 { 0.7pt + navy } else { hairline }),
    table.header(..header.map(name => text(calc.min(size, 8pt), fill: navy, weight: "bold", name))),
    ..for (at, row) in rows.enumerate() { for body in row { (table.cell(breakable: at in long)[#body],) } },
  )
}

// A picture as large as fits its box, or at `unit` to a pixel. Its frame and arrows are in fractions of its size.
#let picture(source, unit: auto) = {
  if unit == auto { unit = 1mm * calc.min(source.box.first() / source.width, source.box.last() / source.height) }
  let (width, height) = (source.width * unit, source.height * unit)
  box(width: width, height: height, {
    image(bytes(source.svg), format: "svg", width: width, height: height)
    if "frame" in source {
      let (x, y, across, down) = source.frame
      place(top + left, rect(width: width, height: height, stroke: hairline))
      place(top + left, dx: x * width, dy: y * height, rect(width: across * width, height: down * height, stroke: 0.7pt + red))
    }
    for arrow in source.at("arrows", default: ()) {
      let (tail, tip) = (arrow.tail, arrow.tip).map(((x, y)) => (x * width, y * height))
      let heading = calc.atan2(..tail.zip(tip).map(((from, to)) => (from - to).pt()))
      let barb(turn) = (tip.at(0) + 5pt * calc.cos(heading + turn), tip.at(1) + 5pt * calc.sin(heading + turn))
      place(top + left, line(start: tail, end: tip, stroke: 0.7pt + red))
      place(top + left, polygon(fill: red, tip, barb(20deg), barb(-20deg)))
      place(top + left, dx: tail.at(0) - 6pt, dy: tail.at(1) - 6pt, box(
        width: 12pt, height: 12pt, radius: 6pt, fill: white, stroke: 0.7pt + red,
        align(center + horizon, text(7pt, fill: red, weight: "bold", str(arrow.number))),
      ))
    }
  })
}

#let pen(series) = (
  paint: rgb(series.colour),
  thickness: if series.mark == "dashed" { 0.8pt } else { 1.1pt },
  dash: if series.mark == "dashed" { "dashed" },
  join: "round",
)
#let wash(series) = rgb(series.colour).transparentize(68%)
#let dot(series) = circle(radius: 1.7pt, fill: rgb(series.colour))

#let key(entries) = block(above: 0.6em, text(7.5pt, {
  entries.map(((label, sample)) => box[#box(height: 0.75em, align(horizon, sample)) #label]).join(h(0.9em, weak: true))
}))

#let legend(chart) = key(chart.series.filter(series => series.label != "").map(series => (
  series.label,
  if series.mark == "band" { rect(width: 9pt, height: 6pt, fill: wash(series)) }
  else if series.mark == "dots" { dot(series) }
  else { line(length: 9pt, stroke: pen(series)) },
)))

// `under` replaces the numbers along the x axis; `bare` leaves the axis names and legend to the caller.
#let chart(source, height: 5cm, titled: true, keyed: true, bare: false, under: none) = block(breakable: false, width: 100%, {
  set text(7pt)
  let area = box(width: 100%, height: height, {
    for (at, label) in source.y.ticks {
      place(top + left, dy: (1 - at) * height, line(length: 100%, stroke: 0.3pt + luma(225)))
      place(top + right, dx: -100% - 3pt, dy: (1 - at) * height - 2.5pt, label)
    }
    if under == none {
      for (at, label) in source.x.ticks {
        place(top + left, dx: at * 100%, dy: height, line(angle: 90deg, length: 2pt, stroke: 0.5pt + muted))
        place(top + center, dx: at * 100% - 50%, dy: height + 4pt, label)
      }
    } else { place(top + left, dy: height + 3pt, under) }
    box(width: 100%, height: height, clip: true, stroke: (left: 0.5pt + muted, bottom: 0.5pt + muted), {
      for series in source.series.filter(series => series.points != ()) {
        // Not `map`: Typst would remember the call for every point.
        let points = for (x, y) in series.points { ((x * 100%, (1 - y) * height),) }
        if series.mark == "band" {
          place(top + left, polygon(fill: wash(series), ..points))
        } else if series.mark == "dots" {
          for (x, y) in points { place(top + left, dx: x - 1.7pt, dy: y - 1.7pt, dot(series)) }
        } else {
          place(top + left, curve(stroke: pen(series), curve.move(points.first()), ..points.slice(1).map(curve.line)))
        }
      }
    })
  })
  if titled { block(below: 0.9em, text(if bare { 7pt } else { 8pt }, weight: "bold", source.title)) }
  if bare { pad(left: 13pt, right: 5pt, bottom: 10pt, area) } else {
    grid(
      columns: (28pt, 1fr, 5pt),
      row-gutter: 15pt,
      box(height: height, place(horizon + center, dx: 3pt, rotate(-90deg, box(width: 8cm, source.y.label)))), area, none,
      none, align(center, source.x.label),
    )
    if keyed { legend(source) }
  }
})

#let the-end(..last-words) = block(above: 1.5em, breakable: false, {
  for words in last-words.pos() { caption(words) }
  for warning in data.warnings { caption(warning) }
  let rule = line(length: 100%, stroke: 0.7pt + navy)
  grid(columns: (1fr, auto, 1fr), gutter: 1em, align: horizon, rule, text(fill: navy)[*End of report*], rule)
})
