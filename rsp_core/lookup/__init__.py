"""The questions that people ask about words, each answered with a table."""
