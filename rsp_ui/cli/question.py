"""What the commands about words share: their options, a model fitted for them, and its rows."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import pandas as pd
from typer import Option

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.errors import SettingError, UnknownWordError
from rsp_core.ingest.load import open_corpus
from rsp_core.lookup.genres import say_lacking
from rsp_core.models.base import Model
from rsp_core.models.registry import MODELS
from rsp_core.runtime.cache import cached_property
from rsp_ui.cli.options import (
    CorpusName,
    Format,
    ModelSpec,
    OutputFormat,
    Relation,
    Seed,
    Settings,
    TaxonomyFile,
    chosen_model,
)
from rsp_ui.cli.output import print_rows, progress

Command = Callable[..., None]


@dataclass(frozen=True)
class Question:
    corpus: CorpusName = "english"
    relation: Relation = "dobj"
    model: ModelSpec = "rsp"
    settings: Settings = None
    seed: Seed = 0
    taxonomy: TaxonomyFile = None
    min_frequency: Annotated[
        int | None,
        Option(min=1, help="List only words seen this often. [default: by the corpus's size]"),
    ] = None
    offensive: Annotated[
        bool, Option("--offensive", help="Also list the bundled corpora's slurs and obscenities.")
    ] = False
    form: OutputFormat = Format.TABLE

    @cached_property
    def data(self) -> Corpus:
        corpus = open_corpus(self.corpus, self.relation, self.taxonomy)
        return corpus.with_listing(self.min_frequency, self.offensive)

    def fitted(
        self,
        verbs: Sequence[str] = (),
        nouns: Sequence[str] = (),
        needs: type = Model,
        relation: str | None = None,
    ) -> Any:
        """A model that is also a `needs`. Whatever can be wrong is said before the slow part."""
        relation = relation or self.relation
        model = chosen_model(self.model, self.settings, self.seed, relation)
        if not isinstance(model, needs):
            able = ", ".join(name for name, other in MODELS.items() if issubclass(other, needs))
            raise SettingError(f"The model {self.model} cannot answer this. These can: {able}.")
        self.check_words(relation, verbs, nouns)
        with progress():
            return model.fit(self.data, relation)

    def check_words(self, relation: str, verbs: Sequence[str], nouns: Sequence[str]) -> None:
        for side, words in (("predicate", verbs), ("argument", nouns)):
            lexicon = Lexicon.of(self.data, relation, side)
            for word in words:
                if word not in lexicon.vocabulary:
                    near = ", ".join(lexicon.suggestions(word))
                    hint = f" Did you mean: {near}?" if near else ""
                    if self.data.genre_name:
                        hint += f" Try the whole corpus (--corpus {self.data.whole_name})."
                    raise UnknownWordError(f"{say_lacking(self.data, relation, side, word)}{hint}")

    def answer(self, table: pd.DataFrame, model: Model, **words: str) -> None:
        relation = {} if "relation" in table else {"relation": model.relation}
        print_rows(table, self.form, self.data, "", **words, model=model.label, **relation)


def with_question(*without: str, **defaults: Any) -> Callable[[Command], Command]:
    """In the place of a command's first parameter, a `Question`, Typer sees that one's fields."""
    shared = [
        field.replace(kind=field.KEYWORD_ONLY, default=defaults.get(name, field.default))
        for name, field in inspect.signature(Question).parameters.items()
        if name not in without
    ]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**given: Any) -> None:
            command(Question(**defaults | {p.name: given.pop(p.name) for p in shared}), **given)

        parameters = [*list(inspect.signature(command).parameters.values())[1:], *shared]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate
