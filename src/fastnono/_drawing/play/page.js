"use strict";

const UNKNOWN = -1;
const EMPTY = 0;
const puzzle = JSON.parse(document.getElementById("puzzle").textContent);
const width = puzzle.columns.length;
const height = puzzle.rows.length;
const givens = puzzle.givens ? puzzle.givens.flat() : Array(width * height).fill(UNKNOWN);
const hasColors = puzzle.palette.length > 2;
const storageKey = `fastnono-${puzzle.id}`;
const board = document.getElementById("board");

const squares = []; // the cells' elements, row by row
const lines = []; // for each row and column: its clue, its heading and its cells' indices
const past = []; // the cells before each move
let cells = savedCells();
let brush = 1;
let stroke = null; // while dragging: the value that is painted, and the last cell reached

// Progress. A browser may refuse storage, and then the page works without it.

function savedCells() {
  try {
    const saved = JSON.parse(localStorage.getItem(storageKey));
    return givens.map((given, i) => (given === UNKNOWN && saved[i] in puzzle.palette ? saved[i] : given));
  } catch {
    return [...givens];
  }
}

function save() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(cells));
  } catch {
    document.getElementById("help").textContent = "This browser will not keep your progress.";
  }
}

// The rules.

function isDone(line) {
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

// Drawing.

function addLine(parent, scope, clue, indices) {
  const heading = parent.appendChild(document.createElement("th"));
  heading.scope = scope;
  for (const [length, color] of clue.length ? clue : [[0, EMPTY]]) {
    const number = heading.appendChild(document.createElement("span"));
    number.textContent = length;
    if (hasColors && color !== EMPTY) {
      tint(number, color);
    }
  }
  lines.push({ clue, heading, indices });
}

function tint(element, color) {
  element.style.background = puzzle.palette[color];
  element.style.color = puzzle.inks[color];
}

function buildBoard() {
  const longest = (clues) => Math.max(1, ...clues.map((clue) => clue.length));
  board.style.setProperty("--across", width + longest(puzzle.rows));
  board.style.setProperty("--down", height + longest(puzzle.columns));
  const top = board.insertRow();
  top.appendChild(document.createElement("th"));
  puzzle.columns.forEach((clue, x) => addLine(top, "col", clue, puzzle.rows.map((_, y) => y * width + x)));
  puzzle.rows.forEach((clue, y) => {
    const row = board.insertRow();
    const indices = puzzle.columns.map((_, x) => y * width + x);
    addLine(row, "row", clue, indices);
    for (const i of indices) {
      const square = row.insertCell();
      square.dataset.index = i;
      square.tabIndex = i === 0 ? 0 : -1;
      square.classList.toggle("given", givens[i] !== UNKNOWN);
      squares.push(square);
    }
  });
}

function buildBrushes() {
  const colors = new Set(puzzle.rows.flat().map(([, color]) => color));
  const values = [...(colors.size ? colors : [1])].sort((a, b) => a - b);
  for (const value of [...values, EMPTY]) {
    const button = document.getElementById("brushes").appendChild(document.createElement("button"));
    button.dataset.brush = value;
    button.textContent = value === EMPTY ? "Cross" : hasColors ? value : "Fill";
    if (value !== EMPTY) {
      tint(button, value);
    }
    button.addEventListener("click", () => chooseBrush(value));
  }
  chooseBrush(values[0]);
}

function chooseBrush(value) {
  brush = value;
  for (const button of document.querySelectorAll("[data-brush]")) {
    button.setAttribute("aria-pressed", Number(button.dataset.brush) === value);
  }
}

function draw() {
  const won = lines.map((line) => line.heading.classList.toggle("done", isDone(line))).every(Boolean);
  const reveal = won && puzzle.reveal ? puzzle.reveal.flat() : [];
  cells.forEach((value, i) => {
    const name = value === UNKNOWN ? "unknown" : value === EMPTY ? "crossed out" : `colour ${value}`;
    squares[i].dataset.value = value;
    squares[i].style.background = reveal[i] || puzzle.palette[Math.max(value, EMPTY)];
    squares[i].setAttribute("aria-label", name);
  });
  board.classList.toggle("won", won);
  document.getElementById("title").textContent = (won && puzzle.title) || "Nonogram";
  document.getElementById("status").textContent = won ? "Solved!" : "";
  document.getElementById("undo").disabled = past.length === 0;
}

// Moves.

function show(next) {
  cells = next;
  save();
  draw();
}

function paint(indices, value) {
  show(cells.map((old, i) => (indices.includes(i) && givens[i] === UNKNOWN ? value : old)));
}

/** Begins a move. A cell that has the value already loses it. */
function toggle(i, value) {
  const painted = cells[i] === value && givens[i] === UNKNOWN ? UNKNOWN : value;
  past.push(cells);
  paint([i], painted);
  return painted;
}

function undo() {
  if (past.length) {
    show(past.pop());
  }
}

function focusOn(x, y) {
  if (x >= 0 && x < width && y >= 0 && y < height) {
    board.querySelector("[tabindex='0']").tabIndex = -1;
    squares[y * width + x].tabIndex = 0;
    squares[y * width + x].focus({ preventScroll: stroke !== null });
  }
}

function placeOf(i) {
  return [i % width, Math.floor(i / width)];
}

/** The cells from one to another, since a quick drag skips some. */
function between(from, to) {
  const [[x, y], [toX, toY]] = [placeOf(from), placeOf(to)];
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  const part = (a, b, step) => Math.round(a + ((b - a) * (step + 1)) / steps);
  return Array.from({ length: steps }, (_, step) => part(y, toY, step) * width + part(x, toX, step));
}

function indexAt(event) {
  const element = document.elementFromPoint(event.clientX, event.clientY);
  return Number(element ? element.dataset.index : NaN);
}

board.addEventListener("pointerdown", (event) => {
  const i = indexAt(event);
  if (i in cells) {
    stroke = { value: toggle(i, event.button === 2 || event.shiftKey ? EMPTY : brush), last: i };
    focusOn(...placeOf(i));
  }
});
board.addEventListener("pointermove", (event) => {
  const i = indexAt(event);
  if (stroke && i in cells && i !== stroke.last) {
    paint(between(stroke.last, i), stroke.value);
    stroke.last = i;
  }
});
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => (stroke = null));
}
board.addEventListener("contextmenu", (event) => event.preventDefault());

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const i = Number(board.querySelector("[tabindex='0']").dataset.index);
  const [x, y] = placeOf(i);
  const step = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] }[key];
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (isCommand ? key === "z" : key === "u") {
    undo();
  } else if (isCommand) {
    return;
  } else if (step) {
    focusOn(x + step[0], y + step[1]);
  } else if (key === "x") {
    toggle(i, EMPTY);
  } else if ((key === " " || key === "enter") && event.target.tagName !== "BUTTON") {
    toggle(i, brush);
  } else if (/^\d$/.test(key) && document.querySelector(`[data-brush="${key}"]`)) {
    chooseBrush(Number(key));
  } else {
    return;
  }
  event.preventDefault();
});
document.getElementById("undo").addEventListener("click", undo);
document.getElementById("clear").addEventListener("click", () => {
  past.push(cells);
  show([...givens]);
});

buildBoard();
buildBrushes();
draw();
