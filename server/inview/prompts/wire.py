"""The params and results of `context/prompts/*`."""

from typing import Annotated, Literal

from msgspec import Meta, field

from inview.workspace.wire import Params, Wire

PromptType = Literal["system", "task", "agent"]
Writable = Literal["user", "workspace"]
Location = Literal["builtin", "user", "workspace"]


class Prompt(Wire, kw_only=True):
    id: str
    name: str
    description: str = ""
    type: PromptType = "task"
    content: str = ""
    variables: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    created: str | None = None
    updated: str | None = None
    usage_count: int = 0
    location: Location
    error: str | None = None
    """Why the file cannot be used. Only a list holds such entries."""
    warning: str | None = None
    """Why `usageCount` is not known."""
    revision: Annotated[str, Meta(description="Changes whenever the prompt does")] = ""
    inputs: Annotated[list[str], Meta(description="The variables to ask a user for, declared or not")] = field(
        default_factory=list
    )
    flaws: Annotated[list[str], Meta(description="Variables that are miswritten or never used")] = field(
        default_factory=list
    )


class ListParams(Params, kw_only=True):
    type: PromptType | None = None
    tag: str | None = None


class IdParams(Params, kw_only=True):
    id: str
    location: Location | None = None


class GetParams(IdParams, kw_only=True):
    use: Annotated[bool, Meta(description="Count this as a use of the prompt")] = False


class ChangeParams(IdParams, kw_only=True):
    if_revision: Annotated[str, Meta(description="Refuse unless the prompt still has this `revision`")] | None = None


class CreateParams(Params, kw_only=True):
    content: str
    id: str | None = None
    name: str | None = None
    description: str = ""
    type: PromptType = "task"
    variables: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    location: Writable = "user"


class UpdateParams(ChangeParams, kw_only=True):
    name: str | None = None
    description: str | None = None
    type: PromptType | None = None
    content: str | None = None
    variables: list[str] | None = None
    tags: list[str] | None = None
