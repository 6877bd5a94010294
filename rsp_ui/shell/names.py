"""What the controls call relations and models. Links, files and commands use their short names."""

import re

import pandas as pd

from rsp_core.corpora.words import describe_relation
from rsp_core.models.registry import MODELS
from rsp_ui.export.reading import header

_RELATIONS = {"dobj": "objects", "nsubj": "subjects", "iobj": "recipients", "amod": "adjectives"}
_SHORT_NAME = re.compile(r"\b(dobj|nsubj|iobj|amod|pp_\w+)\b")
GROUPS = {
    "start here": {"rsp": "RSP", "dagan": "Dagan", "erk": "Erk", "two-sided": "Two-sided walk"},
    "baseline": {"frequency": "Frequency"},
    "Tian et al. 2013": {"lda": "LDA"},
    "Schulte im Walde 2010": {"second-order": "Second order", "lsc": "LSC", "pac": "PAC"},
    "WordNet": {"resnik": "Resnik", "li-abe": "Li & Abe", "clark-weir": "Clark & Weir"},
    "newer": {"ease": "EASE", "discriminative": "Discriminative", "event": "Event"},
    "neural": {"vectors": "Word vectors", "lm": "Language model"},
}
_TITLES = {name: title for group in GROUPS.values() for name, title in group.items()}
_GROUP_OF = {name: group for group, names in GROUPS.items() for name in names}
_PRESETS = {"rsp": "RSP, step by step", "event": "neural"}


def relation(name: str) -> str:
    if name.startswith("pp_"):
        return f"after “{name.removeprefix('pp_').replace('_', ' ')}”"
    return _RELATIONS.get(name, name)


def for_display(table: pd.DataFrame) -> pd.DataFrame:
    """One of our tables, with its relations as the sidebar calls them."""
    return table.assign(relation=table["relation"].map(relation)) if "relation" in table else table


def in_words(key: str) -> str:
    """What a table or a job is called, from a key such as "by-predicate_frequency" or "table1"."""
    key = _SHORT_NAME.sub(lambda found: describe_relation(found[0]), key)
    key = re.sub(r"^(table|figure)(\d)", r"\1 \2", key)
    words = " ".join(header(word) for word in re.sub(r"^by-", "by ", key).split())
    return words[:1].upper() + words[1:] if words[:1].isascii() else words


def model(spec: str) -> str:
    name, _, preset = spec.partition(":")
    return ", ".join(filter(None, [_TITLES.get(name, name), preset]))


def group(spec: str) -> str:
    name, _, preset = spec.partition(":")
    return _PRESETS.get(name, "variant") if preset else _GROUP_OF.get(name, "other package")


def model_in_group(spec: str) -> str:
    return f"{model(spec)} · {group(spec)}"


def model_specs(with_presets: bool = False) -> list[str]:
    """Group by group."""
    presets = [f"{name}:{preset}" for name, each in MODELS.items() for preset in each.presets]
    order = [*GROUPS, *_PRESETS.values(), "variant", "other package"]
    places = {name: at for at, name in enumerate(_TITLES)}
    specs = [*MODELS, *presets * with_presets]
    return sorted(specs, key=lambda spec: (order.index(group(spec)), places.get(spec, len(places))))
