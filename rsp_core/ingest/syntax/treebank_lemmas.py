"""From each treebank's way of writing lemmas to words that a user would type."""

import re

from rsp_core.ingest.syntax.trees import Tree

_MARK = re.compile(r"[#_=+|]")
_SEAM = re.compile(r"(?<=\w)[#_=](?=\w)")
_DOTLESS_I = ("tr", "az")


def plain_lemmas(tree: Tree, language: str) -> tuple[Tree, set[int]]:
    """Also gives the tokens without a usable lemma, whose forms stand in."""
    lemmas, stand_ins = list(tree.lemmas), set()
    if "" in lemmas or _MARK.search("".join(lemmas)):
        for token, lemma in enumerate(tree.lemmas):
            if not lemma or _MARK.search(lemma):
                form = tree.forms[token]
                plain = _plain(lemma, form, tree.pos[token], tree.tags[token], language)
                lemmas[token] = plain or form
                if not plain:
                    stand_ins.add(token)
    if language in _DOTLESS_I:
        lemmas = [lemma.replace("I", "ı") for lemma in lemmas]
    if language == "ko":
        tree = tree._replace(
            features=list(map(_korean_case, tree.lemmas, tree.tags, tree.features))
        )
    return tree._replace(lemmas=lemmas), stand_ins


def _plain(lemma: str, form: str, pos: str, tag: str, language: str) -> str | None:
    if lemma in ("", "_"):
        return None
    if _MARK.search(form):  # "C++" and "#tag" are spelt so
        return lemma
    if "+" in lemma:
        return _korean(lemma, pos, tag) if language == "ko" else None
    lemma = lemma.partition("|")[0]  # the first of several possible lemmas
    *first, last = _SEAM.split(lemma)  # of a compound: "makuu#huone", "op_eten"
    if language == "eu":
        return " ".join([*first, last])
    if first and "_" in lemma and pos != "VERB":
        # Each part is a lemma, so only the form has the linking sounds: "gezondheid_zorg".
        for start in (last, last[:3]):
            if (at := form.lower().rfind(start.lower())) > 0:
                return form[:at] + last
    joined = ""
    for part in first:
        joined += part + "-" * form.lower().startswith(f"{joined}{part}-".lower())
    return joined + last


def _korean(lemma: str, pos: str, tag: str) -> str | None:
    """The morphemes before the first particle or ending, if the tags tell which those are."""
    morphemes, tags = lemma.split("+"), tag.upper().split("+")
    if len(morphemes) != len(tags):
        return None
    endings = ("J", "E") if pos in ("VERB", "ADJ") else ("J", "E", "VCP")  # VCP is the copula
    is_ending = [each.startswith(endings) for each in tags]
    stem = "".join(morphemes[: [*is_ending, True].index(True)])
    return stem and stem + "다" * (pos in ("VERB", "ADJ"))


def _korean_case(lemma: str, tag: str, features: str) -> str:
    """An oblique's case particle is a morpheme of the noun, and has no feature."""
    for morpheme, each in zip(lemma.split("+"), tag.upper().split("+"), strict=False):
        if each in ("JKB", "JCA"):
            return f"Case={morpheme.removeprefix('으')}"
    return features
