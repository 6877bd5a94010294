"""Mend the tags and lemmas that spaCy's small pipelines get wrong again and again."""

import functools

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rsp_core.corpora.morphology import lemma_as, readings
from rsp_core.ingest.syntax.english_lemmas import WordLists, english_lemma
from rsp_core.ingest.syntax.parser import DEFAULT_PIPELINE, load_parser

Analysis = tuple[str, str, str]  # part of speech, tag, lemma

_MENDED = ("pos", "tag", "lemma")
_CONTENT_WORDS = pa.array(["NOUN", "VERB", "AUX", "ADJ"])
# The pipeline knows these only with a straight apostrophe.
_CLITICS = {"’s": "be", "’m": "be", "’re": "be", "’ve": "have", "’d": "have", "’ll": "will"}
_NO_UMLAUT = str.maketrans("äöü", "aou")
# What HanTa makes of some old past tenses, and of nouns whose last letter looks like an ending.
_GERMAN = {
    "frugen": "fragen", "buken": "backen", "benahmen": "benehmen", "erwiedern": "erwidern",
    "aa": "aas", "flade": "fladen", "schweige": "schweigen", "schmarre": "schmarren",
}  # fmt: skip


def mend(tokens: pa.Table, language: str, pipeline: str = DEFAULT_PIPELINE) -> pa.Table:
    """Of the table that `Parser.parse` gives. English takes its word lists from `pipeline`."""
    if language not in ("en", "de") or not len(tokens):
        return tokens
    if language == "en":
        tokens = _with_verbs_retagged(tokens, pipeline)
    mend_word = functools.partial(_english, pipeline) if language == "en" else _german
    names = ["form", *_MENDED, *["features"] * (language == "de")]
    columns = [tokens[name].combine_chunks() for name in names]
    is_content = pc.is_in(columns[1], _CONTENT_WORDS)
    is_content = pc.and_not(is_content, pc.match_substring(columns[0], "\0"))
    words = pc.binary_join_element_wise(*(c.filter(is_content) for c in columns), "\0")
    coded = words.dictionary_encode()
    analyses = [mend_word(*word.split("\0")) for word in coded.dictionary.to_pylist()]
    for at, name in enumerate(_MENDED):
        distinct = pa.array([analysis[at] for analysis in analyses], pa.string())
        mended = pc.replace_with_mask(columns[at + 1], is_content, distinct.take(coded.indices))
        tokens = _with_column(tokens, name, mended)
    return tokens


def _with_column(tokens: pa.Table, name: str, values: pa.Array) -> pa.Table:
    return tokens.set_column(tokens.column_names.index(name), name, values)


def _with_verbs_retagged(tokens: pa.Table, pipeline: str) -> pa.Table:
    """The tagger takes "proof-read" for an adjective even where the parser gives it an object."""
    heads = np.arange(len(tokens)) + tokens["head"].to_numpy()

    def has(*labels: str) -> np.ndarray:
        is_labelled = pc.is_in(tokens["label"], pa.array(labels)).to_numpy()
        return np.bincount(heads[is_labelled], minlength=len(tokens)) > 0

    is_other = pc.is_in(tokens["pos"], pa.array(["NOUN", "ADJ"])).to_numpy()
    is_hyphenated = pc.match_substring(tokens["form"], "-").to_numpy()
    has_object = has("dobj")
    is_verb = (has_object & has("nsubj")) | (is_hyphenated & (has_object | has("auxpass")))
    is_verb &= is_other
    lists, tags = _word_lists(pipeline), []
    for token in np.flatnonzero(is_verb):
        last = tokens["form"][token].as_py().lower().rpartition("-")[2]
        if lists and english_lemma(last, "VBD", lists) in lists.lemmas["verb"]:
            tags.append("VBG" if last.endswith("ing") else "VBD")
        else:
            is_verb[token] = False
    for name, values in (("pos", ["VERB"] * len(tags)), ("tag", tags)):
        column, new = tokens[name].combine_chunks(), pa.array(values, pa.string())
        tokens = _with_column(tokens, name, pc.replace_with_mask(column, pa.array(is_verb), new))
    return tokens


@functools.cache
def _word_lists(pipeline: str) -> WordLists | None:
    lemmas, irregular = map(load_parser(pipeline).lemma_table, ("lemma_index", "lemma_exc"))
    if not lemmas or not irregular:
        return None
    classes = {"noun": "noun", "verb": "verb", "adjective": "adj"}
    return WordLists(
        {ours: frozenset(lemmas[theirs]) for ours, theirs in classes.items()},
        {ours: irregular[theirs] for ours, theirs in classes.items()},
    )


@functools.lru_cache(maxsize=1_000_000)
def _english(pipeline: str, form: str, pos: str, tag: str, lemma: str) -> Analysis:
    word, lists = form.lower(), _word_lists(pipeline)
    if pos in ("VERB", "AUX") and (word[:1] in "’'" or word == "n’t"):
        return "AUX", tag, _CLITICS.get(word.replace("'", "’"), lemma)
    is_plain = pos != "AUX" and tag[:2] in ("NN", "VB", "JJ") and not word.endswith("'")
    if tag == "NNS" and form[:-1].isupper() and form.endswith("s"):
        return pos, tag, word[:-1]  # "APIs"
    if lists and is_plain and lemma not in ("be", "have", "do"):
        lemma = english_lemma(word, tag, lists)
    return pos, tag, lemma


@functools.lru_cache(maxsize=1_000_000)
def _german(form: str, pos: str, tag: str, lemma: str, features: str) -> Analysis:
    """spaCy leaves "aßen" as it is, and takes "gegessen" for an infinitive."""
    if pos in ("VERB", "AUX"):
        possible = {k.replace("(", "").replace(")", ""): v for k, v in readings(form, "verb", "de")}
        tag = tag if tag in possible else next(iter(possible), tag)
        lemma = "liegen" if form == "gelegen" else possible.get(tag, lemma)
    elif tag == "NN":
        lemma = _german_noun(form, lemma, features)
    elif tag == "ADJA":
        lemma = lemma_as(form, "ADJ(A)", "de")
    return pos, tag, _GERMAN.get(lemma, lemma)


def _german_noun(form: str, parsed: str, features: str) -> str:
    """HanTa knows more nouns, but cuts endings off those it does not know. spaCy has seen the
    sentence, and decides where the two differ in a typical way."""
    word, second = form.lower(), parsed.lower()
    lemma = lemma_as(form, "NN", "de").lower()
    if "ß" not in word:
        lemma = lemma.replace("ß", "ss")
    is_adjectival = parsed.islower() or (second.endswith("er") and not word.endswith("er"))
    if is_adjectival and second in (lemma + "e", lemma + "er"):
        return lemma + "e"  # "Beamte", "die Deutschen"
    if "Number=Sing" in features:
        is_weak = word.endswith(("isten", "enten", "anten", "enden", "schen", "aten"))
        return word if second == word and not is_weak else lemma  # "Kranhaus", "das Verhalten"
    if word == lemma == second + "s":
        return second  # "Songs"
    has_umlaut = lemma != second and lemma.translate(_NO_UMLAUT) == second.translate(_NO_UMLAUT)
    return second if has_umlaut and word.startswith(lemma) and word != lemma else lemma
