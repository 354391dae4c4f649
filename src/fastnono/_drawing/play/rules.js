// The puzzle, and its rules. Cells are numbered row by row.
/* exported UNKNOWN, EMPTY, puzzle, width, height, givens, placeOf, between, lines, isDone */

const UNKNOWN = -1;
const EMPTY = 0;
const puzzle = JSON.parse(document.getElementById("puzzle").textContent);
const width = puzzle.columns.length;
const height = puzzle.rows.length;
const givens = puzzle.givens ? puzzle.givens.flat() : Array(width * height).fill(UNKNOWN);
const lines = {
  rows: puzzle.rows.map((clue, y) => ({ clue, indices: puzzle.columns.map((_, x) => y * width + x) })),
  columns: puzzle.columns.map((clue, x) => ({ clue, indices: puzzle.rows.map((_, y) => y * width + x) })),
};

function placeOf(i) {
  return [i % width, Math.floor(i / width)];
}

/** Lists the cells on the straight way from one to another, with both ends. */
function between(from, to) {
  const [[x, y], [toX, toY]] = [placeOf(from), placeOf(to)];
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  const part = (a, b, step) => Math.round(a + ((b - a) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => part(y, toY, step) * width + part(x, toX, step));
}

/** Tells whether a line has just the blocks of its clue. Unknown cells count as empty. */
function isDone(line, cells) {
  const blocks = [];
  let before = EMPTY;
  for (const value of line.indices.map((i) => cells[i])) {
    if (value > EMPTY && value === before) {
      blocks[blocks.length - 1][0] += 1;
    } else if (value > EMPTY) {
      blocks.push([1, value]);
    }
    before = value;
  }
  return JSON.stringify(blocks) === JSON.stringify(line.clue);
}
