// Chooses the hint that a player needs now, from the steps of the puzzle's explanation.

/**
 * The next hint, as {step, remark, letters}, or null if the puzzle is solved. `step` is a number,
 * and `last` is the hint before this one.
 *
 * A wrong digit comes first, since all that is built on it is wasted. Then comes the first unread
 * step that leads to a digit which the player lacks. When all those are read, they come round again.
 */
function chooseHint(puzzle, { digits, hints: read }, last) {
  const stepFor = (letter) => puzzle.steps.findIndex(({ fixes }) => fixes.includes(letter));
  const about = (letter, remark) => ({ step: stepFor(letter), remark, letters: [letter] });
  const lacking = puzzle.letters
    .filter((letter) => digits[letter] !== puzzle.solution[letter])
    .sort((a, b) => stepFor(a) - stepFor(b));
  if (!lacking.length) return null;

  const wrong = lacking.find((letter) => digits[letter] !== undefined);
  const correction = wrong && about(wrong, `${wrong} is not ${digits[wrong]}.`);
  if (correction && (last?.remark !== correction.remark || lacking.length === 1)) return correction;
  if (lacking.length === 1) return about(lacking[0], `Only ${lacking[0]} is left.`);

  // Behind the furthest hint read, only a step that gives a digit is worth going back for.
  const isWorthReading = (step) => step > Math.max(...read) || puzzle.steps[step].fixes.length;
  const unread = stepsTowards(puzzle, lacking).find((n) => !read.includes(n) && isWorthReading(n));
  if (unread !== undefined) return { step: unread, remark: "", letters: puzzle.steps[unread].fixes };
  return correction || about(lacking[0], `You can fill in ${lacking[0]} now.`);
}

/** The steps that give one of these letters, each after the steps that prepare the way for it. */
function stepsTowards(puzzle, letters) {
  const useful = [];
  let preparing = [];
  for (const [step, { fixes }] of puzzle.steps.entries()) {
    preparing.push(step);
    if (fixes.some((letter) => letters.includes(letter))) useful.push(...preparing);
    if (fixes.length) preparing = [];
  }
  return useful;
}

/** A step as elements: its sentence, and any trials behind it, folded away. */
function stepElements({ lines: [[, text], ...trials] }) {
  if (!trials.length) return [paragraph(text)];
  const details = document.createElement("details");
  details.appendChild(document.createElement("summary")).textContent = "Why";
  details.append(...trials.map(([depth, line]) => paragraph(line, depth - 1)));
  return [paragraph(text), details];
}

function paragraph(text, indent = 0) {
  const element = document.createElement("p");
  element.textContent = text;
  element.style.marginLeft = `${indent}em`;
  return element;
}
