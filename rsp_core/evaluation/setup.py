"""What an experiment runs on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import UnavailableError
from rsp_core.evaluation.task import Task, make_task
from rsp_core.evaluation.tuning import tune
from rsp_core.ingest.load import Ratings
from rsp_core.models.base import Model
from rsp_core.models.naming import make_model
from rsp_core.runtime.progress import each

STEPS = ("rsp:naive", "rsp:rank", "rsp:pp", "rsp:delta")


@dataclass(frozen=True)
class Setup:
    corpus: Corpus
    relation: str = "dobj"
    test: Corpus | str | None = None
    seed: int = 0
    tuned: bool = False  # first tune each model on the development half
    ratings: tuple[Ratings, ...] = ()  # in the place of the published sets

    @property
    def task(self) -> Task:
        return make_task(self.corpus, self.relation, self.test, self.seed)

    def check_ratings(self) -> None:
        if not self.ratings and self.corpus.language not in (None, "en"):
            raise UnavailableError("This needs ratings in the corpus's language; ours are English.")

    def models(self, specs: Iterable[str]) -> dict[str, Model]:
        """Those that can run here. Tuning leaves alone the paper's RSP and what a preset names."""
        models = {spec: make_model(spec).seeded(self.seed) for spec in specs}
        models = {
            spec: model
            for spec, model in models.items()
            if model.runs_on(self.corpus, self.relation)
        }
        if not self.tuned:
            return models

        def best(spec: str) -> Model:
            named = models[spec].presets.get(spec.partition(":")[2], {})
            return tune(models[spec], self.task, fixed=list(named)[:1])[0]

        free = [spec for spec in models if spec not in STEPS]
        tuned = dict(zip(free, each(free, lambda spec: f"tuning {spec}", best), strict=True))
        return {**models, **tuned}


def with_settings(table: pd.DataFrame, models: Mapping[str, Model]) -> pd.DataFrame:
    """And, if any model has data of its own, which do: nothing could be hidden from those."""
    table = table.assign(settings=[models[label].spelled_out for label in table["model"]])
    if "note" in table.columns and "score" not in table.columns:  # the note says it
        return table
    own = [models[label].has_own_data for label in table["model"]]
    return table.assign(could_not_hide_pairs=own) if any(own) else table
