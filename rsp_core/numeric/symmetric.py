"""A symmetric matrix in half the memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rsp_core.numeric.arrays import Floats, Indices, blocks
from rsp_core.numeric.parallel import in_parallel
from rsp_core.runtime.priority import give_way

WIDTH = 64


@dataclass(frozen=True, eq=False)
class Symmetric:
    """The lower triangle, with rows and columns in `order`, as panels of `WIDTH` columns.

    A panel runs from the diagonal down, and `cells` holds one after the other. Only who works on
    the panels has to know the order.
    """

    cells: Floats
    order: Indices
    places: Indices  # the inverse of `order`

    @classmethod
    def empty(cls, order: Indices) -> Symmetric:
        size = sum(rows * columns for _, (rows, columns) in _layout(len(order)))
        return cls(np.empty(size, np.float32), order, np.argsort(order))

    def empty_like(self, dtype: type) -> Symmetric:
        return replace(self, cells=np.empty(self.cells.shape, dtype))

    def __len__(self) -> int:
        return len(self.order)

    def panels(self) -> list[tuple[slice, Floats]]:
        """Each panel's columns, and its cells."""
        panels, rest = [], self.cells
        for columns, (height, width) in _layout(len(self)):
            panels.append((columns, rest[: height * width].reshape(height, width)))
            rest = rest[height * width :]
        return panels

    def fill(self, write: Callable[[slice, Floats], None]) -> None:
        """Have each panel written or changed, on all cores."""

        def fill_one(part: tuple[slice, Floats]) -> None:
            write(*part)
            # A panel's top has both halves, and rounding must not let them differ.
            top = part[1][:WIDTH]
            np.copyto(top, top.T, where=~np.tri(len(top), dtype=bool))

        in_parallel(fill_one, self.panels())

    def fill_diagonal(self, value: float) -> None:
        for _, panel in self.panels():
            np.fill_diagonal(panel, value)

    def __getitem__(self, rows: Any) -> Floats:
        """As of the square array: one row for a number, several for an array or a slice."""
        wanted = self.places[rows]
        out = np.empty((wanted.size, len(self)), self.cells.dtype)

        def fill(part: slice) -> None:
            self._rows(wanted.ravel()[part]).take(self.places, 1, out[part], mode="clip")

        in_parallel(fill, blocks(len(out), 512))
        return out.reshape(*wanted.shape, len(self))

    def triangle(self, factor: float, dtype: type) -> Floats:
        """A multiple of the lower half, in a square array and in the stored order."""
        square: Floats = np.zeros((len(self), len(self)), dtype)

        def copy(part: tuple[slice, Floats]) -> None:
            columns, panel = part
            np.multiply(panel, factor, square[columns.start :, columns], dtype=dtype)

        in_parallel(copy, self.panels())
        return square

    def sums(self, dtype: type) -> Floats:
        """Of each row, added up with that precision."""
        return self.times(np.ones((1, len(self)), dtype))[0].astype(np.float64)

    def times(self, vectors: Floats) -> Floats:
        """vectors @ this matrix."""
        vectors = vectors.take(self.order, 1)
        product = np.zeros_like(vectors)
        # For many vectors, a few large products beat many narrow ones.
        for columns, panel in self._joined_panels() if len(vectors) > WIDTH else self.panels():
            give_way()
            product[:, columns] += vectors[:, columns.start :] @ panel
            product[:, columns.stop :] += vectors[:, columns] @ panel[panel.shape[1] :].T
        return product.take(self.places, 1)

    def _joined_panels(self) -> Iterator[tuple[slice, Floats]]:
        panels = self.panels()
        for some in blocks(len(panels), 16):
            first, last = panels[some][0][0].start, panels[some][-1][0].stop
            joined = np.empty((len(self) - first, last - first), self.cells.dtype)
            for columns, panel in panels[some]:
                start, stop = columns.start - first, columns.stop - first
                joined[start:, start:stop] = panel
                joined[start:stop, stop:] = panel[stop - start : last - columns.start].T
            yield slice(first, last), joined

    def _rows(self, wanted: Indices) -> Floats:
        """Both `wanted` and the result are in the stored order."""
        rows = np.empty((len(wanted), len(self)), self.cells.dtype)
        panels = [panel for _, panel in self.panels()]
        starts = np.cumsum([0, *(panel.size for panel in panels)])
        lines = self.cells[: len(self.cells) // WIDTH * WIDTH].reshape(-1, WIDTH)
        first_lines = starts // WIDTH - WIDTH * np.arange(len(starts))
        for row, place in zip(rows, wanted.tolist(), strict=True):
            # A line of each earlier panel, and then a column of its own.
            number, column = divmod(place, WIDTH)
            row[: number * WIDTH] = lines[first_lines[:number] + place].ravel()
            row[number * WIDTH :] = panels[number][:, column]
        return rows


def _layout(size: int) -> list[tuple[slice, tuple[int, int]]]:
    """Each panel's columns and shape."""
    return [(part, (size - part.start, part.stop - part.start)) for part in blocks(size, WIDTH)]
