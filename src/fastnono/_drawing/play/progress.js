// A player's marks and moves. They live in the browser's storage, which all tabs share, and each
// move changes only its own cells in what is stored at that moment. So no tab wipes another's work.
/* global UNKNOWN, puzzle, givens */
/* exported currentCells, play, startAgain, canUndo, undo, wasJustCleared, isKept */

const MOST_MOVES = 300; // that can be undone; storage is small, and all puzzles share it
const thisTab = Math.random().toString(36).slice(2, 8);

/** A list in the browser's storage or, once the browser has refused to keep it, in memory. */
class StoredList {
  constructor(key) {
    this.key = key;
    this.unkept = null;
  }

  read() {
    try {
      const list = this.unkept || JSON.parse(localStorage.getItem(this.key));
      return Array.isArray(list) ? list : [];
    } catch {
      return [];
    }
  }

  write(list) {
    try {
      localStorage.setItem(this.key, JSON.stringify(list));
      this.unkept = null;
    } catch {
      this.unkept = list;
    }
  }
}

// Pages of every release keep each cell's value under this key.
const storedCells = new StoredList(`fastnono-${puzzle.id}`);
// A move has its tab, the value that it painted, and an [index, value before] for each change.
const storedMoves = new StoredList(`fastnono-${puzzle.id}-moves`);

function isKept() {
  return !storedCells.unkept;
}

function currentCells() {
  const saved = storedCells.read();
  const isMark = (value) => Number.isInteger(value) && value in puzzle.palette;
  return givens.map((given, i) => (given === UNKNOWN && isMark(saved[i]) ? saved[i] : given));
}

function play(indices, value, isRestart = false) {
  const cells = currentCells();
  const changed = [...new Set(indices)].filter((i) => givens[i] === UNKNOWN && cells[i] !== value);
  if (changed.length === 0) {
    return;
  }
  const move = { tab: thisTab, value, changes: changed.map((i) => [i, cells[i]]), isRestart };
  for (const i of changed) {
    cells[i] = value;
  }
  storedCells.write(cells);
  storedMoves.write([...storedMoves.read(), move].slice(-MOST_MOVES));
}

function startAgain() {
  play(givens.keys(), UNKNOWN, true);
}

function wasJustCleared() {
  return storedMoves.read().slice(-1).some((move) => move.isRestart);
}

function canUndo() {
  return storedMoves.read().length > 0;
}

/** Takes back this tab's last move or a later restart. If it has made none, the last of all. */
function undo() {
  const moves = storedMoves.read();
  const hasMoved = moves.some((move) => move.tab === thisTab);
  const mayUndo = moves.map((move) => !hasMoved || move.tab === thisTab || move.isRestart);
  const [move] = moves.splice(mayUndo.lastIndexOf(true), 1);
  if (!move) {
    return;
  }
  const cells = currentCells();
  for (const [i, before] of move.changes) {
    if (cells[i] === move.value) { // or else another tab has marked it since
      cells[i] = before;
    }
  }
  storedCells.write(cells);
  storedMoves.write(moves);
}
