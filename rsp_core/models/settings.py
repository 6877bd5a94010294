"""A model before it is fitted: its settings, its label, and what the cache knows it by."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Collection, Hashable, Mapping
from typing import Any, ClassVar, Self

from rsp_core.errors import SettingError
from rsp_core.models.parameters import Parameter

# Our own classes. Any other may be a notebook's, whose code or globals change between calls.
CACHEABLE: set[type] = set()
ARGUMENTS_HEADING = "\n\nArgs:\n"


class _Signature:
    """Looked up late, since a decorator such as `dataclass` may still add an `__init__`."""

    def __get__(self, model: object, cls: type[Configurable]) -> inspect.Signature | None:
        if cls.__init__ is not Configurable.__init__:
            return None
        return inspect.Signature([each.as_argument() for each in cls.parameters().values()])


class Configurable:
    """Declared parameters become keyword arguments, as in scikit-learn."""

    name: str = "model"  # by default, the class's name in lower case
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    __signature__ = _Signature()
    settings: dict[str, Any]

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = cls.__name__.lower()
        declared = cls.parameters().values()
        if cls.__doc__ and declared:
            lines = "\n".join(f"    {p.name}: {p.help} It is {p.legal}." for p in declared)
            cls.__doc__ = inspect.cleandoc(cls.__doc__) + ARGUMENTS_HEADING + lines

    def __new__(cls, *arguments: Any, **options: Any) -> Self:
        model = super().__new__(cls)  # with settings, even if its `__init__` does not call ours
        model.settings = {name: each.check(each.default) for name, each in cls.parameters().items()}
        return model

    def __init__(self, **settings: object) -> None:
        self._set(settings)

    def _set(self, settings: Mapping[str, object]) -> None:
        declared = self.parameters()
        for name in settings.keys() - declared.keys():
            known = f"Its parameters: {', '.join(declared)}." if declared else "It has none."
            raise SettingError(f"The model {self.name} has no parameter “{name}”. {known}")
        self.settings = self.settings | {k: declared[k].check(v) for k, v in settings.items()}

    @classmethod
    def parameters(cls) -> dict[str, Parameter[Any]]:
        """The declarations of its settings, by name."""
        return dict(_declared(cls.__mro__))

    @classmethod
    def description(cls) -> str:
        """The first paragraph of its docstring."""
        return " ".join((cls.__doc__ or "").split("\n\n")[0].split())

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Its settings, and those arguments of a subclass's `__init__` that it keeps by name.

        >>> import rsp_core
        >>> rsp_core.RSP(delta=3).get_params()["delta"]
        3.0
        """
        return self.settings | {k: vars(self)[k] for k in self._own_arguments() if k in vars(self)}

    @classmethod
    def _own_arguments(cls) -> dict[str, inspect.Parameter]:
        if cls.__init__ is Configurable.__init__:
            return {}
        _, *arguments = inspect.signature(cls.__init__).parameters.values()
        named = (
            each for each in arguments if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        )
        return {each.name: each for each in named if each.name not in cls.parameters()}

    def _unfitted_state(self) -> dict[str, Any]:
        return vars(self)

    def but(self, **changes: object) -> Self:
        """An unfitted copy, with the settings in `changes`. It keeps whatever else you gave it.

        >>> import rsp_core
        >>> rsp_core.RSP(delta=3).but(d=0.1)
        RSP(delta=3.0, d=0.1)
        """
        own = self._own_arguments()
        if changes.keys() & own.keys():  # only its `__init__` knows what follows from those
            for name in own.keys() - vars(self).keys() - changes.keys():
                raise SettingError(f"{type(self).__name__} must keep “{name}” as self.{name}.")
            given = {name: changes.get(name, vars(self).get(name)) for name in own}
            model = type(self)(**given)
            model._set(self.settings)
        else:
            model = object.__new__(type(self))
            vars(model).update(with_own_containers(self._unfitted_state()))
        model._set({name: value for name, value in changes.items() if name not in own})
        return model

    def __sklearn_clone__(self) -> Self:
        return self.but()

    def seeded(self, seed: int) -> Self:
        """With this seed, if the model draws at random."""
        return self.but(seed=seed) if "seed" in self.settings else self

    @property
    def changed(self) -> dict[str, Any]:
        """The settings that differ from the defaults, and have an effect."""
        declared = {
            name: self.settings[name]
            for name, parameter in self.parameters().items()
            if self.settings[name] != parameter.default and parameter.applies(self)
        }
        own = {
            name: value
            for name, argument in self._own_arguments().items()
            if isinstance(value := vars(self).get(name), int | float | str)
            and argument.default not in (value, argument.empty)
        }
        return declared | own

    @property
    def label(self) -> str:
        """The name, with the preset or else with the settings that differ from the defaults."""
        if not self.changed:
            return self.name
        is_declared = self.changed.keys() <= self.settings.keys()
        defaults = {name: parameter.default for name, parameter in self.parameters().items()}
        for preset, settings in self.presets.items():
            if {**defaults, **settings} == self.settings and is_declared:
                return f"{self.name}:{preset}"
        listed = ", ".join(f"{name}={value}" for name, value in self.changed.items())
        return f"{self.name} ({listed})"

    @property
    def spelled_out(self) -> str:
        """Every setting, as `--set` takes it."""
        return self.spelled_out_but(())

    def spelled_out_but(self, varied: Collection[str]) -> str:
        """The settings that stay fixed while these are varied."""
        return " ".join(f"{k}={value}" for k, value in self.settings.items() if k not in varied)

    @property
    def identity(self) -> Hashable:
        """What tells it from other models that were made by name: its class and settings."""
        return type(self), *self.changed.items()

    @property
    def digest(self) -> Hashable:
        """Its identity; or, where that may not settle its scores, a key that is never reused."""
        is_plain = type(self) in CACHEABLE and len(self._unfitted_state()) == 1
        return self.identity if is_plain else object()

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={value!r}" for name, value in self.changed.items())
        return f"{type(self).__name__}({listed})"


def with_own_containers(state: Mapping[str, Any]) -> dict[str, Any]:
    """The same attributes, with containers of their own for a fit to fill."""
    return {k: v.copy() if isinstance(v, dict | list | set) else v for k, v in state.items()}


@functools.lru_cache(maxsize=64)
def _declared(ancestors: tuple[type, ...]) -> dict[str, Parameter[Any]]:
    return {
        name: value
        for ancestor in reversed(ancestors)
        for name, value in vars(ancestor).items()
        if isinstance(value, Parameter)
    }
