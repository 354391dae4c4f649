// Building the board, and showing the marks on it.
/* global UNKNOWN, EMPTY, puzzle, givens, lines, isDone, unseal */
/* global currentCells, canUndo, wasJustCleared, isKept */
/* exported board, squares, hasColors, tint, draw */

const hasColors = puzzle.palette.length > 2;
const board = document.getElementById("board");
const squares = []; // the cells' elements
const headings = new Map(); // the element of each line's clue
const looks = []; // what each square shows, so that only those that change are touched

function tint(element, color) {
  element.classList.add("tinted");
  element.style.background = puzzle.palette[color];
  element.style.color = puzzle.inks[color];
}

function addHeading(parent, scope, line) {
  const heading = parent.appendChild(document.createElement("th"));
  heading.scope = scope;
  for (const [length, color] of line.clue.length ? line.clue : [[0, EMPTY]]) {
    const number = heading.appendChild(document.createElement("span"));
    number.textContent = length;
    number.classList.toggle("long", length > 99);
    if (hasColors && color !== EMPTY) {
      tint(number, color);
    }
  }
  headings.set(line, heading);
}

function buildBoard() {
  const top = board.insertRow();
  top.appendChild(document.createElement("th")).id = "corner";
  for (const line of lines.columns) {
    addHeading(top, "col", line);
  }
  for (const line of lines.rows) {
    const row = board.insertRow();
    addHeading(row, "row", line);
    for (const i of line.indices) {
      const square = row.insertCell();
      square.dataset.index = i;
      square.tabIndex = i === 0 ? 0 : -1;
      square.classList.toggle("given", givens[i] !== UNKNOWN);
      squares.push(square);
    }
  }
}

function drawSquare(i, value, paint) {
  if (looks[i] === `${value}${paint}`) {
    return;
  }
  looks[i] = `${value}${paint}`;
  const name = { [UNKNOWN]: "unknown", [EMPTY]: "crossed out" }[value] || `colour ${value}`;
  squares[i].dataset.value = value;
  squares[i].style.background = paint;
  squares[i].setAttribute("aria-label", name);
}

function statusText(won) {
  if (won) {
    return "Solved!";
  }
  if (!isKept()) {
    return "This browser will not keep your progress.";
  }
  return wasJustCleared() ? "Undo brings your marks back." : "";
}

/** Shows the stored marks, under a stroke if one is being made. Only a finished stroke can win. */
function draw(stroke = null) {
  const cells = currentCells();
  for (const i of stroke ? stroke.indices : []) {
    if (givens[i] === UNKNOWN) {
      cells[i] = stroke.value;
    }
  }
  for (const [line, heading] of headings) {
    heading.classList.toggle("done", isDone(line, cells));
  }
  const won = !stroke && !board.querySelector("th[scope]:not(.done)");
  const secrets = won ? unseal(cells) : {};
  const reveal = secrets.reveal ? secrets.reveal.flat() : [];
  cells.forEach((value, i) => drawSquare(i, value, reveal[i] || puzzle.palette[Math.max(value, EMPTY)]));
  board.classList.toggle("won", won);
  if (!stroke) { // a text of another height would move the board under the pointer
    document.getElementById("title").textContent = secrets.title || "Nonogram";
    document.getElementById("status").textContent = statusText(won);
    document.getElementById("undo").disabled = !canUndo();
  }
}

buildBoard();
draw();
// Another tab has moved, or may have while this one slept.
for (const name of ["storage", "pageshow"]) {
  window.addEventListener(name, () => draw());
}
