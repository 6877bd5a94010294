"""Parse a source's text once, and keep its trees in pieces."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rsp_core.ingest.syntax.parser import load_parser
from rsp_core.runtime.folders import atomically

_PIECE = 1_500_000  # characters


def text_pieces(text: Path, folder: Path) -> Iterator[tuple[Path, pa.Table]]:
    """Where each piece's trees belong, and its passages."""
    passages = pq.read_table(text)
    piece_of = np.cumsum(pc.utf8_length(passages["text"]).to_numpy()) // _PIECE
    for piece in np.unique(piece_of):
        yield folder / text.stem / f"{piece:04}.parquet", passages.filter(piece_of == piece)


def write_trees(path: Path, passages: pa.Table, pipeline: str) -> None:
    """The parser's own table, unmended, so that new rules need no new parse."""
    tokens = load_parser(pipeline).parse(passages["text"].to_pylist())
    tokens = tokens.append_column("document", passages["document"].take(tokens["passage"]))
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomically(path) as partial:
        pq.write_table(tokens, partial, compression="zstd")
