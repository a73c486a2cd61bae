"""An immutable Merkle tree of files. A change copies one path, and a diff enters only the folders that differ."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping

from inview.files.blobs import Leaf
from inview.runtime.computed import computed_once

_ByFolder = dict[str, dict[str, Leaf | None]]


class Tree:
    def __init__(self, children: "dict[str, Tree | Leaf] | None" = None) -> None:
        self.children = children or {}

    @computed_once
    def id(self) -> str:
        rows = [f"{name}{'/' * isinstance(child, Tree)}\0{child.id}" for name, child in self.children.items()]
        rows.sort()
        return hashlib.sha1("\0".join(rows).encode("utf-8", "surrogatepass"), usedforsecurity=False).hexdigest()

    def find(self, path: str) -> "Tree | Leaf | None":
        node: Tree | Leaf | None = self
        for name in filter(None, path.split("/")):
            node = node.children.get(name) if isinstance(node, Tree) else None
        return node

    def changed(self, changes: Mapping[str, Leaf | None]) -> "Tree":
        """The tree with these files put in, or taken out for None."""
        if not changes:
            return self
        by_folder: _ByFolder = defaultdict(dict)
        for path, leaf in changes.items():
            folder, _, name = path.rpartition("/")
            by_folder[folder][name] = leaf
        return self._changed(by_folder)

    def _changed(self, by_folder: _ByFolder) -> "Tree":
        children = dict(self.children)
        for name, leaf in by_folder.pop("", {}).items():
            if leaf:
                children[name] = leaf
            elif isinstance(children.get(name), Leaf):
                del children[name]
        inside: dict[str, _ByFolder] = defaultdict(dict)
        for path, files in by_folder.items():
            name, _, rest = path.partition("/")
            inside[name][rest] = files
        for name, inner in inside.items():
            old = children.get(name)
            folder = (old if isinstance(old, Tree) else Tree())._changed(inner)
            if folder.children:
                children[name] = folder
            elif isinstance(old, Tree):
                del children[name]
        return Tree(children)


def leaves(node: Tree | Leaf | None, path: str = "") -> Iterator[tuple[str, Leaf]]:
    pending = [(path, node)]
    while pending:
        path, node = pending.pop()
        if isinstance(node, Tree):
            prefix = f"{path}/" if path else ""
            pending += [(prefix + name, child) for name, child in node.children.items()]
        elif node:
            yield path, node


def diff(old: Tree | Leaf | None, new: Tree | Leaf | None, path: str = "") -> dict[str, Leaf | None]:
    """Each file that differs, with its new leaf or None."""
    if old and new and old.id == new.id:
        return {}
    if not (isinstance(old, Tree) and isinstance(new, Tree)):
        return {**{gone: None for gone, _ in leaves(old, path)}, **dict(leaves(new, path))}
    changes: dict[str, Leaf | None] = {}
    for name in old.children | new.children:
        before, after = old.children.get(name), new.children.get(name)
        if not (before and after and before.id == after.id):
            changes |= diff(before, after, f"{path}/{name}" if path else name)
    return changes
