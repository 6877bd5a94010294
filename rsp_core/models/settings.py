"""A model before it is fitted: its settings, its label, and what the cache knows it by."""

from __future__ import annotations

import inspect
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, Self

from rsp_core.errors import SettingError
from rsp_core.models.parameters import Parameter

# The registry's classes. Any other may be a notebook's, whose code or globals change between calls.
CACHEABLE: set[type] = set()
ARGUMENTS_HEADING = "\n\nArgs:\n"


class Configurable:
    """Declared parameters become keyword arguments, as in scikit-learn."""

    name: str = "model"  # by default, the class's name in lower case
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    __signature__: ClassVar[inspect.Signature | None]

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = cls.__name__.lower()
        declared = cls.parameters().values()
        is_declared = cls.__init__ is Configurable.__init__
        cls.__signature__ = (
            inspect.Signature([p.as_argument() for p in declared]) if is_declared else None
        )
        if cls.__doc__ and declared:
            lines = "\n".join(f"    {p.name}: {p.help} It is {p.legal}." for p in declared)
            cls.__doc__ = inspect.cleandoc(cls.__doc__) + ARGUMENTS_HEADING + lines

    def __init__(self, **settings: object) -> None:
        declared = self.parameters()
        for name in settings.keys() - declared.keys():
            known = f"Its parameters: {', '.join(declared)}." if declared else "It has none."
            raise SettingError(f"The model {self.name} has no parameter “{name}”. {known}")
        self.settings = {
            name: parameter.check(settings.get(name, parameter.default))
            for name, parameter in declared.items()
        }

    @classmethod
    def parameters(cls) -> dict[str, Parameter[Any]]:
        """The declarations of its settings, by name."""
        return {
            name: value
            for ancestor in reversed(cls.__mro__)
            for name, value in vars(ancestor).items()
            if isinstance(value, Parameter)
        }

    @classmethod
    def description(cls) -> str:
        """The first paragraph of its docstring."""
        return " ".join((cls.__doc__ or "").split("\n\n")[0].split())

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments that make this model again.

        A subclass with an `__init__` of its own keeps each argument under that argument's name.

        >>> import rsp_core
        >>> rsp_core.RSP(delta=3).get_params()["delta"]
        3.0
        """
        values: dict[str, Any] = {}
        for name, argument in inspect.signature(type(self)).parameters.items():
            if argument.kind is argument.VAR_KEYWORD:
                values |= self.settings
            elif argument.kind is not argument.VAR_POSITIONAL:
                if not hasattr(self, name):
                    raise SettingError(
                        f"{type(self).__name__}.__init__ must keep its argument “{name}” as "
                        f"self.{name}, so that the model can be made again for another fit."
                    )
                values[name] = getattr(self, name)
        return values

    def but(self, **changes: object) -> Self:
        """An unfitted copy, with the settings in `changes`.

        >>> import rsp_core
        >>> rsp_core.RSP(delta=3).but(d=0.1)
        RSP(delta=3.0, d=0.1)
        """
        return type(self)(**{**self.get_params(), **changes})

    def __sklearn_clone__(self) -> Self:
        return self.but()

    def seeded(self, seed: int) -> Self:
        """With this seed, if the model draws at random."""
        return self.but(seed=seed) if "seed" in self.settings else self

    @property
    def changed(self) -> dict[str, Any]:
        """The settings that differ from the defaults, and have an effect."""
        return {
            name: self.settings[name]
            for name, parameter in self.parameters().items()
            if self.settings[name] != parameter.default and parameter.applies(self)
        }

    @property
    def label(self) -> str:
        """The name, with the preset or else with the settings that differ from the defaults."""
        if not self.changed:
            return self.name
        defaults = {name: parameter.default for name, parameter in self.parameters().items()}
        for preset, settings in self.presets.items():
            if {**defaults, **settings} == self.settings:
                return f"{self.name}:{preset}"
        listed = ", ".join(f"{name}={value}" for name, value in self.changed.items())
        return f"{self.name} ({listed})"

    @property
    def spelled_out(self) -> str:
        """Every setting, as `--set` takes it."""
        return " ".join(f"{name}={value}" for name, value in self.settings.items())

    @property
    def digest(self) -> Hashable:
        """Its class and settings; or, where those do not settle its scores, a key never reused."""
        return (type(self), *self.changed.items()) if type(self) in CACHEABLE else object()

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={value!r}" for name, value in self.changed.items())
        return f"{type(self).__name__}({listed})"
