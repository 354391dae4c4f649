// The part of the board that is in view: its zoom, its panning, and the clues at its edges.
/* global puzzle, width, height, board, squares */
/* exported frame, cellNear, grip, pull */

// All in pixels.
const LEAST_CELL = 6;
const MOST_CELL = 64;
const FIRST_CELL = { least: 14, most: 36 }; // before the player zooms
const LEAST_NUMBER = 12; // the room for a number, which is not cut further to make the clues fit

const CLUE_SHARE = 0.4; // of the frame, which the numbers shrink to fit

const frame = document.getElementById("frame");
const corner = document.getElementById("corner");
const mostNumbers = (clues) => Math.max(1, ...clues.map((clue) => clue.length));
const numbersAcross = mostNumbers(puzzle.rows);
const numbersDown = mostNumbers(puzzle.columns);
let cellSize = 0;
let isZoomed = false;

function clamp(least, value, most) {
  return Math.max(least, Math.min(value, most));
}

/** Measures the width and height that the frame may fill. */
function room() {
  const box = frame.getBoundingClientRect();
  return [frame.clientWidth, window.innerHeight - box.top - window.scrollY];
}

function resize(size) {
  const [across, down] = room();
  const set = (name, pixels) => board.style.setProperty(name, `${Math.floor(pixels)}px`);
  const numberSize = (space, count) => Math.min(cellSize, Math.max(LEAST_NUMBER, (CLUE_SHARE * space) / count));
  cellSize = Math.floor(clamp(LEAST_CELL, size, MOST_CELL));
  set("--cell", cellSize);
  set("--row-number", numberSize(across, numbersAcross));
  set("--column-number", numberSize(down, numbersDown));
  // Clues that are too long even so slide partly out of view, and leave room for the cells.
  const left = Math.min(corner.offsetWidth, across / 2);
  const top = Math.min(corner.offsetHeight, down / 2);
  set("--stick-left", left - corner.offsetWidth);
  set("--stick-top", top - corner.offsetHeight);
  frame.style.scrollPadding = `${top}px 0 0 ${left}px`;
}

function fit() {
  const [across, down] = room();
  const fitting = Math.min((across - 4) / (width + numbersAcross), (down - 4) / (height + numbersDown));
  resize(isZoomed ? cellSize : clamp(FIRST_CELL.least, fitting, FIRST_CELL.most));
}

/** Converts a point on the screen to cells, and their fractions, from the first cell's corner. */
function onBoard({ x, y }) {
  const first = squares[0].getBoundingClientRect();
  return { x: (x - first.left) / cellSize, y: (y - first.top) / cellSize };
}

/** Finds the nearest cell to a point among those in view, so a stroke never paints one unseen. */
function cellNear({ x, y }) {
  const clues = corner.getBoundingClientRect();
  const box = frame.getBoundingClientRect();
  const at = onBoard({
    x: clamp(clues.right + 1, x, box.left + frame.clientWidth - 1),
    y: clamp(clues.bottom + 1, y, box.top + frame.clientHeight - 1),
  });
  return clamp(0, Math.floor(at.y), height - 1) * width + clamp(0, Math.floor(at.x), width - 1);
}

function middleOf(fingers) {
  const [one, other = one] = fingers;
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
}

function spreadOf(fingers) {
  const [one, other = one] = fingers;
  return Math.max(1, Math.hypot(one.x - other.x, one.y - other.y));
}

/** Notes where one finger, or two, took hold of the board. */
function grip(fingers) {
  return { place: onBoard(middleOf(fingers)), spread: spreadOf(fingers), cellSize };
}

/** Zooms and pans so that the place that was gripped stays between the fingers. */
function pull(held, fingers) {
  const size = Math.round((held.cellSize * spreadOf(fingers)) / held.spread);
  if (size !== cellSize) {
    isZoomed = true;
    resize(size);
  }
  const place = onBoard(middleOf(fingers));
  frame.scrollBy((held.place.x - place.x) * cellSize, (held.place.y - place.y) * cellSize);
}

fit();
window.addEventListener("resize", fit);
