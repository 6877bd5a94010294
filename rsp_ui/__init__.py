"""The faces of RSP Explorer: the dashboard's widgets, views and charts, and the `rsp` command."""

import gc
import os

# OpenBLAS's idle threads otherwise spin for a tenth of a second, on the cores that the browser and
# the other visitors need. It is read when NumPy is first imported.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "12")
# At the usual 700, collections take a sixth of the time in which the libraries are imported.
gc.set_threshold(20_000)
