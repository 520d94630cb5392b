// A player's work on one puzzle: kept across reloads, and undone a change at a time.

const MOST_UNDOS = 100;

class Work {
  #puzzle;
  #key;
  #earlier;

  constructor(puzzle) {
    this.#puzzle = puzzle;
    // Browsers give every local file the same storage, so the key names the file too.
    this.#key = JSON.stringify(["sendmore", location.pathname, puzzle.line]);
    const saved = this.#load();
    // `digits` is by letter, `carries` by column, and `hints` holds the numbers of the steps shown.
    this.now = saved?.now ?? this.#blank();
    this.#earlier = saved?.earlier ?? [];
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Sets a letter's digit or a column's carry. No value empties it. */
  write(part, name, value, { amends = false } = {}) {
    const next = structuredClone(this.now);
    if (value === undefined) delete next[part][name];
    else next[part][name] = value;
    this.#change(next, amends);
  }

  noteHint(step) {
    if (!this.now.hints.includes(step)) this.now.hints.push(step);
    this.#save();
  }

  startAgain() {
    this.#change(this.#blank(), false);
  }

  undo() {
    const restored = this.#earlier.pop();
    if (!restored) return;
    // A hint that has been read stays read.
    this.now = { ...restored, hints: [...new Set([...restored.hints, ...this.now.hints])] };
    this.#save();
  }

  #blank() {
    return { digits: { ...this.#puzzle.clues }, carries: {}, hints: [] };
  }

  #change(next, amends) {
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    if (!amends) this.#earlier = [...this.#earlier, this.now].slice(-MOST_UNDOS);
    this.now = next;
    this.#save();
  }

  #load() {
    try {
      return JSON.parse(localStorage.getItem(this.#key));
    } catch {
      return null;
    }
  }

  #save() {
    try {
      localStorage.setItem(this.#key, JSON.stringify({ now: this.now, earlier: this.#earlier }));
    } catch {
      // Where storage is forbidden or full, the puzzle can still be played.
    }
  }
}
