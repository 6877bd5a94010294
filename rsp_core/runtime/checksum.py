"""A checksum of a whole Parquet file, in its own footer. Parquet's cover only the data pages."""

import zlib

import pyarrow.parquet as pq

_MARK, _BLANK = b"rsp-explorer crc32 ", b"00000000"


def write_blank(writer: pq.ParquetWriter) -> None:
    """Outside Arrow's schema, so that a program which saves the table anew does not copy it."""
    writer.add_key_value_metadata({"checksum": _MARK + _BLANK})


def seal(content: bytes) -> bytes:
    before, mark, after = content.rpartition(_MARK)
    return b"".join(
        [before, mark, _checksum(content, len(before) + len(mark)), after[len(_BLANK) :]]
    )


def is_sealed(content: bytes) -> bool | None:
    """Whether the checksum holds; None where there is none."""
    at = content.rfind(_MARK) + len(_MARK)
    return content[at : at + len(_BLANK)] == _checksum(content, at) if at >= len(_MARK) else None


def _checksum(content: bytes, at: int) -> bytes:
    view = memoryview(content)
    return b"%08x" % zlib.crc32(view[at + len(_BLANK) :], zlib.crc32(view[:at]))
