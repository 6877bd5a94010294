"""How much memory one fit may take. Work estimates its need first, and is refused past this."""

import os
import re

from rsp_core.errors import LimitError, SettingError

VARIABLE = "RSP_FIT_MB"
usual_megabytes = 4_000  # the dashboard, which many share, lowers it


def megabytes(variable: str, usual: int) -> int:
    """What an environment variable says, if it is set."""
    given = os.environ.get(variable, "").strip() or str(usual)
    if not re.fullmatch(r"[0-9]+|[0-9]{1,3}(,[0-9]{3})+", given):
        raise SettingError(f"{variable} must be a whole number of megabytes, not “{given}”.")
    return int(given.replace(",", ""))


def memory_limit() -> float:
    """In bytes."""
    return megabytes(VARIABLE, usual_megabytes) * 1e6


def check_memory(needed: float, what: str, advice: str) -> None:
    """`needed` is in bytes."""
    limit = memory_limit()
    if needed > limit:
        raise LimitError(
            f"{what} would need about {needed / 1e9:,.1f} GB on this corpus; the limit is "
            f"{limit / 1e9:g} GB (the variable {VARIABLE}). {advice}"
        )
