"""Everything about one word, a tab for each question."""

from rsp_ui.shell.views import show_page
from rsp_ui.views import contrast, genres, personal, pinned, preferences, sketch

show_page(
    "Explore a verb",
    "",
    [
        preferences.VIEW,
        sketch.VERB,
        sketch.NOUN,
        contrast.VIEW,
        pinned.VIEW,
        genres.VIEW,
        personal.SENSES,
        personal.BLEND,
    ],
    "view",
)
