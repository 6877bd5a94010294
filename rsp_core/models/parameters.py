"""A parameter is declared once. Checks, sliders, links, `--set` and the reference follow it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Self, TypeVar, overload

import numpy as np

from rsp_core.errors import SettingError

T = TypeVar("T")
N = TypeVar("N", int, float)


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

    def _refuse(self, value: object) -> SettingError:
        return SettingError(f"{self.name} must be {self.legal}, not “{value}”.")


@dataclass(kw_only=True)
class Number(Parameter[N]):
    """Legal from `low` to `high`, by default the ends of `stops`; whole if its default is."""

    stops: Sequence[N]
    below: float | None = None  # an open upper end, in the place of the last stop

    @property
    def options(self) -> list[N]:
        return list(self.stops)

    @property
    def legal(self) -> str:
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        end = f"to {self.stops[-1]:g}" if self.below is None else f"to below {self.below:g}"
        return f"{kind} from {self.stops[0]:g} {end}"

    def check(self, value: object) -> N:
        try:
            number = float(str(value).replace(",", "."))
        except ValueError:
            raise self._refuse(value) from None
        too_high = number > self.stops[-1] if self.below is None else number >= self.below
        if not number >= self.stops[0] or too_high or type(self.default)(number) != number:
            raise self._refuse(value)
        return type(self.default)(number)


@dataclass(kw_only=True)
class Choice(Parameter[str]):
    """One of the keys of `meanings`."""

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
