"""Which files a search covers: `paths` and `kind`."""

from collections.abc import Callable
from pathlib import Path

from inview.files.uris import path_of, respelled
from inview.index.view import IndexView
from inview.runtime.errors import BadParams
from inview.search.wire import FileKind, SearchParams
from inview.syntax.file_roles import role_of_file
from inview.syntax.languages import detect
from inview.workspace.paths import expand, matching


def kind_of(path: str) -> FileKind:
    role = role_of_file(path)
    if role == "test":
        return "tests"
    is_manual = path.endswith(".txt") and not {"doc", "docs"}.isdisjoint(path.split("/"))
    return "docs" if role == "changelog" or detect(path).family == "prose" or is_manual else "code"


def file_filters(indexes: list[IndexView], params: SearchParams) -> list[Callable[[str], bool] | None]:
    """For each index, the test of whether a file is wanted, or None if all are."""
    wanted = [name for name in params.paths if not name.startswith("!")]
    unwanted = [name[1:] for name in params.paths if name.startswith("!")]
    _check_that_they_exist(indexes, wanted)

    def filter_for(index: IndexView) -> Callable[[str], bool]:
        named = _files(index, wanted)
        left_out = {path for name in unwanted if _is_under(index, name) for path in matching(index, name, "paths")}
        return lambda path: (
            (not wanted or path in named) and path not in left_out and params.kind in (None, kind_of(path))
        )

    return [filter_for(index) if params.paths or params.kind else None for index in indexes]


def _files(index: IndexView, names: list[str]) -> set[str]:
    return set(expand(index, [name for name in names if _is_under(index, name)], "paths", strict=False)[0])


def _is_under(index: IndexView, name: str) -> bool:
    """False for a path in another workspace folder."""
    path = path_of(name) or Path(name)
    return "\0" in name or not path.is_absolute() or respelled(path, [index.root]).is_relative_to(index.root)


def _check_that_they_exist(indexes: list[IndexView], names: list[str]) -> None:
    """A glob may match nothing. A mistyped or ignored path is an error, since no hits would mislead."""
    for name in names if indexes else ():
        if not any(wildcard in name for wildcard in "*?[{") and not any(_files(index, [name]) for index in indexes):
            index = next((index for index in indexes if _is_under(index, name)), indexes[0])
            for omitted in expand(index, [name], "paths")[1]:
                raise BadParams(f"`paths`: {omitted.path} cannot be searched: {omitted.reason}.")
