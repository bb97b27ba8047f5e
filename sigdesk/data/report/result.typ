// One questioned item against one writer: its card on page one, and its own section.

#import "style.typ": *

#let verdicts = (
  same-writer: (colour: rgb("#14608f"), words: "Supports the same writer"),
  inconclusive: (colour: luma(80), words: "Inconclusive"),
  different-writer: (colour: rgb("#a83c00"), words: "Supports a different writer"),
  possible-copy: (colour: rgb("#6f3590"), words: "Possible tracing or copy"),
)

#let headline(finding) = text(fill: verdicts.at(finding.verdict).colour, weight: "bold", finding.headline)
#let section-of(index) = label("result-" + str(index))
#let page-of(index) = link(section-of(index), context counter(page).at(section-of(index)).first())
#let cautions(result) = for caution in result.cautions [#linebreak() *Note.* #caution]

#let panel(finding, body) = block(
  width: 100%,
  breakable: false,
  fill: tint,
  inset: (x: 9pt, y: 7pt),
  stroke: (left: 2.5pt + verdicts.at(finding.verdict).colour),
  spacing: 0.6em,
  body,
)

#let card(index, result) = panel(result.finding, grid(
  columns: (1fr, 36mm),
  column-gutter: 9pt,
  align: (top, horizon + center),
  {
    set text(8.5pt)
    set par(spacing: 0.7em, leading: 0.55em)
    par(text(10pt)[*#result.item* against #result.writer: #headline(result.finding)])
    par[*#result.finding.statement* #linebreak() #result.finding.meaning #cautions(result)]
    if result.opinion != "" { par[*Examiner's opinion.* #result.opinion] }
  },
  [#picture(result.picture, 36mm, 14mm) #caption[See page #page-of(index)]],
))

#let swatches(entries) = key(entries.map(((words, colour)) => (
  words,
  if words.starts-with("Rings") { circle(radius: 2.3pt, stroke: 0.7pt + rgb(colour)) }
  else { rect(width: 9pt, height: 3.5pt, fill: rgb(colour)) },
)))

#let plate(title, body) = block(breakable: false, width: 100%, above: 1.4em)[#heading(level: 3, title) #body]
#let beside(columns, ..plates) = block(above: 1.4em, grid(columns: columns, column-gutter: 12pt, ..plates))
#let framed(height, source, ..arrows) = block(
  width: 100%,
  height: height + 14pt,
  stroke: hairline,
  inset: 7pt,
  layout(space => align(center + horizon, picture(source, space.width, height, ..arrows))),
)

#let overlaid(result, shown, height) = {
  framed(height, shown.picture)
  let (questioned, other, both) = data.legends.overlay
  swatches(((result.item, questioned.last()), (shown.label, other.last()), both))
}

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

#let measured(result) = listing(
  (auto, auto, 1fr),
  ("", result.item, "References"),
  size: 7.5pt,
  result.comparison.measurements.map(((name, value, span, where)) => (
    name, [#value#if where != "within" [\ #text(7pt, fill: muted, where)]], span,
  )),
)

#let compared(result, shown) = {
  beside(
    (1fr, 1fr),
    plate[Where the strokes depart][#framed(32mm, shown.map) #swatches(data.legends.map)],
    plate[Laid over the nearest reference][#overlaid(result, shown.overlay, 32mm)],
  )
  if result.finding.chart != none {
    plate[The score against the threshold][
      #chart(result.finding.chart, height: 27mm, titled: false)
      #caption[
        The two hills show the scores that genuine signatures and skilled forgeries of other writers are known to
        get. #result.finding.score. #result.finding.rates
      ]
    ]
  }
}

#let textures(shown) = {
  plate[Lengths of the runs of ink (black) and paper (white)][
    #grid(columns: (1fr,) * 4, gutter: 7pt, ..shown.runs.map(each => chart(each, height: 15mm, bare: true)))
    #legend(shown.runs.first())
    #caption[Across: #lower(shown.runs.first().x.label). Up: #lower(shown.runs.first().y.label).]
  ]
  plate(shown.hot.title, chart(shown.hot, height: 22mm, titled: false, under: templates))
}

#let second-opinions(findings) = {
  heading(level: 3)[Second opinions, never combined with the result]
  grid(columns: (1fr, 1fr), column-gutter: 14pt, row-gutter: 12pt, ..findings.map(finding => block(breakable: false, {
    set text(8.5pt)
    par[*#finding.method:* #headline(finding) #linebreak() #finding.statement]
    if finding.chart != none { chart(finding.chart, height: 17mm, titled: false, keyed: false) }
    caption((finding.outdated, if finding.chart != none { finding.rates }).join(" ").trim())
  })))
  for finding in findings { if finding.chart != none { legend(finding.chart); break } }
}

#let every-finding(result) = {
  heading(level: 3)[Every finding made on #result.item against this writer]
  let lines(..parts) = parts.pos().filter(part => part != "").join(linebreak())
  listing(
    (auto, 21%, 1fr, 1.15fr),
    ("No.", "Method, time, user", "Material", "Finding"),
    result.all.map(each => (
      each.number,
      lines(each.method, text(7pt, each.made), text(7pt, each.by)),
      text(7.5pt, lines(each.used, if each.aside == "" { "" } else [Set aside: #each.aside], each.reading)),
      text(7.5pt, lines(
        [#headline(each) #if each.number == result.finding.number [(reported)]],
        each.statement, each.score, each.outdated,
      )),
    )),
  )
}

#let section(index, result) = {
  [#heading(level: 2)[#result.item against #result.writer] #section-of(index)]
  let finding = result.finding
  panel(finding)[
    #text(11pt, headline(finding)) #linebreak() *#finding.statement* #linebreak() #finding.meaning #cautions(result)
    #caption[Finding #finding.number, by the #finding.method method with #finding.references. #result.notes.join(" ")]
  ]
  let scan = plate[#result.item as scanned][
    #framed(40mm, result.picture, arrows: result.arrows)
    #caption[#result.file, #finding.reading.#if result.arrows != () [ The arrows and notes are the examiner's.]]
  ]
  if result.comparison == none { scan } else {
    beside((1fr, 60mm), scan, plate[Measurements][#measured(result)])
  }
  if result.arrows != () { text(8.5pt, enum(..result.arrows.map(arrow => enum.item(arrow.number, arrow.note)))) }
  for copy in result.copies { plate[#result.item laid over #copy.label][#overlaid(result, copy, 36mm)] }
  if result.comparison != none { compared(result, result.comparison) }
  if result.second != () { second-opinions(result.second) }
  if result.comparison != none { textures(result.comparison) }
  every-finding(result)
}
