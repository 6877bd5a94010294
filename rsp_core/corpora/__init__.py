"""Counts and their words, the taxonomy, the file format, and the catalogue of bundled data."""
