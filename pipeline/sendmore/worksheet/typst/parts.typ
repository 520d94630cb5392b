// What every printed thing is made of: the colours, a sum laid out as on paper, and boxes.
// All text arrives as strings in JSON, which Typst never reads as markup.
#let data = json(bytes(sys.inputs.data))
#let ink = rgb("1f3a5f")
#let faint = luma(160)
#let quiet = luma(85)
#let mono = text.with(font: "DejaVu Sans Mono")

// The page of a sheet, or of its answers.
#let pages(footer, body) = {
  set document(title: data.title)
  set text(font: "Libertinus Serif", size: 10.5pt)
  set page(
    paper: if data.paper == "letter" { "us-letter" } else { "a4" },
    margin: (x: 14mm, top: 14mm, bottom: 17mm),
    footer: context text(8.5pt, fill: quiet)[#footer #h(1fr) #counter(page).display()],
  )
  show heading: it => block(below: 4mm, text(22pt, fill: ink, it.body))
  show regex(`\b\w = \d+`.text): box // never split across lines
  body
}

// The parts that are there, with dots between them.
#let dotted(..parts) = parts.pos().filter(part => part != none).join(" · ")

#let badge(number) = box(baseline: 25%, circle(
  radius: 3.1mm, fill: ink, inset: 0pt,
  align(center + horizon, text(9pt, fill: white, weight: "bold", str(number))),
))

// A puzzle's rows in square cells. `draw` makes a letter's cell, and `carries` is a row of cells
// for the carries or borrows, if that row is wanted.
#let sum(puzzle, size, draw, carries: none) = {
  let sign-width = size * 0.75
  let line-of(sign, cells, height) = grid(
    columns: (sign-width,) + (size,) * puzzle.width, rows: height, align: center + horizon,
    sign, ..cells,
  )
  let lines = ()
  for (number, row) in puzzle.rows.enumerate() {
    if row.is_ruled {
      lines.push(pad(y: size * 0.08, line(length: sign-width + size * puzzle.width, stroke: size * 0.05)))
    }
    if carries != none and puzzle.carries.row == number {
      lines.push(line-of(carries.first(), carries.slice(1), size * 0.72))
    }
    let cells = row.cells.map(letter => if letter != "" { draw(letter) })
    lines.push(line-of(mono(size * 0.65, row.sign), cells, size * 1.15))
  }
  box(stack(..lines))
}

#let in-letters(puzzle, size, ..options) = sum(
  puzzle, size, letter => mono(size * 0.72, weight: "bold", letter), ..options,
)

#let in-digits(puzzle, size) = sum(puzzle, size, letter => {
  let digit = puzzle.solution.at(letter)
  mono(size * if digit < 10 { 0.72 } else { 0.55 }, str(digit))
})

// A box to write in, which may be filled in already.
#let blank(size, value) = box(
  width: size * 0.9, height: size * 1.02, stroke: 0.5pt + faint, radius: 0.6mm,
  if value != none { align(center + horizon, mono(size * 0.6, weight: "bold", str(value))) },
)

#let labelled-blank(size, label, value) = box(width: size, align(center, stack(
  spacing: size * 0.15, mono(size * 0.5, str(label)), blank(size, value),
)))

#let caption(words) = text(8pt, fill: quiet, words)

// The digits of a message, each over a box for its letter. Lines break between words if they can.
#let decode-strip(puzzle, size, is-solved: false) = {
  set par(leading: size * 0.3)
  let place-of(letter) = labelled-blank(size, puzzle.solution.at(letter), if is-solved { letter })
  puzzle.decode.map(word => box(word.map(place-of).join())).join(h(size * 0.6, weak: true) + sym.zws)
}

#let quotation(quoted) = {
  set text(9pt)
  set par(leading: 0.5em)
  emph(quoted.before + strong(quoted.phrase) + quoted.after)
  let credit = text(fill: quiet, " —\u{a0}" + quoted.credit)
  if quoted.url == none { credit } else { link(quoted.url, credit) }
}
