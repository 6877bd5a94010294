"""From a visitor's files or pasted text to a corpus of their own."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import RspError
from rsp_core.ingest.build import Recipe, build_corpus, count_pairs
from rsp_core.ingest.kinds import KINDS, kind_of
from rsp_core.ingest.load import load_taxonomy
from rsp_core.ingest.saved import provenance_of, saved_table
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.syntax.installed import installed_pipelines
from rsp_core.ingest.tables.table import Table
from rsp_core.phrases import quoted
from rsp_ui.shell import address, controls, downloads, reading, sidebar, uploads, visitors, waiting
from rsp_ui.shell.served import YOURS
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain, plain_errors
from rsp_ui.shell.views import View
from rsp_ui.views import portrait

_KIND_NAMES = dict(zip(KINDS, ("a table", "CoNLL-U", "raw text"), strict=True))
_BY_LANGUAGE = "by the text's language"
_TEXTS_SHOWN = 10  # an archive may hold thousands; every table is shown


def show() -> None:
    with plain_errors():
        _show_build()
    corpus = sidebar.chosen().corpus
    st.divider()
    st.header(f"The corpus in use: {plain(corpus.title)}", anchor=False)
    portrait.show(corpus, "current")
    with st.expander("A taxonomy for the WordNet models, in another language"), plain_errors():
        _show_taxonomy()


def _show_build() -> None:
    left, right = st.columns(2)
    with left:
        files = uploads.uploaded(
            "Tables (CSV, TSV, xlsx, JSON Lines, Parquet), CoNLL-U or text; also zipped",
            "corpus files",
            many=True,
            help="Up to 200 MB, and 1 GB unpacked. For more, build on the command line.",
        )
    example = "The children ate bread and cheese. The cake was baked by their uncle."
    with right:
        label = "And paste text or pairs, then press Ctrl+Enter"
        text = uploads.text_area(label, "corpus text", placeholder=example)
    given = files + uploads.pasted(text)
    if not given:
        return
    sources = find_sources(given, note=lambda message: st.caption(plain(message)))
    if not _may_add_up(sources):
        return
    shown = [_show_file(source, is_quiet=at >= _TEXTS_SHOWN) for at, source in enumerate(sources)]
    inputs = [entry for entry in shown if entry]
    if len(inputs) < len(shown):
        return
    recipe = _recipe({entry.kind for entry in inputs if isinstance(entry, Source)})
    key = "build", uploads.fingerprint(given), repr(recipe), *map(_manner, inputs)
    tally = waiting.for_upload("Counting pairs", key, partial(count_pairs, inputs, recipe))
    if tally is None:
        return

    left, middle, right = st.columns(3, vertical_alignment="bottom")
    with left:
        verbs = controls.whole_number("Keep verbs seen at least … times", "min_verb", 1, 10**9, 1)
    with middle:
        nouns = controls.whole_number("Keep nouns seen at least … times", "min_noun", 1, 10**9, 1)
    name = PurePath(given[0].name).stem
    work = partial(build_corpus, tally, name=name, min_predicate=verbs, min_argument=nouns)
    corpus = waiting.for_upload("Pruning", (*key, verbs, nouns), work)
    if corpus is not None:
        right.button(
            "Explore this corpus",
            type="primary",
            icon=":material/search:",
            on_click=_adopt,
            args=(corpus,),
            width="stretch",
        )
        with downloads.stating(corpus=corpus):
            portrait.show(corpus, "new")


def _may_add_up(sources: list[Source]) -> bool:
    """A saved corpus may well hold the other inputs already, so the visitor is asked."""
    saved = [source for source in sources if provenance_of(source)]
    if not saved or len(sources) == 1:
        return True
    corpus, choices = saved[-1], uploads.choices_for(saved[-1], "corpus")
    others = quoted([source.name for source in sources if source is not corpus], " and ")
    if choices.said.get("adds to") == others:
        return True

    def replace_others() -> None:
        uploads.keep_only("corpus files", corpus)
        visitors.forget(visitors.current().texts, "corpus text")

    st.warning(
        plain(
            f"{corpus.name} is a saved corpus. Does it replace {others}, or add to the counts? "
            "What it was built from would then count twice."
        ),
        icon=":material/help:",
    )
    with st.container(horizontal=True):
        st.button("Use it alone", type="primary", on_click=replace_others)
        st.button("Add the counts up", on_click=choices.say, args=("adds to", others))
    return False


def _show_file(given: Source, *, is_quiet: bool) -> Table | Source | None:
    """The file as the visitor wants it read, or None while it is in question."""
    if provenance_of(given):
        with st.container(border=True):
            uploads.heading(given).caption("A saved corpus", width="content")
        return saved_table(given)
    choices = uploads.choices_for(given, "corpus")
    source, fault, lines = choices.decoded(given), None, []
    kind = next((k for k, name in _KIND_NAMES.items() if name == choices.said.get("kind")), None)
    try:
        kind = kind or kind_of(source)
        lines = source.first_lines(3) if kind != "table" else []
    except RspError as error:
        fault = error
    if is_quiet and kind != "table" and not fault:
        return replace(source, kind=kind)
    with st.container(border=True):
        row = uploads.heading(source)
        with row:
            choices.control("Kind", "kind", [reading.AS_READ, *_KIND_NAMES.values()])
        if kind == "table":
            return reading.show_table(given, "count", None, choices, row)
        with row:
            choices.encoding_control(given)
        if fault or not kind:
            reading.show_fault(fault or RspError(), choices)
            return None
        st.text("\n".join(line.rstrip()[:150] for line in lines))
        st.caption(plain(f"Read as {_KIND_NAMES[kind]}, in {source.encoding}"))
    return replace(source, kind=kind)


def _manner(entry: Table | Source) -> str:
    """Differs whenever the way that a file is read does."""
    if isinstance(entry, Source):
        return repr((entry.kind, entry.named_encoding))
    assert isinstance(entry.source, Source)
    return repr((entry.hints, entry.source.named_encoding))


def _recipe(kinds: set[str | None]) -> Recipe:
    pipeline, examples = _BY_LANGUAGE, 0
    with st.container(horizontal=True):
        if "text" in kinds:
            # Only installed names: a free text could name a folder on the server.
            pipeline = controls.select(
                "spaCy pipeline", "pipeline", [_BY_LANGUAGE, *installed_pipelines()]
            )
        if kinds:
            examples = controls.whole_number("Example sentences for each pair", "examples", 0, 5, 2)
    return Recipe(pipeline=None if pipeline == _BY_LANGUAGE else pipeline, examples=examples)


def _adopt(corpus: Corpus) -> None:
    visitor = visitors.current()
    with plain_errors():
        visitor.make_room(corpus.nbytes - (visitor.corpus.nbytes if visitor.corpus else 0))
        visitor.corpus = corpus
        address.go_to(address.HOME, corpus=YOURS, view=None, **sidebar.changes_for(corpus))


def _show_taxonomy() -> None:
    st.markdown(
        "A table with one row a concept, and the columns `concept`, `parents` and `words`. Join"
        " several parents or words with `|`. It serves `resnik`, `li-abe`, `clark-weir` and `pac`"
        " on the corpus in use."
    )
    name, taxonomies = sidebar.corpus_name(), visitors.current().taxonomies
    taxonomies.pop(name, None)
    if files := uploads.uploaded("Taxonomy", f"taxonomy of {name}"):
        taxonomy = waiting.for_upload(
            "Reading the taxonomy",
            ("taxonomy", uploads.fingerprint(files)),
            partial(load_taxonomy, files[0]),
        )
        if taxonomy:
            taxonomies[name] = taxonomy
            st.success(f"{len(taxonomy.names):,} concepts and {len(taxonomy.senses):,} words.")


VIEW = View("data", "Your data", show, Controls(relation=False, model=None))
