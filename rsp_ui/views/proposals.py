"""Candidates for new items: plausible and implausible nouns, matched."""

import streamlit as st

from rsp_core.lookup.plausibility import PEERS
from rsp_core.lookup.proposals import propose_stimuli
from rsp_core.models.event.scale import is_tested
from rsp_ui.shell import controls, inputs, recipes, sidebar, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import word
from rsp_ui.shell.views import View


def show() -> None:
    chosen = sidebar.chosen()
    left, right, _ = st.columns(3)
    verb = inputs.word_input(chosen.kind.capitalize(), "verb", "predicate", left, in_any_form=True)
    with right:
        top = controls.whole_number("Pairs of items", "items", 5, 40, 10, step=5)
    if not verb or not (model := chosen.fitted()):
        return
    candidates = propose_stimuli(model, verb, top)
    call = f"rsp_core.propose_stimuli(model, {verb!r}, {top})"
    recipes.offer_look_up([call], ["propose", Word(verb), "--top", top])
    is_judged = is_tested(chosen.corpus, chosen.relation)
    st.caption(
        f"For {word(verb)}: a noun that ranks above 90% of the {PEERS} nouns nearest in frequency, "
        "and a never-seen one that ranks above 25% at most. The two lie within a quarter in their "
        "count in this relation, and within one letter in length. "
        + (
            "The verdict on the first is plausible, and on the second implausible. "
            if is_judged
            else "No verdict was tested here, and a noun of low rank may still be possible. "
        )
        + "People should still norm them."
    )
    names = {"plausibility": "percentile", "frequency": "frequency", "length": "length"}
    labels = {"count": "seen together"} | {
        f"{kind}_{what}": f"{name} ({sign})"
        for what, name in names.items()
        for kind, sign in (("plausible", "+"), ("implausible", "−"))
    }
    kinds = ("plausible", "implausible") if is_judged else ("high rank", "low rank")
    labels |= {"plausible": f"{kinds[0]} (+)", "implausible": f"{kinds[1]} (−)"}
    widgets.table(candidates, "candidates", labels=labels, height="content")
    if len(candidates) < top:
        st.caption(f"The corpus has matches for only {len(candidates)} of the best nouns.")


VIEW = View("propose-items", "Propose items", show, Controls(lists=True, choice="model"))
