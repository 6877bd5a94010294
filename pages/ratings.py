"""Models against people's plausibility ratings."""

from rsp_ui.shell.views import show_page
from rsp_ui.views import ratings

show_page(
    "Human ratings",
    "People rated how plausible pairs are. Does a model put the pairs in the same order?",
    [ratings.VIEW],
)
