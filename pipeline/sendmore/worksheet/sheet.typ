// Everything from a run arrives as strings, which Typst never reads as markup.
#let sheet = json(bytes(sys.inputs.sheet))
#let ink = rgb("1f3a5f")
#let faint = luma(175)
#let levels = ("easy", "medium", "hard", "fiendish")
#let mono = text.with(font: "DejaVu Sans Mono")

#set document(title: sheet.title)
#set text(font: "Libertinus Serif", size: 10.5pt)
#set page(
  paper: if sheet.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: 16mm, top: 16mm, bottom: 18mm),
  footer: context text(8.5pt, fill: luma(100))[#sheet.title #h(1fr) #counter(page).display()],
)
#show heading: it => block(below: 4mm, text(24pt, fill: ink, it.body))

#let badge(n) = box(baseline: 25%, circle(
  radius: 3.1mm, fill: ink, inset: 0pt,
  align(center + horizon, text(9pt, fill: white, weight: "bold", str(n))),
))

#let level(name) = {
  smallcaps(name)
  h(1.5mm)
  for n in range(4) {
    let fill = if n <= levels.position(l => l == name) { ink } else { white }
    box(circle(radius: 0.95mm, fill: fill, stroke: 0.5pt + ink))
    h(0.6mm)
  }
}

// The sum in letters, and beside it, or below if it is wide, the same in empty boxes.
#let sum(puzzle, size, cell) = {
  let last = puzzle.rows.len() - 1
  grid(
    columns: (size,) * (puzzle.rows.first().len() + 1),
    rows: size * 1.2,
    align: center + horizon,
    ..for (n, row) in puzzle.rows.enumerate() {
      if n == last { (grid.hline(stroke: 1pt),) }
      (if n > 0 and n < last { mono(size * 0.6, "+") } else { none },) + row.map(cell)
    },
  )
}

#let blank(puzzle, size, letter) = box(
  width: size * 0.9, height: size * 0.98, stroke: 0.5pt + faint, radius: 0.6mm,
  align(center + horizon, mono(size * 0.55, puzzle.clues.at(letter, default: ""))),
)

#let task(n, puzzle, width) = {
  let columns = puzzle.rows.first().len() + 1
  let size = calc.min(7.5mm, (width - 5mm) / calc.min(2 * columns, calc.max(columns, 28)))
  let given = puzzle.clues.pairs().map(((letter, digit)) => letter + " = " + digit).join(", ")
  grid(
    columns: (9mm, 1fr, auto), align: horizon,
    badge(n), if given != none [*Given:* #given], level(puzzle.difficulty),
  )
  let in-letters = sum(puzzle, size, letter => mono(size * 0.68, weight: "bold", letter))
  let in-boxes = sum(puzzle, size, letter => if letter != "" { blank(puzzle, size, letter) })
  align(center, stack(dir: if 2 * columns <= 28 { ltr } else { ttb }, spacing: 5mm, in-letters, in-boxes))
  let key = calc.min(7.5mm, width / puzzle.letters.len())
  align(center, grid(
    columns: (key,) * puzzle.letters.len(), row-gutter: 1.2mm, align: center,
    ..puzzle.letters.map(letter => mono(9pt, letter)),
    ..puzzle.letters.map(letter => blank(puzzle, key, letter)),
  ))
}

#let quotation(puzzle) = if puzzle.quotation != none {
  let (before, phrase, after) = puzzle.quotation
  set text(9pt)
  set par(leading: 0.5em)
  emph(before + strong(phrase) + after)
  let credit = text(fill: luma(80), " —\u{a0}" + puzzle.where)
  if puzzle.url == none { credit } else { link(puzzle.url, credit) }
}

// Dotted paper to work on.
#let dots(width, height) = box(width: width, height: height, {
  let across = calc.floor(width / 5mm)
  for row in range(calc.floor(height / 5mm)) {
    for column in range(across + 1) {
      let dx = (width - across * 5mm) / 2 + column * 5mm
      place(dx: dx, dy: (row + 0.5) * 5mm, circle(radius: 0.17mm, fill: faint))
    }
  }
})

// Cards side by side are equally tall, and two rows of them fill a page.
#let cards(row, across) = layout(room => {
  let width = (room.width - (across - 1) * 4mm) / across - 8mm
  let parts = row.map(((n, puzzle)) => (task(n, puzzle, width), quotation(puzzle)))
  let filled = parts.map(both => both.map(part => measure(part, width: width).height).sum())
  let height = calc.max((room.height - 54mm) / 2, calc.max(..filled) + 15mm)
  let card(((top, bottom), used)) = block(
    inset: 4mm, radius: 2mm, stroke: 0.6pt + faint, breakable: height + 8mm > room.height,
    stack(block(width: width, top), 3mm, dots(width, height - used - 4mm), 1mm, block(width: width, bottom)),
  )
  grid(columns: (1fr,) * across, gutter: 4mm, ..parts.zip(filled).map(card))
})

#grid(
  columns: (1fr, auto), align: bottom, column-gutter: 6mm,
  heading(sheet.title),
  [Name #box(width: 55mm, stroke: (bottom: 0.5pt))],
)
#sheet.rules
#v(1mm)

#let is-narrow = sheet.puzzles.all(p => p.rows.first().len() <= 8 and p.letters.len() <= 12)
#let across = if is-narrow { 2 } else { 1 }
#for row in sheet.puzzles.enumerate(start: 1).chunks(across) {
  block(spacing: 4mm, cards(row, across))
}

#let entries(name, body) = {
  pagebreak()
  heading(name)
  for (n, puzzle) in sheet.puzzles.enumerate(start: 1) {
    block(breakable: false, above: 4.5mm, grid(
      columns: (9mm, 1fr), row-gutter: 1.5mm,
      badge(n), align(horizon, mono(weight: "bold", puzzle.equation)),
      none, body(puzzle),
    ))
  }
}

#entries("Hints", puzzle => text(9.5pt, enum(..puzzle.hints)))
#entries("Answers", puzzle => {
  mono(puzzle.answer)
  linebreak()
  puzzle.letters.map(letter => box(letter + " = " + puzzle.solution.at(letter))).join(h(1.2em, weak: true))
})
