"""Selectional preferences: RSP, the models it is compared with, and their evaluation.

>>> import rsp_core
>>> model = rsp_core.RSP(delta=2).fit(rsp_core.load_corpus("english"), "dobj")
>>> spaghetti, democracy = model.score(["eat", "eat"], ["spaghetti", "democracy"])
>>> bool(spaghetti > democracy)
True
"""

from typing import TYPE_CHECKING

__version__ = "0.4.0"

if TYPE_CHECKING:
    from rsp_core.api import *  # noqa: F403
else:
    # Not at once, so that the command loads only what its task needs.

    def __getattr__(name: str) -> object:
        from importlib import import_module, util

        if name == "__all__" or not (name.startswith("_") or util.find_spec(f"{__name__}.{name}")):
            api = import_module(f"{__name__}.api")
            globals().update({each: getattr(api, each) for each in [*api.__all__, "__all__"]})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
