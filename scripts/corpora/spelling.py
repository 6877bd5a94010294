"""Old German spellings, brought up to date."""

import re
from collections import Counter
from collections.abc import Callable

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
