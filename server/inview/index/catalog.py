"""The index of the files on disk, or of a commit, at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from inview.files.blobs import Leaf
from inview.index.merkle import Tree
from inview.index.records import Summary
from inview.index.segment import Segment
from inview.syntax.imports.files import Placed


class Slot(Struct, frozen=True):
    segment: Segment
    number: int

    @property
    def summary(self) -> Summary:
        return self.segment.header.summaries[self.number]


@dataclass(frozen=True, eq=False)
class Catalog:
    tree: Tree = field(default_factory=Tree)
    files: Mapping[str, Leaf] = field(default_factory=dict)
    slots: Mapping[str, Slot] = field(default_factory=dict)
    """The files that are indexed so far."""
    alive: Mapping[Segment, NDArray[np.bool_]] = field(default_factory=dict)
    """Which files of each segment are still current."""
    skipped: Mapping[str, str] = field(default_factory=dict)
    """Files left out for another reason than their content."""
    placed: Placed = field(default_factory=dict)
    complete: bool = False
    rules: object = None
    """Identifies the ignore rules and settings under which the files were listed."""
    by_paths: dict[object, Any] = field(default_factory=dict)
    """Derived values, shared with earlier catalogs while the same paths, manifests and placed modules are there."""
    by_imports: dict[object, Any] = field(default_factory=dict)
    """Derived values, shared with earlier catalogs while no path, manifest or import has changed."""
    by_content: dict[object, Any] = field(default_factory=dict)
    """Derived values of this catalog alone."""
