"""RSP Explorer's dashboard. Start it with `rsp app` or `streamlit run app.py`."""

import streamlit as st

from rsp_ui import links, sidebar, startup
from rsp_ui.sidebar import Controls
from rsp_ui.text import STYLE, plain_errors

# Each page, with its title, its icon and the sidebar's controls that act on it.
PAGES = {
    "": [
        ("learn", "Learn", "school", Controls(folded=False)),
        ("explore", "Explore a verb", "search", Controls(model=True)),
        ("stimuli", "Check stimuli", "checklist", Controls()),
        ("data", "Your data", "upload_file", Controls(relation=False, settings=False)),
    ],
    "Models": [
        ("compare", "Compare models", "stacked_line_chart", Controls()),
        ("ratings", "Human ratings", "groups", Controls(relation=False)),
        ("inside", "Inside the models", "category", Controls(model=True, first_model="lsc")),
        ("experiments", "Experiments", "science", Controls(settings=False)),
    ],
}


def main() -> None:
    st.set_page_config(page_title="RSP Explorer", page_icon=":material/hub:", layout="wide")
    st.html(STYLE)
    sections = {
        section: [
            st.Page(
                links.page_file(name),
                title=title,
                icon=f":material/{icon}:",
                default=name == "explore",
            )
            for name, title, icon, _ in pages
        ]
        for section, pages in PAGES.items()
    }
    page = st.navigation(sections, position="top")
    links.follow(page)
    controls = {title: controls for pages in PAGES.values() for _, title, _, controls in pages}
    with plain_errors():
        sidebar.draw(controls[page.title])
        page.run()
    startup.after_first_page()


app = st.App(main, lifespan=startup.lifespan)
