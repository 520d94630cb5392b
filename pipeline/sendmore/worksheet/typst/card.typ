// One puzzle's card: the sum, boxes to fill, room to work, and its quotation.
#import "parts.typ": *

#let largest-cell = 9mm
#let smallest-cell-beside = 5.2mm // any smaller, and the boxes go under the letters
#let inset = 3.5mm

#let level(puzzle) = {
  smallcaps(puzzle.level)
  h(1.5mm)
  for dot in range(data.top_rank) {
    box(circle(radius: 0.9mm, fill: if dot < puzzle.rank { ink } else { white }, stroke: 0.5pt + ink))
    h(0.5mm)
  }
}

#let in-boxes(puzzle, size) = {
  let carry-box = box(
    width: size * 0.56, height: size * 0.56, radius: 0.4mm,
    stroke: (paint: faint, thickness: 0.5pt, dash: "densely-dashed"),
  )
  let carries = if puzzle.carries != none {
    let name = align(right, box(width: 20mm, text(6.5pt, fill: quiet, puzzle.carries.name)))
    (place(right + horizon, dx: size * 0.05, name),) + puzzle.carries.cells.map(has-box => if has-box { carry-box })
  }
  sum(puzzle, size, letter => blank(size, puzzle.clues.at(letter, default: none)), carries: carries)
}

// The sum in letters, and beside it, or under it if it is wide, the same in empty boxes.
#let both-sums(puzzle, width) = {
  let cells = puzzle.width + 0.75
  let beside = calc.min(largest-cell, (width - 4mm) / (2 * cells))
  let alone = calc.min(largest-cell, width / cells)
  if not data.has_boxes {
    in-letters(puzzle, calc.min(alone, 7mm))
  } else if beside >= smallest-cell-beside {
    // An empty row in place of the carries keeps the two sums level.
    let gap = if puzzle.carries != none { (none,) }
    stack(dir: ltr, spacing: 4mm, in-letters(puzzle, beside, carries: gap), in-boxes(puzzle, beside))
  } else {
    let size = calc.min(alone, 6.5mm)
    stack(spacing: 2mm, in-letters(puzzle, size), in-boxes(puzzle, size))
  }
}

#let key(puzzle, width) = {
  let size = calc.max(5mm, calc.min(7.5mm, width / puzzle.letters.len() - 0.01mm))
  puzzle.letters.map(letter => labelled-blank(size, letter, puzzle.clues.at(letter, default: none))).join()
}

#let digits-to-cross-off(puzzle) = {
  caption("Cross off")
  for digit in range(puzzle.base) {
    let shown = mono(9.5pt, str(digit))
    h(2.8mm, weak: true)
    box(if digit in puzzle.clues.values() {
      shown + place(center + horizon, line(start: (0mm, 3mm), end: (3mm, 0mm), stroke: 0.8pt))
    } else { shown })
  }
}

#let task(number, puzzle, width) = {
  set par(leading: 1.5mm)
  let title = grid(
    columns: (8mm, 1fr, auto), align: left + horizon, column-gutter: (0mm, 2mm),
    badge(number), text(9.5pt, weight: "bold", dotted(..puzzle.notes)), level(puzzle),
  )
  let parts = (both-sums(puzzle, width), key(puzzle, width), digits-to-cross-off(puzzle))
  stack(spacing: 3.2mm, title, ..parts.map(part => block(width: width, align(center, part))))
}

#let ending(puzzle, width) = {
  let parts = ()
  if puzzle.decode != none {
    let cells = puzzle.decode.map(word => word.len() + 0.6).sum()
    let size = calc.max(5mm, calc.min(7mm, width / cells))
    parts.push(align(center, stack(
      spacing: 1.5mm, caption("Use your answer to decode this"), block(width: width, decode-strip(puzzle, size)),
    )))
  }
  if puzzle.quotation != none and data.has_quotations { parts.push(quotation(puzzle.quotation)) }
  stack(spacing: 2.5mm, ..parts)
}

// Dotted paper to work on.
#let dots(width, height) = box(width: width, height: height, {
  let length = calc.floor(width / 5mm) * 5mm + 0.1mm
  let stroke = (paint: faint, thickness: 0.34mm, cap: "round", dash: (0.01mm, 4.99mm))
  if height >= 10mm {
    for row in range(calc.floor(height / 5mm)) {
      place(center, dy: (row + 0.5) * 5mm, line(length: length, stroke: stroke))
    }
  }
})

// A card of just this size. What does not fit is laid out on a larger card, which is scaled down.
#let card(number, puzzle, width, height) = context {
  let zoom = 1.0
  let (upper, lower, room) = (none, none, -1mm)
  while room < 0mm {
    if upper != none { zoom *= 0.96 }
    let inner = (width - 2 * inset) / zoom
    upper = block(width: inner, task(number, puzzle, inner))
    lower = block(width: inner, ending(puzzle, inner))
    room = (height - 2 * inset) / zoom - measure(upper).height - measure(lower).height - 3mm
  }
  let body = stack(upper, 2mm, dots((width - 2 * inset) / zoom, room), 1mm, lower)
  block(
    width: width, height: height, inset: inset, radius: 2mm, stroke: 0.6pt + faint,
    place(top + left, scale(zoom * 100%, origin: top + left, block(
      width: (width - 2 * inset) / zoom, height: (height - 2 * inset) / zoom, body,
    ))),
  )
}
