"use strict";

function findClashes(puzzle, digits) {
  const clashes = new Map();
  for (const [letter, digit] of digits) {
    const sharers = puzzle.letters.filter((other) => digits.get(other) === digit);
    if (sharers.length > 1) {
      clashes.set(letter, `${sharers.join(" and ")} cannot share ${digit}.`);
    } else if (digit === "0" && puzzle.leading.includes(letter)) {
      clashes.set(letter, `${letter} starts a number, so it cannot be 0.`);
    }
  }
  return clashes;
}

function paragraph(text, depth) {
  const element = document.createElement("p");
  element.textContent = text;
  element.style.marginLeft = `${Math.max(depth - 1, 0)}em`;
  return element;
}

function describeStep([[, text], ...cases]) {
  const item = document.createElement("li");
  item.append(paragraph(text, 0));
  if (cases.length) {
    const details = item.appendChild(document.createElement("details"));
    details.appendChild(document.createElement("summary")).textContent = "Why";
    details.append(...cases.map(([depth, line]) => paragraph(line, depth)));
  }
  return item;
}

function play(section) {
  const puzzle = JSON.parse(section.dataset.puzzle);
  const inputs = [...section.querySelectorAll("input")];
  const status = section.querySelector(".status");
  const hints = section.querySelector(".steps");
  let digits, nextStep;

  const isRight = (letter) => digits.get(letter) === puzzle.solution[letter];

  function show() {
    const clashes = findClashes(puzzle, digits);
    const isSolved = puzzle.letters.every(isRight);
    for (const input of inputs) {
      const { letter } = input.dataset;
      input.value = digits.get(letter) ?? "";
      input.setAttribute("aria-invalid", clashes.has(letter));
      input.parentElement.classList.toggle("clash", clashes.has(letter));
    }
    section.classList.toggle("solved", isSolved);
    if (isSolved) status.textContent = `✓ Solved! ${puzzle.answer}`;
    else if (clashes.size) status.textContent = [...new Set(clashes.values())].join(" ");
    else if (digits.size === puzzle.letters.length) status.textContent = "That does not add up yet.";
    else status.textContent = "";
  }

  function startAgain() {
    digits = new Map(Object.entries(puzzle.clues));
    nextStep = 0;
    hints.replaceChildren();
    show();
  }

  function type(event) {
    const { letter } = event.target.dataset;
    const typed = (event.data ?? event.target.value).slice(-1).toLowerCase();
    if (!typed) digits.delete(letter);
    else if (puzzle.digits.includes(typed)) digits.set(letter, typed);
    show();
  }

  function giveHint() {
    // Steps that only find what the player already has are passed over.
    const isDone = ({ fixes }) => fixes.length > 0 && fixes.every(isRight);
    while (nextStep < puzzle.steps.length && isDone(puzzle.steps[nextStep])) nextStep += 1;
    if (nextStep < puzzle.steps.length) hints.append(describeStep(puzzle.steps[nextStep++].lines));
    else if (!puzzle.letters.every(isRight)) status.textContent = "Those are all the hints.";
  }

  section.addEventListener("input", type);
  section.querySelector(".hint").addEventListener("click", giveHint);
  section.querySelector(".clear").addEventListener("click", startAgain);
  startAgain();
}

document.querySelectorAll(".puzzle").forEach(play);
