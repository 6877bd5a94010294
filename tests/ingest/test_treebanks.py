"""Treebanks in many languages, on invented sentences, and the reader under damage."""

import io
import random
import time
from pathlib import Path

import pytest

from rsp_core.errors import InputError, RspError
from rsp_core.ingest.build import build_corpus
from rsp_core.ingest.report import describe_corpus
from rsp_core.ingest.sources import Source
from rsp_core.ingest.syntax import conllu as reader
from rsp_core.ingest.syntax.extract import Extractor
from rsp_core.ingest.syntax.languages import ENGLISH
from rsp_core.ingest.syntax.schemes import UD
from tests.support import counts_of

CASES = Path(__file__).parents[1] / "cases" / "trees"


def pairs_of(corpus):
    return sorted(" ".join(triple) for triple, n in counts_of(corpus).items() for _ in range(n))


def lines_of(sentence):
    """From tokens `form/lemma/UPOS/head/label`, then perhaps `/features` and `/XPOS`."""
    rows = []
    for number, token in enumerate(sentence.split(), 1):
        form, lemma, pos, head, label, features, tag = [*token.split("/"), "_", "_"][:7]
        rows.append(
            f"{number}\t{form}\t{lemma or form}\t{pos}\t{tag}\t{features}\t{head}\t{label}\t_\t_\n"
        )
    return "".join(rows) + "\n"


def built(text, name="a.conllu", **options):
    return build_corpus(Source(name, text.encode()), processes=1, **options)


FILES = {
    "ru-active-participle.conllu": "dobj съесть суп|nsubj съесть мальчик|nsubj уснуть мальчик",
    "es-reflexive.conllu": "dobj cortar pan|dobj vender bicicleta|nsubj cortar cocinero",
    "zh-ba-object.conllu": "dobj 吃 蘋果|nsubj 吃 孩子",
    "hi-postposition.conllu": "nsubj खेलना लड़का|nsubj सोना बिल्ली|pp_पर सोना छत|pp_में खेलना बगीचा",
    "fr-prepositions.conllu": "nsubj cesser match|nsubj parler boulanger|nsubj partir facteur|pp_de parler argent|pp_il_y_a partir heure|pp_à_cause_de cesser pluie",
    "fi-case-oblique.conllu": "case_ine nukkua makuuhuone|dobj siivota makuuhuone|nsubj nukkua kissa|nsubj siivota poika",
    "nl-particle.conllu": "dobj opeten appeltaart|dobj opeten appeltaart|nsubj opeten bakker|nsubj opeten bakker",
    "tr-capital-i.conllu": "dobj yak ışık|dobj yak ışık|nsubj yak işçi|nsubj yak işçi",
    "no-lemmas.conllu": "dobj kneaded loaves|nsubj kneaded bakers",
    "ko-morpheme-lemmas.conllu": "dobj 먹는다 밥도|dobj 먹었다 밥을|nsubj 먹는다 아이는|nsubj 먹었다 아이가",
    "plus.conllup": "dobj knead dough|dobj plant seed|nsubj knead baker|nsubj plant farmer",
}


@pytest.mark.parametrize("name", FILES)
def test_files(name):
    corpus = build_corpus(CASES / name)
    assert pairs_of(corpus) == FILES[name].split("|")
    has_forms = name.startswith(("no-lemmas", "ko-"))
    assert describe_corpus(corpus)["Words"].startswith("word forms" if has_forms else "lemmas")
    assert sum(corpus.provenance["dependencies"].values()) == corpus.provenance["read"]["tokens"]


SENTENCES = {
    # Voice
    "es dobj cortar pan": "pan//NOUN/3/nsubj fue/ser/AUX/3/aux cortado/cortar/VERB/0/root/VerbForm=Part",
    "es nsubj comer niño": "niño//NOUN/3/nsubj ha/haber/AUX/3/aux comido/comer/VERB/0/root/VerbForm=Part",
    "es nsubj llegar tren": "Llegó/llegar/VERB/0/root tren//NOUN/1/nsubj y//CCONJ/4/cc subimos/subir/VERB/1/conj/Person=1",
    "ru dobj читать книга": "книга//NOUN/0/root читаемая/читать/VERB/1/acl/Tense=Pres|VerbForm=Part|Voice=Pass",
    "ru nsubj уснуть кот": "кот//NOUN/0/root уснувший/уснуть/VERB/1/acl/Tense=Past|VerbForm=Part|Voice=Act",
    "tr nsubj koş çocuk": "koşan/koş/VERB/2/acl/Tense=Pres|VerbForm=Part çocuk//NOUN/0/root",
    "tr amod eski ev": "yaşadığım/yaşa/VERB/3/acl/Tense=Past|VerbForm=Part eski//ADJ/3/amod ev//NOUN/0/root",
    "tr case_loc öl orman": "avcı//NOUN/4/nsubj ormanda/orman/NOUN/4/obl/Case=Loc kurdu/kurt/NOUN/4/obj öldürdü/öl/VERB/0/root/Voice=Cau",
    "fr nsubj rire enfant": "clown//NOUN/3/nsubj:caus fait/faire/AUX/3/aux:caus rire//VERB/0/root enfants/enfant/NOUN/3/obj:agent",
    "ja dobj 食べる 魚": "魚//NOUN/3/nsubj が//ADP/1/case 食べ/食べる/VERB/0/root られ/られる/AUX/3/aux",
    "en dobj give book": "boy//NOUN/3/nsubj:pass was/be/AUX/3/aux:pass given/give/VERB/0/root book//NOUN/3/obj",
    # Subtypes and coordination
    "en dobj buy milk": "plan//NOUN/3/nsubj:outer is/be/AUX/3/cop buy//VERB/0/root milk//NOUN/3/obj",
    "en pp_in play garden|pp_on play roof": "play//VERB/0/root in//ADP/3/case garden//NOUN/1/obl and//CCONJ/6/cc on//ADP/6/case roof//NOUN/3/conj",
    "de dobj essen brot": "Brot//NOUN/2/obj essen//VERB/0/root und//CCONJ/4/cc gehen//VERB/2/conj",
    "nl dobj eten brood": "brood//NOUN/2/obj eten//VERB/0/root en//CCONJ/4/cc slapen//VERB/2/conj",
    "de nsubj sagen frau": "Frau//NOUN/0/root die//PRON/4/nsubj das//PRON/4/obj sagt/sagen/VERB/1/acl",
    "de dobj klären frage": "Frage//NOUN/2/sb ist/sein/AUX/0/ROOT zu//PART/4/pm/_/PTKZU klären//VERB/2/oc",
    # Adpositions
    "en pp_out_of run house": "ran/run/VERB/0/root out//ADP/4/case of//ADP/4/case house//NOUN/1/obl",
    "en pp_during sleep storm": "slept/sleep/VERB/0/ROOT during//ADP/1/prep storm//NOUN/2/pobj",
    "en pp_upon sit chair": "sat/sit/VERB/0/ROOT upon//SCONJ/1/prep chair//NOUN/2/pobj",
    "en pp_because_of stay rain": "stay//VERB/0/ROOT because//SCONJ/1/prep of//ADP/2/pcomp rain//NOUN/2/pobj",
    "en dobj eat bread": "after//ADP/0/ROOT eating/eat/VERB/1/pcomp bread//NOUN/2/dobj",
    "ja pp_で 遊ぶ 庭": "庭//NOUN/4/obl で//ADP/1/case は//ADP/1/case 遊ぶ//VERB/0/root",
    "zh pp_在_上 睡 床": "在//ADP/2/case 床//NOUN/4/obl 上//ADP/2/case 睡//VERB/0/root",
    # Lemmas
    "nl dobj kiezen dorpsschool": "kies/kiezen/VERB/0/root dorpsscholen/dorp_school/NOUN/1/obj",
    "fi dobj ostaa tv-tuoli": "osti/ostaa/VERB/0/root TV-tuolin/TV#tuoli/NOUN/1/obj",
    "de dobj sehen falle": "sieht/sehen/VERB/0/root Fallen/Falle|Fall/NOUN/1/obj",
    "en dobj learn c++": "learns/learn/VERB/0/root C++//NOUN/1/obj",
    "ko dobj 먹다 밥": "밥을/밥+을/NOUN/2/obj/_/NNG+JKO 먹었다/먹+었+다/VERB/0/root/_/VV+EP+EF",
    "ko case_에서 놀다 집": "집에서/집+에서/NOUN/2/obl/_/NNG+JKB 놀았다/놀+았+다/VERB/0/root/_/VV+EP+EF",
    "ar nsubj ذهب ولد": "قد//PART/2/compound:prt ذهب//VERB/0/root ولد//NOUN/2/nsubj",
    "id dobj masak nasi|nsubj masak ibu": "nasi//NOUN/2/nsubj:pass dimasak/masak/VERB/0/root oleh//ADP/4/case ibu//NOUN/2/obl",
    "hi dobj साफ़ करना घर": "घर//NOUN/3/obj साफ़//ADJ/3/compound किया/करना/VERB/0/root",
}


@pytest.mark.parametrize("case", SENTENCES)
def test_sentences(case):
    language, expected = case.split(" ", 1)
    corpus = built(lines_of(SENTENCES[case]), f"{language}_test-ud-dev.conllu")
    assert (corpus.language, pairs_of(corpus)) == (language, expected.split("|"))


GIVES = "She//PRON/2/nsubj gave/give/VERB/0/root boys/boy/NOUN/2/iobj tea//NOUN/2/obj in//ADP/6/case Rome//PROPN/2/obl today//NOUN/2/obl:tmod"


def test_a_release_folder_counts_each_pair_once():
    assert pairs_of(build_corpus(CASES / "ud-folder")) == ["dobj eat cake", "nsubj eat boy"]


def test_every_dependency_is_counted_or_skipped_for_a_reason(rsp, tmp_path):
    (tmp_path / "a.conllu").write_text(lines_of(GIVES) * 2)
    report = rsp("build", tmp_path / "a.conllu", "--out", tmp_path / "c.parquet").err
    for fact in (
        "2 sentences; 14 tokens", "Relations: objects", "Language: en", "Words: lemmas", "2 counted",
        "2 skipped as pronouns", "2 skipped as names", "2 skipped as indirect objects",
        "2 skipped as obliques", "4 skipped as no arguments",
    ):  # fmt: skip
        assert fact in " ".join(report.split())


def test_pairs_name_their_tokens():
    (tree,) = reader.read_trees(lines_of(SENTENCES["en dobj give book"]), 1, pytest.fail)
    assert Extractor(UD, ENGLISH).pairs(tree) == [("dobj", "give", 2, 3, 3)]


def test_conllu_plus_may_reorder_and_leave_out_columns(monkeypatch):
    monkeypatch.setattr(reader, "_PIECE", 100)  # later pieces lack the declaration
    rows = "Eat\t1\troot\t0\tVERB\n#tags\t2\tobj\t1\tNOUN\n\n" * 9
    corpus = built("# global.columns = FORM ID DEPREL HEAD UPOS\n" + rows, "a.txt")
    assert counts_of(corpus) == {("dobj", "eat", "#tags"): 9}
    with pytest.raises(InputError, match="lacks HEAD, DEPREL"):
        built("# global.columns = ID FORM UPOS\n1\tEat\tVERB\n", "a.conllup")


def test_sentences_without_a_blank_line_between_them_are_all_read():
    assert pairs_of(built((lines_of(GIVES).strip() + "\n") * 3)) == ["dobj give tea"] * 3


def test_an_endless_sentence_is_skipped():
    chain = " ".join(f"eat//VERB/{head}/conj" for head in range(5_000))
    assert built(lines_of(chain) + lines_of(GIVES)).provenance["skipped"] == {"broken sentences": 1}


def test_a_long_chain_of_conjuncts_takes_no_cubic_time():
    chain = " ".join(f"eat//VERB/{head}/conj" for head in range(1_200))
    started = time.process_time()
    assert pairs_of(built(lines_of(f"{chain} bread//NOUN/1200/obj")))
    assert time.process_time() - started < 5


@pytest.mark.parametrize("seed", range(4))
def test_no_damage_gives_a_traceback_or_loses_count(seed):
    rng = random.Random(seed)
    texts = [(CASES / name).read_text("utf-8") for name in FILES]
    texts += map(lines_of, SENTENCES.values())
    cells = ["", "_", " ", "0", "1", "2", "-1", "1-1", "²", "٣", "9" * 5000, "#", "+", "a+", "|", "\0", "\t", "\n", "\n\n", "conj", "cc", "acl", "fixed", "case", "VERB", "NOUN", "Case=", "\u200b"]  # fmt: skip
    for _ in range(120):
        rows = [line.split("\t") for line in "".join(rng.sample(texts, 2)).split("\n")]
        for row in rng.choices(rows, k=rng.randint(1, 8)):
            row[rng.randrange(len(row))] = rng.choice(cells)
        text = "\n".join(map("\t".join, rows))
        try:
            record = built(text[: rng.choice([None, rng.randrange(len(text))])]).provenance
        except RspError:
            continue
        assert sum(record["dependencies"].values()) == record["read"]["tokens"]


def test_pieces_lose_no_line(monkeypatch):
    monkeypatch.setattr(reader, "_PIECE", 97)
    text = "".join(map(lines_of, SENTENCES.values()))
    assert "".join(piece[1] for piece in reader.pieces(io.StringIO(text), "a")) == text
