"""A list of items in, the same list with evidence out; and candidates for new items."""

from rsp_ui.shell.views import show_page
from rsp_ui.views import proposals, stimuli

show_page(
    "Check stimuli",
    "See how frequent and how plausible your sentences, events or verb–noun pairs are, before "
    "people rate them.",
    [stimuli.VIEW, proposals.VIEW],
    "task",
)
