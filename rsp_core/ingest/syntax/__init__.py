"""Treebanks and raw text: from sentences to trees to pairs."""
