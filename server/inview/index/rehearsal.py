"""Readies a resting worker for a save. Its first file of a language takes 30 to 70 ms longer than the next."""

import os
from collections import Counter
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from inview.files.blobs import blob_id
from inview.index.jobs import Job
from inview.syntax.languages import claimed_suffix, detect

_LANGUAGES = 3
_SAMPLE = 2000
_TEXT = b"x\n"


def rehearsal(root: Path, paths: Collection[str]) -> list[Job]:
    """A tiny made-up file in each of the commonest languages that have a grammar."""
    sample = islice(paths, 0, None, 1 + len(paths) // _SAMPLE)
    common = [suffix for suffix, _ in Counter(map(claimed_suffix, sample)).most_common() if detect(suffix).grammar]
    suffixes = [*{detect(suffix).name: suffix for suffix in common}.values()][:_LANGUAGES]
    return [Job(os.fsencode(root / f"sample{suffix}"), blob_id(_TEXT), _TEXT) for suffix in suffixes]
