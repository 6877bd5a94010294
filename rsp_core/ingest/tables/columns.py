"""Our columns beside a user's, which are never overwritten, rounded or rearranged."""

import pandas as pd

_OWN = "own columns"


def mark_own(theirs: pd.DataFrame) -> pd.DataFrame:
    """Record in the table that all its present columns are the user's."""
    theirs.attrs[_OWN] = list(theirs.columns)
    return theirs


def own_columns(table: pd.DataFrame) -> list[str]:
    """The names of the user's columns; none in a table that is all ours."""
    return [name for name in table.attrs.get(_OWN, []) if name in table]


def append_columns(theirs: pd.DataFrame, ours: pd.DataFrame) -> pd.DataFrame:
    """Both tables' columns. Where a name is taken, ours gets a suffix."""
    taken = {str(name).lower() for name in theirs.columns}

    def free(name: str) -> str:
        return free(f"{name}_rsp") if name.lower() in taken else name

    both = pd.concat([theirs, ours.rename(columns=free)], axis=1)
    both.attrs = theirs.attrs
    return both
