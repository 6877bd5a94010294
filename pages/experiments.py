"""The papers' experiments, sweeps and tuning."""

from rsp_ui.shell.views import show_page
from rsp_ui.views import experiments, tuning

show_page(
    "Experiments",
    "Run the papers' experiments on this corpus, or search for better settings.",
    [experiments.VIEW, tuning.SWEEP, tuning.ALPHAS, tuning.TUNE],
    "part",
)
