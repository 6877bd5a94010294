"""Write the word vectors that the judge needs for each bundled corpus to data/.

Usage: python -m scripts.build_spaces
"""

import numpy as np

from rsp_core import load_corpus
from rsp_core.corpora.catalog import BUNDLED, data_file
from rsp_core.models.event.space import packed_space

if __name__ == "__main__":
    for name in BUNDLED:
        arrays = packed_space(load_corpus(name))
        np.savez_compressed(data_file(f"{name}-space.npz"), allow_pickle=False, **arrays)
