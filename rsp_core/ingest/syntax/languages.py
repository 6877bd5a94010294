"""The closed word lists that extraction needs. Other languages go by their trees' features."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import pyarrow.parquet as pq

from rsp_core.corpora.catalog import data_file


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


@dataclass(frozen=True)
class Language:
    code: str = ""
    copulas: frozenset[str] = frozenset()
    relative_pronouns: frozenset[str] = frozenset()
    agent_prepositions: frozenset[str] = frozenset()
    contractions: Mapping[str, str] = field(default_factory=dict)
    # "He sat and read the book" shares no object.
    intransitives: frozenset[str] = frozenset()
    # "The day she left" does not leave the day.
    adverbial_nouns: frozenset[str] = frozenset()
    # After any other verb, "baking soda" is a noun phrase.
    gerund_takers: frozenset[str] = frozenset()
    # "Siehe Tabelle" points somewhere, and nobody sees a table.
    pointers: frozenset[str] = frozenset()
    # In Arabic treebanks, `compound:prt` marks tense and no new verb.
    has_particles: bool = True
    joins_particles: bool = False
    # A `compound` under a verb makes a new verb of it.
    has_light_verbs: bool = False
    # Case markers that only give emphasis, and so name no relation.
    focus_markers: frozenset[str] = frozenset()
    has_spaces: bool = True


ENGLISH = Language(
    "en",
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
    copulas=_words("sein werden"),
    relative_pronouns=_words("der die das den welcher welche welches welchen"),
    agent_prepositions=_words("von"),
    contractions={
        "im": "in", "ins": "in", "am": "an", "ans": "an", "zum": "zu", "zur": "zu", "vom": "von",
        "beim": "bei", "aufs": "auf", "fürs": "für", "ums": "um", "durchs": "durch",
        "übers": "über", "unterm": "unter", "überm": "über", "hinterm": "hinter", "vorm": "vor",
    },
    intransitives=_words(
        "kommen gehen sitzen stehen bleiben liegen laufen leben sterben lachen lächeln nicken "
        "schweigen seufzen warten fallen"
    ),
    pointers=_words("siehe vgl."),
    joins_particles=True,
)  # fmt: skip
_LANGUAGES = (
    ENGLISH,
    GERMAN,
    *(Language(code, joins_particles=True) for code in ("nl", "af", "hu")),
    *(Language(code, has_light_verbs=True) for code in ("hi", "ur", "fa", "eu")),
    Language("ar", has_particles=False),
    Language("id", agent_prepositions=_words("oleh")),
    Language(
        "ja",
        agent_prepositions=_words("によって"),
        focus_markers=_words("は も など だけ のみ しか こそ さえ"),
        has_spaces=False,
    ),
    Language("zh", has_spaces=False),
)

# Lemmas of auxiliaries that treebanks often label plain `aux`. No two languages share one with
# different uses, so they serve where the language is not known.
PASSIVE_AUXILIARIES = _words("werden worden ser venire bli blive zostać")  # with a participle
PASSIVE_ENDINGS = _words("れる られる")
CAUSATIVE_ENDINGS = _words("せる させる")


def language_of(code: str) -> Language:
    return next((language for language in _LANGUAGES if language.code == code), Language(code))


@cache
def english_nouns() -> frozenset[str]:
    synsets = pq.read_table(data_file("wordnet-nouns.parquet"), columns=["words"])["words"]
    return frozenset("|".join(synsets.to_pylist()).split("|"))


@cache
def english_compounds() -> frozenset[str]:
    """WordNet's nouns that start with an -ing form: "baking powder", "eating disorder"."""
    return frozenset(noun for noun in english_nouns() if "ing " in noun)
