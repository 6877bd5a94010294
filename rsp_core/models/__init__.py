"""The registry. A new model is one file, and one line here."""

from collections.abc import Iterable, Sequence

from rsp_core.errors import SettingError
from rsp_core.models.base import Model
from rsp_core.models.dagan import Dagan
from rsp_core.models.discriminative import Discriminative
from rsp_core.models.ease import EASE
from rsp_core.models.erk import Erk
from rsp_core.models.frequency import Frequency
from rsp_core.models.lda import LDA
from rsp_core.models.lsc import LSC
from rsp_core.models.rsp import RSP
from rsp_core.models.second_order import SecondOrder
from rsp_core.models.two_sided import TwoSided
from rsp_core.models.wordnet.clark_weir import ClarkWeir
from rsp_core.models.wordnet.li_abe import LiAbe
from rsp_core.models.wordnet.pac import PAC
from rsp_core.models.wordnet.resnik import Resnik

_ALL: tuple[type[Model], ...] = (
    RSP,
    Frequency,
    Erk,
    Dagan,
    LDA,
    SecondOrder,
    LSC,
    PAC,
    Resnik,
    LiAbe,
    ClarkWeir,
    EASE,
    TwoSided,
    Discriminative,
)
MODELS = {model.name: model for model in _ALL}


def make_model(spec: str, **settings: object) -> Model:
    """From a name, or a name and a preset: `make_model("rsp:naive", delta=2)`."""
    name, _, preset = spec.strip().lower().partition(":")
    if name not in MODELS:
        raise SettingError(f"There is no model “{name}”. The models: {', '.join(MODELS)}.")
    presets = MODELS[name].presets
    if preset and preset not in presets:
        known = f"Its presets: {', '.join(presets)}." if presets else "It has none."
        raise SettingError(f"The model {name} has no preset “{preset}”. {known}")
    return MODELS[name](**{**presets.get(preset, {}), **settings})


def from_label(label: str) -> Model:
    """The inverse of `Model.label`."""
    spec, _, settings = label.strip().removesuffix(")").partition("(")
    (model,) = make_models([spec], filter(str.strip, settings.split(","))).values()
    return model


def make_models(
    specs: Sequence[str], assignments: Iterable[str], seed: int = 0
) -> dict[str, Model]:
    """Models by spec. `beta=20` sets each model that has a β, and `dagan.beta=20` only that one."""
    models = {spec: make_model(spec).seeded(seed) for spec in specs}
    for assignment in assignments:
        target, equals, value = assignment.partition("=")
        address, _, name = target.strip().lower().rpartition(".")
        if not equals:
            raise SettingError(f"A setting is written name=value, not “{assignment}”.")
        meant = [spec for spec, model in models.items() if address in ("", spec, model.name)]
        if not meant:
            raise SettingError(f"“{assignment}” is for {address}, which is not a chosen model.")
        for spec in [spec for spec in meant if name in models[spec].settings] or meant:
            models[spec] = models[spec].but(**{name: value})
    return models
