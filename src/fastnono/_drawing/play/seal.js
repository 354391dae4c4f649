// Opens the title and the reveal colours with a solution. seal.py is the other half.
/* global EMPTY, puzzle */
/* exported unseal */

function rc4(key, text) {
  const state = Array.from({ length: 256 }, (_, i) => i);
  let j = 0;
  for (let step = 0; step < 256 + key.length; step++) {
    const i = step % 256;
    j = (j + state[i] + key[step % key.length]) % 256;
    [state[i], state[j]] = [state[j], state[i]];
  }
  j = 0;
  return text.map((byte, step) => {
    const i = (step + 1) % 256;
    j = (j + state[i]) % 256;
    [state[i], state[j]] = [state[j], state[i]];
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

function unseal(solution) {
  if (!puzzle.sealed) {
    return {};
  }
  const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const skipped = new Set(puzzle.sealed.skipped);
  const cells = solution.filter((_, i) => !skipped.has(i)).map((value) => Math.max(value, EMPTY));
  const text = rc4([...bytesOf(puzzle.id), ...cells], bytesOf(atob(puzzle.sealed.text)));
  return JSON.parse(new TextDecoder().decode(text));
}
