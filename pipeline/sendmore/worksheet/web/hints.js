// Chooses the hint that a player needs now, from the steps of the puzzle's explanation.

/**
 * The next hint, as {step, remark, letters}, or null if the puzzle is solved. `step` is a number,
 * `letters` are those to point at, and `last` is the hint before this one.
 *
 * It is the first unread step that leads to a digit which the player lacks. A wrong digit is
 * named at once, since all that is built on it is wasted, but its step comes only when the steps
 * before it are known.
 */
function chooseHint(puzzle, { digits, hints: read }, last) {
  const stepFor = (letter) => puzzle.steps.findIndex(({ fixes }) => fixes.includes(letter));
  const lacking = puzzle.letters
    .filter((letter) => digits[letter] !== puzzle.solution[letter])
    .sort((a, b) => stepFor(a) - stepFor(b));
  if (!lacking.length) return null;

  const wrong = lacking.find((letter) => letter in digits);
  const correction = wrong ? `${wrong} is not ${digits[wrong]}.` : "";
  const about = (letter, remark) => ({ step: stepFor(letter), remark, letters: [letter] });
  if (lacking.length === 1) return about(lacking[0], correction || `Only ${lacking[0]} is left.`);

  const furthest = Math.max(...read);
  if (wrong && last?.remark !== correction && stepFor(wrong) <= Math.max(furthest, stepFor(lacking[0]))) {
    return about(wrong, correction);
  }
  // Behind the furthest hint read, only a step that gives a digit is worth going back for.
  const step = stepsTowards(puzzle, lacking)
    .find((n) => !read.includes(n) && (n > furthest || puzzle.steps[n].fixes.length));
  if (step === undefined) {
    return about(wrong ?? lacking[0], correction || `You can fill in ${lacking[0]} now.`);
  }
  return { step, remark: correction, letters: wrong ? [wrong] : puzzle.steps[step].fixes };
}

/** The steps that give one of these letters, each after the steps that prepare the way for it. */
function stepsTowards(puzzle, letters) {
  const useful = [];
  let preparing = [];
  const isWanted = (letter) => letters.includes(letter);
  for (const [step, { fixes, narrows }] of puzzle.steps.entries()) {
    if (fixes.length || !narrows.length || narrows.some(isWanted)) preparing.push(step);
    if (fixes.some(isWanted)) useful.push(...preparing);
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
