"""Selectional preferences: RSP, the models it is compared with, and their evaluation.

>>> import rsp_core
>>> model = rsp_core.RSP(delta=2).fit(rsp_core.load_corpus("english"), "dobj")
>>> spaghetti, democracy = model.score(["eat", "eat"], ["spaghetti", "democracy"])
>>> bool(spaghetti > democracy)
True
"""

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import write_corpus
from rsp_core.errors import RspError
from rsp_core.evaluation.disambiguation import evaluate
from rsp_core.evaluation.ratings import correlate
from rsp_core.evaluation.task import make_task
from rsp_core.ingest.load import load_corpus, load_ratings, load_taxonomy
from rsp_core.models import MODELS, make_model
from rsp_core.models.base import Model
from rsp_core.models.rsp import RSP

__all__ = [
    "MODELS",
    "RSP",
    "Corpus",
    "Model",
    "RspError",
    "correlate",
    "evaluate",
    "load_corpus",
    "load_ratings",
    "load_taxonomy",
    "make_model",
    "make_task",
    "write_corpus",
]
