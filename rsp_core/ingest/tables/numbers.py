"""Counts and ratings as people write them. Each series is indexed by row number."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa

from rsp_core.errors import AmbiguousError, InputError

LARGEST_COUNT = 10**12
MISSING = ("", "na", "n/a", "nan", "null", "none", "-", "#n/a")
DECIMALS = ("comma", "point")
_SHOWN = 5
_CODES, _NEAR_CODES = (-9999, -999, -99, 99, 999, 9999), (-9, -8, -7)  # for a missing answer
_NUMBER = re.compile(r"\s*[-+−]?((\d[\d.,' \u00a0\u202f]*|[.,]\d+)([eE][-+]?\d+)?|[iI]nf)\s*")
_FLOAT = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf(?:inity)?)"
_GROUPED = r"[1-9]\d{0,2}(?:(?:[,' ]\d{3})+(?:\.00?)?|(?:\.\d{3}){2,})"


def parse_counts(name: str, cells: pd.Series, decimal: str | None) -> pd.Series:
    text = cells.str.strip()
    unusual = ~text.str.fullmatch(r"[0-9]{1,12}")
    if not unusual.any():
        return text.astype("int64")
    odd = text[unusual].str.normalize("NFKC")
    _ask_decimal(name, odd[odd.str.fullmatch(r"[1-9]\d{0,2}\.\d{3}")], decimal)
    ungrouped = odd.str.replace(r"\.0{1,2}$", "", regex=True).str.replace(r"\D", "", regex=True)
    is_grouped = odd.str.fullmatch(_GROUPED) & ~(odd.str.contains(",") & (decimal == "comma"))
    numbers = _numbers(odd.mask(is_grouped, ungrouped), decimal)
    _refuse(name, odd[numbers > LARGEST_COUNT], f"is over the largest count, {LARGEST_COUNT:,.0f}")
    is_count = numbers.between(0, LARGEST_COUNT) & (numbers % 1 == 0)
    _refuse(name, odd[~is_count], "is not a count (a whole number, 0 or more)")
    return text.mask(unusual, numbers.astype("int64").astype("str")).astype("int64")


def parse_values(name: str, cells: pd.Series, kind: str, decimal: str | None) -> pd.Series:
    """Ratings or scores, NaN where one is left out. Only a score may be infinite."""
    text = (cells if cells.str.isascii().all() else cells.str.normalize("NFKC")).str.strip()
    if kind == "score":
        text = text.str.lower().replace({"true": "1", "false": "0"})
        with_comma = text[text.str.contains(",", regex=False)]
        if with_comma.str.fullmatch(r"[-−]?[1-9]\d{0,2},\d{3}").all():  # no other cell tells
            _ask_decimal(name, with_comma, decimal)
    values = _numbers(text, decimal)
    is_read = values.notna() if kind == "score" else np.isfinite(values)
    odd = text[~is_read]
    _refuse(name, odd[~odd.str.lower().isin(MISSING)], f"is not a {kind} (a number)")
    if kind == "rating":
        is_code = values.isin(_CODES)
        if values[~is_code & ~values.isin(_NEAR_CODES)].min() >= 0:  # no scale from -9 to 9, then
            is_code |= values.isin(_NEAR_CODES)
        if values[~is_code].abs().max() <= 10:
            why = "is far off the scale; if it means “missing”, leave the cell empty"
            _refuse(name, text[is_code], why)
    return values


def is_number(cell: str) -> bool:
    """In any of the usual spellings, whether or not it is a valid count or rating."""
    return _NUMBER.fullmatch(cell) is not None


def _ask_decimal(name: str, cells: pd.Series, decimal: str | None) -> None:
    if len(cells) and not decimal:
        cell = f"{name}, row {cells.index[0]}: “{cells.iloc[0]}”"
        fault = "can be read in two ways, as a fraction or with a thousands separator"
        advice = "Choose the decimal mark (--decimal comma, or point)"
        raise AmbiguousError(f"{cell} {fault}. {advice}.", "decimal", DECIMALS)


def _numbers(text: pd.Series, decimal: str | None) -> pd.Series:
    """By Arrow, which is exact to the last digit where `pd.to_numeric` is not."""
    if decimal:  # the other mark then parts thousands
        mark = "." if decimal == "comma" else ","
        is_grouped = text.str.fullmatch(rf"[-−]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+([.,]\d+)?")
        text = text.mask(is_grouped, text.str.replace(mark, ""))
    plain = text.str.replace(",", ".").str.replace("−", "-").str.lower()
    numbers = pa.array(plain.where(plain.str.fullmatch(_FLOAT))).cast(pa.float64())
    return pd.Series(numbers.to_numpy(zero_copy_only=False), text.index)


def _refuse(name: str, cells: pd.Series, why: str) -> None:
    if len(cells):
        shown = cells.iloc[:_SHOWN].items()
        faults = [f"{name}, row {row}: “{cell[:40]}” {why}." for row, cell in shown]
        more = [f"And {len(cells) - _SHOWN:,} more."] if len(cells) > _SHOWN else []
        raise InputError("\n".join(faults + more))
