"""How much memory one fit may take. Work estimates its need first, and is refused past this."""

import os

from rsp_core.errors import LimitError

VARIABLE = "RSP_FIT_MB"
usual_megabytes = 4_000  # the dashboard, which many share, lowers it


def check_memory(needed: float, what: str, advice: str) -> None:
    """`needed` is in bytes."""
    limit = int(os.environ.get(VARIABLE, usual_megabytes)) * 1e6
    if needed > limit:
        raise LimitError(
            f"{what} would need about {needed / 1e9:,.1f} GB on this corpus; the limit is "
            f"{limit / 1e9:g} GB (the variable {VARIABLE}). {advice}"
        )
