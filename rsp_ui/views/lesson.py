"""The steps of the lesson: one graph throughout, with the formula and the numbers on demand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from rsp_core.models.rsp import RSP
from rsp_ui.charts.lesson import Layers, lesson_graph
from rsp_ui.charts.svg import Picture, captioned, percent
from rsp_ui.shell import address, downloads, widgets
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import word
from rsp_ui.shell.views import View
from rsp_ui.views import demonstrations, lesson_sums
from rsp_ui.views.lesson_case import Case, choose_case
from rsp_ui.views.lesson_sums import Sums

_SLIDERS = ("alpha1", "alpha2", "delta", "d")
_WALKERS = 400
Scene = tuple[Layers, str, str]  # and its caption's headline and detail


class Step(NamedTuple):
    title: str
    sliders: int  # how many it has come to
    idea: str
    reading: str
    scene: Callable[[Case], Scene]
    sums: Callable[[Case], Sums]


def _problem(case: Case) -> Scene:
    counts, verb = case.lesson.counts, case.verb
    layers = Layers(counts, counts.loc[verb], f"count with {verb}")
    if not case.unseen:
        return layers, "No problem here", f"“{verb}” was seen with nearly all of these nouns."
    first, second = (f"“{verb} {noun}”" for noun in case.unseen)
    detail = (
        f"{first} and {second} both have the count 0, so counting cannot tell them apart. A 0 may "
        "mean that a pair makes no sense, or only that it is missing here."
    )
    return layers, "The problem", detail


def _preferences(case: Case) -> Scene:
    table, verb = case.lesson.preferences, case.verb
    counts, favourite = case.lesson.counts.loc[verb], table.loc[verb].idxmax()
    most = f"It was seen more often with “{counts.idxmax()}”."
    if counts[favourite] == counts.max():
        most = "It was seen with no other noun more often."
    layers = Layers(table, table.loc[verb], f"preference of {verb}")
    return layers, f"“{verb}” prefers “{favourite}”", f"{most} A count of 0 still gives 0."


def _similarities(case: Case) -> Scene:
    alike, verb = case.lesson.similarities, case.verb
    layers = replace(
        _preferences(case)[0],
        edges=alike,
        verb_values=alike.loc[verb],
        verb_title=f"similarity to {verb}",
    )
    others = alike.loc[verb].drop(verb)
    if not others.max():
        return layers, f"No verb here is like “{verb}”", "None shares a noun with it."
    return (
        layers,
        f"“{others.idxmax()}” is most like “{verb}”",
        (f"Their cosine is {others.max():.2f}. Point at either to see the nouns that they share."),
    )


def _walking(case: Case, d: float, title: str) -> Layers:
    lesson = case.lesson
    return replace(
        _preferences(case)[0],
        edges=lesson.transitions,
        verb_values=(lesson.walk if d else lesson.transitions).loc[case.verb],
        verb_title=title,
        are_chances=True,
        trails=lesson.trails(case.verb, _WALKERS, d),
    )


def _one_step(case: Case) -> Scene:
    stay = case.lesson.transitions.loc[case.verb, case.verb]
    return (
        _walking(case, 0, "chance of the step"),
        f"{percent(1 - stay)} of the walkers leave “{case.verb}”",
        (
            "At δ = 0 all linked verbs are equal. As δ grows, the far edges thin out, and the "
            "walker stays at home."
        ),
    )


def _walk(case: Case) -> Scene:
    d = case.settings.d
    remark = (
        "So at this d, the walk is nearly one step. Raise d to see longer trails."
        if d <= RSP.d.default
        else "Longer walks reach neighbours of neighbours, but slowly forget where they began."
    )
    headline = f"{percent(d)} of the walkers take a second step"
    return (
        _walking(case, d, "chance of ending here"),
        headline,
        f"The mean trail has {1 / (1 - d):.3g} steps. {remark}",
    )


def _smoothing(case: Case) -> Scene:
    verb, scores = case.verb, case.lesson.smoothed.loc[case.verb]
    layers = replace(
        _walk(case)[0], noun_values=scores, noun_title=f"score with {verb}", carries_nouns=True
    )
    if not case.unseen:
        return layers, "The scores", f"“{verb}” had hardly a zero to fill."
    # The two were chosen at the paper's settings. At these, either may be ahead.
    good, bad = sorted(case.unseen, key=lambda noun: -scores[noun])
    if not scores[good]:
        return layers, "The zeros stay", f"No walk from “{verb}” reaches “{good}” or “{bad}”."
    if not scores[bad]:
        lead = f"No walk reaches “{bad}”."
    elif (times := scores[good] / scores[bad]) < 1.05:
        lead = f"That is about as high as “{verb} {bad}”."
    else:
        lead = f"That is {times:,.{0 if times >= 10 else 1}f} times as high as “{verb} {bad}”."
    detail = f"{lead} Both had the count 0. Move d: what do the steps do to that?"
    return layers, f"“{verb} {good}” now scores {scores[good]:.2g}", detail


STEPS = [
    Step(
        "The problem",
        0,
        "A verb has **selectional preferences**: nouns that suit it. To learn them, we count pairs "
        "in a **corpus**, a large collection of text. RSP fills in the zeros by asking similar "
        "verbs, which is called **smoothing**.",
        "A thicker line is a pair that was seen more often. Point at a word to see its pairs.",
        _problem,
        lesson_sums.counts,
    ),
    Step(
        "1 Preferences",
        2,
        "A count favours common words. A **preference** weighs how often a pair occurs "
        "(*popularity*) against how much more often than chance (*association*). Drag **α1** and "
        "**α2** to shift the balance.",
        "A thicker line is a stronger preference.",
        _preferences,
        lesson_sums.preferences,
    ),
    Step(
        "2 Similarities",
        2,
        "Two verbs are **similar** if they prefer the same nouns. The *cosine* measures that: 1 "
        "for the same taste, 0 for no noun in common. This links the verbs into a graph of their "
        "own.",
        "The arcs on the left join verbs that share a noun; thicker is more similar.",
        _similarities,
        lesson_sums.similarities,
    ),
    Step(
        "3 One step",
        3,
        "A walker stands on a verb and takes one step, more likely to a similar verb. It may also "
        "stay. Drag **δ** to make it more or less choosy.",
        "Green bars are the computed chances. The walkers' tally under each comes ever closer to "
        "it.",
        _one_step,
        lesson_sums.transitions,
    ),
    Step(
        "4 The walk",
        4,
        "After each step, the walker goes on with chance **d**, or stops. That is a **random "
        "walk**. The curve on d's slider shows whether longer walks help on the whole corpus.",
        "Green bars are the computed chances P̃. The walkers' tally under each comes ever closer "
        "to it.",
        _walk,
        lesson_sums.walk,
    ),
    Step(
        "5 Smoothing",
        4,
        "Each walker carries home the preferences of the verb where it ends. The zeros fill in, "
        "and no longer equally. This is RSP's **score**.",
        "Orange bars are nouns that were never seen with the verb.",
        _smoothing,
        lesson_sums.smoothing,
    ),
]


def _show(step: Step, following: str) -> None:
    body = st.container(gap="xsmall")
    numbers = st.expander("The formula and the numbers" if step.sliders else "The numbers")
    with st.expander("Change the verbs, the pair or its count"):
        case = choose_case()
    with body:
        if edit := case.edit:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.warning(
                    f"You changed the count of {word(edit.verb)} {word(edit.noun)} from"
                    f" {edit.real:,} to {edit.made:,}. All that follows uses your count.",
                    icon=":material/edit:",
                )
                st.button("Undo", on_click=address.assign, kwargs={"edit_count": None})
        st.markdown(step.idea)
        _graph(step, case)
        st.button(
            f"Next: {following}",
            type="primary",
            on_click=address.assign,
            kwargs={"step": _key(following)},
        )
    with numbers:
        _numbers(step.sums(case), step.title)


def _graph(step: Step, case: Case) -> None:
    def picture(shown: Case) -> Picture:
        layers, headline, detail = step.scene(shown)
        starred = case.edit[:2] if case.edit and not step.sliders else None
        graph = lesson_graph(case.lesson.counts, layers, case.verb, case.unseen or (), starred)
        return captioned(graph, headline, detail)

    def along(name: str) -> list[tuple[float, Picture]]:
        stops = RSP.parameters()[name].options
        return [(s, picture(replace(case, lesson=case.lesson.but(**{name: s})))) for s in stops]

    subject = step.title, case.verb, case.lesson.counts.to_json()
    widgets.live(
        picture(case),
        "lesson",
        step.reading,
        along=along,
        sliders=_SLIDERS[: step.sliders],
        subject=subject,
    )


def _numbers(sums: Sums, title: str) -> None:
    if sums.formula:
        st.latex(sums.formula)
        st.markdown(f"Here *q* is a verb, and *a* a noun. **Worked out.** {sums.worked}")
    figures = st.column_config.NumberColumn(format="%.3g" if sums.formula else "%d")
    table = sums.table.rename_axis("verb ")  # no noun has a space at its end
    st.dataframe(table, column_config=dict.fromkeys(table.columns, figures), key="lesson table")
    downloads.csv(table.reset_index(), title.lstrip("12345 ").lower())


def _key(title: str) -> str:
    return title.lower().replace(" ", "-")


_FOLLOWING = [*(step.title for step in STEPS[1:]), demonstrations.VIEW.title]
VIEWS = [
    View(
        _key(step.title),
        step.title,
        partial(_show, step, following),
        Controls(only=_SLIDERS, idle=_SLIDERS[step.sliders :]),
    )
    for step, following in zip(STEPS, _FOLLOWING, strict=True)
]
