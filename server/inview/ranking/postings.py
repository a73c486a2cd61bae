"""Postings as sorted 64-bit numbers: term hash (32 bits), field (3), passage (21) and count (8)."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, partial
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inview.ranking.analyzer import IDENTIFIER_PART, MAX_WORD, WORD, index_term, own_stemmers, pieces, stem
from inview.runtime.caches import Memo

Postings = NDArray[np.uint64]

MAX_PASSAGES = 1 << 21
FIELD_SHIFT = 29
NO_POSTINGS: Postings = np.empty(0, np.uint64)
_SEPARATORS = bytes(byte if byte > 127 or chr(byte).isalnum() or byte == 95 else 32 for byte in range(256))
_HEXADECIMALS = re.compile(rb" 0x[^ ]*+(?> ++0x[^ ]*+)*+")
_TABLE_CONSTANTS = 20
_split_identifier = re.compile(IDENTIFIER_PART.pattern.encode()).findall


class Field(IntEnum):
    TEXT = 0
    NAME = 1
    PATH = 2


def remember_words(*, in_bulk: bool) -> None:
    """Sizes the caches of hashed words: large for indexing many files, small for a process that runs all day."""
    _parts.capacity = _words.capacity = 200_000 if in_bulk else 10_000


def hash_of(term: str) -> int:
    return crc32(term.encode("utf-8", "surrogatepass"))


def hashes_of(names: Iterable[str]) -> bytes:
    """A set of names, as sorted 32-bit hashes."""
    return np.array(sorted({crc32(name.encode("utf-8", "surrogatepass")) for name in names}), "<u4").tobytes()


def _pack(language: str, word: bytes) -> bytes:
    found = [piece for each in WORD.findall(word.decode("utf-8", "replace")) for piece in pieces(each)]
    return b"".join([hash_of(index_term(piece, language)).to_bytes(4, "little") for piece in found])


def _pack_english(word: bytes) -> bytes:
    """Does what `_pack` does, but faster, by remembering the parts of identifiers."""
    if not word.isascii():
        return _pack("en", word)
    if len(word) > MAX_WORD or (word[0] <= 57 and (len(word) > 6 or word[1:2] == b"x")):
        return b""  # Tables of constants would otherwise take much of the index.
    parts = _split_identifier(word)
    packed = b"".join(map(_parts.__getitem__, parts))
    if len(parts) > 1:
        packed += crc32(stem(b"".join(parts).lower().decode()).encode()).to_bytes(4, "little")
    return packed


def _pack_part(part: bytes) -> bytes:
    return b"".join([crc32(stem(piece).encode()).to_bytes(4, "little") for piece in pieces(part.decode().lower())])


_parts = Memo(_pack_part, 10_000)
_words = Memo(_pack_english, 10_000)
_foreign_words = cache(lambda language: Memo(partial(_pack, language), 10_000))


def language_marker(language: str) -> str:
    """A term that every text in the language gets, so that a query can tell which stemmers the index has used."""
    return f"{language}:"


def packed_terms(text: str, language: str = "en") -> bytes:
    """The hash of every term in the text, repeats included."""
    words = text.encode("utf-8", "replace").translate(_SEPARATORS)
    if words.count(b" 0x") > _TABLE_CONSTANTS:
        words = _HEXADECIMALS.sub(b" ", words)
    if language not in own_stemmers():
        return b"".join(filter(None, map(_words.__getitem__, words.split())))
    return b"".join([hashes_of([language_marker(language)]), *map(_foreign_words(language).__getitem__, words.split())])


def postings_of(field: Field, packed: Sequence[bytes], passages: ArrayLike) -> Postings:
    """`packed[i]` holds terms of the passage `passages[i]`."""
    if not (hashes := b"".join(packed)):
        return NO_POSTINGS
    keys = np.left_shift(np.frombuffer(hashes, "<u4"), 32, dtype=np.uint64)
    keys |= (np.asarray(passages, np.uint32) << 8 | int(field) << FIELD_SHIFT).repeat(
        [len(each) >> 2 for each in packed]
    )
    keys.sort()
    is_edge = np.empty(len(keys) + 1, np.bool_)
    is_edge[0] = is_edge[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=is_edge[1:-1])
    edges = is_edge.nonzero()[0]
    counted: Postings = keys[edges[:-1]] | np.minimum(edges[1:] - edges[:-1], 255).view(np.uint64)
    return counted


def of_terms(postings: Postings, hashes: Sequence[int]) -> list[Postings]:
    lows = np.array(hashes, np.uint64) << np.uint64(32)
    starts, ends = postings.searchsorted(lows), postings.searchsorted(lows | np.uint64(0xFFFFFFFF), "right")
    return [postings[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def unpack(postings: Postings) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The field, passage and count of each posting."""
    signed = postings.view(np.int64)
    return signed >> FIELD_SHIFT & 7, signed >> 8 & (MAX_PASSAGES - 1), signed & 255
