// Must pass tsc, which fails a marked line that has no error.
import { load, type Puzzle } from "./fastnono.mjs";

const engine = await load(new Uint8Array());
const puzzle: Puzzle = { rows: [[[1, 2]], [1]], columns: [[[1, 2], 1]], givens: ["?", [1]] };

export const line: string | null = engine.solveLine([2, 2], "?#??.???");
export const total: bigint = engine.count(Int32Array.of(2, 1), 5, { mod: 7n });
export const starts: number[][] = [...engine.placements([2, 1], 5)];
export const rows: (string[] | null)[] = [engine.propagate(puzzle), engine.solve(puzzle)];
export const isUnique: boolean = engine.check(puzzle, { timeout: 1 }).verdict === "unique";

// @ts-expect-error
engine.solveLine("2 2", 8);
// @ts-expect-error
engine.solve({ rows: [[1]] });
// @ts-expect-error
engine.solve(puzzle).length;
// @ts-expect-error
engine.check(puzzle).verdict === "solved";
