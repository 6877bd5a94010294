"""What each model has learned about a verb."""

from rsp_ui.shell.views import show_page
from rsp_ui.views import inside

show_page(
    "Inside the models",
    "Each model generalises in its own way. See what it has learned about a verb.",
    [inside.VIEW],
)
