"""Candidates for new items: plausible and implausible nouns, matched."""

import streamlit as st

from rsp_core.lookup.plausibility import PEERS, propose_stimuli
from rsp_ui.shell import controls, inputs, recipes, sidebar, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import word
from rsp_ui.shell.views import View

PLAUSIBILITY = (
    f"**Plausibility** runs from 0 to 100: the per cent of the {PEERS} nouns nearest in frequency "
    "that score lower with this verb. 50 is an arbitrary noun; good items lie near 100."
)


def show() -> None:
    chosen = sidebar.chosen()
    left, right, _ = st.columns(3)
    verb = inputs.verb_input(left)
    with right:
        top = controls.whole_number("Pairs of items", "items", 5, 40, 10, step=5)
    if not verb or not (model := chosen.fitted()):
        return
    candidates = propose_stimuli(model, verb, top)
    call = f"rsp_core.propose_stimuli(model, {verb!r}, {top})"
    recipes.offer_look_up([call], ["propose", Word(verb), "--top", top])
    st.caption(
        f"For {word(verb)}: a noun of plausibility 90 or more, and a never-seen one of 25 or less,"
        " within a quarter in frequency and one letter in length. These are candidates: people"
        f" should still norm them. {PLAUSIBILITY}"
    )
    labels = {"count": "seen together"} | {
        f"{kind}_{what}": f"{what} ({sign})"
        for what in ("plausibility", "frequency", "length")
        for kind, sign in (("plausible", "+"), ("implausible", "−"))
    }
    labels |= {"plausible": "plausible (+)", "implausible": "implausible (−)"}
    widgets.table(candidates, "candidates", labels=labels, height="content")
    if len(candidates) < top:
        st.caption(f"The corpus has matches for only {len(candidates)} of the best nouns.")


VIEW = View("propose-items", "Propose items", show, Controls(lists=True, choice="model"))
