// A sheet to hand out: its heading and example, pages of cards, and then hints and answers.
#import "parts.typ": *
#import "card.typ": card
#import "lists.typ": answers, hints

#let gutter = 3.5mm

#let example(worked) = block(width: 100%, fill: luma(244), radius: 2mm, inset: 2.5mm, grid(
  columns: (auto, auto, auto, auto, 1fr), column-gutter: (4mm, 2mm, 2mm, 6mm), align: horizon,
  (text(fill: ink, weight: "bold", "Example"), ..worked.notes.map(note => text(9pt, note))).join(linebreak()),
  in-letters(worked, 4.4mm), sym.arrow, in-digits(worked, 4.4mm),
  {
    set par(leading: 0.45em)
    text(9pt, enum(..worked.working))
  },
))

#let introduction = {
  set block(spacing: 3mm)
  set par(spacing: 3mm)
  let version = if data.version != none {
    box(stroke: 0.6pt + ink, radius: 1mm, inset: (x: 1.5mm), outset: (y: 1.3mm), text(fill: ink, data.version))
  }
  grid(
    columns: (1fr, auto, auto), align: bottom, column-gutter: 5mm,
    heading(data.title), version, [Name #box(width: 48mm, stroke: (bottom: 0.5pt))],
  )
  v(1mm)
  par(data.rules)
  if data.worked != none { example(data.worked) }
}

// Fills what is left of the page with a grid that has a place for `per_page` cards.
#let page-of(numbered) = block(height: 1fr, width: 100%, above: gutter, layout(room => {
  let down = calc.ceil(data.per_page / data.across)
  let width = (room.width - (data.across - 1) * gutter) / data.across
  let height = (room.height - (down - 1) * gutter) / down - 0.01mm
  grid(
    columns: data.across, gutter: gutter,
    ..numbered.map(((number, puzzle)) => card(number, puzzle, width, height)),
  )
}))

#show: pages.with(dotted(data.title, data.version))
#introduction
// Very long instructions get the first page to themselves.
#context if measure(introduction, width: page.width - 28mm).height > page.height * 0.4 { pagebreak() }
#data.puzzles.enumerate(start: 1).chunks(data.per_page).map(page-of).join(pagebreak())
#if data.has_answers {
  pagebreak()
  hints(data)
  pagebreak()
  answers(data)
}
