"""A list of pairs in, the same list with evidence out; and candidates for new items."""

from rsp_ui.shell import widgets
from rsp_ui.shell.text import heading
from rsp_ui.views import stimuli

VIEWS = {"Check a list": stimuli.show_check, "Propose items": stimuli.show_proposals}

heading(
    "Check stimuli",
    "See how frequent and how plausible your verb–noun items are, before people rate them.",
)
widgets.tabs(VIEWS, "task")
