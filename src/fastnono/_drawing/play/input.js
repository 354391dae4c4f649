// The buttons, the mouse, fingers and keys.
/* global UNKNOWN, EMPTY, puzzle, width, height, givens, placeOf, between */
/* global play, startAgain, undo, board, squares, hasColors, tint, draw */
/* global frame, cellNear, grip, pull */

const LEFT_BUTTON = 0;
const RIGHT_BUTTON = 2;
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

const fingers = new Map(); // where each one is, by its pointer's id
let brush = 1;
let stroke = null; // while painting: the pointer, the value and the cells. It is played at its end.
let held = null; // while panning and zooming: the fingers' grip

// Buttons.

function chooseBrush(value) {
  brush = value;
  for (const button of document.querySelectorAll("[data-brush]")) {
    button.setAttribute("aria-pressed", Number(button.dataset.brush) === value);
  }
}

function buildBrushes() {
  const colors = new Set(puzzle.rows.flat().map(([, color]) => color));
  const values = [...(colors.size ? colors : [1])].sort((a, b) => a - b);
  for (const value of [...values, EMPTY]) {
    const button = document.getElementById("brushes").appendChild(document.createElement("button"));
    button.dataset.brush = value;
    if (value === EMPTY) {
      button.textContent = "Cross";
    } else {
      button.textContent = hasColors ? value : "Fill";
      tint(button, value);
    }
    button.addEventListener("click", () => chooseBrush(value));
  }
  chooseBrush(values[0]);
}

buildBrushes();
for (const [id, act] of [["undo", undo], ["clear", startAgain]]) {
  document.getElementById(id).addEventListener("click", () => {
    act();
    draw();
  });
}

// What pointers and keys share.

/** Chooses what to paint from a cell on. One that shows the value already loses it. */
function toggled(i, value) {
  return Number(squares[i].dataset.value) === value && givens[i] === UNKNOWN ? UNKNOWN : value;
}

function focused() {
  return Number(board.querySelector("[tabindex='0']").dataset.index);
}

function focusOn(i) {
  squares[focused()].tabIndex = -1;
  squares[i].tabIndex = 0;
  squares[i].focus({ preventScroll: true });
}

// Pointers.

function pointOf(event) {
  return { x: event.clientX, y: event.clientY };
}

/** Lists the cells from one towards another, in its row or its column, whichever goes further. */
function alongLine(from, to) {
  const [[x, y], [toX, toY]] = [placeOf(from), placeOf(to)];
  return between(from, Math.abs(toX - x) >= Math.abs(toY - y) ? y * width + toX : toY * width + x);
}

frame.addEventListener("pointerdown", (event) => {
  const i = Number(event.target.dataset.index);
  const isOnCell = i in squares;
  if (event.pointerType === "touch") {
    if (event.isPrimary) { // no other finger is down, even if its lifting went unheard
      fingers.clear();
      held = null;
    }
    fingers.set(event.pointerId, pointOf(event));
    if (fingers.size > 1 || !isOnCell) {
      stroke = null; // the first finger was the start of a pinch
      held = grip([...fingers.values()]);
      draw();
      return;
    }
  }
  if (isOnCell && [LEFT_BUTTON, RIGHT_BUTTON].includes(event.button)) {
    const value = event.button === RIGHT_BUTTON || event.shiftKey ? EMPTY : brush;
    stroke = { pointer: event.pointerId, value: toggled(i, value), indices: [i] };
    if (event.pointerType !== "touch") {
      focusOn(i);
    }
    draw(stroke);
  }
});

document.addEventListener("pointermove", (event) => {
  if (fingers.has(event.pointerId)) {
    fingers.set(event.pointerId, pointOf(event));
    if (held) {
      pull(held, [...fingers.values()]);
    }
  }
  if (!stroke || stroke.pointer !== event.pointerId) {
    return;
  }
  const last = stroke.indices[stroke.indices.length - 1];
  if (event.pointerType === "touch") {
    stroke.indices = alongLine(stroke.indices[0], cellNear(pointOf(event)));
  } else {
    const square = document.elementFromPoint(event.clientX, event.clientY);
    if (square && square.tagName === "TD") {
      stroke.indices.push(...between(last, Number(square.dataset.index)).slice(1));
    }
  }
  if (stroke.indices[stroke.indices.length - 1] !== last) {
    draw(stroke);
  }
});

function lift(event) {
  if (fingers.delete(event.pointerId) && held) {
    held = fingers.size ? grip([...fingers.values()]) : null;
  }
  if (stroke && stroke.pointer === event.pointerId) {
    if (event.type === "pointerup") {
      play(stroke.indices, stroke.value);
    }
    stroke = null;
    draw();
  }
}

document.addEventListener("pointerup", lift);
document.addEventListener("pointercancel", lift);
board.addEventListener("contextmenu", (event) => event.preventDefault());

// Keys.

/** Names a key by its sign or, where that is not ASCII, by what a US keyboard has in its place. */
function keyOf(event) {
  const place = /^(?:Key|Digit)(.)$/.exec(event.code);
  return (place && /[^ -~]/.test(event.key) ? place[1] : event.key).toLowerCase();
}

function moveFocus([across, down]) {
  const [x, y] = placeOf(focused());
  if (x + across >= 0 && x + across < width && y + down >= 0 && y + down < height) {
    focusOn((y + down) * width + x + across);
    squares[focused()].scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const i = focused();
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (key !== "z" || event.altKey || event.shiftKey) {
      return;
    }
    undo();
  } else if (key === "u") {
    undo();
  } else if (key in ARROWS) {
    moveFocus(ARROWS[key]);
  } else if (key === "x") {
    play([i], toggled(i, EMPTY));
  } else if ((key === " " || key === "enter") && event.target.tagName !== "BUTTON") {
    play([i], toggled(i, brush));
  } else if (/^\d$/.test(key) && document.querySelector(`[data-brush="${key}"]`)) {
    chooseBrush(Number(key));
  } else {
    return;
  }
  event.preventDefault();
  draw();
});
