"""RSP Explorer's dashboard. Start it with `rsp app` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from rsp_core.runtime.folders import app_folder
from rsp_core.runtime.priority import scheduled
from rsp_ui.components import source
from rsp_ui.shell import address, ahead, startup, views, visitors

SECTIONS = {
    "": {
        "learn": "Learn",
        "explore": "Explore a verb",
        "compare": "Compare models",
        "ratings": "Human ratings",
        "stimuli": "Check stimuli",
    },
    "More": {"data": "Your data", "inside": "Inside the models", "experiments": "Experiments"},
}
# Drawn here, since Streamlit would fetch a named icon from Google.
_MARK = """<path d="M7 16 25 7M7 16l18 9" stroke="#8a94a0" stroke-width="2.5"/>
<circle cx="7" cy="16" r="6" fill="#009e73"/><circle cx="25" cy="7" r="5" fill="#2b86c5"/>
<circle cx="25" cy="25" r="5" fill="#e69f00"/>"""
ICON = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{_MARK}</svg>'
LOGO = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 190 32" width="190" height="32">
{_MARK}<text x="38" y="23" font-family="sans-serif" font-size="20" font-weight="700"
fill="#2b86c5">RSP Explorer</text></svg>"""
STYLE = f"<style>{source('rsp_ui.shell', 'page.css')}</style>"


def _page(name: str, title: str) -> st.Page:
    return st.Page(app_folder() / "pages" / f"{name}.py", title=title, default=name == address.HOME)


def main() -> None:
    st.set_page_config(page_title="RSP Explorer", page_icon=ICON, layout="wide")
    st.html(STYLE)
    st.logo(LOGO, size="large")
    page = st.navigation(
        {
            section: [_page(*entry) for entry in pages.items()]
            for section, pages in SECTIONS.items()
        },
        position="top",
    )
    views.begin_run(page.url_path or address.HOME)
    with scheduled(is_page=True):
        page.run()
    startup.after_first_page()


app = st.App(
    main,
    lifespan=startup.lifespan,
    routes=[ahead.ROUTE],
    middleware=[Middleware(visitors.GiveCookie)],
)
