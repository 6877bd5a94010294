"""Why the judge says what it says, in the words that its evidence came from."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import RECIPIENT
from rsp_core.corpora.names import split_name
from rsp_core.models.event.evidence import near_nouns_of
from rsp_core.models.event.judge import Judged
from rsp_core.models.event.kinds import KINDS
from rsp_core.models.event.scale import CANNOT_TELL, DOUBTFUL, IMPLAUSIBLE, PLAUSIBLE_FROM
from rsp_core.models.event.slots import cells_at, slots_of
from rsp_core.models.event.space import space_of
from rsp_core.numeric.arrays import Indices
from rsp_core.phrases import listed, times

_OFTEN = 3  # occurrences, from which a pair speaks for itself
_FEWEST = 12  # observations, from which a verb's nouns say what it takes
_MAIN_KIND = 0.3  # of a verb's nouns
_ALIKE = 0.6  # a cosine
_NEAREST = 15  # of a noun's neighbours, that count as like it
_MOST_PARTS = 4
_KIND_NAMES = [*KINDS.values(), ""]  # -1 is none


class _Facts(NamedTuple):
    """On one part. How often it was `seen` is None where a word has a stand-in."""

    relation: str
    verb: str
    noun: str
    seen: int | None
    kind: str  # the main one of the verb's nouns, if they have one
    examples: list[str]
    is_unlike: bool  # the examples, and their kind
    alike: list[str]  # nouns like this one, that the verb was seen with


def reasons(corpus: Corpus, judged: Judged, words: pd.DataFrame) -> pd.Series:
    """For the items of `words`, which is what `judged.in_words` gives."""
    facts, owners = _facts(corpus, judged), judged.cast.parts["item"].tolist()
    parts_of: dict[int, list[int]] = {}
    for part in facts:
        parts_of.setdefault(owners[part], []).append(part)
    items = judged.items.loc[words.index]
    columns = words["verdict"], words["predicted_rating"], items["worst"], items["is_doubtful"]
    said = []
    for item, verdict, rating, worst, is_doubtful in zip(words.index, *columns, strict=True):
        if is_doubtful:
            said.append("The sentence was not read for sure, or its subject or object is unknown.")
        elif verdict == IMPLAUSIBLE:
            said.append(_sentence(_against(facts[worst])))
        elif rating < PLAUSIBLE_FROM and verdict in (DOUBTFUL, CANNOT_TELL):
            start = "The evidence is mixed" if verdict == DOUBTFUL else "The counts cannot tell"
            said.append(_sentence(f"{start}: {_against(facts[worst], is_firm=False)}"))
        else:
            own = [_sentence(_in_favour(facts[part])) for part in sorted(parts_of[item])]
            but = ["The counts cannot tell for sure."] if verdict == CANNOT_TELL else []
            said.append(" ".join([*but, *own[:_MOST_PARTS]]))
    return pd.Series(said, words.index, dtype=object)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _in_favour(facts: _Facts) -> str:
    noun = f"“{facts.noun}”"
    if facts.seen and facts.seen >= _OFTEN:
        return f"{noun} was seen {_in_role(facts)} {times(facts.seen)}"
    if facts.alike:
        verb = "was" if len(facts.alike) == 1 else "were"
        return f"{noun} is like {listed(facts.alike)}, which {verb} seen {_in_role(facts)}"
    seen = f"seen only {times(facts.seen)}" if facts.seen else "never seen"
    return f"{noun} was {seen} {_in_role(facts)}, so similar verbs and nouns decide"


def _against(facts: _Facts, is_firm: bool = True) -> str:
    noun, takes = f"“{facts.noun}”", _takes(facts)
    if facts.seen:
        slip = ", which could be a slip" if facts.seen < _OFTEN else ""
        only = "only " if is_firm else ""
        return f"{takes}, and {noun} was seen there {only}{times(facts.seen)}{slip}"
    if facts.is_unlike and facts.kind and not facts.alike:
        return f"{takes}, and {noun} is like none of them"
    though = f", though the similar “{facts.alike[0]}” was" if facts.alike else ""
    return f"{takes}, and {noun} was never seen there{though}"


def _in_role(facts: _Facts) -> str:
    if facts.relation.startswith("pp_"):
        return f"after “{facts.verb} {facts.relation.removeprefix('pp_')}”"
    roles = {RECIPIENT: "as a recipient", "amod": f"with “{facts.verb}”"}
    role = "subject" if facts.relation == "nsubj" else "object"
    return roles.get(facts.relation, f"as the {role} of “{facts.verb}”")


def _takes(facts: _Facts) -> str:
    if not facts.examples:
        return f"few nouns were seen {_in_role(facts)}"
    nouns = f"{facts.kind} such as" if facts.kind else "nouns of many kinds, such as"
    starts = {
        "dobj": f"“{facts.verb}” takes",
        "nsubj": f"as its subject, “{facts.verb}” takes",
        "amod": f"“{facts.verb}” describes",
        RECIPIENT: "recipients are",
    }
    phrase = f"“{facts.verb} {facts.relation.removeprefix('pp_')}” takes"
    return f"{starts.get(facts.relation, phrase)} {nouns} {listed(facts.examples)}"


def _facts(corpus: Corpus, judged: Judged) -> dict[int, _Facts]:
    """For each known part, by its first stand-in."""
    space, parts = space_of(corpus), judged.cast.parts
    cells = judged.cast.cells.drop_duplicates("part")
    words, vectors = space.nouns.vocabulary.words, space.nouns.vectors
    is_shown, kind_of = corpus.shows(words), space.kinds.argmax(axis=1)
    is_example = is_shown & ~pd.Index(words).isin(
        [*KINDS, *KINDS.values()]
    )  # not "foods such as food"
    distinct, noun_at = np.unique(cells["noun"], return_inverse=True)
    neighbours = near_nouns_of(space, distinct)[noun_at, :_NEAREST] if len(cells) else distinct
    found = {}
    for relation, rows in cells.groupby("relation").indices.items():
        slots, own, near = slots_of(corpus, space, relation), cells.iloc[rows], neighbours[rows]
        verbs, nouns = own["verb"].to_numpy(), own["noun"].to_numpy()
        asked, at = np.unique(verbs, return_inverse=True)
        shares = slots.weights[asked] @ space.kinds
        has_kind = shares.max(axis=1) > _MAIN_KIND * shares.sum(axis=1)
        kinds = np.where(has_kind, shares.argmax(axis=1), -1)
        best = slots.best_nouns(asked)
        is_apt = (kind_of[best] == kinds[:, None]) | ~has_kind[:, None]
        is_apt &= (best >= 0) & is_example[best] & (slots.verb_totals[asked, None] >= _FEWEST)
        examples = _first_two(best[at], is_apt[at] & (best[at] != nouns[:, None]))
        cosines = np.vecdot(vectors[examples], vectors[nouns, None]) * (examples >= 0)
        is_unlike = (cosines.max(axis=1) < _ALIKE) & (kind_of[nouns] != kinds[at])
        is_alike = np.vecdot(vectors[near], vectors[nouns, None]) >= _ALIKE
        is_seen = cells_at(slots.counts, verbs[:, None], near) > 1
        alike = _first_two(near, is_alike & is_seen & is_shown[near])
        counts = cells_at(slots.counts, verbs, nouns)
        predicates = space.predicates(relation).vocabulary.words[verbs]
        typed = parts.iloc[own["part"]][["relation", "argument"]].to_numpy()
        for row, (part, (role, noun)) in enumerate(zip(own["part"], typed, strict=True)):
            name, named = split_name(noun)
            is_itself = noun == words[nouns[row]]
            similar = [words[each] for each in alike[row] if each >= 0]
            found[part] = _Facts(
                role,
                predicates[row],
                name.title() if named else noun,
                int(counts[row]) if is_itself else None,
                _KIND_NAMES[kinds[at[row]]],
                [words[each] for each in examples[row] if each >= 0],
                bool(is_unlike[row]),
                [words[nouns[row]]] if not is_itself and counts[row] > 1 else similar,
            )
    return found


def _first_two(nouns: Indices, is_wanted: np.ndarray) -> Indices:
    """Of each row, and -1 where it has fewer."""
    first = np.argsort(~is_wanted, axis=1, kind="stable")[:, :2]
    return np.take_along_axis(np.where(is_wanted, nouns, -1), first, axis=1)
