"""The extraction policy, on trees written out here and on spaCy's real parses."""

import io

import numpy as np
import pytest

from rsp_core.errors import InputError, UnavailableError
from rsp_core.ingest.build import Recipe, Workplace, count_pairs
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.syntax import conllu as reader
from rsp_core.ingest.syntax import text
from tests.support import conllu, require_pipeline


def tally_of(content, name="a.conllu", **recipe):
    return count_pairs([Source(name, content.encode())], Recipe(**recipe), Workplace(processes=1))


def triples(tally):
    return sorted(
        " ".join(row[:3]) for row in tally.pairs.to_pandas().to_numpy() for _ in range(row[3])
    )


EATS = "She//PRON/PRP/2/nsubj ate/eat/VERB/VBD/0/root bread//NOUN/NN/2/obj"
TREES = {
    "dobj eat cake|nsubj eat boy": "The//DET/DT/2/det cake//NOUN/NN/4/nsubj:pass was/be/AUX/VBD/4/aux:pass eaten/eat/VERB/VBN/0/root by//ADP/IN/7/case the//DET/DT/7/det boy//NOUN/NN/4/obl",
    "dobj eat bread|dobj eat cheese": f"{EATS} and//CCONJ/CC/5/cc cheese//NOUN/NN/3/conj",
    "dobj eat bread|pp_with eat butter": f"{EATS} with//ADP/IN/5/case butter//NOUN/NN/2/obl",
    "dobj eat bread": f"{EATS} and//CCONJ/CC/5/cc left/leave/VERB/VBD/2/conj",
    "dobj buy book|dobj read book": "He//PRON//2/nsubj bought/buy/VERB//0/root and//CCONJ//4/cc read//VERB//2/conj the//DET//6/det book//NOUN//2/obj",
    "dobj read book|nsubj read boy|nsubj sit boy": "The//DET//2/det boy//NOUN//3/nsubj sat/sit/VERB//0/root and//CCONJ//5/cc read//VERB//3/conj books/book/NOUN//5/obj",
    "dobj read book": "The//DET//2/det book//NOUN//7/nsubj that//PRON//5/obj she//PRON//5/nsubj read//VERB//2/acl:relcl was/be/AUX//7/cop long//ADJ//0/root",
    "dobj write book": "the//DET//2/det book//NOUN//0/root she//PRON//4/nsubj wrote/write/VERB//2/acl:relcl",
    "nsubj leave train": "the//DET//2/det day//NOUN//0/root the//DET//4/det train//NOUN//5/nsubj left/leave/VERB//2/acl:relcl",
    "dobj add soda": "She//PRON//2/nsubj added/add/VERB//0/root baking/bake/VERB/VBG/4/amod soda//NOUN//2/obj",
    "dobj give up hope": "They//PRON//2/nsubj gave/give/VERB//0/root up//ADP//2/compound:prt hope//NOUN//2/obj",
    "amod fresh bread|amod warm bread": "fresh//ADJ//4/amod and//CCONJ//3/cc warm//ADJ//1/conj bread//NOUN//0/root",
    "dobj bake cake|nsubj bake aunt": "a//DET//2/det cake//NOUN//0/root baked/bake/VERB/VBN/2/acl by//ADP//5/case aunts/aunt/NOUN//3/obl:agent",
    "dobj vorstellen plan": "Sie//PRON//2/nsubj stellt/stellen/VERB//0/root den//DET//4/det Plan//NOUN//2/obj vor//ADP//2/compound:prt",
    "dobj essen kuchen": "Der//DET//2/det Kuchen//NOUN//4/nsubj:pass wird/werden/AUX//4/aux:pass gegessen/essen/VERB//0/root",
    "dobj essen kuchen|nsubj essen hund": "Der//DET/ART/2/nk Hund//NOUN/NN/3/sb hat/haben/AUX/VAFIN/0/ROOT den//DET/ART/5/nk Kuchen//NOUN/NN/6/oa gegessen/essen/VERB/VVPP/3/oc",
    "dobj backen brot|nsubj backen koch": "Das//DET/ART/2/nk Brot//NOUN/NN/3/sb muss/müssen/AUX/VMFIN/0/ROOT vom/von/ADP/APPRART/6/sbp Koch//NOUN/NN/4/nk gebacken/backen/VERB/VVPP/7/oc werden//AUX/VAINF/3/oc",
    "dobj manger pomme|nsubj manger chat": "Le//DET//2/det chat//NOUN//3/nsubj mange/manger/VERB//0/root une//DET//5/det pomme//NOUN//3/obj",
}


@pytest.mark.parametrize("expected", TREES)
def test_trees(expected):
    assert triples(tally_of(conllu(TREES[expected]))) == expected.split("|")


@pytest.mark.parametrize("label", ["obj", "dobj", "oa"])
def test_each_label_for_an_object(label):
    assert triples(tally_of(conllu(EATS.replace("/obj", f"/{label}")))) == ["dobj eat bread"]


def test_an_unknown_scheme_is_refused_by_name():
    with pytest.raises(InputError, match=r"unknown scheme .*SBV"):
        tally_of(conllu(EATS.replace("nsubj", "SBV").replace("/obj", "/VOB")))


def test_ranges_and_empty_nodes_are_passed_over():
    lines = conllu(TREES["dobj eat bread|dobj eat cheese"]).splitlines()
    lines.insert(4, "4.1\tate\teat\tVERB\t_\t_\t_\t_\t2:conj\t_")
    lines.insert(1, "2-3\tatebread" + "\t_" * 8)
    tally = tally_of("# text = She ate.\n" + "\n".join(lines))
    assert triples(tally) == ["dobj eat bread", "dobj eat cheese"]
    assert (tally.read["tokens"], tally.problems) == (5, [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2\tate", "2-2\tate", "the id “2-2”"),
        ("ate\teat", "ate eat", "9 tab-separated fields"),
        ("\t0\troot", "\t9\troot", "the head “9”"),
    ],
)
def test_a_broken_sentence_is_reported_and_the_others_load(old, new, cause):
    good = conllu(EATS)
    tally = tally_of(good + good.replace(old, new) + good)
    assert triples(tally) == ["dobj eat bread"] * 2
    assert tally.skipped == {"broken sentences": 1}
    assert tally.problems[0].startswith(f"a.conllu, line 6: {cause}")


def test_pieces_of_a_treebank_keep_sentences_and_line_numbers(monkeypatch):
    monkeypatch.setattr(reader, "_PIECE", 300)
    good = conllu(EATS).replace("\n", "\r\n")
    tally = tally_of(good * 20 + good.replace("ate\t", "ate ") + good * 20)
    assert len(triples(tally)) == 40
    assert "line 82" in tally.problems[0]


@pytest.mark.parametrize("seed", range(5))
def test_any_graph_is_survived(seed):
    """Even one with cycles, which no parser gives but a file can hold."""
    random = np.random.default_rng(seed)
    labels = (
        [
            "nsubj",
            "obj",
            "conj",
            "cc",
            "acl",
            "acl:relcl",
            "obl",
            "case",
            "amod",
            "aux:pass",
            "xcomp",
            "compound:prt",
        ]
        if seed % 2
        else ["sb", "oa", "oc", "cj", "cd", "rc", "mo", "nk", "svp"]
    )

    def token(head):
        pos, tag = random.choice(
            ["VERB/VBN", "VERB/VBG", "AUX/", "NOUN/", "NOUN/", "ADP/", "ADJ/", "PRON/"]
        ).split("/")
        return f"{random.choice(['that', 'the', 'werden', 'by'])}//{pos}/{tag}/{head}/{random.choice(labels)}"

    sentences = [
        " ".join(map(token, random.permutation([0, *random.integers(1, 8, 6)]))) for _ in range(600)
    ]
    assert tally_of(conllu(*sentences)).read["sentences"] == 600


@pytest.mark.parametrize(("name", "sentences"), [("en_ewt", 2077), ("de_gsd", 977)])
def test_real_treebanks_load_whole(shared, name, sentences):
    import conllu as library

    path = shared / "treebanks" / f"{name}-ud-test.conllu"
    tally = count_pairs(find_sources([path]), Recipe())
    words = sum(
        isinstance(token["id"], int)
        for tree in library.parse(path.read_text("utf-8"))
        for token in tree
    )
    assert (tally.read, tally.problems) == ({"sentences": sentences, "tokens": words}, [])
    assert list(tally.languages) == [name[:2]]


ENGLISH = {
    "The cake was eaten by the boy.": "dobj eat cake|nsubj eat boy",
    "She ate bread and cheese.": "dobj eat bread|dobj eat cheese",
    "He bought and read the book.": "dobj buy book|dobj read book",
    "The book that she read was long.": "dobj read book",
    "She added baking soda.": "dobj add soda",
    "Add the baking soda and baking powder.": "dobj add soda",
    "He has an eating disorder.": "dobj have disorder",
    "They gave up hope.": "dobj give up hope",
    "The girl likes eating apples.": "dobj eat apple|nsubj like girl",
}
GERMAN = {
    "Der Kuchen wird gegessen.": "dobj essen kuchen",
    "Sie stellt den Plan vor.": "dobj vorstellen plan",
    "Der Hund hat den Kuchen gegessen.": "dobj essen kuchen|nsubj essen hund",
    "Die Kinder aßen Brot und Käse.": "dobj essen brot|dobj essen käse|nsubj essen kind",
    "Das Buch, das sie gelesen hat, war lang.": "dobj lesen buch",
    "Er hat das Buch gekauft und gelesen.": "dobj kaufen buch|dobj lesen buch",
    "Sie wartet im Garten.": "pp_in warten garten",
}


@pytest.mark.parametrize("sentence", [*ENGLISH, *GERMAN])
def test_raw_sentences(sentence):
    pipeline = "en_core_web_sm" if sentence in ENGLISH else "de_core_news_sm"
    require_pipeline(pipeline)
    tally = tally_of(sentence, "a.txt", pipeline=pipeline, examples=1)
    assert triples(tally) == (ENGLISH | GERMAN)[sentence].split("|")
    assert all(sentences == [sentence] for sentences in tally.examples.values())


def test_five_million_characters_on_one_line_are_cut_between_sentences():
    sentence = "Mr. Brown ate the warm bread."
    line = f"{sentence} " * 170_000
    passages = list(text.passages(io.StringIO(line)))
    assert max(map(len, passages)) <= text.LONGEST_PASSAGE
    assert not any(passage.replace(sentence, "").strip() for passage in passages)
    assert " ".join(passages) == line.strip()
    assert max(map(len, text.pieces(passages))) < 1.1 * text.LARGEST_PIECE


def test_one_long_line_gives_the_counts_of_its_sentences():
    require_pipeline("en_core_web_sm")
    sentences = ["The boy ate the warm bread.", "The girl read a long book."] * 150
    one_line = triples(tally_of(" ".join(sentences), "a.txt"))
    assert one_line == triples(tally_of("\n\n".join(sentences), "a.txt"))
    assert one_line.count("dobj eat bread") == 150


def test_text_without_spaces_is_cut_too():
    assert max(map(len, text.passages(io.StringIO("x" * 3_000_000)))) == text.LONGEST_PASSAGE


def test_a_missing_pipeline_says_how_to_get_it():
    with pytest.raises(UnavailableError, match="spacy download xx_missing"):
        tally_of("The boy ate the bread.", "a.txt", pipeline="xx_missing")
