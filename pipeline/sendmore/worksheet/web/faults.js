// What is plainly wrong with the digits entered so far. Nothing here looks at the solution.
// Columns are counted from the units, which are column 0.

/** Letters that break a rule, each with the rule in words. */
function findClashes(puzzle, digits) {
  const clashes = new Map();
  for (const [letter, digit] of Object.entries(digits)) {
    const sharers = puzzle.letters.filter((other) => digits[other] === digit);
    if (sharers.length > 1) {
      clashes.set(letter, `${sharers.join(" and ")} cannot share ${digit}.`);
    } else if (digit === 0 && puzzle.leading.includes(letter)) {
      clashes.set(letter, `${letter} starts a number, so it cannot be 0.`);
    }
  }
  return clashes;
}

/** Columns that cannot be right, whatever goes in the empty boxes: [{column, rows, text}]. */
function findBadColumns(puzzle, digits) {
  return [
    ...puzzle.products.flatMap((product) => checkProduct(puzzle, digits, product)),
    ...puzzle.sums.flatMap((sum) => checkSum(puzzle, digits, sum)),
  ];
}

/** The digit in a place: 0 outside the word, and undefined while its box is empty. */
function digitAt(puzzle, digits, row, column) {
  const letter = puzzle.rows[row].cells.at(-1 - column);
  return letter ? digits[letter] : 0;
}

/** Goes from the units leftwards, keeping the carries that could come into each column. */
function checkSum(puzzle, digits, { terms, total }) {
  const anyCarry = [...terms.keys()];
  const faults = [];
  let carries = [0];
  for (let column = 0; column < puzzle.width; column += 1) {
    const added = terms.map((row) => digitAt(puzzle, digits, row, column));
    const written = digitAt(puzzle, digits, total, column);
    if (added.includes(undefined)) {
      carries = anyCarry;
      continue;
    }
    const isLast = column === puzzle.width - 1;
    const fitting = carries
      .map((carry) => added.reduce((a, b) => a + b, carry))
      .filter((sum) => written === undefined || sum % puzzle.base === written)
      .filter((sum) => !isLast || sum < puzzle.base);
    carries = [...new Set(fitting.map((sum) => Math.floor(sum / puzzle.base)))];
    if (!fitting.length) {
      const text = `The ${puzzle.places[column]} does not work out.`;
      faults.push({ column, rows: [...terms, total], text });
      carries = anyCarry;
    }
  }
  return faults;
}

/** The last few digits of the factors settle as many last digits of their product. */
function checkProduct(puzzle, digits, { factors, row, shift }) {
  const base = BigInt(puzzle.base);
  const valueOf = (letters) => letters.reduce((n, letter) => n * base + BigInt(digits[letter]), 0n);
  const length = puzzle.rows[row].cells.filter(Boolean).length;
  for (let place = 0; place < length; place += 1) {
    const endings = factors.map((letters) => letters.slice(-1 - place));
    if (endings.flat().some((letter) => digits[letter] === undefined)) break;
    const rest = endings.reduce((n, letters) => n * valueOf(letters), 1n) / base ** BigInt(place);
    const due = place === length - 1 ? rest : rest % base;
    const column = place + shift;
    const written = digitAt(puzzle, digits, row, column);
    if (written !== undefined && BigInt(written) !== due) {
      const sum = factors.map((letters) => letters.join("")).join(" × ");
      return [{ column, rows: [row], text: `${sum} does not work out in the ${puzzle.places[column]}.` }];
    }
  }
  return [];
}
