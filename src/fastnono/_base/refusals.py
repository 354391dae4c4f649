"""The refusal of an exact count, whose remedies each caller words in its own terms."""

from fastnono._base.errors import LimitExceeded


class ExactCountRefused(LimitExceeded):
    """An exact count would take too long, or its answer too much memory."""

    def __init__(self, reason: str, remedies: str = "", *, limit: int | None = None) -> None:
        super().__init__(f"{reason}; {remedies}" if remedies else reason, limit=limit)
        self.reason = reason

    def with_remedies(self, remedies: str) -> "ExactCountRefused":
        return ExactCountRefused(self.reason, remedies, limit=self.limit)
