"""What a caller further up has asked of the work on this thread."""

from contextvars import ContextVar

TYPE_CHECKING = False  # importing typing would slow every first call
if TYPE_CHECKING:
    from typing import Any

# One byte, which kernels read without the GIL. `in_order` sets it to cancel its threads.
CANCELLED: "ContextVar[bytearray | None]" = ContextVar("cancelled", default=None)

# Each step of a count adds its counter to this list; see `progress_of` in effort.py.
PROGRESS: "ContextVar[list[Any] | None]" = ContextVar("progress", default=None)
