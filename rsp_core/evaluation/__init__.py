"""Pseudo-disambiguation, human ratings, tuning, and the papers' experiments."""
