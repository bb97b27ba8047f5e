// Text as report/blocks.py gives it: a string, a list of texts, or a span with a style.

#import "style.typ": muted, red

#let verdict-colours = (
  same-writer: rgb("#14608f"),
  inconclusive: luma(80),
  different-writer: rgb("#a83c00"),
  possible-copy: rgb("#6f3590"),
)
#let styles = (strong: (weight: "bold"), muted: (fill: muted), warning: (fill: red, weight: "bold"))
#for (verdict, colour) in verdict-colours { styles.insert(verdict, (fill: colour, weight: "bold")) }

#let spans(given) = {
  if type(given) == str { given } else if type(given) == array { for each in given { [#spans(each)] } } else {
    text(..styles.at(given.style), given.text)
  }
}
