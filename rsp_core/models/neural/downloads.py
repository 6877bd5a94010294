"""All that `rsp download` can fetch, by the names that people give it."""

from collections.abc import Sequence

from rsp_core.errors import SettingError
from rsp_core.ingest.syntax.installed import PIPELINES, has_spacy
from rsp_core.models.neural import hub
from rsp_core.runtime.downloads import Download
from rsp_core.runtime.progress import steps

_PIPELINES = {pipeline.corpus: [pipeline] for pipeline in PIPELINES.values()}


def lacking_downloads(names: Sequence[str] = ()) -> list[Download]:
    """Without names: all that the installed libraries could use."""
    offered: dict[str, Sequence[Download]] = {**_PIPELINES, **hub.NETWORKS}
    for name in set(names) - offered.keys():
        raise SettingError(f"There is no download “{name}”. There are: {', '.join(offered)}.")
    if not names and has_spacy():
        names = [*_PIPELINES, *hub.NETWORKS] if hub.is_installed() else [*_PIPELINES]
    names = names or [*hub.NETWORKS]
    if set(names) & hub.NETWORKS.keys():
        hub.check_installed()
    wanted = dict.fromkeys(each for name in names for each in offered[name])
    return [each for each in wanted if not each.is_here()]


def download_networks(*models: str) -> None:
    """Fetch what the neural models and the parser need, unless it is here. Each file is checked.

    Args:
        models: "vectors" (92 MB), "lm" (727 MB) or "event:neural" (1,473 MB, with that of `lm`),
            or for a parser "english" or "german" (15 MB). By default, all of them.

    >>> download_networks("vectors")  # doctest: +SKIP
    """
    for each in steps(lacking_downloads(models), "downloading"):
        each.fetch()
