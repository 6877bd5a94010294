"""The model `event`: a judge of whether an event is possible, and of how typical it is."""

from rsp_core.models.event.model import Event

__all__ = ["Event"]
