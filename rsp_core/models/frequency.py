import numpy as np

from rsp_core.models.base import Model
from rsp_core.numeric.arrays import Floats, Indices


class Frequency(Model):
    """The baseline: a noun's share of all observations, whatever the verb."""

    name = "frequency"
    source = "baseline"
    is_slow = False
    is_vectorised = True

    def block(self, rows: Indices, columns: Indices) -> Floats:
        shares = self.counts.argument_totals[columns] / self.counts.total
        return np.broadcast_to(shares, (len(rows), len(columns)))
