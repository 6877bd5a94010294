"""A visitor's own corpus, and what the current one is made of."""

from rsp_ui.shell.views import show_page
from rsp_ui.views import own_data

show_page(
    "Your data",
    "Turn a table of pairs, a treebank or raw text into a corpus that every page can use. Only you"
    " will see it.",
    [own_data.VIEW],
)
