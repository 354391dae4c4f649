"""Seals what would spoil a page's puzzle, under a key that every solution gives.

The key is made of cells on which all solutions agree. So a seal can be no stronger than the puzzle:
whoever runs a solver can open it. play/seal.js is the other half.
"""

import base64
import json
from collections.abc import Mapping

from fastnono._base.control import Deadline
from fastnono._base.errors import BudgetSpent
from fastnono._model.grid import UNKNOWN_BYTE
from fastnono._model.puzzle import Puzzle
from fastnono._native.core import blank_where
from fastnono._solving.solvers import known_cells, start

# Work limits the search for the key, and not time, so that a page is the same on every run.
MOST_OPEN = 2500  # cells that line logic leaves
MOST_CONFLICTS = 2000
MOST_SOLUTIONS = 32
PADDING = 256  # bytes, to a multiple of which the secrets are filled up, to hide a title's length


def sealed(secrets: Mapping[str, object], puzzle: Puzzle, salt: str) -> dict[str, object]:
    """Returns the secrets as sealed JSON, and the indices of the cells that the key leaves out."""
    cells = _key_cells(puzzle)
    key = salt.encode() + cells.replace(bytes([UNKNOWN_BYTE]), b"")
    text = json.dumps(secrets, separators=(",", ":")).encode()
    text += b" " * (-len(text) % PADDING)
    return {
        "text": base64.b64encode(_rc4(key, text)).decode(),
        "skipped": [i for i, cell in enumerate(cells) if cell == UNKNOWN_BYTE],
    }


def _key_cells(puzzle: Puzzle) -> bytes:
    """Finds all that the solutions agree on or, if that is much work, what line logic settles."""
    solver = start(puzzle, known_cells(puzzle), Deadline(None))
    solver.allow_conflicts(MOST_CONFLICTS)
    solver.propagate("line")
    by_lines = solver.cells()
    if by_lines.count(UNKNOWN_BYTE) > MOST_OPEN:
        return by_lines
    try:
        common = solver.find() or by_lines
        for _ in range(MOST_SOLUTIONS):
            solver.require_difference(common)
            other = solver.find()
            if other is None:
                return common
            common = blank_where(common, other, equal=False)
    except BudgetSpent:
        pass
    return by_lines


def _rc4(key: bytes, text: bytes) -> bytes:
    """Applies the stream cipher RC4, with a key schedule that goes on until a long key is used up.

    It is short enough to write twice. A browser's own ciphers are missing from pages sent by HTTP.
    """
    state, j = list(range(256)), 0
    for step in range(256 + len(key)):
        i = step % 256
        j = (j + state[i] + key[step % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    result, j = bytearray(), 0
    for step, byte in enumerate(text, 1):
        i = step % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        result.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(result)
