"""The steps of the lesson. Each has its idea, its formula, its picture and one cell in numbers."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from rsp_core.models.parameters import evenly
from rsp_ui.charts import lesson as charts
from rsp_ui.charts.style import BLUE
from rsp_ui.shell import sidebar, widgets
from rsp_ui.shell.text import plain, word
from rsp_ui.views.lesson_case import Case, choose_case


def show(step: str) -> None:
    body = st.container()
    with st.expander("Change the verbs, the pair or its count"):
        case = choose_case()
    with body:
        STEPS[step](case)


def _worked(text: str) -> None:
    with st.container(border=True):
        st.markdown(f"**Worked out.** {text}")


def _problem(case: Case) -> None:
    counts, verb = case.lesson.counts, case.verb
    st.markdown(
        "A verb has **selectional preferences**: nouns that suit it. To learn them, we count pairs"
        " in a **corpus**, a large collection of text. Here are some real counts of"
        f" {sidebar.chosen().kind}s (**predicates**) and their {sidebar.chosen().nouns}"
        " (**arguments**)."
    )
    extremes = case.lesson.unseen_extremes(verb)
    if extremes:
        good, bad = (f"{word(verb)} {word(noun)}" for noun in extremes)
        st.info(
            f"**The problem:** {good} and {bad} both have the count 0. Counting cannot tell a pair"
            " that just did not turn up from one that makes no sense. RSP can, by asking similar"
            " verbs. Filling in such zeros is called **smoothing**."
        )
    marked = [(verb, noun) for noun in extremes or ()]
    widgets.chart(
        charts.matrix(counts, "noun", marked, ".0f"),
        "counts",
        "Each cell says how often the pair occurs; bluer is more often.",
    )


def _preferences(case: Case) -> None:
    counts, preferences, model = case.lesson.counts, case.lesson.preferences, case.settings
    st.markdown(
        "A count favours common words. A **preference** weighs how often a pair occurs"
        " (*popularity*) against how much more often than chance (*association*). Move **α1** and"
        " **α2** to shift the balance."
    )
    st.latex(
        r"R(q,a) = \underbrace{p(q,a)^{\alpha_1}}_{\text{popularity}} \cdot"
        r" \underbrace{\left(\frac{p(q,a)}{p(q)\,p(a)}\right)^{\alpha_2}}_{\text{association}}"
        r" \qquad q\text{: verb},\ a\text{: noun}"
    )
    widgets.chart(
        charts.matrix(preferences, "noun", [(case.lender, case.noun)]),
        "preferences",
        "The preferences R. A count of 0 still gives 0.",
    )
    total, together = counts.to_numpy().sum(), counts.loc[case.lender, case.noun]
    of_verb, of_noun = counts.loc[case.lender].sum(), counts[case.noun].sum()
    association = together * total / (of_verb * of_noun)
    _worked(
        f"{word(case.lender)} {word(case.noun)} occurs {together} times among these {total:,}."
        f" Chance would give {of_verb:,} × {of_noun:,} / {total:,} ="
        f" {of_verb * of_noun / total:.3g}, so its association is {association:.3g}. "
        + (
            rf"$R = ({together}/{total})^{{{model.alpha1:g}}} \times"
            rf" {association:.3g}^{{{model.alpha2:g}}} ="
            rf" \mathbf{{{preferences.loc[case.lender, case.noun]:.2f}}}$"
            if together
            else "An unseen pair has R = 0."
        )
    )


def _similarities(case: Case) -> None:
    preferences, similarities = case.lesson.preferences, case.lesson.similarities
    st.markdown(
        "Two verbs are **similar** if they prefer the same nouns. The *cosine* of their two rows"
        " measures that: 1 for the same taste, 0 for no noun in common."
    )
    st.latex(
        r"\mathrm{sim}(q,q') = \frac{\sum_a R(q,a)\,R(q',a)}{\lVert R(q)\rVert\;\lVert R(q')\rVert}"
    )
    pictures = (
        (
            charts.bipartite(preferences),
            "The paper's Figure 1, on our data. (R) Verbs and nouns, linked by preferences.",
        ),
        (
            charts.projection(similarities),
            "(Q) Verbs, linked where they share a noun. Thicker is more similar. RSP walks here.",
        ),
        (
            charts.projection(case.lesson.noun_similarities, BLUE),
            "(A) Nouns, linked where they share a verb.",
        ),
    )
    for number, ((figure, reading), place) in enumerate(zip(pictures, st.columns(3), strict=True)):
        with place:
            widgets.chart(figure, f"figure 1 part {number + 1}", reading)
    first, second = preferences.loc[case.verb], preferences.loc[case.lender]
    terms = " + ".join(
        f"{first[n]:.2f} × {second[n]:.2f} ({plain(n)})"
        for n in preferences
        if first[n] * second[n] > 0
    )
    _worked(
        f"{word(case.verb)} and {word(case.lender)} share {terms or 'nothing'} ="
        f" {first @ second:.2f}. Their rows have the lengths {np.linalg.norm(first):.2f} and"
        f" {np.linalg.norm(second):.2f}, and dividing by both gives"
        f" **{similarities.loc[case.verb, case.lender]:.2f}**."
    )
    widgets.chart(
        charts.matrix(similarities, "other verb", [(case.verb, case.lender)]),
        "similarities",
        "All the similarities.",
    )


def _transitions(case: Case) -> None:
    lesson, verb, delta = case.lesson, case.verb, case.settings.delta
    st.markdown(
        "Picture a walker who stands on a verb and takes one step, more likely to a similar verb."
        " It may also stay. **δ** says how choosy it is."
    )
    st.latex(
        r"P(q \to q') = \frac{\mathrm{sim}(q,q')^{\delta}}{\sum_{q''} \mathrm{sim}(q,q'')^{\delta}}"
    )
    left, right = st.columns(2)
    with left:
        widgets.chart(
            charts.matrix(lesson.transitions, "to", [(verb, case.lender)]),
            "transitions",
            "The chance of each step. Every row sums to 1.",
        )
    with right:
        frames = pd.DataFrame(
            {value: lesson.but(delta=value).transitions.loc[verb] for value in evenly(0, 4, 0.25)}
        ).T
        reading = (
            "Press Play. At δ = 0 all linked verbs are equal; as δ grows, the walker stays at home."
        )
        widgets.chart(
            charts.animated_bars(frames, "δ = ", "chance of the step", 300),
            "delta animation",
            reading,
        )
    alike = lesson.similarities.loc[verb]
    weights = alike[alike > 0] ** delta
    _worked(
        rf"From {word(verb)} to {word(case.lender)}: the weight is"
        rf" ${alike[case.lender]:.2f}^{{{delta:g}}}$ = {weights.get(case.lender, 0):.3f}. All"
        r" weights from "
        f"{word(verb)} sum to {weights.sum():.3f}, so the chance is"
        f" **{lesson.transitions.loc[verb, case.lender]:.3f}**."
    )


def _walk(case: Case) -> None:
    lesson, verb, d = case.lesson, case.verb, case.settings.d
    st.markdown(
        "After each step, the walker goes on with chance **d**, or stops. Longer **random walks**"
        " reach neighbours of neighbours, but slowly forget where they began."
    )
    st.latex(r"\tilde P = (1-d)\,(P + d\,P^2 + d^2 P^3 + \dots) = (1-d)\,P\,(I - dP)^{-1}")
    steps = lesson.after_steps(verb, 30)
    left, right = st.columns(2)
    with left:
        widgets.chart(
            charts.matrix(lesson.walk, "ends at", [(verb, case.lender)]),
            "walk",
            "Where walks end. With a small d, this is nearly the last step's table.",
        )
    with right:
        reading = (
            "Press Play to see where a walker stands who never stops: it spreads ever further from"
            " its verb."
        )
        widgets.chart(
            charts.animated_bars(steps, "steps: ", "chance of standing here", 250),
            "walk animation",
            reading,
        )
    one, two, three = steps[case.lender][1:4]
    _worked(
        f"The walker from {word(verb)} is at {word(case.lender)} with chance {one:.3f} after one"
        f" step, {two:.3f} after two, {three:.3f} after three. It ends there with chance {1 - d:g}"
        f" × ({one:.3f} + {d:g} × {two:.3f} + {d:g}² × {three:.3f} + …) ="
        f" **{lesson.walk.loc[verb, case.lender]:.3f}**."
    )


def _smoothing(case: Case) -> None:
    lesson, verb, noun = case.lesson, case.verb, case.noun
    smoothed, extremes = lesson.smoothed, lesson.unseen_extremes(case.verb)
    st.markdown(
        "The verb now borrows the preferences of wherever its walk ends. The zeros fill in, and no"
        " longer equally. This is RSP's **score**."
    )
    st.latex(r"\tilde R(q,a) = \sum_{q'} \tilde P(q \to q')\; R(q',a)")
    marked = [(verb, each) for each in dict.fromkeys([noun, *(extremes or ())])]
    widgets.chart(
        charts.matrix(smoothed, "noun", marked, ".3f"), "smoothed", "The smoothed preferences."
    )
    ends, preference = lesson.walk.loc[verb], lesson.preferences[noun]
    terms = " + ".join(
        f"{ends[v]:.3f} × {preference[v]:.2f} ({plain(v)})"
        for v in preference.index
        if preference[v] > 0
    )
    _worked(f"{word(verb)} {word(noun)} = {terms or 0} = **{smoothed.loc[verb, noun]:.3f}**.")
    if extremes:
        good, bad = (
            f"{word(verb)} {word(each)} scores {smoothed.loc[verb, each]:.2g}" for each in extremes
        )
        st.success(f"Both had the count 0. Now {good}, and {bad}.")


STEPS: dict[str, Callable[[Case], None]] = {
    "The problem": _problem,
    "1 Preferences": _preferences,
    "2 Similarities": _similarities,
    "3 One step": _transitions,
    "4 The walk": _walk,
    "5 Smoothing": _smoothing,
}
# The sliders that a step has not come to yet.
IDLE_AT = {
    "The problem": ("alpha1", "alpha2", "delta", "d"),
    "1 Preferences": ("delta", "d"),
    "2 Similarities": ("delta", "d"),
    "3 One step": ("d",),
}
