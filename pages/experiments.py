"""The papers' experiments, sweeps and tuning."""

from functools import partial

from rsp_core.evaluation.setup import Setup
from rsp_ui.shell import sidebar, widgets
from rsp_ui.shell.text import heading
from rsp_ui.views import experiments, tuning
from rsp_ui.views.testing import test_pairs

VIEWS = {
    "From the papers": experiments.show,
    "Sweep": tuning.show_sweep,
    "α1 × α2": tuning.show_alphas,
    "Tune": tuning.show_tuning,
}

chosen = sidebar.chosen()
heading("Experiments", "Run the papers' experiments on this corpus, or search for better settings.")
setup = Setup(chosen.corpus, chosen.relation, *test_pairs())
widgets.tabs({title: partial(show, setup) for title, show in VIEWS.items()}, "part")
