// Shows the state of play in a puzzle's card.

class View {
  #card;
  #puzzle;

  constructor(card, puzzle) {
    this.#card = card;
    this.#puzzle = puzzle;
  }

  /** Draws everything afresh from the player's work and the hint on show, if any. */
  show(work, hint) {
    const puzzle = this.#puzzle;
    const { digits } = work.now;
    const clashes = findClashes(puzzle, digits);
    const badColumns = findBadColumns(puzzle, digits);
    const isSolved = puzzle.letters.every((letter) => digits[letter] === puzzle.solution[letter]);
    const shownHint = isSolved ? null : hint;

    this.#fillBoxes(work.now, clashes);
    this.#markCells(badColumns, shownHint);
    this.#showDigitsUsed(digits);
    this.#card.classList.toggle("solved", isSolved);
    this.#one(".undo").disabled = !work.canUndo;
    this.#one(".current").hidden = !shownHint;

    const faults = new Set([...clashes.values(), ...badColumns.map(({ text }) => text)]);
    if (isSolved) this.say(`✓ Solved! ${puzzle.answer}`);
    else if (faults.size) this.say([...faults].slice(0, 2).join(" "));
    else if (puzzle.letters.every((letter) => letter in digits)) this.say("That is not it yet.");
    else this.say("");
  }

  say(text) {
    this.#one(".status").textContent = text;
  }

  /** Puts a hint under the sum, and lists the others that have been read. */
  showHints(hint, read) {
    const { steps } = this.#puzzle;
    const current = this.#one(".current");
    current.replaceChildren(...(steps[hint?.step] ? stepElements(steps[hint.step]) : []));
    if (hint?.remark) {
      current.prepend(paragraph(hint.remark));
      current.firstChild.className = "remark";
    }
    const earlier = steps.filter((_, step) => read.includes(step) && step !== hint?.step);
    this.#one(".earlier").hidden = !earlier.length;
    this.#one(".earlier ol").replaceChildren(...earlier.map((step) => {
      const item = document.createElement("li");
      item.append(...stepElements(step));
      return item;
    }));
  }

  /** Scrolls to the sum and its hint, or to the hint alone if the screen cannot hold both. */
  bringHintIntoView() {
    this.#one(".sum").scrollIntoView({ block: "nearest" });
    this.#one(".current").scrollIntoView({ block: "nearest" });
  }

  #fillBoxes({ digits, carries }, clashes) {
    for (const box of this.#all("input[data-letter]")) {
      box.value = digits[box.dataset.letter] ?? "";
      box.setAttribute("aria-invalid", clashes.has(box.dataset.letter));
    }
    for (const box of this.#all("input[data-carry]")) box.value = carries[box.dataset.carry] ?? "";
  }

  #markCells(badColumns, hint) {
    const hinted = this.#puzzle.steps[hint?.step]?.columns ?? [];
    for (const cell of this.#all(".sum [data-column]")) {
      const [row, column] = [Number(cell.parentElement.dataset.row), Number(cell.dataset.column)];
      const isBad = badColumns.some((bad) => bad.column === column && bad.rows.includes(row));
      cell.classList.toggle("faulty", isBad);
      cell.classList.toggle("hinted", hinted.includes(column));
    }
    for (const box of this.#all("input[data-letter]")) {
      box.classList.toggle("sought", Boolean(hint?.letters.includes(box.dataset.letter)));
    }
  }

  /** Crosses off each digit that a letter has, and writes that letter into the message. */
  #showDigitsUsed(digits) {
    const ownerOf = (element) =>
      Object.keys(digits).find((letter) => digits[letter] === Number(element.dataset.digit));
    for (const digit of this.#all(".digits [data-digit]")) {
      digit.classList.toggle("used", ownerOf(digit) !== undefined);
    }
    for (const place of this.#all(".decode [data-digit]")) place.textContent = ownerOf(place) ?? "";
  }

  #one(selector) {
    return this.#card.querySelector(selector);
  }

  #all(selector) {
    return this.#card.querySelectorAll(selector);
  }
}
