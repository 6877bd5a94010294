"""The dependency label schemes, each as a table from its labels to the extractor's roles."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, auto

from rsp_core.errors import InputError


class Role(IntEnum):
    OTHER = 0
    SUBJECT = auto()
    PASSIVE_SUBJECT = auto()
    OBJECT = auto()
    AGENT = auto()  # of a passive: the noun, or the preposition that heads it
    OBLIQUE = auto()  # likewise
    CASE = auto()  # a preposition under its noun
    AFTER_PREPOSITION = auto()  # a noun under its preposition
    MODIFIER = auto()  # a word before its noun
    AUXILIARY = auto()
    PASSIVE_AUXILIARY = auto()
    PARTICLE = auto()
    COMPLEMENT = auto()  # a clause under a verb
    RELATIVE_CLAUSE = auto()
    NOUN_CLAUSE = auto()  # any other clause under a noun
    CONJUNCT = auto()
    CONJUNCTION = auto()


@dataclass(frozen=True)
class Scheme:
    name: str
    roles: Mapping[str, Role]

    def role(self, label: str) -> Role:
        """A subtype such as `obj:lvc` that the table lacks counts as its main type."""
        label = label.strip().lower()
        return self.roles.get(label, self.roles.get(label.partition(":")[0], Role.OTHER))


def _scheme(name: str, **labels: str) -> Scheme:
    return Scheme(name, {one: Role[role] for role, some in labels.items() for one in some.split()})


UD = _scheme(
    "Universal Dependencies",
    SUBJECT="nsubj", PASSIVE_SUBJECT="nsubj:pass nsubjpass", OBJECT="obj dobj oa",
    AGENT="obl:agent nmod:agent", OBLIQUE="obl nmod", CASE="case", MODIFIER="amod compound",
    AUXILIARY="aux cop", PASSIVE_AUXILIARY="aux:pass auxpass",
    PARTICLE="compound:prt", COMPLEMENT="xcomp ccomp", RELATIVE_CLAUSE="acl:relcl",
    NOUN_CLAUSE="acl", CONJUNCT="conj", CONJUNCTION="cc",
    OTHER="nsubj:outer iobj csubj advcl advmod appos clf dep discourse dislocated expl fixed flat "
    "goeswith list mark nummod orphan parataxis reparandum vocative mwe name neg root punct "
    "det nmod:poss",
)  # fmt: skip
SPACY_ENGLISH = _scheme(
    "spaCy's English",
    SUBJECT="nsubj", PASSIVE_SUBJECT="nsubjpass", OBJECT="dobj", AGENT="agent",
    OBLIQUE="prep dative", AFTER_PREPOSITION="pobj", MODIFIER="amod compound nmod",
    AUXILIARY="aux", PASSIVE_AUXILIARY="auxpass", PARTICLE="prt",
    COMPLEMENT="xcomp ccomp oprd acomp attr", RELATIVE_CLAUSE="relcl", NOUN_CLAUSE="acl",
    CONJUNCT="conj", CONJUNCTION="cc",
    OTHER="advcl advmod appos case csubj csubjpass dep expl intj mark meta neg npadvmod nummod "
    "parataxis pcomp preconj predet quantmod root punct det poss",
)  # fmt: skip
SPACY_GERMAN = _scheme(
    "spaCy's German (TIGER)",
    SUBJECT="sb", OBJECT="oa", AGENT="sbp", OBLIQUE="mo op", MODIFIER="nk", PARTICLE="svp",
    COMPLEMENT="oc", RELATIVE_CLAUSE="rc", CONJUNCT="cj", CONJUNCTION="cd",
    OTHER="ac adc ag ams app avc cc cm cp cvc da dep dm ep ju mnr ng nmc oa2 og par pd pg ph pm "
    "pnc re rs uc vo root punct",
)  # fmt: skip
SCHEMES = (UD, SPACY_ENGLISH, SPACY_GERMAN)


def recognise(labels: Counter[str], where: str) -> Scheme:
    """The scheme that knows most of these labels."""

    def unknown(scheme: Scheme) -> Counter[str]:
        main_type = {label: label.strip().lower().partition(":")[0] for label in labels}
        return Counter({k: n for k, n in labels.items() if main_type[k] not in scheme.roles})

    best = min(SCHEMES, key=lambda scheme: unknown(scheme).total())
    telling = sum(n for label, n in labels.items() if label.lower() not in ("root", "punct"))
    if unknown(best).total() > 0.3 * telling:
        shown = ", ".join(label[:20] for label, _ in unknown(best).most_common(8))
        raise InputError(
            f"{where} has dependency labels of an unknown scheme ({shown}). "
            f"Known schemes: {'; '.join(scheme.name for scheme in SCHEMES)}."
        )
    return best
