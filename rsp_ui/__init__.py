"""The faces of RSP Explorer: the dashboard's widgets, views and charts, and the `rsp` command."""

import os

# OpenBLAS's idle threads otherwise spin for a tenth of a second, on the cores that the browser and
# the other visitors need. It is read when NumPy is first imported.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "12")
