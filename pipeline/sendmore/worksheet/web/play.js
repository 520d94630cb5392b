// Joins each card's boxes and buttons to the player's work.

function play(card) {
  const puzzle = JSON.parse(card.dataset.puzzle);
  const work = new Work(puzzle);
  const view = new View(card, puzzle);
  let hint = null;
  let justTyped; // the digit last typed in the box that has the focus

  function write(box, digit, options) {
    const { letter, carry } = box.dataset;
    if (letter) work.write("digits", letter, digit, options);
    else work.write("carries", carry, digit, options);
    if (hint?.remark && hint.letters.includes(letter)) {
      hint = { ...hint, remark: "" }; // it spoke of what was in this box
      view.showHints(hint, work.now.hints);
    }
    justTyped = digit;
    view.show(work, hint);
  }

  function onInput({ target: box, data, inputType }) {
    if (inputType === "historyUndo") return undo();
    if (inputType?.startsWith("delete") || !box.value) return write(box, undefined);
    const typed = readDigit(data ?? box.value, puzzle.base, justTyped);
    if (typed) return write(box, typed.digit, { amends: typed.amends });
    view.show(work, hint);
    view.say(`Type a digit from 0 to ${puzzle.base - 1}.`);
  }

  function onKey(event) {
    const { target: box, key } = event;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    if (isCommand && key === "z") undo();
    else if (isCommand || !box.matches("input")) return;
    else if (key === "Backspace" && !box.value) neighbour(box, "ArrowLeft")?.focus();
    else if (key === "Backspace" || key === "Delete") erase(box);
    else if (neighbour(box, key)) neighbour(box, key).focus();
    else return;
    event.preventDefault();
  }

  function erase(box) {
    if (box.readOnly) view.say(`${box.dataset.letter} = ${box.value} is given.`);
    else write(box, undefined);
  }

  // A phone's keyboard does not name its keys, and deletes only what is selected or before the caret.
  function onEnterBox({ target }) {
    justTyped = undefined;
    if (target.matches("input")) target.select();
  }

  function showAll() {
    justTyped = undefined;
    view.showHints(hint, work.now.hints);
    view.show(work, hint);
  }

  function giveHint() {
    hint = chooseHint(puzzle, work.now, hint);
    if (hint) work.noteHint(hint.step);
    showAll();
    if (hint) view.bringHintIntoView();
  }

  function undo() {
    work.undo();
    hint &&= { ...hint, remark: "" };
    showAll();
  }

  function startAgain() {
    work.startAgain();
    hint = null;
    showAll();
    if (work.canUndo) view.say("Cleared. Undo brings your work back.");
  }

  card.addEventListener("input", onInput);
  card.addEventListener("keydown", onKey);
  card.addEventListener("focusin", onEnterBox);
  card.addEventListener("click", onEnterBox);
  card.querySelector(".hint").addEventListener("click", giveHint);
  card.querySelector(".undo").addEventListener("click", undo);
  card.querySelector(".clear").addEventListener("click", startAgain);
  showAll();
}

document.querySelectorAll(".puzzle").forEach(play);
