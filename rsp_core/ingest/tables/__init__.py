"""Tables of pairs: from cells to columns with roles."""
