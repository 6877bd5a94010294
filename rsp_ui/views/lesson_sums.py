"""Each step's formula, one of its cells worked out, and its table."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rsp_core.phrases import times
from rsp_ui.shell.text import plain, word
from rsp_ui.views.lesson_case import Case


class Sums(NamedTuple):
    formula: str  # LaTeX
    worked: str  # Markdown
    table: pd.DataFrame


def counts(case: Case) -> Sums:
    return Sums("", "", case.lesson.counts)


def preferences(case: Case) -> Sums:
    seen, table, model = case.lesson.counts, case.lesson.preferences, case.settings
    total, together = seen.to_numpy().sum(), seen.loc[case.neighbour, case.noun]
    of_verb, of_noun = seen.loc[case.neighbour].sum(), seen[case.noun].sum()
    association = together * total / (of_verb * of_noun)
    product = (
        rf"$R = ({together}/{total})^{{{model.alpha1:g}}} \times"
        rf" ({_tex(association)})^{{{model.alpha2:g}}} ="
        rf" \mathbf{{{_tex(table.loc[case.neighbour, case.noun])}}}$"
    )
    return Sums(
        r"R(q,a) = \underbrace{p(q,a)^{\alpha_1}}_{\text{popularity}} \cdot"
        r" \underbrace{\left(\frac{p(q,a)}{p(q)\,p(a)}\right)^{\alpha_2}}_{\text{association}}",
        f"{word(case.neighbour)} {word(case.noun)} occurs {times(together)} among these {total:,}."
        f" Chance would give {of_verb:,} × {of_noun:,} / {total:,} ="
        f" {of_verb * of_noun / total:.3g}, so its association is {association:.3g}. "
        + (product if together else "An unseen pair has R = 0."),
        table,
    )


def similarities(case: Case) -> Sums:
    rows, table = case.lesson.preferences, case.lesson.similarities
    first, second = rows.loc[case.verb], rows.loc[case.neighbour]
    terms = " + ".join(
        f"{first[n]:.3g} × {second[n]:.3g} ({plain(n)})" for n in rows if first[n] * second[n] > 0
    )
    return Sums(
        r"\mathrm{sim}(q,q') = \frac{\sum_a R(q,a)\,R(q',a)}"
        r"{\lVert R(q)\rVert\;\lVert R(q')\rVert}",
        f"{word(case.verb)} and {word(case.neighbour)} share {terms or 'nothing'} ="
        f" {first @ second:.3g}. Their rows have the lengths {np.linalg.norm(first):.3g} and"
        f" {np.linalg.norm(second):.3g}, and dividing by both gives"
        f" **{table.loc[case.verb, case.neighbour]:.3g}**.",
        table,
    )


def transitions(case: Case) -> Sums:
    lesson, verb, delta = case.lesson, case.verb, case.settings.delta
    alike = lesson.similarities.loc[verb]
    weights = alike[alike > 0] ** delta
    return Sums(
        r"P(q \to q') = \frac{\mathrm{sim}(q,q')^{\delta}}"
        r"{\sum_{q''} \mathrm{sim}(q,q'')^{\delta}}",
        f"From {word(verb)} to {word(case.neighbour)}: the weight is"
        f" $({_tex(alike[case.neighbour])})^{{{delta:g}}}$ = {weights.get(case.neighbour, 0):.3g}."
        f" All weights from {word(verb)} sum to {weights.sum():.3g}, so the chance is"
        f" **{lesson.transitions.loc[verb, case.neighbour]:.3g}**.",
        lesson.transitions,
    )


def walk(case: Case) -> Sums:
    lesson, verb, d = case.lesson, case.verb, case.settings.d
    one, two, three = lesson.after_steps(verb, 3)[case.neighbour][1:]
    return Sums(
        r"\tilde P = (1-d)\,(P + d\,P^2 + d^2 P^3 + \dots) = (1-d)\,P\,(I - dP)^{-1}",
        f"The walker from {word(verb)} is at {word(case.neighbour)} with chance {one:.3g} after one"
        f" step, {two:.3g} after two, {three:.3g} after three. It ends there with chance {1 - d:g}"
        f" × ({one:.3g} + {d:g} × {two:.3g} + {d:g}² × {three:.3g} + …) ="
        f" **{lesson.walk.loc[verb, case.neighbour]:.3g}**.",
        lesson.walk,
    )


def smoothing(case: Case) -> Sums:
    lesson, verb, noun = case.lesson, case.verb, case.noun
    ends, preference = lesson.walk.loc[verb], lesson.preferences[noun]
    terms = " + ".join(
        f"{ends[v]:.3g} × {preference[v]:.3g} ({plain(v)})"
        for v in preference.index
        if preference[v] > 0
    )
    return Sums(
        r"\tilde R(q,a) = \sum_{q'} \tilde P(q \to q')\; R(q',a)",
        f"{word(verb)} {word(noun)} = {terms or 0} = **{lesson.smoothed.loc[verb, noun]:.3g}**.",
        lesson.smoothed,
    )


def _tex(number: float) -> str:
    digits, _, exponent = f"{number:.3g}".partition("e")
    return rf"{digits} \cdot 10^{{{int(exponent)}}}" if exponent else digits
