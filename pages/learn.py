"""Algorithm 1, step by step, on a corner of the corpus."""

from rsp_ui.shell.views import show_page
from rsp_ui.views import demonstrations, lesson, rivals

show_page("Learn: how RSP guesses", "", [*lesson.VIEWS, demonstrations.VIEW, rivals.VIEW], "step")
