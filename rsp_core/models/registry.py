"""The models by name: ours, and those that other packages register."""

import functools
import inspect
import warnings
from collections.abc import Iterator, Mapping

from rsp_core.models.base import Model
from rsp_core.models.dagan import Dagan
from rsp_core.models.discriminative import Discriminative
from rsp_core.models.ease import EASE
from rsp_core.models.erk import Erk
from rsp_core.models.event import Event
from rsp_core.models.frequency import Frequency
from rsp_core.models.lda import LDA
from rsp_core.models.lsc import LSC
from rsp_core.models.neural.lm import LanguageModel
from rsp_core.models.neural.vectors import Vectors
from rsp_core.models.rsp import RSP
from rsp_core.models.second_order import SecondOrder
from rsp_core.models.settings import CACHEABLE
from rsp_core.models.two_sided import TwoSided
from rsp_core.models.wordnet.clark_weir import ClarkWeir
from rsp_core.models.wordnet.li_abe import LiAbe
from rsp_core.models.wordnet.pac import PAC
from rsp_core.models.wordnet.resnik import Resnik

ENTRY_POINTS = "rsp_explorer.models"

_OURS: tuple[type[Model], ...] = (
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
    Event,
    Vectors,
    LanguageModel,
)
BUNDLED_MODELS = {model.name: model for model in _OURS}
CACHEABLE.update(_OURS)


class _Registry(Mapping[str, type[Model]]):
    """Other packages are loaded on first need, since they import this one."""

    def __getitem__(self, name: str) -> type[Model]:
        return BUNDLED_MODELS.get(name) or _registered()[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*BUNDLED_MODELS, *_registered()])

    def __len__(self) -> int:
        return len(BUNDLED_MODELS) + len(_registered())

    def __repr__(self) -> str:
        return f"<models: {', '.join(self)}>"


MODELS = _Registry()


@functools.cache
def _registered() -> dict[str, type[Model]]:
    from importlib.metadata import entry_points

    found: dict[str, type[Model]] = {}
    for entry in entry_points(group=ENTRY_POINTS):
        name = entry.name.lower()
        try:
            if name in BUNDLED_MODELS or name in found:
                raise ValueError("another model has that name")
            model = entry.load()
            if not (inspect.isclass(model) and issubclass(model, Model)) or model in (
                *_OURS,
                *found.values(),
            ):
                raise TypeError(f"{entry.value} is not a new subclass of rsp_core.Model")
            model.name = name
            model()
        except Exception as error:  # whatever is wrong with it, the other models still work
            warnings.warn(f"The registered model “{name}” is left out: {error}", stacklevel=1)
        else:
            found[name] = model
    return found
