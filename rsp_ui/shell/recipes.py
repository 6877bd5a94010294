"""A view as Python and as a command, which give the figures that are on screen."""

import shlex
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import PurePath
from typing import NamedTuple

import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.listing import Listing
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.models.base import Model
from rsp_core.models.registry import MODELS
from rsp_ui.export.files import as_csv, corpus_file
from rsp_ui.shell import downloads, sidebar, visitors

CORPUS_FILE = "corpus.parquet"


@dataclass
class Recipe:
    python: list[str] = field(default_factory=list)  # lines that follow those which load `corpus`
    commands: list[str] = field(default_factory=list)
    files: dict[str, Callable[[], bytes | str]] = field(default_factory=dict)  # that it reads
    names: dict[Hashable, str] = field(default_factory=dict)  # of the file that holds a thing


class Upload(NamedTuple):
    """A visitor's table, with all that it takes to read it as the page does."""

    name: str
    arguments: str = ""  # of a function that loads it, after a comma
    options: Sequence[str] = ()  # of a command, but for --relation
    relation: str | None = None

    @property
    def all_options(self) -> list[str]:
        return [*(["--relation", self.relation] if self.relation else []), *self.options]


def _current() -> Recipe:
    return st.session_state["_recipe"]


@contextmanager
def collected() -> Iterator[None]:
    """Shows, under the view, the recipe that it offered."""
    recipe = st.session_state["_recipe"] = Recipe()
    yield
    if not recipe.commands:
        return
    title = "This view as Python, and as a command"
    fold = st.expander(title, icon=":material/code:", key="recipe", on_change="rerun")
    if not fold.open:  # the highlighter's 1.5 MB would hold up the first chart
        return
    with fold:
        python = [*_loading(sidebar.chosen().corpus), *recipe.python]
        st.code("\n".join(python), "python", wrap_lines=True)
        st.code("\n".join(recipe.commands), "bash", wrap_lines=True)
        if recipe.files:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption("Both read these files, under these names:", width="content")
                for name, content in recipe.files.items():
                    downloads.named_button(name, content)


def offer(python: Sequence[str], *commands: str) -> None:
    """A view with several results offers a part for each."""
    _current().python += python
    _current().commands += commands


def _add_file(name: str, content: Callable[[], bytes | str]) -> str:
    """Gives a name that no other file of the recipe has."""
    files = _current().files
    name = name.replace("/", "-").lstrip("-") + ("" if PurePath(name).suffix else ".txt")
    while name in files:
        name = f"other {name}"
    files[name] = content
    return name


def _add_source(source: Source) -> str:
    if source.member or not isinstance(content := source.content, bytes):
        return _add_file(str(source.path), lambda: source.start(source.size))
    return _add_file(source.name, lambda: content)


def _encoding(source: Source) -> str | None:
    return None if source.named_encoding == "utf-8" else source.named_encoding


def upload(table: Table) -> Upload:
    """For a command that takes --column and its kin."""
    assert isinstance(table.source, Source)
    hints, encoding = table.hints, _encoding(table.source)
    relation = hints.relation or (None if table.relation == "dobj" else table.relation)
    columns = {str(table.value) if k == "value" else k: text for k, text in hints.columns.items()}
    said = asdict(hints) | {"columns": columns or None, "relation": None}
    told = ", ".join(f"{name}={given!r}" for name, given in said.items() if given is not None)
    arguments = f", relation={relation!r}" if relation else ""
    arguments += f", hints=rsp_core.Hints({told})" if told else ""
    arguments += f", encoding={encoding!r}" if encoding else ""
    options = [part for role, text in columns.items() for part in ("--column", f"{role}={text}")]
    options += {True: ["--header"], False: ["--no-header"], None: []}[hints.header]
    flags = {"--sheet": hints.sheet, "--decimal": hints.decimal, "--encoding": encoding}
    options += [part for flag, given in flags.items() if given for part in (flag, given)]
    return Upload(_add_source(table.source), arguments, options, relation)


def name_file(thing: Hashable, table: Table) -> None:
    """For a file that a command cannot be told how to read: where it would have to be, the recipe
    takes a plain copy of the table as the page has read it."""
    assert isinstance(table.source, Source)
    is_usual = (table.layout.relation or "dobj") == sidebar.chosen().relation == "dobj"
    if is_usual and table.hints == Hints() and not _encoding(table.source):
        name = _add_source(table.source)
    else:
        copy = f"{table.source.path.stem} as read.csv"
        name = _add_file(copy, lambda: as_csv(table.pairs(table.whole())))
    _current().names[thing] = name


def file_of(thing: Hashable) -> str:
    return _current().names[thing]


def offer_check(table: Table, models: Mapping[str, Model]) -> None:
    """For one list of stimuli."""
    file = upload(table)
    call = f"rsp_core.check_stimuli({file.name!r}, corpus, models{file.arguments})"
    offer(
        [*python_for_all(models), f"print({call})"],
        command("check", Word(file.name), *options_for(models), *file.all_options),
    )


def offer_look_up(
    calls: Iterable[str], *commands: Sequence[object], has_model: bool = True
) -> None:
    """For a view of the sidebar's model: expressions in `model`, and each command's own part."""
    chosen = sidebar.chosen()
    fit = f"model = {python_for(chosen.model)}.fit(corpus, {chosen.relation!r})"
    shared = [] if "--relation" in commands[0] else ["--relation", chosen.relation]
    shared += options_for({"": chosen.model}, has_model)
    least, offensive = chosen.corpus.listing
    shared += ["--min-frequency", str(least)] * bool(least) + ["--offensive"] * offensive
    offer(
        [fit, *(f"print({call})" for call in calls)], *(command(*own, *shared) for own in commands)
    )


class Word(str):
    """A command's argument that is a visitor's word, and so may look like an option."""


def command(name: object, *parts: object) -> str:
    corpus = sidebar.chosen().corpus
    words = [part for part in parts if isinstance(part, Word)]
    options = [str(part) for part in parts if not isinstance(part, Word)]
    options += [] if "--corpus" in options else ["--corpus", corpus_source(corpus)]
    options += ["--taxonomy", _taxonomy_file()] if corpus.taxonomy else []
    is_odd = any(word.startswith("-") for word in words)
    return shlex.join(
        ["rsp", str(name), *([*options, "--", *words] if is_odd else [*words, *options])]
    )


def options_for(models: Mapping[str, Model], named: bool = True) -> list[str]:
    """`--model` and `--set` for these, by their labels on the page."""
    options = []
    for label, model in models.items():
        if not _is_ours(model):
            options += ["--model", file_of(model.identity)]
        elif ":" in label:
            options += ["--model", label]
        else:
            prefix = f"{model.name}." * (len(models) > 1)
            changed = model.changed | {
                k: model.settings[k] for k in ["seed"] if k in model.settings
            }
            options += ["--model", model.name] * named
            options += [part for k, v in changed.items() for part in ("--set", f"{prefix}{k}={v}")]
    return options


def python_for(model: Model) -> str:
    if not _is_ours(model):
        return f"rsp_core.from_scores({file_of(model.identity)!r})"
    settings = "".join(f", {name}={value!r}" for name, value in model.changed.items())
    return f"rsp_core.make_model({model.name!r}{settings})"


def python_for_all(models: Mapping[str, Model]) -> list[str]:
    return ["models = {", *(f"    {k!r}: {python_for(model)}," for k, model in models.items()), "}"]


def _is_ours(model: Model) -> bool:
    return MODELS.get(model.name) is type(model)


def corpus_source(corpus: Corpus, file: str = CORPUS_FILE) -> str:
    """What `load_corpus` and --corpus take for it."""
    if corpus.is_bundled:
        return corpus.name
    _current().files[file] = lambda: corpus_file(corpus)
    return file


def _taxonomy_file() -> str:
    names = _current().names
    if "taxonomy" not in names:
        (source,) = visitors.current().files[f"taxonomy of {sidebar.corpus_name()}"].values()
        names["taxonomy"] = _add_source(source)
    return names["taxonomy"]


def _loading(corpus: Corpus) -> list[str]:
    lines = ["import rsp_core", "", f"corpus = rsp_core.load_corpus({corpus_source(corpus)!r})"]
    if corpus.taxonomy:
        lines += [f"corpus = corpus.with_taxonomy(rsp_core.load_taxonomy({_taxonomy_file()!r}))"]
    if corpus.listing != Listing():
        least, offensive = corpus.listing
        lines += [f"corpus = corpus.with_listing(min_frequency={least}, offensive={offensive})"]
    return lines
