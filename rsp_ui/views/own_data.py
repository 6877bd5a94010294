"""From a visitor's files or pasted text to a corpus of their own."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.ingest.build import Recipe, count_pairs
from rsp_core.ingest.kinds import KINDS, kind_of
from rsp_core.ingest.load import load_taxonomy, provenance_of
from rsp_core.ingest.prune import Pruning, make_corpus
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.syntax.parser import DEFAULT_PIPELINE, check_installed, installed_pipelines
from rsp_core.ingest.tables.table import Table
from rsp_ui.shell import links, uploads, waiting
from rsp_ui.shell.served import YOURS
from rsp_ui.shell.text import plain
from rsp_ui.views import portrait

_KIND_NAMES = dict(zip(KINDS, ("a table", "CoNLL-U", "raw text"), strict=True))


def show_build() -> None:
    left, right = st.columns(2)
    with left:
        files = uploads.uploaded(
            "Tables (CSV, TSV, xlsx, Parquet), CoNLL-U or text; also zipped",
            "corpus files",
            many=True,
            help=(
                "Up to 200 MB, and 1 GB unpacked. For more, use `rsp build` and `rsp app --corpus`."
            ),
        )
    example = "The children ate bread and cheese. The cake was baked by their uncle."
    text = right.text_area(
        "Or paste text or pairs, then press Ctrl+Enter",
        key="corpus text",
        placeholder=example,
        disabled=bool(files),
        persist_state="session",
    )
    given = files or uploads.pasted(text)
    if not given:
        return
    sources, recipe = _recipe(find_sources(given))
    key = "build", uploads.fingerprint(given), sources[0].named_encoding, repr(recipe)
    tally = waiting.for_upload("Counting pairs", key, partial(count_pairs, sources, recipe))
    if tally is None:
        return
    if tally.problems:
        with st.expander(
            plain(f"Skipped: {', '.join(f'{n:,} {what}' for what, n in tally.skipped.items())}"),
            expanded=True,
        ):
            st.text("\n".join(tally.problems))

    left, middle, right = st.columns(3, vertical_alignment="bottom")
    pruning = Pruning(
        left.number_input(
            "Keep verbs seen at least … times", 1, key="min predicate", persist_state="session"
        ),
        middle.number_input(
            "Keep nouns seen at least … times", 1, key="min argument", persist_state="session"
        ),
    )
    is_untouched = len(sources) == 1 and pruning == Pruning()
    record = provenance_of(sources[0]) if is_untouched else {}
    work = partial(make_corpus, tally, pruning, PurePath(given[0].name).stem, **record)
    corpus = waiting.for_upload("Pruning", (*key, repr(pruning)), work)
    if corpus is not None:
        right.button(
            "Explore this corpus",
            type="primary",
            icon=":material/search:",
            on_click=_adopt,
            args=(corpus,),
            width="stretch",
        )
        portrait.show(corpus, "new")


def _recipe(sources: list[Source]) -> tuple[list[Source], Recipe]:
    controls = st.container(horizontal=True)
    choices = {"told from the content": None, **{name: kind for kind, name in _KIND_NAMES.items()}}
    kind = choices[
        controls.selectbox("Read as", list(choices), key="corpus kind", persist_state="session")
    ]
    encoding = controls.text_input(
        "Encoding", key="corpus encoding", placeholder="found from the content"
    ).strip()
    sources = (
        [replace(source, named_encoding=encoding) for source in sources] if encoding else sources
    )
    kinds = [kind or kind_of(source) for source in sources]
    texts = [
        f"{s.name} as {_KIND_NAMES[k]}, in {s.encoding}"
        for s, k in zip(sources[:5], kinds, strict=False)
        if k != "table"
    ]
    if texts:
        st.caption(plain(f"Read {'; '.join(texts)}{'; …' if len(sources) > 5 else ''}"))

    recipe = Recipe(kind)
    if "text" in kinds:
        # Only installed names: a free text could name a folder on the server.
        pipelines = installed_pipelines() or [DEFAULT_PIPELINE]
        usual = pipelines.index(DEFAULT_PIPELINE) if DEFAULT_PIPELINE in pipelines else 0
        pipeline = controls.selectbox(
            "spaCy pipeline (its language)",
            pipelines,
            usual,
            key="pipeline",
            persist_state="session",
        )
        check_installed(pipeline)
        recipe = replace(recipe, pipeline=pipeline)
    if set(kinds) != {"table"}:
        examples = controls.number_input(
            "Example sentences for each pair", 0, 5, 2, key="examples", persist_state="session"
        )
        recipe = replace(recipe, examples=examples)
    if "table" in kinds:
        relation = controls.selectbox(
            "Relation, where a table names none", ["dobj", "nsubj", "amod"], key="table relation"
        )
        table = uploads.corrected(
            Table(sources[kinds.index("table")], "count", relation), "corpus", ask_encoding=False
        )
        recipe = replace(recipe, relation=relation, hints=table.hints)
    return sources, recipe


def _adopt(corpus: Corpus) -> None:
    links.go_to(
        "explore", _corpus=corpus, corpus=YOURS, relation=corpus.relations[0], view=links.VERB_VIEW
    )


def show_taxonomy() -> None:
    st.markdown(
        "A table with one row a concept, and the columns `concept`, `parents` and `words`. Join"
        " several parents or words with `|`. It serves `resnik`, `li-abe`, `clark-weir` and `pac`"
        " on the corpus in use."
    )
    name, taxonomies = st.session_state["corpus"], st.session_state.setdefault("_taxonomies", {})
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
