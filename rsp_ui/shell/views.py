"""A view is declared once: its key, title, controls and drawing. A page shows one of its views."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from rsp_ui.components import slider, tabs
from rsp_ui.shell import address, downloads, echoes, recipes, sidebar, visitors, waiting
from rsp_ui.shell.crowd import CROWD
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain_errors


@dataclass(frozen=True)
class View:
    key: str  # in the address, where case and punctuation do not matter
    title: str
    draw: Callable[[], None]
    controls: Controls = Controls()  # noqa: RUF009
    tab: str = ""  # if it shares one with other views


def begin_run(page: str) -> None:
    """What comes before any page."""
    CROWD.join(visitors.current().token)
    is_lost = visitors.has_lost_uploads()
    # Keeps the sidebar open while one page gives way to the next.
    st.sidebar.container(key="placeholder").empty()
    address.begin(page, bool(visitors.current().nbytes))
    st.session_state["_notices"] = notices = st.container(key="notices")
    if is_lost:
        notices.warning(
            "What you uploaded or pasted is gone. The server keeps it for two hours after your last"
            " action, and less if it is restarted or short of room. Please bring it again.",
            icon=":material/history:",
        )


def show_page(title: str, lead: str, views: Sequence[View], key: str = "") -> None:
    """With several views, `key` names the open one in the address."""
    view = _open_view(views, key)
    downloads.begin()
    # A page without a lead needs all its room, and keeps its title for screen readers.
    with st.container(key="heading" if lead else "hidden-heading", gap="xsmall"):
        st.title(title, anchor=False)
        if lead:
            st.markdown(lead)
    menu = st.container(key="downloads", width="content")
    place = _tabs(views, view, key) if len(views) > 1 else st.container()
    try:
        with waiting.for_view(f"{address.page()} {view.key}"), place, plain_errors():
            sidebar.draw(view.controls)
            with recipes.collected():
                view.draw()
        with menu:
            downloads.menu()
    except Exception:  # the controls must still lead away from a view that failed
        _end_run()
        raise
    _end_run()


def _end_run() -> None:
    echoes.ask_for_receipt()
    slider.announce_drawn()


def _open_view(views: Sequence[View], key: str) -> View:
    wanted = _slug(address.value(key) or "")
    return next((each for each in views if _slug(each.key) == wanted), views[0])


def _tabs(views: Sequence[View], view: View, key: str) -> st.delta_generator.DeltaGenerator:
    by_tab: dict[str, list[View]] = {}
    for each in views:
        by_tab.setdefault(each.tab or each.title, []).append(each)

    def open_view(chosen: View) -> None:
        address.assign(**{key: None if chosen is views[0] else chosen.key})

    def open_tab(title: str) -> None:
        if _open_view(views, key) not in by_tab[title]:
            open_view(by_tab[title][0])

    tab = view.tab or view.title
    place = tabs.show(list(by_tab), tab, open_tab)
    if len(parts := {each.title: each for each in by_tab[tab]}) > 1:
        place.segmented_control(
            tab,
            list(parts),
            default=view.title,
            required=True,
            label_visibility="collapsed",
            **echoes.showing(f"{tab} part", view.title, lambda title: open_view(parts[title])),
        )
    return place


def _slug(name: str) -> list[str]:
    return re.findall(r"\w+", name.lower())
