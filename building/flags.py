"""The options for Cython and for the C compiler, and the kinds of build that change them."""

import os
from dataclasses import dataclass

DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "autotestdict": False,
    "cdivision": True,
    "emit_code_comments": False,
    "freethreading_compatible": True,
}
# Contraction into fused multiply-adds would make results differ between CPU levels.
FLAGS = ["-ffp-contract=off", "-Wno-uninitialized"]

_AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
# From the plainest to the fastest. _kernel/processor.h tests for the same features.
LEVELS = {
    "portable": [],
    "avx2": _AVX2,
    "avx512": [*_AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"],
}
SANITIZERS = {
    "1": ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-wrapv"],
    "thread": ["-fsanitize=thread"],
}


def _setting(variable: str, choices: list[str]) -> str:
    value = os.environ.get(variable, "")
    if value not in ("", "0", *choices):
        raise SystemExit(f"{variable} must be one of {', '.join(choices)}; not {value!r}")
    return "" if value == "0" else value


@dataclass(frozen=True)
class Kind:
    """A kind of build, which CONTRIBUTING.md explains. With no field set, it is the release."""

    debug: bool = False
    shrunk: bool = False
    sanitizer: str = ""
    only_level: str = ""

    @classmethod
    def from_environment(cls) -> "Kind":
        return cls(
            debug=bool(_setting("FASTNONO_DEBUG", ["1"])),
            shrunk=bool(_setting("FASTNONO_SHRINK", ["1"])),
            sanitizer=_setting("FASTNONO_SANITIZE", list(SANITIZERS)),
            only_level=_setting("FASTNONO_LEVEL", list(LEVELS)),
        )

    @property
    def name(self) -> str:
        """Each kind keeps its files in a folder of this name, so that none takes another's."""
        parts = {
            "debug": self.debug,
            "shrunk": self.shrunk,
            f"sanitize-{self.sanitizer}": self.sanitizer,
            self.only_level: self.only_level,
        }
        return "-".join(part for part, is_set in parts.items() if is_set) or "release"

    def compiler_flags(self, release_optimization: str) -> list[str]:
        flags = [*FLAGS, *self.linker_flags()]
        if self.debug:
            flags += ["-O0", "-g", "-DFN_CHECKED"]
        elif self.sanitizer or self.shrunk:
            flags += ["-O1", "-g1", "-DFN_CHECKED"]
        else:
            flags += [release_optimization, "-g0"]
        if self.shrunk:
            # A variable that is read before it is set then holds a wild pointer, and not luck.
            flags += ["-DFN_SHRUNK", "-ftrivial-auto-var-init=pattern"]
        return flags

    def linker_flags(self) -> list[str]:
        return SANITIZERS.get(self.sanitizer, [])
