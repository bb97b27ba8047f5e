// What was done to each image, and how each method works.

#import "style.typ": *

#let airs = [an artificial immune recognition system (mutation rate 0.01, clonal rate 100, affinity threshold scalar
  0.1, stimulation threshold 0.9, resources 200)]
#let templates(how) = [
  Counts how often 20 small patterns of pixels occur in the ink's darkness and in its gradient, in four parts of the
  signature (the Histogram of Templates; Serdouk, Nemmour and Chibani, 2018), and scores the counts #how.
]
#let methods(compared) = (
  "strokes": [
    A small neural network describes the shape of the writing at points along each stroke. The questioned signature
    is aligned with each reference for position, size, rotation and the stretching that is natural to handwriting,
    and their points are matched in both directions. The score weighs the remaining difference, and how much of it the
    references' own variation explains: whether, spot by spot, some blend of them fits far better than they do
    singly. It uses genuine references only and, of a writer with several forms of
    signature, those of the nearest form; one reference far from the rest is left out. Of more than #compared
    references, that many stand for the rest, chosen without regard to the questioned signature. When one side is a fax, a
    coarse scan or blurred, the other is first made as coarse or blurred, so that like is compared with like.
  ],
  "run-length": [
    Counts how long the unbroken runs of ink and of paper are, from 1 to 100 pixels in four directions, and scores
    the counts with a one-class support vector machine (ν 0.5, kernel width 1) fitted to the references (Bouamra
    and Zoghbi, 2016).
  ],
  "hot-airs": templates[by the nearest memory cell of #airs],
  "hot-svm": templates[with a support vector machine (C 10)],
  "hot-airs-svm": templates[with a support vector machine (C 10) on their distances to the memory cells of #airs],
)

#let method(it) = [
#set text(8.5pt)
This report was made by SigDesk #it.program from the findings stored in its registry. A stored finding never
changes, and can be computed again from the original files. For each item and writer, section 8 gives the latest
finding of the default method whose references and edits are today's; failing that, the latest, marked as outdated.
Every other finding is listed with its item.

=== Every processing step

+ The original file is stored byte for byte, and checked against its SHA-256 before it is examined.
+ The page is turned upright as the file directs, a negative is inverted, and the stated region is cut from it. A
  photographed or turned sheet is set square and upright, which is then stated with the item.
+ Darkness is measured against the paper nearby, so that tint and shadow drop out. Ink is separated from paper. Specks are
  removed, and a neural network picks out the print, rules and other writing to remove. No ink is added.
+ The examiner's erasing, restoring and turning, if any, are applied. They are listed with each item.
+ The ink is cropped and brought to a common size, a radius of #it.radius pixels.
+ References that superimpose on each other count once.
+ The method gives a score, which the calibration turns into an LR for that number of references, held within the
  limits that its data justify. The threshold is the score at which the LR is 1. The LR is held just short of a
  verdict until the score is one that has rarely misled in any condition measured. Where the line is unlike the
  references', as from a screen, an LR below 1 is always held short of one.
+ The LR is withheld if the signature superimposes on a reference (a correlation of #it.copy or more),
  is too coarse (a radius under #it.least_radius pixels), has too little ink, lacks a substantial part, has other
  writing beside it, is turned, mirrored or stretched against the references, cannot be parted from other writing,
  or is altogether unlike the references, or if the method cannot judge it.
+ Print that crosses a signature makes it less like the references. Where more than #it.most_crossed of the ink lies in
  print, the LR is withheld unless it supports the writer strongly enough for a verdict.

#if it.methods != () [
  === Methods
  #facts(it.methods.map(name => (name, methods(it.compared).at(name, default: [Not known to this version.]))))
  #if it.methods.any(name => name.starts-with("hot")) {
    caption[The template methods learn from counter-examples made from the references, and from the writer's
      known forgeries (F) if there are any.]
  }
]
]
