"""From what people call models and their settings to the models themselves."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

import pandas as pd

from rsp_core.errors import SettingError
from rsp_core.models.base import Model
from rsp_core.models.registry import MODELS

Models: TypeAlias = Mapping[str, Model | str] | Iterable[Model | str] | Model | str


def make_model(spec: str, **settings: object) -> Model:
    """An unfitted model, by name.

    Args:
        spec: One of `MODELS`, or a name and one of its presets.
        settings: Values for its parameters; the reference lists them.

    >>> make_model("rsp:naive", delta=2)
    RSP(delta=2.0, ranking='cp')
    """
    name, _, preset = spec.strip().lower().partition(":")
    if name not in MODELS:
        raise SettingError(
            f"There is no model “{name}”. The models: {', '.join(MODELS)}."
            + " A file of scores takes from_scores." * ("." in name)
        )
    presets = MODELS[name].presets
    if preset and preset not in presets:
        known = f"Its presets: {', '.join(presets)}." if presets else "It has none."
        raise SettingError(f"The model {name} has no preset “{preset}”. {known}")
    return MODELS[name](**{**presets.get(preset, {}), **settings})


def from_label(label: str) -> Model:
    """The inverse of `Model.label`."""
    spec, _, settings = label.strip().removesuffix(")").partition("(")
    (model,) = assign({spec: make_model(spec)}, filter(str.strip, settings.split(","))).values()
    return model


def as_model(given: object) -> Model:
    if isinstance(given, str):
        return make_model(given)
    if isinstance(given, type) and issubclass(given, Model):
        raise SettingError(f"{given.__name__} is a class. Make a model of it: {given.__name__}().")
    if not isinstance(given, Model):
        raise SettingError(
            f"A {type(given).__name__} is not a model. Give one such as RSP() or its name; "
            "from_function and from_scores make one of a function or a table."
        )
    return given


def check_fitted(given: object) -> None:
    """For functions that need a model which has its corpus."""
    if not isinstance(given, Model):
        raise SettingError("This takes a fitted model, such as RSP().fit(corpus).")


def labelled(models: Models) -> dict[str, Model]:
    """Each model under a label of its own."""
    if isinstance(models, Mapping):
        found = {str(label): as_model(model) for label, model in models.items()}
    else:
        found = {}
        for given in (
            models
            if isinstance(models, Iterable) and not isinstance(models, str | pd.DataFrame)
            else [models]
        ):
            model = as_model(given)
            found[free_label(given if isinstance(given, str) else model.label, found)] = model
    if not found:
        raise SettingError("Give at least one model.")
    return found


def free_label(label: str, taken: Iterable[str]) -> str:
    names, number = set(taken), 2
    free = label
    while free in names:
        free, number = f"{label} ({number})", number + 1
    return free


def assign(models: Mapping[str, Model], assignments: Iterable[str]) -> dict[str, Model]:
    """`beta=20` sets each model that has a β, and `dagan.beta=20` only that one.

    A preset whose settings change is no longer that preset, and its label says so.
    """
    shared: dict[str, dict[str, str]] = {label: {} for label in models}
    own: dict[str, dict[str, str]] = {label: {} for label in models}
    for assignment in assignments:
        target, equals, value = assignment.partition("=")
        address, _, name = target.strip().lower().rpartition(".")
        if not equals:
            raise SettingError(f"A setting is written name=value, not “{assignment}”.")
        meant = [label for label in models if address in ("", label.lower())]
        meant = meant or [label for label, model in models.items() if address == model.name]
        if not meant:
            raise SettingError(f"“{assignment}” is for {address}, which is not a chosen model.")
        having = [label for label in meant if name in models[label].settings]
        if not having:
            known = ", ".join(models[meant[0]].settings)
            known = f"Its parameters: {known}." if known else "It declares none."
            raise SettingError(f"The model {meant[0]} has no parameter “{name}”. {known}")
        for label in having:
            if (own if address else shared)[label].setdefault(name, value) != value:
                raise SettingError(f"{target.strip()} is set twice. Give one value.")

    changed = {}
    for label, model in models.items():
        values = shared[label] | own[label]
        new = model.but(**values)
        moved = [f"{k}={new.settings[k]}" for k in values if new.settings[k] != model.settings[k]]
        changed[f"{label} ({', '.join(moved)})" if moved and ":" in label else label] = new
    return changed
