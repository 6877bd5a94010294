"""Our columns beside a user's, which are never overwritten."""

import pandas as pd


def append_columns(theirs: pd.DataFrame, ours: pd.DataFrame) -> pd.DataFrame:
    """Both tables' columns. Where a name is taken, ours gets a suffix."""
    taken = {str(name).lower() for name in theirs.columns}

    def free(name: str) -> str:
        return free(f"{name}_rsp") if name.lower() in taken else name

    return pd.concat([theirs, ours.rename(columns=free)], axis=1)
