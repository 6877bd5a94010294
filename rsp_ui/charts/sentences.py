"""Sentences with each word shaded by its surprisal, as HTML."""

from html import escape

import numpy as np
import pandas as pd

_DARKEST = 20  # bits


def shaded(words: pd.DataFrame) -> str:
    """From the rows of `surprisal`. Each word has its bits under it."""
    lines = []
    for _, own in words.groupby("row"):
        cells = own[["word", "surprisal", "is_critical"]].itertuples(index=False)
        lines.append(f"<p>{''.join(_word(*cell) for cell in cells)}</p>")
    return f'<div class="rsp-shaded">{"".join(lines)}</div>'


def _word(word: str, bits: float, is_critical: bool) -> str:
    strength = 0.75 * float(np.clip(bits / _DARKEST, 0, 1)) ** 1.5
    look = f'style="background: rgba(230, 159, 0, {strength:.2f})"'
    name = f"<u>{escape(word)}</u>" if is_critical else escape(word)
    return f"<span {look}>{name}<small>{bits:.1f}</small></span>"
