"""The dependency label schemes, each as a table from its labels to the extractor's roles."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from rsp_core.errors import InputError


class Role:
    """Not an enum, whose members took a third of the extractor's time to look up."""

    OTHER = ""
    SUBJECT = "subject"
    PASSIVE_SUBJECT = "passive subject"
    OUTER_SUBJECT = "outer subject"  # of a causative, or of a whole clause
    OBJECT = "object"
    INDIRECT_OBJECT = "indirect object"
    AGENT = "agent"  # of a passive: the noun, or the preposition that heads it
    OBLIQUE = "oblique"  # likewise
    CASE = "case"  # a preposition under its noun
    FIXED = "fixed"  # a later word of a preposition such as "because of"
    AFTER_PREPOSITION = "after preposition"  # a noun under its preposition
    MODIFIER = "modifier"  # a word before its noun
    COMPOUND = "compound"
    LIGHT_VERB_PART = "light verb part"
    AUXILIARY = "auxiliary"
    PASSIVE_AUXILIARY = "passive auxiliary"  # or the reflexive that makes a passive: "se venden"
    ORPHAN = "orphan"  # of a clause whose verb is left out
    PARTICLE = "particle"
    COMPLEMENT = "complement"  # a clause under a verb
    RELATIVE_CLAUSE = "relative clause"
    NOUN_CLAUSE = "noun clause"  # any other clause under a noun
    CONJUNCT = "conjunct"
    CONJUNCTION = "conjunction"


@dataclass(frozen=True)
class Scheme:
    name: str
    roles: Mapping[str, str]

    @property
    def has_prepositions_as_heads(self) -> bool:
        return Role.CASE not in self.roles.values()

    def role(self, label: str) -> str:
        """A subtype such as `obj:lvc` that the table lacks counts as its main type."""
        label = label.strip().lower()
        while label not in self.roles and ":" in label:
            label = label.rpartition(":")[0]
        return self.roles.get(label, Role.OTHER)


def _scheme(name: str, **labels: str) -> Scheme:
    roles = {one: getattr(Role, role) for role, some in labels.items() for one in some.split()}
    return Scheme(name, roles)


UD = _scheme(
    "Universal Dependencies",
    SUBJECT="nsubj", PASSIVE_SUBJECT="nsubj:pass nsubjpass", OBJECT="obj dobj oa obl:patient",
    OUTER_SUBJECT="nsubj:outer nsubj:cop nsubj:caus nsubj:periph nsubj:aff nsubj:lfoc nsubj:bfoc "
    "nsubj:ifoc obj:caus", INDIRECT_OBJECT="iobj",
    AGENT="obl:agent nmod:agent obj:agent iobj:agent", OBLIQUE="obl nmod", CASE="case",
    FIXED="fixed mwe", MODIFIER="amod", COMPOUND="compound", LIGHT_VERB_PART="compound:lvc",
    AUXILIARY="aux cop", PASSIVE_AUXILIARY="aux:pass auxpass expl:pass", ORPHAN="orphan",
    PARTICLE="compound:prt", COMPLEMENT="xcomp ccomp", RELATIVE_CLAUSE="acl:relcl",
    NOUN_CLAUSE="acl", CONJUNCT="conj", CONJUNCTION="cc",
    OTHER="csubj advcl advmod appos clf dep discourse dislocated expl flat "
    "goeswith list mark nummod parataxis reparandum vocative name neg root punct "
    "det nmod:poss",
)  # fmt: skip
SPACY_ENGLISH = _scheme(
    "spaCy's English",
    SUBJECT="nsubj", PASSIVE_SUBJECT="nsubjpass", OBJECT="dobj", AGENT="agent",
    OBLIQUE="prep dative", AFTER_PREPOSITION="pobj", FIXED="pcomp",
    MODIFIER="amod compound nmod",
    AUXILIARY="aux", PASSIVE_AUXILIARY="auxpass", PARTICLE="prt",
    COMPLEMENT="xcomp ccomp oprd acomp attr", RELATIVE_CLAUSE="relcl", NOUN_CLAUSE="acl",
    CONJUNCT="conj", CONJUNCTION="cc",
    OTHER="advcl advmod appos case csubj csubjpass dep expl intj mark meta neg npadvmod nummod "
    "parataxis preconj predet quantmod root punct det poss",
)  # fmt: skip
SPACY_GERMAN = _scheme(
    "spaCy's German (TIGER)",
    SUBJECT="sb", OBJECT="oa", AGENT="sbp", OBLIQUE="mo op", MODIFIER="nk", PARTICLE="svp",
    INDIRECT_OBJECT="da", COMPLEMENT="oc", RELATIVE_CLAUSE="rc", CONJUNCT="cj",
    CONJUNCTION="cd",
    OTHER="ac adc ag ams app avc cc cm cp cvc dep dm ep ju mnr ng nmc oa2 og par pd pg ph pm "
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
