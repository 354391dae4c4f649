// fastnono for node and browsers. It checks the input and calls the functions of fastnono.h in
// fastnono.wasm. fastnono.d.mts documents what it offers.

const OK = 0, NO_PLACEMENT = 1, LIMIT = -2, NO_MEMORY = -3, OVERFLOW = -4, TIMEOUT = -5;
const MAX_LENGTH = 2 ** 24, MAX_SIDE = 4096, MAX_COLOR = 127;
const UNKNOWN = -1;
const SYMBOLS = "?.#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"; // from UNKNOWN on
const PUZZLE_KEYS = ["rows", "columns", "givens", "content", "goal", "saved", "palette", "metadata"];

// WebAssembly's memory never shrinks. So the engine drops an instance that has grown past this many
// bytes, and the garbage collector frees it, along with what abandoned iterators left in it.
const LARGEST_KEPT = 2 ** 26;

// Reading the input

function show(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (isList(value)) return `an array of length ${value.length}`;
  return Object(value) === value ? `a value of type ${typeof value}` : String(value);
}

function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function isWithin(value, least, most) {
  return Number.isInteger(value) && value >= least && value <= most;
}

function checkRange(value, least, most, name) {
  if (value < least || value > most) {
    throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
  }
  return value;
}

function integer(value, least, most, name) {
  if (!Number.isInteger(value)) throw new TypeError(`${name} must be an integer, not ${show(value)}`);
  return checkRange(value, least, most, name);
}

function list(value, least, most, name) {
  if (!isList(value)) throw new TypeError(`${name} must be an array, not ${show(value)}`);
  checkLength(value.length, least, most, name);
  return value;
}

function checkLength(length, least, most, name) {
  if (least === most && length !== most) {
    throw new RangeError(`the length of ${name} must be ${most}, not ${length}`);
  }
  return checkRange(length, least, most, `the length of ${name}`);
}

function checkObject(value, name) {
  if (typeof value !== "object" || value === null || isList(value)) {
    throw new TypeError(`${name} must be an object, not ${show(value)}`);
  }
}

/** Returns the blocks of all the clues end to end, without padding, and where each clue starts. */
function readClues(clues, nameOf) {
  let room = 0;
  for (let i = 0; i < clues.length; i++) room += list(clues[i], 0, MAX_LENGTH, nameOf(i)).length;
  checkRange(room, 0, 2 * MAX_LENGTH, "the number of blocks"); // no grid holds more
  const first = new Int32Array(clues.length + 1);
  const sizes = new Int32Array(room), colors = new Int8Array(room);
  let blocks = 0;
  clues.forEach((clue, i) => {
    let start = 0, stop = clue.length;
    while (start < stop && isPadding(clue[start])) start++;
    while (start < stop && isPadding(clue[stop - 1])) stop--;
    for (let j = start; j < stop; j++, blocks++) {
      const block = clue[j], isPair = isList(block) && block.length === 2;
      const size = isPair ? block[0] : block, color = isPair ? block[1] : 1;
      if (!isWithin(size, 1, Infinity) || !isWithin(color, 1, MAX_COLOR)) {
        refuseBlock(size, color, `block ${j} of ${nameOf(i)}`);
      }
      sizes[blocks] = Math.min(size, MAX_LENGTH + 1); // which fits no line either
      colors[blocks] = color;
    }
    first[i + 1] = blocks;
  });
  return { first, sizes: sizes.slice(0, blocks), colors: colors.slice(0, blocks) };
}

function isPadding(block) {
  return block === 0 || (isList(block) && block.length === 2 && block[0] === 0);
}

function refuseBlock(size, color, name) {
  if (!Number.isInteger(size)) {
    throw new TypeError(`${name} must be an integer or a [length, color] pair, not ${show(size)}`);
  }
  integer(color, 1, MAX_COLOR, `the colour of ${name}`);
  throw new RangeError(`${name} is ${size}, but a block needs at least 1 cell`);
}

/** Reads text or numbers. `colors` is the set of those in the clues, which alone have letters. */
function readCells(given, least, most, colors, name) {
  const isText = typeof given === "string";
  if (!isText && !isList(given)) {
    throw new TypeError(`${name} must be a string or an array of cells, not ${show(given)}`);
  }
  const cells = new Int8Array(checkLength(given.length, least, most, name));
  for (let i = 0; i < cells.length; i++) {
    const cell = isText ? SYMBOLS.indexOf(given[i]) - 1 : given[i];
    if (isText && (cell < UNKNOWN || (cell > 1 && !colors.has(cell)))) {
      throw new RangeError(
        `cell ${i} of ${name} is ${show(given[i])}; write ? for unknown, . for empty, ` +
          "# for filled, or the letter of a colour in the clues",
      );
    }
    const isValid = isWithin(cell, UNKNOWN, MAX_COLOR);
    cells[i] = isValid ? cell : integer(cell, UNKNOWN, MAX_COLOR, `cell ${i} of ${name}`);
  }
  return cells;
}

/** Returns the five arguments that the C functions on lines begin with. */
function readLine(clue, line) {
  const { sizes, colors } = readClues([clue], () => "the clue");
  const cells =
    typeof line === "number"
      ? new Int8Array(integer(line, 0, MAX_LENGTH, "the length of the line")).fill(UNKNOWN)
      : readCells(line, 0, MAX_LENGTH, new Set(colors), "the line");
  return { cells, blocks: sizes.length, line: [sizes, colors, sizes.length, cells, cells.length] };
}

/** Returns the six arguments that the C functions on grids begin with. */
function readPuzzle(puzzle) {
  checkObject(puzzle, "the puzzle");
  const rows = list(puzzle.rows, 1, MAX_SIDE, '"rows"');
  const columns = list(puzzle.columns, 1, MAX_SIDE, '"columns"');
  for (const [key, value] of Object.entries(puzzle)) {
    // It may hold colours or givens, and the answer would be wrong without them.
    const mayMatter = typeof value === "object" || /given|content/i.test(key);
    if (mayMatter && value !== null && !PUZZLE_KEYS.includes(key)) {
      throw new TypeError(`the puzzle has the unknown key ${show(key)}; move it into "metadata"`);
    }
  }
  const [height, width] = [rows.length, columns.length];
  const nameOf = (i) => (i < height ? `row ${i}` : `column ${i - height}`);
  const { first, sizes, colors } = readClues([...rows, ...columns], nameOf);
  const cells = readGivens(puzzle, height, width, colors);
  return { cells, width, grid: [height, width, first, sizes, colors, cells] };
}

function readGivens({ givens, content }, height, width, colors) {
  const area = height * width;
  if (givens != null && content != null) {
    throw new TypeError('the puzzle has both "givens" and "content"; give only one');
  }
  if (content != null) {
    const cells = readCells(list(content, area, area, '"content"'), area, area, null, '"content"');
    return cells.map((cell) => (cell > 0 ? cell : -1 - cell)); // there, 0 is unknown and -1 empty
  }
  const cells = new Int8Array(area).fill(UNKNOWN);
  if (givens != null) {
    list(givens, height, height, '"givens"');
    const inClues = new Set(colors);
    for (let i = 0; i < height; i++) {
      cells.set(readCells(givens[i], width, width, inClues, `row ${i} of "givens"`), i * width);
    }
  }
  return cells;
}

/** Returns the one option that a method has, or null. */
function readOption(options, name) {
  if (options === undefined) return null;
  checkObject(options, `the argument with "${name}"`);
  for (const key of Object.keys(options)) {
    if (key !== name) throw new TypeError(`there is no option ${show(key)}, only "${name}"`);
  }
  return options[name] ?? null;
}

function readModulus(options) {
  const mod = readOption(options, "mod");
  if (mod === null) return 0n;
  if (typeof mod === "bigint") return checkRange(mod, 1n, 2n ** 64n - 1n, "mod");
  return BigInt(integer(mod, 1, Number.MAX_SAFE_INTEGER, "mod, unless it is a BigInt,"));
}

function readSeconds(options) {
  const timeout = readOption(options, "timeout") ?? Infinity;
  if (typeof timeout !== "number" || Number.isNaN(timeout)) {
    throw new TypeError(`timeout must be a number of seconds, not ${show(timeout)}`);
  }
  if (timeout < 0) throw new RangeError(`timeout must be 0 seconds or more, not ${timeout}`);
  return Math.max(timeout, Number.MIN_VALUE); // in C, 0 is no limit
}

// Writing the answers

const decoder = new TextDecoder();

function symbolOf(cell) {
  if (cell + 1 < SYMBOLS.length) return SYMBOLS[cell + 1];
  throw new RangeError(
    `an answer is text, which has no letter for colour ${cell}, only for those up to ${SYMBOLS.length - 2}`,
  );
}

function formatCells(cells) {
  return decoder.decode(cells.map((cell) => symbolOf(cell).charCodeAt(0)));
}

function formatRows(cells, width) {
  const text = formatCells(cells);
  const length = text.length / width;
  return Array.from({ length }, (_, i) => text.slice(i * width, (i + 1) * width));
}

// Calling C

function instantiate(module) {
  const clock_time_get = (clock, precision, address) => {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(c.memory.buffer).setBigUint64(address, nanoseconds, true);
    return 0;
  };
  const c = new WebAssembly.Instance(module, { wasi_snapshot_preview1: { clock_time_get } }).exports;
  c._initialize();
  return c;
}

function errorFor(c, code) {
  if (code === LIMIT) {
    return new RangeError(`the work is past the memory limit of ${c.memory_limit() / 2 ** 20} MiB`);
  }
  if (code === NO_MEMORY) return new RangeError("WebAssembly has no more memory to give");
  if (code === OVERFLOW) return new RangeError("the count does not fit 64 bits; give a mod");
  return new Error(`fastnono failed with code ${code}; please report the input`);
}

/** Calls a C function. Each typed array is copied in, passed as a pointer, and copied back. */
function call(c, name, parameters) {
  const room = (value) => (isList(value) ? 8 * Math.ceil(value.byteLength / 8) : 0);
  const start = c.take_memory(parameters.reduce((total, value) => total + room(value), 8));
  if (!start) return NO_MEMORY;
  let next = start;
  const passed = parameters.map((value) => {
    if (!isList(value)) return value;
    const address = next;
    new value.constructor(c.memory.buffer, address, value.length).set(value);
    next += room(value);
    return address;
  });
  const code = c[name](...passed);
  parameters.forEach((value, i) => {
    if (isList(value)) value.set(new value.constructor(c.memory.buffer, passed[i], value.length));
  });
  c.give_back(start);
  return code;
}

function* listStarts(c, handle, blocks) {
  const address = c.take_memory(4 * blocks + 4);
  try {
    if (!address) throw errorFor(c, NO_MEMORY);
    while (c.fastnono_placements_next(handle, address, 0) === OK) {
      const view = new Int32Array(c.memory.buffer, address, blocks), starts = [];
      for (let j = 0; j < blocks; j++) starts.push(view[j]); // far quicker than Array.from
      yield starts;
    }
  } finally {
    c.give_back(address);
    c.fastnono_placements_close(handle);
  }
}

async function bytesBesideModule() {
  const url = new URL("./fastnono.wasm", import.meta.url);
  if (url.protocol === "file:" && typeof process === "object") {
    const { readFile } = await import(/* webpackIgnore: true */ "node:fs/promises");
    return readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: the server says ${response.status}`);
  return response.arrayBuffer();
}

export async function load(bytes) {
  const module = await WebAssembly.compile(bytes ?? (await bytesBesideModule()));
  let kept = instantiate(module);

  /** Returns a C function's code, which is OK, NO_PLACEMENT or TIMEOUT, and where it ran. */
  function run(name, ...parameters) {
    const c = kept ?? instantiate(module);
    kept = null; // so that one whose call was cut short is not used again
    const code = call(c, name, parameters);
    if (c.memory.buffer.byteLength <= LARGEST_KEPT) kept = c;
    if (![OK, NO_PLACEMENT, TIMEOUT].includes(code)) throw errorFor(c, code);
    return { code, c };
  }

  function search(puzzle, wanted, options) {
    const { grid, cells, width } = readPuzzle(puzzle), found = new BigInt64Array(1);
    const { code } = run("fastnono_solve", ...grid, wanted, readSeconds(options), found);
    return { code, found: Number(found[0]), cells, width };
  }

  return {
    solveLine(clue, given) {
      const { line, cells } = readLine(clue, given);
      return run("fastnono_solve_line", ...line).code === OK ? formatCells(cells) : null;
    },

    count(clue, given, options) {
      const total = new BigUint64Array(1);
      run("fastnono_count", ...readLine(clue, given).line, readModulus(options), total);
      return total[0];
    },

    placements(clue, given) {
      const { line, blocks } = readLine(clue, given), handle = new Int32Array(1);
      const { c } = run("fastnono_placements_open", ...line, handle);
      return listStarts(c, handle[0], blocks);
    },

    propagate(puzzle) {
      const { grid, cells, width } = readPuzzle(puzzle);
      return run("fastnono_propagate", ...grid).code === OK ? formatRows(cells, width) : null;
    },

    solve(puzzle, options) {
      const { code, found, cells, width } = search(puzzle, 1n, options);
      if (found) return formatRows(cells, width);
      if (code === NO_PLACEMENT) return null;
      throw new DOMException("the time ran out before there was an answer", "TimeoutError");
    },

    check(puzzle, options) {
      const { code, found } = search(puzzle, 2n, options);
      if (code === TIMEOUT && found < 2) return { verdict: "timeout" };
      return { verdict: ["impossible", "unique", "multiple"][found] };
    },
  };
}
