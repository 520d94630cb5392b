// One puzzle, or its answer, cropped to be placed in a page layout.
#import "parts.typ": *

#let (puzzle, is-solved) = (data.puzzle, data.is_solved)
#let size = 10mm

#set page(width: auto, height: auto, margin: 2mm, fill: if data.is_transparent { none } else { white })
#set text(font: "Libertinus Serif", size: 13pt)

#let parts = (if is-solved { in-digits(puzzle, size) } else { in-letters(puzzle, size) },)
#if not is-solved { parts += puzzle.notes }
#if puzzle.decode != none {
  if not is-solved { parts.push(text(10pt, "Use your answer to decode this")) }
  parts.push(decode-strip(puzzle, size * 0.6, is-solved: is-solved))
}
#grid(align: center, row-gutter: 3mm, ..parts)
