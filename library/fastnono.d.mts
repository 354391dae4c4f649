/** A block is a length, or a length and a colour from 1. */
export type Block = number | readonly number[];

/** A clue lists a line's blocks in order. Zeros at either end are padding. */
export type Clue = ArrayLike<Block>;

/**
 * Cells are text: `?` unknown, `.` empty, `#` colour 1, and letters from `a` for further colours.
 * Or they are numbers: -1 unknown, 0 empty, or a colour. An answer is always text, so one with a
 * colour past 53 throws a RangeError.
 */
export type Cells = string | ArrayLike<number>;

/** A line is its cells, or the length of a line that is all unknown. */
export type Line = Cells | number;

/** A puzzle is fastnono's JSON, parsed. */
export interface Puzzle {
  rows: readonly Clue[];
  columns: readonly Clue[];
  /** These are the cells known from the start, row by row. */
  givens?: readonly Cells[] | null;
  /** This is the same as one flat list, with 0 for unknown and -1 for empty. */
  content?: ArrayLike<number> | null;
  goal?: unknown;
  saved?: unknown;
  palette?: unknown;
  metadata?: unknown;
}

export type Verdict = "unique" | "multiple" | "impossible" | "timeout";

export interface SearchOptions {
  /** The search gives up after so many seconds. */
  timeout?: number | null;
}

/**
 * Input of the wrong type throws a `TypeError`. A bad value, or work past a limit, throws a
 * `RangeError`. The engine can be used after any error.
 */
export interface Engine {
  /** Returns the line with every forced cell set, or null if the clue has no placement in it. */
  solveLine(clue: Clue, line: Line): string | null;
  /** Counts the placements. Without `mod`, a count past 64 bits throws a `RangeError`. */
  count(clue: Clue, line: Line, options?: { mod?: number | bigint | null }): bigint;
  /** Yields where each placement's blocks start, leftmost first. It need not be finished. */
  placements(clue: Clue, line: Line): IterableIterator<number[]>;
  /** Returns the rows with every cell set that line logic forces, or null on a contradiction. */
  propagate(puzzle: Puzzle): string[] | null;
  /** Returns a solution's rows, or null if there is none. A timeout throws a `TimeoutError`. */
  solve(puzzle: Puzzle, options?: SearchOptions): string[] | null;
  /** Says whether the puzzle has one solution, several or none, or that the time ran out. */
  check(puzzle: Puzzle, options?: SearchOptions): { verdict: Verdict };
}

/** Loads the engine from the bytes of fastnono.wasm, or else from that file beside this module. */
export function load(bytes?: ArrayBuffer | ArrayBufferView): Promise<Engine>;
