"""What the commands about words share: a model fitted for them, and its rows printed."""

from pathlib import Path

import pandas as pd

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.errors import SettingError, UnknownWordError
from rsp_core.ingest.load import open_corpus
from rsp_core.models.base import Model
from rsp_core.models.registry import MODELS
from rsp_ui.cli.options import Format, chosen_model
from rsp_ui.cli.output import print_rows, progress


def fit_for(
    spec: str,
    settings: list[str] | None,
    seed: int,
    corpus: str,
    relation: str,
    taxonomy: Path | None,
    verbs: list[str],
    nouns: list[str] | None = None,
    needs: type = Model,
) -> Model:
    """Everything that can be wrong is said before the slow part."""
    model = chosen_model(spec, settings, seed, relation)
    if not isinstance(model, needs):
        able = ", ".join(name for name, other in MODELS.items() if issubclass(other, needs))
        raise SettingError(f"The model {spec} cannot answer this. These can: {able}.")
    data = open_corpus(corpus, relation, taxonomy)
    for side, words in (("predicate", verbs), ("argument", nouns or [])):
        lexicon = Lexicon.of(data, relation, side)
        for word in words:
            if word not in lexicon.vocabulary:
                near = ", ".join(lexicon.suggestions(word))
                hint = f" Did you mean: {near}?" if near else ""
                raise UnknownWordError(
                    f"The corpus has no {lexicon.word_class} “{word}” in {relation}.{hint}"
                )
    with progress():
        return model.fit(data, relation)


def print_answer(table: pd.DataFrame, form: Format, model: Model, **words: str) -> None:
    relation = {} if "relation" in table else {"relation": model.relation}
    print_rows(table, form, model.corpus, "", **words, model=model.label, **relation)
