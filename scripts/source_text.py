"""The running text of each kind of source file, as paragraphs without markup."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator
from xml.etree import ElementTree

TEI = "{http://www.tei-c.org/ns/1.0}"
FEWEST_WORDS = 4  # shorter paragraphs are nearly all headings


def wikiextractor(raw: str) -> Iterator[str]:
    for line in raw.splitlines():
        if not line.startswith(("<doc ", "</doc>")):
            text = re.sub(r"<[^<>]*>", "", html.unescape(line))
            yield re.sub(r" \([\s,;]*\)", "", text)


def tei(raw: str) -> Iterator[str]:
    for body in ElementTree.fromstring(raw).iter(f"{TEI}body"):
        for paragraph in body.iter(f"{TEI}p"):
            yield re.sub(r"¬\s*", "", "".join(paragraph.itertext())).replace("ſ", "s")


def wrapped(raw: str) -> Iterator[str]:
    yield from re.split(r"\n\s*\n", raw.replace("_", ""))


def sentence_lines(raw: str) -> Iterator[str]:
    """Lines break in mid-sentence, and headings are set between equals signs."""
    yield from wrapped(re.sub(r"(?m)^=.*$", "", raw))


def markdown(raw: str) -> Iterator[str]:
    prose = re.split(r"(?m)^#+ References", raw)[0]
    for line in prose.splitlines():
        if re.match(r"\**[A-Z“]", line):
            text = re.sub(r"\{:[^}]*\}|<[^<>]*>|\(?\[\\\[link\\\]\]\([^)]*\)\)?", "", line)
            text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", text)
            yield html.unescape(re.sub(r"[*\\]", "", text))


READERS: dict[str, Callable[[str], Iterator[str]]] = {
    reader.__name__: reader for reader in (wikiextractor, tei, wrapped, sentence_lines, markdown)
}


def paragraphs(kind: str, raw: str) -> Iterator[str]:
    for paragraph in READERS[kind](raw):
        words = paragraph.split()
        if len(words) >= FEWEST_WORDS:
            yield " ".join(words)


OLD_SPELLINGS = [
    ("th", "t"), ("Th", "T"), ("ey", "ei"), ("ß", "ss"), (r"ir(?=en|t|ung)", "ier"),
    (r"c(?=[aoulrt])", "k"), (r"C(?=[aoulr])", "K"), (r"c(?=[eiä])", "z"), (r"C(?=[eiä])", "Z"),
    ("^Ae", "Ä"), ("^Oe", "Ö"), ("^Ue", "Ü"), ("niß$", "nis"), ("dt", "t"), ("aa", "a"),
    ("oo", "o"), ("ieb", "ib"), ("ieng", "ing"), ("ülf", "ilf"), ("^Brod", "Brot"),
]  # fmt: skip
WORD = re.compile(r"[^\W\d_]+")


def modern_spelling(modern_text: str) -> Callable[[str], str]:
    """Respell old German (Thee, Brod, daß) where a modern text clearly prefers the new form."""
    frequency = Counter(WORD.findall(modern_text))
    known: dict[str, str] = {}

    def respell(match: re.Match[str]) -> str:
        word = match[0]
        if word not in known:
            candidates = {word}
            for old, new in OLD_SPELLINGS:
                candidates |= {re.sub(old, new, candidate) for candidate in candidates}
            best = max(sorted(candidates), key=frequency.__getitem__)
            is_old = frequency[best] > 4 * frequency[word] and frequency[word] < 150
            known[word] = best if is_old or word == "daß" else word
        return known[word]

    return lambda text: WORD.sub(respell, text)
