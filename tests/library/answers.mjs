// Usage: node answers.mjs PREFIX [ROUNDS]. Answers the cases of cases.py, which come on standard
// input. The last line on standard error is the seconds that the quickest round took.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const LISTED = 20;
const [prefix, rounds = 1] = process.argv.slice(2);
const { load } = await import(pathToFileURL(`${prefix}/fastnono.mjs`));
const engine = await load();

const calls = {
  solve_line: (given) => engine.solveLine(...given),
  count: (given, mod) => engine.count(...given, mod === "0" ? {} : { mod: BigInt(mod) }),
  placements(given) {
    const listed = [];
    for (const starts of engine.placements(...given)) {
      if (listed.push(starts.map((start) => `${start},`).join("") + ";") === LISTED) break;
    }
    return listed.join("");
  },
  propagate: (given) => engine.propagate(...given)?.join(""),
  solve: (given) => engine.solve(...given)?.join(""),
  check: (given) => engine.check(...given).verdict,
};

function answer([call, given, mod]) {
  try {
    return calls[call](given, mod) ?? "-";
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    if (/64 bits/.test(error.message)) return "!overflow";
    return /to 4096, not|memory limit/.test(error.message) ? "!limit" : "!invalid";
  }
}

const cases = JSON.parse(readFileSync(0, "utf8"));
let answers, least = Infinity;
for (let round = 0; round < rounds; round++) {
  const began = process.cpuUsage();
  answers = cases.map(answer);
  const { user, system } = process.cpuUsage(began);
  least = Math.min(least, (user + system) / 1e6);
}
console.log(answers.join("\n"));
console.error(least);
