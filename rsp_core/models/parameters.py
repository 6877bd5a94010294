"""A parameter is declared once. Checks, sliders, links, `--set` and the reference follow it."""

from __future__ import annotations

import bisect
import inspect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Self, TypeVar, overload

import numpy as np

from rsp_core.errors import SettingError

T = TypeVar("T")
N = TypeVar("N", int, float)

MOST_EXPONENT = 10  # of a count or a probability; beyond it, scores leave the range of float64
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")


@dataclass
class Parameter(Generic[T]):
    default: T
    help: str
    _: KW_ONLY
    symbol: str = ""
    applies: Callable[[Any], bool] = lambda model: True  # whether it has any effect
    tune: Sequence[T] = ()  # the values that `rsp tune` tries
    prominent: bool = False  # shown outside the folded settings
    name: str = field(init=False)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, model: None, owner: type) -> Self: ...
    @overload
    def __get__(self, model: object, owner: type) -> T: ...
    def __get__(self, model: Any, owner: type) -> Self | T:
        return self if model is None else model.settings[self.name]

    def __set__(self, model: object, value: T) -> None:
        raise SettingError(f"A model's settings are fixed. Use model.but({self.name}=...).")

    @property
    def label(self) -> str:
        return self.symbol or self.name.replace("_", " ")

    @property
    def options(self) -> list[T]:
        """The values that a control offers."""
        raise NotImplementedError

    @property
    def legal(self) -> str:
        raise NotImplementedError

    def check(self, value: object) -> T:
        """The value, or the text that spells it, as this parameter's type."""
        raise NotImplementedError

    def as_argument(self) -> inspect.Parameter:
        kind = inspect.Parameter.KEYWORD_ONLY
        return inspect.Parameter(
            self.name, kind, default=self.default, annotation=type(self.default)
        )

    def _refuse(self, value: object) -> SettingError:
        return SettingError(f"{self.name} must be {self.legal}, not “{value}”.")


@dataclass(kw_only=True)
class Number(Parameter[N]):
    """A setting that is a number, and a whole one if its default is.

    Args:
        default: The usual value.
        help: One sentence on what it does.
        stops: The values that its slider offers. They do not limit what is legal.
        least, most: Closed ends of the legal range.
        above, below: Open ends.

    >>> import rsp_core
    >>> rsp_core.Number(1.0, "Higher is flatter.", stops=[0.5, 1, 2], above=0).legal
    'a number above 0'
    """

    stops: Sequence[N] = ()
    least: float = -math.inf
    most: float = math.inf
    above: float = -math.inf
    below: float = math.inf

    @property
    def options(self) -> list[N]:
        stops = [type(self.default)(stop) for stop in self.stops]
        if self.default not in stops:
            bisect.insort(stops, self.default)
        return stops

    @property
    def legal(self) -> str:
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        ends: dict[str, float] = {
            "from": self.least, "above": self.above, "to": self.most, "to below": self.below
        }  # fmt: skip
        return kind + "".join(f" {k} {end:.10g}" for k, end in ends.items() if math.isfinite(end))

    def check(self, value: object) -> N:
        try:
            number = float(self._plain(value.strip()) if isinstance(value, str) else str(value))
        except SettingError:
            raise
        except ValueError:
            raise self._refuse(value) from None
        is_inside = self.least <= number <= self.most and self.above < number < self.below
        if not is_inside or type(self.default)(number) != number:
            raise self._refuse(value)
        return type(self.default)(number)

    def _plain(self, text: str) -> str:
        """A comma may be a decimal mark or part thousands; where it could be either, ask."""
        is_whole = isinstance(self.default, int)
        if not (grouped := _THOUSANDS.fullmatch(text)) or not (is_whole or "," in text):
            return text.replace(",", ".")
        whole = text.replace(grouped[1], "")
        if grouped[2] or (is_whole and "," in text):
            return whole
        raise SettingError(
            f"{self.name}: “{text}” can be read in two ways. Write {whole} or "
            f"{float(text.replace(',', '.')):g}."
        )


@dataclass(kw_only=True)
class Choice(Parameter[str]):
    """A setting that is one of a few names.

    Args:
        default: The usual name.
        help: One sentence on what it does.
        meanings: Each legal name, in lower case, with a few words on it.

    >>> import rsp_core
    >>> rsp_core.Choice("mean", "How to pool.", meanings={"mean": "all", "max": "best"}).legal
    'one of mean, max'
    """

    meanings: Mapping[str, str]

    @property
    def options(self) -> list[str]:
        return list(self.meanings)

    @property
    def legal(self) -> str:
        return "one of " + ", ".join(self.meanings)

    def check(self, value: object) -> str:
        name = str(value).strip().lower()
        if name not in self.meanings:
            raise self._refuse(value)
        return name


def evenly(low: float, high: float, step: float) -> list[float]:
    return np.round(np.arange(low, high + step / 2, step, dtype=float), 6).tolist()
