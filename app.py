"""RSP Explorer's dashboard. Start it with `rsp app` or `streamlit run app.py`."""

import streamlit as st

from rsp_ui.shell import links, sidebar, startup
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import STYLE, plain_errors
from rsp_ui.views.lesson import IDLE_AT

SECTIONS = {
    "": [
        ("learn", "Learn", "school"),
        ("explore", "Explore a verb", "search"),
        ("stimuli", "Check stimuli", "checklist"),
        ("data", "Your data", "upload_file"),
    ],
    "Models": [
        ("compare", "Compare models", "stacked_line_chart"),
        ("ratings", "Human ratings", "groups"),
        ("inside", "Inside the models", "category"),
        ("experiments", "Experiments", "science"),
    ],
}


def controls_of(page: str) -> Controls:
    match page:
        case "learn":
            idle = IDLE_AT.get(links.open_tab("step") or "The problem", ())
            return Controls(only=("alpha1", "alpha2", "delta", "d"), idle=idle)
        case "explore" if links.open_tab("view") == "Senses":
            return Controls(model="two-sided", only=("links", "dimensions"))
        case "explore" if links.open_tab("view") == "Blend":
            return Controls(model="two-sided")
        case "explore":
            return Controls(choice="model")
        case "stimuli" if links.open_tab("task") == "Propose items":
            return Controls(choice="model")
        case "data":
            return Controls(relation=False, model=None)
        case "ratings":
            return Controls(relation=False)
        case "inside":
            return Controls(model="lsc", choice="shown")
        case "experiments":
            return Controls(model=None)
        case _:
            return Controls()


def _page(name: str, title: str, icon: str) -> st.Page:
    return st.Page(
        links.page_file(name), title=title, icon=f":material/{icon}:", default=name == links.HOME
    )


def main() -> None:
    st.set_page_config(page_title="RSP Explorer", page_icon=":material/hub:", layout="wide")
    st.html(STYLE)
    page = st.navigation(
        {section: [_page(*entry) for entry in pages] for section, pages in SECTIONS.items()},
        position="top",
    )
    name = page.url_path or links.HOME
    links.follow(name)
    with plain_errors():
        sidebar.draw(controls_of(name))
        page.run()
    startup.after_first_page()


app = st.App(main, lifespan=startup.lifespan)
