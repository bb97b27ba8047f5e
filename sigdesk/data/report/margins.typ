// The running head and foot of a case report, on blank pages that are laid over its parts.

#import "style.typ": *
#show: paged.with(paper: data.paper)

#set page(
  header: if data.draft { align(center, text(9pt, fill: red, weight: "bold")[DRAFT: not authorised for issue]) },
  footer: context foot([Report #data.identifier · Case #data.case], data.numbers.at(here().page() - 1), data.total),
)
#for _ in data.numbers.slice(1) { pagebreak() }
