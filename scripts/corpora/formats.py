"""The running text of each kind of source file: its documents, as paragraphs without markup."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from xml.etree import ElementTree

Documents = Iterator[Iterable[str]]

TEI = "{http://www.tei-c.org/ns/1.0}"
FEWEST_WORDS = 4  # shorter paragraphs are nearly all headings


def wikiextractor(raw: str) -> Documents:
    for article in re.split(r"(?m)^<doc .*\n.*\n", raw):  # the second line repeats the title
        yield map(_without_tags, article.splitlines())


def wikiextractor_json(raw: str) -> Documents:
    for line in raw.splitlines():
        yield map(_without_tags, json.loads(line)["text"].splitlines())


def plots(raw: str) -> Documents:
    for film in json.loads(raw).values():
        # Brackets hold the actors' names.
        yield re.sub(r" \([A-Z][^()]{0,40}\)|\[\d+\]", "", film["plot"] or "").splitlines()


def tei(raw: str) -> Documents:
    for body in ElementTree.fromstring(raw).iter(f"{TEI}body"):
        texts = ("".join(paragraph.itertext()) for paragraph in body.iter(f"{TEI}p"))
        yield (re.sub(r"¬\s*", "", text).replace("ſ", "s") for text in texts)


def wrapped(raw: str) -> Documents:
    yield re.split(r"\n\s*\n", raw.replace("_", ""))


def sentence_lines(raw: str) -> Documents:
    """Lines break in mid-sentence, and headings are set between equals signs."""
    return wrapped(re.sub(r"(?m)^=.*$", "", raw))


def textbook(raw: str) -> Documents:
    prose = re.split(r"(?m)^#+ References", raw)[0]
    prose = re.sub(r"\{:[^}]*\}|\(?\[\\\[link\\\]\]\([^)]*\)\)?", "", prose)
    yield (_without_markdown(line) for line in prose.splitlines() if re.match(r"\**[A-Z“]", line))


def transcript(raw: str) -> Documents:
    spoken = re.sub(r"(?m)^\*\*[^*]*\*\*|\\\[[^]]*\]", "", raw)  # speakers, and "[laughs]"
    yield map(_without_markdown, spoken.splitlines())


def stack_exchange(raw: str) -> Documents:
    prose = re.sub(
        r"(?m)^(## Answer|- (posted by|tagged|score):|All content is licensed).*", "", raw
    )
    prose = re.sub(r"(?m)^(#+|[-*>]|\d+\.) |^ *\[\d+\]: .*|^    .*", "\n", prose)
    yield map(_without_markdown, re.split(r"\n\s*\n|</li>", prose))


def role_play(raw: str) -> Documents:
    turns = (" ".join(turn["UTTERANCES"]) for turn in json.loads(raw)["TURNS"])
    yield (re.sub(r"\([^()]*\)|\[[^]]*\]", "", turn) for turn in turns)


def self_dialogue(raw: str) -> Documents:
    for row in csv.DictReader(io.StringIO(raw)):
        yield [row.get(f"Answer.sentence{number}") or "" for number in range(1, 21)]


def booking(raw: str) -> Documents:
    """The dialogues of one file follow one script, so they are one document."""
    yield [turn["utterance"] for dialogue in json.loads(raw) for turn in dialogue["turns"]]


def tatoeba(raw: str) -> Documents:
    yield from json.loads(raw).values()


def medquad(raw: str) -> Documents:
    answers = re.findall(r"(?s)<Answer>(.*?)</Answer>", raw)
    yield (part for answer in answers for part in re.split(r"\n|\s{2,}- ", html.unescape(answer)))


def cnxml(raw: str) -> Documents:
    yield map(_without_tags, re.findall(r"(?s)<para [^>]*>(.*?)</para>", raw))


def bundestag(raw: str) -> Documents:
    for speech in re.findall(r"(?s)<rede .*?</rede>", raw):
        yield map(_without_tags, re.findall(r'(?s)<p klasse="(?:J|J_1|O)">(.*?)</p>', speech))


def _without_tags(text: str) -> str:
    return re.sub(r" \([\s,;]*\)", "", re.sub(r"<[^<>]*>", "", html.unescape(text)))


def _without_markdown(text: str) -> str:
    text = re.sub(r"\[([^]]*)\](\([^)]*\)|\[\d+\])", r"\1", text)
    return re.sub(r"[*\\`]|https?://\S+", "", _without_tags(text))


READERS: dict[str, Callable[[str], Documents]] = {
    reader.__name__: reader
    for reader in (
        wikiextractor, wikiextractor_json, plots, tei, wrapped, sentence_lines, textbook,
        transcript, stack_exchange, role_play, self_dialogue, booking, tatoeba, medquad, cnxml,
        bundestag,
    )
}  # fmt: skip


def documents(kind: str, raw: str) -> Iterator[list[str]]:
    for document in READERS[kind](raw):
        split = (paragraph.split() for paragraph in document)
        yield [" ".join(words) for words in split if len(words) >= FEWEST_WORDS]
