"""The closed word lists that extraction needs. Other languages go by their trees' features."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import pyarrow.parquet as pq

from rsp_core.corpora.catalog import data_file


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


@dataclass(frozen=True)
class Language:
    code: str = ""
    telltales: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    relative_pronouns: frozenset[str] = frozenset()
    agent_prepositions: frozenset[str] = frozenset()
    contractions: tuple[tuple[str, str], ...] = ()
    # "He sat and read the book" shares no object.
    intransitives: frozenset[str] = frozenset()
    # "The day she left" does not leave the day.
    adverbial_nouns: frozenset[str] = frozenset()
    # After any other verb, "baking soda" is a noun phrase.
    gerund_takers: frozenset[str] = frozenset()
    # "Siehe Tabelle" points somewhere, and nobody sees a table.
    pointers: frozenset[str] = frozenset()
    joins_particles: bool = False


ENGLISH = Language(
    "en",
    telltales=_words("the and she he they that was with of it to his her you"),
    copulas=_words("be"),
    relative_pronouns=_words("that which who whom"),
    agent_prepositions=_words("by"),
    intransitives=_words(
        "come go sit stand stay stop rise arise arrive return turn try run walk wait live die lie "
        "fall smile laugh sigh nod pause look listen kneel stoop bow work sleep wake awake travel"
    ),
    adverbial_nouns=_words(
        "time way day night year week month morning evening moment minute instant hour reason "
        "place manner fact"
    ),
    gerund_takers=_words(
        "be begin start stop keep continue finish cease quit resume commence like love enjoy hate "
        "prefer avoid try consider involve include go sit stand spend remember recall mind deny "
        "admit suggest recommend propose risk help mean require see hear watch find catch"
    ),
)
GERMAN = Language(
    "de",
    telltales=_words("und nicht sie das ist ein eine einen wird ich auf zu von mit dem der die"),
    copulas=_words("sein werden"),
    relative_pronouns=_words("der die das den welcher welche welches welchen"),
    agent_prepositions=_words("von"),
    contractions=(
        ("im", "in"), ("ins", "in"), ("am", "an"), ("ans", "an"), ("zum", "zu"), ("zur", "zu"),
        ("vom", "von"), ("beim", "bei"), ("aufs", "auf"), ("fürs", "für"), ("ums", "um"),
        ("durchs", "durch"), ("übers", "über"),
    ),
    intransitives=_words(
        "kommen gehen sitzen stehen bleiben liegen laufen leben sterben lachen lächeln nicken "
        "schweigen seufzen warten fallen"
    ),
    pointers=_words("siehe vgl."),
    joins_particles=True,
)  # fmt: skip
LANGUAGES = {language.code: language for language in (ENGLISH, GERMAN)}


@cache
def english_compounds() -> frozenset[str]:
    """WordNet's nouns that start with an -ing form: "baking powder", "eating disorder"."""
    synsets = pq.read_table(data_file("wordnet-nouns.parquet"), columns=["words"])["words"]
    return frozenset(w for words in synsets.to_pylist() for w in words.split("|") if "ing " in w)


def recognise(forms: Counter[str]) -> Language:
    """English or German by their commonest words, else a language without lists."""
    lowered: Counter[str] = Counter()
    for form, times in forms.items():
        lowered[form.lower()] += times

    def evidence(language: Language) -> int:
        return sum(lowered[word] for word in language.telltales)

    best = max(LANGUAGES.values(), key=evidence)
    return best if evidence(best) > 0.08 * forms.total() else Language()
