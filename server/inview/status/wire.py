"""The params and results of the operations that report on the server."""

from typing import Annotated, Literal

from msgspec import Meta, field

from inview.text.positions import Position, Range
from inview.workspace.wire import Omitted, Params, Wire


class StatusParams(Params, kw_only=True):
    wait: bool = False


class InvalidateParams(Params, kw_only=True):
    reason: Literal["file_save", "git_commit", "manual"]
    files: list[str] | None = None


class Masked(Wire):
    path: str
    count: int


class Status(Wire):
    state: Literal["indexing", "ready"]
    root_hash: str
    files: int
    indexed: int
    skipped: list[Omitted]
    masked: list[Masked]
    watching: str
    warnings: list[str]
    metrics: dict[str, int | float]


class OpenFile(Wire):
    path: str
    uri: str
    language: str
    version: int | None


class Problem(Wire):
    line: int
    message: str


class CurrentView(Wire):
    path: str | None = None
    position: Position | None = None
    location: str = ""
    selection: Range | None = None
    selected_text: str = ""
    visible_range: Range | None = None
    visible_text: str = ""
    diagnostics: list[Problem] = field(default_factory=list)
    open_files: list[OpenFile] = field(default_factory=list)
    note: str = ""


class Timing(Wire):
    time: float
    name: str
    ms: float
    details: dict[str, int | float | str]


class Measurements(Wire):
    counts: dict[str, int]
    samples: list[Timing]
    counted_since: Annotated[float, Meta(description="When this server started. Samples may be older")]
