"""The library's public names. `rsp_core` imports them when the first one is used."""

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import write_corpus
from rsp_core.errors import AmbiguousError, InputError, NotFittedError, RspError, SettingError
from rsp_core.evaluation.accuracy import compare, evaluate
from rsp_core.evaluation.pairs import pairs_to_score
from rsp_core.evaluation.ratings import compare_ratings, correlate
from rsp_core.evaluation.reproduce import reproduce
from rsp_core.evaluation.task import make_task
from rsp_core.evaluation.tuning import sweep, tune
from rsp_core.ingest.build import build_corpus
from rsp_core.ingest.load import load_corpus, load_ratings, load_taxonomy
from rsp_core.ingest.report import describe_corpus
from rsp_core.ingest.tables.hints import Hints
from rsp_core.lookup.conditions import compare_conditions, condition_differences
from rsp_core.lookup.contrast import contrast, rank_changes, subject_or_object
from rsp_core.lookup.genres import contrast_corpora, genre_counts
from rsp_core.lookup.personal import blend, senses
from rsp_core.lookup.plausibility import plausibility
from rsp_core.lookup.proposals import propose_stimuli
from rsp_core.lookup.sketch import noun_sketch, word_sketch
from rsp_core.lookup.stimuli import check_stimuli
from rsp_core.lookup.surprisal import surprisal
from rsp_core.lookup.verdict import rank_in_words, verdict
from rsp_core.models.base import Model
from rsp_core.models.naming import make_model
from rsp_core.models.neural.downloads import download_networks
from rsp_core.models.outside import PairModel, from_function, from_scores
from rsp_core.models.parameters import Choice, Number
from rsp_core.models.registry import MODELS
from rsp_core.models.rsp import RSP

__all__ = [
    "MODELS",
    "RSP",
    "AmbiguousError",
    "Choice",
    "Corpus",
    "Hints",
    "InputError",
    "Model",
    "NotFittedError",
    "Number",
    "PairModel",
    "RspError",
    "SettingError",
    "blend",
    "build_corpus",
    "check_stimuli",
    "compare",
    "compare_conditions",
    "compare_ratings",
    "condition_differences",
    "contrast",
    "contrast_corpora",
    "correlate",
    "describe_corpus",
    "download_networks",
    "evaluate",
    "from_function",
    "from_scores",
    "genre_counts",
    "load_corpus",
    "load_ratings",
    "load_taxonomy",
    "make_model",
    "make_task",
    "noun_sketch",
    "pairs_to_score",
    "plausibility",
    "propose_stimuli",
    "rank_changes",
    "rank_in_words",
    "reproduce",
    "senses",
    "subject_or_object",
    "surprisal",
    "sweep",
    "tune",
    "verdict",
    "word_sketch",
    "write_corpus",
]
