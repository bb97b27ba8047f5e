#import "style.typ": *
#show: paged.with(
  title: "Validation report",
  footer: context foot(data.identifier, here().page(), counter(page).final().first()),
)
#set heading(numbering: "1.1")

#title()
#facts(data.facts)

= How to read it
#list(..data.notes)

#facts((
  ("FAR, FRR", "The shares of forgeries accepted and of genuine signatures rejected. AER is their mean."),
  ("EER", "The equal error rate: FAR and FRR at the threshold where they are equal."),
  ("Cllr", "The cost of the likelihood ratios, in bits: 0 is perfect and 1 is no help. Its minimum is what perfect calibration would leave."),
))

= Results
#for entry in data.tables {
  heading(level: 2, entry.title)
  // An interval goes beneath its figure, so that wide tables fit the page.
  let cell(content) = {
    let parts = content.match(regex("^([0-9.]+) \(([0-9.]+)-([0-9.]+)\)$"))
    if parts == none { content } else {
      let (figure, low, high) = parts.captures
      [#figure #box(text(6pt, fill: muted)[(#low–#high)])]
    }
  }
  let columns = entry.header.map(name => if name in ("System", "Corpus", "Refs", "Writers") { auto } else { 1fr })
  listing(columns, entry.header, entry.rows.map(row => row.map(cell)), size: 7.5pt)
}

= Plots
The trials of all corpora are pooled. The stability plots add writers in a fixed random order.

#for system in data.systems {
  heading(level: 2, system.name)
  grid(columns: (1fr, 1fr), gutter: 1.4em, ..system.charts.map(source => chart(source, height: 4.6cm)))
}

#the-end()
