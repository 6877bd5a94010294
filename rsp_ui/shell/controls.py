"""Widgets whose values live in the address. Each shows the address's value, or else its default."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from rsp_core.errors import SettingError
from rsp_core.models.parameters import Choice, Number, Parameter
from rsp_ui.components import slider
from rsp_ui.shell import address, echoes
from rsp_ui.shell.text import plain

T = TypeVar("T")
# From a control's new value to the other changes that belong to the same step.
Also = Callable[[Any], Mapping[str, object]]


def bound(key: str, current: object, default: object, also: Also | None = None) -> dict[str, Any]:
    """As `echoes.showing`, for a widget that writes its changes to the address."""

    def changed(new: object) -> None:
        address.assign(**{key: None if new == default else new, **(also(new) if also else {})})

    return echoes.showing(key, current, changed)


def chosen(key: str, options: Sequence[T], default: T) -> T:
    """The option that the address names."""
    given = address.value(key)
    return next((option for option in options if address.spelled(option) == given), default)


def select(
    label: str,
    key: str,
    options: Sequence[T],
    default: T | None = None,
    *,
    also: Also | None = None,
    is_fixed: bool = False,
    widget: Any = None,
    **look: Any,
) -> T:
    """Unless the options are fixed, a value that is not among them now waits until it is."""
    usual = options[0] if default is None else default
    current, given = chosen(key, options, usual), address.value(key)
    if is_fixed and given not in (None, address.spelled(current)):
        _say_ignored(f"There is no {key} “{given}” here.", current)
    (widget or st.selectbox)(
        label, options, options.index(current), **bound(key, current, usual, also), **look
    )
    return current


def radio(label: str, key: str, options: Sequence[T], **look: Any) -> T:
    return select(label, key, options, widget=st.radio, horizontal=True, **look)


def several(
    label: str, key: str, options: Sequence[str], default: Sequence[str], **look: Any
) -> list[str]:
    given = address.values(key)
    current = list(default) if given is None else [v for v in dict.fromkeys(given) if v in options]
    if unknown := [name for name in given or () if name and name not in options]:
        st.warning(plain(f"The link names what is not on offer here: {', '.join(unknown)[:200]}."))
    st.multiselect(label, options, current, **bound(key, current, list(default)), **look)
    return current


def toggle(label: str, key: str, **look: Any) -> bool:
    current = (address.value(key) or "").lower() == "true"
    st.toggle(label, current, **bound(key, current, False), **look)
    return current


def text(
    label: str, key: str, default: str, longest: int, also: Also | None = None, **look: Any
) -> str:
    given = address.value(key)
    current = default if given is None else given[:longest]
    st.text_input(
        label,
        current,
        max_chars=longest,
        autocomplete="off",
        **bound(key, current, default, also),
        **look,
    )
    return current


def whole_number(
    label: str,
    key: str,
    low: int,
    high: int,
    default: int | None,
    also: Also | None = None,
    *,
    is_shown: bool = True,
    **look: Any,
) -> Any:
    """In a box; with a `step`, on a slider. The address's value waits while not `is_shown`."""
    declared = Number(low, "", stops=[], least=low, most=high)
    declared.name = key
    current = _checked(declared, key, default) if is_shown else default
    widget = st.slider if "step" in look else st.number_input
    widget(label, low, high, current, **bound(key, current, default, also), **look)
    return current


def setting(parameter: Parameter[Any], key: str, default: Any, disabled: bool, **look: Any) -> Any:
    """A model's parameter. A link may hold any legal value, also between or beyond the stops."""
    current, options = _checked(parameter, key, default), parameter.options

    def moved(given: object, is_released: bool) -> None:
        if is_released:
            address.assign(**{key: None if given == default else given})
        else:
            address.preview(key, given)

    if isinstance(parameter, Choice):
        meanings = "  \n".join(f"`{name}`: {about}" for name, about in parameter.meanings.items())
        label = f"{parameter.label} · {parameter.help}"
        st.selectbox(
            label,
            options,
            options.index(current),
            help=meanings,
            disabled=disabled,
            **bound(key, current, default),
        )
    elif len(stops := sorted({*options, current})) > 1:
        slider.show(
            key,
            parameter.label,
            parameter.help,
            stops,
            current,
            moved,
            is_disabled=disabled,
            **look,
        )
    return current


def _checked(parameter: Parameter[Any], key: str, default: Any) -> Any:
    given = address.value(key)
    try:
        return parameter.check(given) if given else default
    except SettingError as error:
        _say_ignored(str(error), default)
        return default


def _say_ignored(reason: str, instead: object) -> None:
    notice(f"{reason[:200]} In its place stands {'nothing' if instead is None else instead}.")


def notice(text: str) -> None:
    """At the top of the page: the view is not quite what the address says."""
    st.session_state["_notices"].warning(plain(text), icon=":material/link_off:")
