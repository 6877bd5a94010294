"""Sentences that someone wrote as items: marks off, parsed, and read as verbs with their nouns."""

from rsp_core.ingest.syntax.sentences.items import LONGEST_SENTENCE, events_in

__all__ = ["LONGEST_SENTENCE", "events_in"]
