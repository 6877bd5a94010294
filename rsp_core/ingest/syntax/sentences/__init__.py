"""Sentences that someone wrote as items: marks off, parsed, and read as verbs with their nouns."""

from rsp_core.ingest.syntax.sentences.items import events_in, within_limits

__all__ = ["events_in", "within_limits"]
