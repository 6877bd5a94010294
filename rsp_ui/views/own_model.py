"""A visitor's own model: the pairs to score go out, and come back with scores."""

from collections.abc import Callable, Collection
from functools import partial

import pandas as pd
import streamlit as st

from rsp_core.models.base import Model
from rsp_core.models.naming import free_label
from rsp_core.models.outside import from_scores
from rsp_core.models.registry import MODELS
from rsp_ui.export.files import as_csv
from rsp_ui.shell import downloads, recipes, uploads, waiting
from rsp_ui.shell.text import plain_errors


def uploaded_models(
    pairs: Callable[[], pd.DataFrame], relation: str, key: str, taken: Collection[str]
) -> dict[str, Model]:
    """One for each file of scores, under a label that is not `taken`."""
    with st.expander("Add your own model", icon=":material/add_chart:"):
        left, right = st.columns(2)
        left.markdown(
            "1. Download the pairs that this comparison asks for.\n"
            "2. Add a column `score`, higher for more plausible. Leave it empty where your model "
            "has none.\n"
            "3. Upload the file. Its name labels the model."
        )
        with left:
            downloads.button(
                "The pairs to score", lambda: as_csv(pairs()), "pairs", "csv", type="secondary"
            )
        with right:
            files = uploads.uploaded("Pairs with your scores", key, many=True)
    models: dict[str, Model] = {}
    for file in files:
        with plain_errors():
            table = uploads.shown_table(file, "score", relation, key)
            if table is None:
                continue
            reading = "scores", uploads.reading_of(table)
            if model := waiting.for_upload(
                f"Reading {file.name}", reading, partial(from_scores, table)
            ):
                recipes.name_file(model.identity, table)
                models[free_label(model.name, [*taken, *models, *MODELS])] = model
    return models
