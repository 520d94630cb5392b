// The lists of hints and of answers.
#import "parts.typ": *

#let entries(name, sheet, body) = {
  v(9mm, weak: true)
  heading(dotted(name, sheet.version))
  for (number, puzzle) in sheet.puzzles.enumerate(start: 1) {
    block(breakable: false, above: 4.5mm, grid(
      columns: (9mm, 1fr), row-gutter: 1.5mm,
      badge(number), align(horizon, mono(weight: "bold", puzzle.equation)),
      none, body(puzzle),
    ))
  }
}

#let hints(sheet) = entries("Hints", sheet, puzzle => text(9.5pt, enum(..puzzle.hints)))

#let answers(sheet) = entries("Answers", sheet, puzzle => {
  let digit-of(letter) = box(letter + " = " + str(puzzle.solution.at(letter)))
  let lines = (mono(puzzle.answer), puzzle.letters.map(digit-of).join(h(1.2em, weak: true)))
  if puzzle.decode != none {
    lines.push([Decoded: #strong(puzzle.decode.map(word => word.join()).join(" "))])
  }
  if puzzle.quotation != none and not data.has_quotations { lines.push(quotation(puzzle.quotation)) }
  lines.join(linebreak())
})
