// What only the JavaScript module has: its errors, its memory and its iterators.
// test_wasm.py runs this with PREFIX set to the folder of a build.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const MIB = 2 ** 20;
const { load } = await import(pathToFileURL(`${process.env.PREFIX}/fastnono.mjs`));

// The module shows nobody its memory, so the tests watch it make instances.
let newest, made = 0;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) {
    super(...given);
    [newest, made] = [this.exports, made + 1];
  }
};
const memoryInUse = () => newest.memory.buffer.byteLength;

const engine = await load();
const corner = { rows: [[2], [1]], columns: [[2], [1]] };
const repeated = (item, times) => Array(times).fill(item);
const diagonal = (side, block = 1) => ({
  rows: repeated([block], side),
  columns: repeated([block], side),
});

function noise(side, fill) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const rows = repeated(0, side).map(() => repeated(0, side).map(() => (random() < fill ? "#" : ".")));
  const clueOf = (cells) => (cells.join("").match(/#+/g) ?? []).map((block) => block.length);
  return { rows: rows.map(clueOf), columns: rows.map((_, i) => clueOf(rows.map((row) => row[i]))) };
}

function refuses(work, name, message) {
  assert.throws(work, { name, message });
  assert.deepEqual(engine.solve(corner), ["##", "#."]);
}

const BAD_INPUT = [
  [() => engine.solveLine(), "TypeError", /the clue must be an array, not undefined/],
  [() => engine.solveLine("2 1", 5), "TypeError", /the clue must be an array, not "2 1"/],
  [() => engine.solveLine([1.5], 5), "TypeError", /block 0 of the clue must be an integer .* not 1.5/],
  [() => engine.solveLine([1, "2"], 5), "TypeError", /block 1 of the clue .* not "2"/],
  [() => engine.solveLine([1, NaN], 5), "TypeError", /block 1 of the clue .* not NaN/],
  [() => engine.solveLine([1n], 5), "TypeError", /block 0 of the clue .* not 1n/],
  [() => engine.solveLine(Array(2), 5), "TypeError", /block 0 of the clue .* not undefined/],
  [() => engine.solveLine([Symbol("s")], 5), "TypeError", /block 0 of the clue .* not Symbol/],
  [() => engine.solveLine([1, 0, 1], 5), "RangeError", /block 1 .* needs at least 1 cell/],
  [() => engine.solveLine([[1, 2, 3]], 5), "TypeError", /block 0 .* pair, not an array of length 3/],
  [() => engine.solveLine([[1, 0]], 5), "RangeError", /colour of block 0 .* 1 to 127, not 0/],
  [() => engine.solveLine([[1, 54]], 1), "RangeError", /no letter for colour 54/],
  [() => engine.solve({ rows: [[[1, 127]]], columns: [[[1, 127]]] }), "RangeError", /no letter for colour 127/],
  [() => engine.solveLine([[1, 257]], 5), "RangeError", /colour of block 0 .* not 257/],
  [() => engine.solveLine(Array(2 ** 24 + 1), 5), "RangeError", /the clue must be from 0 to 16777216/],
  [() => engine.solveLine([1]), "TypeError", /the line must be a string or .* not undefined/],
  [() => engine.solveLine([1], 2.5), "TypeError", /length of the line must be an integer/],
  [() => engine.solveLine([1], -1), "RangeError", /length of the line .* not -1/],
  [() => engine.count([1], 2 ** 32 + 3), "RangeError", /0 to 16777216, not 4294967299/],
  [() => engine.count([1], "?".repeat(2 ** 24 + 1)), "RangeError", /length of the line/],
  [() => engine.solveLine([1], "?x?"), "RangeError", /cell 1 of the line is "x"/],
  [() => engine.solveLine([1], "?\u0123"), "RangeError", /cell 1 of the line is/],
  [() => engine.solveLine([1], [-1, 255]), "RangeError", /cell 1 of the line .* not 255/],
  [() => engine.solveLine([1], [-1, null]), "TypeError", /cell 1 of the line .* not null/],
  [() => engine.placements([-1], 5), "RangeError", /block 0 of the clue is -1/],
  [() => engine.count(repeated(1, 25), 100), "RangeError", /does not fit 64 bits/],
  [() => engine.count([1], 5, { mod: 0 }), "RangeError", /mod.* from 1/],
  [() => engine.count([1], 5, { mod: 2n ** 64n }), "RangeError", /mod must be from 1/],
  [() => engine.count([1], 5, { mod: 2 ** 61 - 1 }), "RangeError", /BigInt/],
  [() => engine.count([1], 5, { mod: "7" }), "TypeError", /mod.* not "7"/],
  [() => engine.count([1], 5, { modulus: 7 }), "TypeError", /no option "modulus"/],
  [() => engine.count([1], 5, 7), "TypeError", /"mod" must be an object, not 7/],
  [() => engine.solve(null), "TypeError", /the puzzle must be an object, not null/],
  [() => engine.solve(JSON.stringify(corner)), "TypeError", /the puzzle must be an object/],
  [() => engine.solve([corner]), "TypeError", /the puzzle must be an object, not an array/],
  [() => engine.solve({ rows: [[1]], cols: [[1]] }), "TypeError", /"columns" must be an array/],
  [() => engine.solve({ rows: [], columns: [[1]] }), "RangeError", /"rows" must be from 1/],
  [() => engine.solve(diagonal(4097)), "RangeError", /"rows" must be from 1 to 4096, not 4097/],
  [() => engine.solve({ rows: [[1]], columns: [[1], null] }), "TypeError", /column 1 must be an/],
  [() => engine.solve({ rows: Array(1), columns: [[1]] }), "TypeError", /row 0 must be an array/],
  [() => engine.solve({ ...corner, row_colors: [[2], [2]] }), "TypeError", /key "row_colors"/],
  [() => engine.solve({ ...corner, given: "??/?#" }), "TypeError", /key "given"/],
  [() => engine.solve({ ...corner, givens: ["??"] }), "RangeError", /"givens" must be 2, not 1/],
  [() => engine.solve({ ...corner, givens: ["??", "?"] }), "RangeError", /row 1 of "givens"/],
  [() => engine.solve({ ...corner, givens: ["??", "?a"] }), "RangeError", /cell 1 of row 1 .* "a"/],
  [() => engine.solve({ ...corner, content: [0] }), "RangeError", /"content" must be 4, not 1/],
  [() => engine.solve({ ...corner, content: [], givens: [] }), "TypeError", /both "givens" and/],
  [() => engine.check(corner, { timeout: -1 }), "RangeError", /timeout must be 0 seconds or more/],
  [() => engine.check(corner, { timeout: NaN }), "TypeError", /timeout must be a number/],
  [() => engine.check(corner, { timeout: "1" }), "TypeError", /timeout must be a number/],
];
for (const [work, name, message] of BAD_INPUT) test(`${work}`, () => refuses(work, name, message));

test("the forms of input", () => {
  assert.equal(engine.solveLine([0, 2, [0, 0]], 3), "?#?");
  assert.equal(engine.solveLine([0], ""), "");
  assert.equal(engine.solveLine(Uint8Array.of(2), Int8Array.of(-1, -1, 0)), "##.");
  assert.equal(engine.solveLine([[1, 52], [1, 53]], 2), "YZ");
  assert.deepEqual([...engine.placements([[1, 127], [1, 53]], 2)], [[0, 1]]);
  assert.equal(engine.solveLine([2 ** 32 + 1], 1), null);
  assert.equal(engine.count([1], 12, { mod: 7 }), 5n);
  assert.deepEqual([...engine.placements([], 3)], [[]]);
  const titled = { ...corner, title: "Corner", width: 2, givens: null, metadata: { tags: [] } };
  assert.deepEqual(engine.solve(titled, { timeout: null }), ["##", "#."]);
});

test("a timeout is never taken for an answer", () => {
  const hard = noise(100, 0.45);
  for (const timeout of [0, 0.02]) {
    assert.deepEqual(engine.check(hard, { timeout }), { verdict: "timeout" });
    refuses(() => engine.solve(hard, { timeout }), "TimeoutError", /time ran out/);
  }
});

test("work past the memory limit is refused before the memory is taken", () => {
  const rainbow = repeated(0, 4096).map((_, i) => [[1, 1 + (i % 127)]]);
  // Each table of the last search would fit, but not all of them.
  for (const puzzle of [diagonal(4096), { rows: rainbow, columns: rainbow }, diagonal(2200)]) {
    assert.throws(() => engine.check(puzzle), { name: "RangeError", message: /limit of 256 MiB/ });
    assert.ok(memoryInUse() <= 128 * MIB, `${memoryInUse()} bytes`);
    assert.deepEqual(engine.solve(corner), ["##", "#."]);
    assert.ok(memoryInUse() <= 64 * MIB, "the memory is not kept");
  }
});

test("the largest lines and grids need no deep stack", () => {
  const length = 2 ** 24, blocks = 2 ** 19;
  assert.equal(engine.count([1, 1], length), (BigInt(length - 1) * BigInt(length - 2)) / 2n);
  assert.ok(engine.solveLine([length - 1], length) === `?${"#".repeat(length - 2)}?`);
  assert.equal(engine.count(repeated(1, blocks), 2 * blocks), BigInt(blocks + 1));
  assert.equal(engine.placements(repeated(1, blocks), length).next().value.at(-1), 2 * blocks - 2);
  assert.equal(engine.solve(diagonal(4096, 4096)).length, 4096);
});

test("a size just past 32 bits is not taken for a small one", () => {
  // With this side and seven colours, belief propagation would need a little over 4 GiB.
  const clues = [[1], [1], [[1, 7]], ...repeated([], 3674 - 3)];
  assert.deepEqual(engine.check({ rows: clues, columns: clues }), { verdict: "multiple" });
});

test("a long search uses a small part of the stack", async () => {
  const fresh = await load(), top = newest.__stack_pointer.value;
  fresh.check(noise(40, 0.35), { timeout: 1 });
  fresh.count(repeated(2, 2000), `${"?".repeat(99)}.`.repeat(100), { mod: 1e9 + 7 });
  const deepest = new Uint8Array(newest.memory.buffer, 0, top).findIndex((byte) => byte !== 0);
  assert.ok(deepest > 0.75 * top, `${top - deepest} bytes of ${top}`);
});

test("an iterator that is left by `break` frees its memory at once", async () => {
  const fresh = await load(), before = made, clue = repeated(1, 1000);
  for (let i = 0; i < 2000; i++) {
    for (const starts of fresh.placements(clue, 5000)) if (starts) break;
  }
  assert.ok(made === before && memoryInUse() < 8 * MIB, `${memoryInUse()} bytes`);
});

test("abandoned iterators are freed, and those in use go on", async () => {
  const fresh = await load(), inUse = fresh.placements([1], 3), memories = new Set();
  assert.deepEqual(inUse.next().value, [0]);
  const watched = [], clue = repeated(1, 2000), before = made;
  while (made < before + 3) {
    const abandoned = fresh.placements(clue, 100_000);
    if (made % 2) abandoned.next();
    assert.ok(memoryInUse() < 80 * MIB);
    if (!memories.has(made)) watched.push(new WeakRef(newest.memory));
    memories.add(made);
  }
  await new Promise((resolve) => setTimeout(resolve));
  globalThis.gc();
  const isAlive = watched.map((memory) => memory.deref() !== undefined);
  assert.deepEqual(isAlive, [true, false, false, true]);
  assert.deepEqual([...inUse], [[1], [2]]);
});

test("loading from bytes", async () => {
  const bytes = readFileSync(`${process.env.PREFIX}/fastnono.wasm`);
  assert.equal((await load(bytes)).count([2, 1], 5), 3n);
  await assert.rejects(load(bytes.subarray(4)), WebAssembly.CompileError);
});
