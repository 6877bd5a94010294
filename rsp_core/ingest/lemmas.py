"""German lemmas from HanTa's morphology. spaCy's own leave "aßen" and "gegessen" as they are."""

import functools
from pathlib import Path
from typing import Any

import pyarrow as pa

from rsp_core.errors import UnavailableError

_HANTA_TAGS = {
    "NN": "NN", "ADJA": "ADJ(A)", "VVFIN": "VV(FIN)", "VVINF": "VV(INF)", "VVIZU": "VV(IZU)",
    "VVPP": "VV(PP)", "VVIMP": "VV(IMP)", "VAFIN": "VA(FIN)", "VAINF": "VA(INF)", "VAPP": "VA(PP)",
}  # fmt: skip


def mend_german(tokens: pa.Table) -> pa.Table:
    columns = (tokens[name].to_pylist() for name in ("form", "tag", "lemma"))
    lemmas = [
        _lemma(form, tag) if tag in _HANTA_TAGS and form.isalpha() and len(form) < 40 else lemma
        for form, tag, lemma in zip(*columns, strict=True)
    ]
    return tokens.set_column(tokens.column_names.index("lemma"), "lemma", pa.array(lemmas))


@functools.lru_cache(maxsize=1_000_000)
def _lemma(form: str, tag: str) -> str:
    return _tagger().analyze(form, pos=_HANTA_TAGS[tag])[0]


@functools.cache
def _tagger() -> Any:
    try:
        from HanTa import HanoverTagger
    except ImportError as error:
        raise UnavailableError('German text needs HanTa. Run: pip install ".[text]"') from error
    # By its full path: given a bare name, HanTa would unpickle a file from the working folder.
    model = Path(HanoverTagger.__file__).with_name("morphmodel_ger.pgz")
    return HanoverTagger.HanoverTagger(str(model))
