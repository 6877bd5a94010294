"""The accuracy along each of RSP's sliders, measured in the background while someone looks."""

import threading
import time
from collections.abc import Hashable
from functools import partial

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import CancelledError
from rsp_core.evaluation.task import make_task
from rsp_core.evaluation.tuning import accuracy_along
from rsp_core.models.base import Model
from rsp_core.runtime import jobs
from rsp_core.runtime.cache import key_of
from rsp_core.runtime.priority import waiting
from rsp_core.runtime.progress import report, stopping_if
from rsp_ui.charts.slider_curve import accuracy_curve
from rsp_ui.components.frame import markup
from rsp_ui.shell import ahead
from rsp_ui.shell.crowd import CROWD

READING = (
    "Curves, once measured: accuracy on the development half, with the other sliders as in the "
    "paper. ○ the paper's, :orange[●] the best."
)
_DELAY, _LOOKING = 3, 5  # seconds: before a curve is begun, and after the browser last asked
_one_at_a_time = threading.Lock()  # curves are a courtesy, and may not fill the cores


class _Curve:
    """Asked again and again by the browser, until it gives a picture, or "" for none."""

    def __init__(
        self, key: Hashable, model: Model, name: str, corpus: Corpus, relation: str
    ) -> None:
        self.key, self.parameter = key, model.parameters()[name]
        self.work = partial(_measure, model, name, corpus, relation)
        self.ticket: jobs.Ticket[pd.Series] | None = None
        self.offered = self.asked = time.monotonic()

    def __call__(self) -> str | None:
        self.asked = time.monotonic()
        if self.ticket is None:
            if self.asked < self.offered + _DELAY and not jobs.is_under_way(self.key, __name__):
                return None  # the page comes first
            self.ticket = jobs.start(self.key, self.work, __name__, self._is_watched)
        job = self.ticket.job
        if not job.done(within=0.03):
            return None
        if isinstance(error := job.future.exception(), CancelledError):
            self.ticket = None
            return None
        if error or job.future.result().isna().any():  # as for a corpus too small to evaluate
            return ""
        parameter = self.parameter
        return markup(accuracy_curve(job.future.result(), parameter.options, parameter.default))

    def _is_watched(self) -> bool:
        return time.monotonic() < self.asked + _LOOKING


def _measure(model: Model, name: str, corpus: Corpus, relation: str) -> pd.Series:
    while not _take_turn():
        report(0, "waiting")
    try:
        task = make_task(corpus, relation)
        with stopping_if(CROWD.is_large):  # one that is on disk never reports
            return accuracy_along(model, name, task)
    finally:
        _one_at_a_time.release()


def _take_turn() -> bool:
    with waiting():
        return _one_at_a_time.acquire(timeout=0.5)


def address_of(model: Model, name: str, corpus: Corpus, relation: str) -> str:
    """`model` has the paper's values on its sliders."""
    # Not the whole corpus, whose digest would have the first page read every relation.
    key = key_of("curve", model, name, corpus[relation], corpus.name, corpus.is_bundled, relation)
    return ahead.offer(key, _Curve(key, model, name, corpus, relation))
