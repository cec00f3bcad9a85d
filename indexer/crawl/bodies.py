"""Undo HTTP's transfer and content encodings, within a limit, and whether or not the headers are true."""

import zlib
from collections.abc import Callable
from io import BytesIO

import brotlicffi
import zstandard
from warcio.bufferedreaders import ChunkedDataReader

MAX_PAGE_BYTES = 5 * 1024 * 1024
_LIMIT = MAX_PAGE_BYTES + 1  # one more, so that callers can tell that a page was longer


def _zlib(window: int) -> Callable[[bytes], bytes]:
    return lambda body: zlib.decompressobj(window).decompress(body, _LIMIT)


def _brotli(body: bytes) -> bytes:
    return bytes(brotlicffi.Decompressor().decompress(body, output_buffer_limit=_LIMIT))


def _zstd(body: bytes) -> bytes:
    return zstandard.ZstdDecompressor().stream_reader(body, read_across_frames=True).read(_LIMIT)


_DECODERS: dict[str, list[Callable[[bytes], bytes]]] = {
    "gzip": [_zlib(31)],
    "x-gzip": [_zlib(31)],
    "deflate": [_zlib(15), _zlib(-15)],  # servers send it with and without zlib's wrapper
    "br": [_brotli],
    "zstd": [_zstd],
}


def decode_body(body: bytes, transfer_encoding: str, content_encoding: str) -> bytes:
    """The payload. An encoding that fails is taken to have been undone by the crawler already."""
    for coding in reversed(f"{content_encoding},{transfer_encoding}".lower().replace(",", " ").split()[:8]):
        if coding == "chunked":
            body = ChunkedDataReader(BytesIO(body)).read()
        for decode in _DECODERS.get(coding, ()):
            try:
                body = decode(body) or body
                break
            except (zlib.error, brotlicffi.error, zstandard.ZstdError):
                continue
    return body
