"""Failures that the user can act on. Every way in shows their message as it is."""

from collections.abc import Iterable
from difflib import get_close_matches


class InviewError(Exception):
    """A request that cannot be served, with a message that names the cause."""


class BadFile(InviewError):
    """A file that configures inview, or holds what a user stored, cannot be used."""


class BadParams(InviewError):
    """The request itself is wrong."""


class Conflict(InviewError):
    """What a request would overwrite has changed since its sender read it."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known names, or all of them when they are few."""
    names = sorted(known)
    if close := get_close_matches(name, names, n=3, cutoff=0.6):
        return f"Did you mean {' or '.join(close)}?"
    if len(names) <= 20:
        return f"Choose from {', '.join(names)}." if names else "There are none."
    return f"The nearest are {', '.join(get_close_matches(name, names, n=3, cutoff=0))}."
