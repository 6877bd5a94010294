"""Models on the pseudo-disambiguation task."""

from rsp_ui.shell.views import show_page
from rsp_ui.views import compare

show_page(
    "Compare models",
    "We hide real pairs from the corpus. A good model still scores each above a **confounder**, a "
    "noun never seen with that verb.",
    [compare.VIEW],
)
