"""The commands for stored prompts."""

import sys
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import click

from inview.cli.backend import call
from inview.cli.output import fail, json_option, note, present, show

_TYPES = click.Choice(["system", "task", "agent"])
_location_option = click.option(
    "--location", type=click.Choice(["user", "workspace"]), help="Your data folder, or the workspace's .ai/prompts."
)
_revision_option = click.option(
    "--if-revision", "ifRevision", help="Refuse unless the prompt still has this revision, which `show --json` gives."
)


def _field_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        json_option,
        _location_option,
        click.option("--variable", "variables", multiple=True, help="A {variable} that it uses. Repeat for more."),
        click.option("--tag", "tags", multiple=True, help="Repeat for more."),
        click.option("--type", type=_TYPES),
        click.option("--description"),
        click.option("--file", type=click.File("rb"), help="Read the content from a file, or - for stdin."),
        click.option("--content", help="The prompt's text."),
    ):
        command = option(command)
    return command


@click.group()
def prompt() -> None:
    """List, show and change stored prompts."""


@prompt.command("list")
@click.option("--type", type=_TYPES)
@click.option("--tag")
@json_option
def list_(as_json: bool, **filters: str | None) -> None:
    """List the built-in prompts, yours and the workspace's."""

    def lines(prompts: Any) -> Iterator[str]:
        for problem in dict.fromkeys(each["error"] or each["warning"] for each in prompts):
            if problem:
                note(problem)
        usable = [each for each in prompts if not each["error"]]
        width = max((len(each["id"]) for each in usable), default=0)
        for each in usable:
            about = " ".join((each["description"] or each["name"]).split())
            yield f"{each['id']:{width}}  {each['type']:6}  {each['location']:9}  {each['usageCount']:3} uses  {about}"

    present(_call("list", filters), as_json, lines)


@prompt.command("show")
@click.argument("id")
@_location_option
@json_option
def show_(as_json: bool, **params: str | None) -> None:
    """Print a prompt's content."""
    present(_call("get", params), as_json, lambda found: [found["content"]])


@prompt.command()
@click.argument("name")
@click.option("--id", help="Made from the name if left out.")
@_field_options
def create(as_json: bool, **options: Any) -> None:
    """Store a prompt. With no content given, it reads stdin or opens your editor.

    Example: inview prompt create "API review" --content "Check {workspace} for breaking changes."
    """
    params = _given(options)
    if "content" in params:
        created = _call("create", params)
    elif sys.stdin.isatty():
        created = _call_with_editor("create", params, "")
    else:
        created = _call("create", params | {"content": _text(sys.stdin.buffer)})
    present(created, as_json, _done("Created"))


@prompt.command()
@click.argument("id")
@click.option("--name")
@_revision_option
@_field_options
def edit(as_json: bool, **options: Any) -> None:
    """Change the fields given. With none, it opens the content in your editor.

    Example: inview prompt edit planner
    """
    params = _given(options)
    if params.keys() - {"id", "location", "ifRevision"}:
        updated = _call("update", params)
    else:
        opened = _call("get", params)
        updated = _call_with_editor("update", {"ifRevision": opened["revision"]} | params, opened["content"])
    present(updated, as_json, _done("Updated"))


@prompt.command()
@click.argument("id")
@_location_option
@_revision_option
@json_option
def delete(as_json: bool, **params: str | None) -> None:
    """Delete a prompt. Deleting your version of a built-in one brings that back."""
    present(_call("delete", params), as_json, _done("Deleted"))


def _call(verb: str, params: dict[str, Any]) -> Any:
    return call(f"context/prompts/{verb}", params, patience=0)


def _call_with_editor(verb: str, params: dict[str, Any], content: str) -> Any:
    edited = click.edit(content, extension=".md", require_save=False)
    if edited is None or edited == content:
        fail("nothing was changed")
    try:
        return _call(verb, params | {"content": edited})
    except SystemExit:
        note("your text was not stored, so here it is:")
        show(edited)
        raise


def _given(options: dict[str, Any]) -> dict[str, Any]:
    if file := options.pop("file"):
        if options["content"] is not None:
            raise click.UsageError("Give --content or --file, not both.")
        options["content"] = _text(file)
    given = {name: value for name, value in options.items() if value not in (None, ())}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in given.items()}


def _text(file: BinaryIO) -> str:
    try:
        return file.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        fail("the content is not UTF-8 text")


def _done(verb: str) -> Callable[[Any], list[str]]:
    def lines(stored: Any) -> list[str]:
        for flaw in stored["flaws"] if verb != "Deleted" else ():
            note(flaw)
        return [f"{verb} the {stored['location']} prompt {stored['id']}"]

    return lines
