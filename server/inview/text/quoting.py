"""Puts users' text into Markdown so that it stays text."""

import re

_BACKTICKS = re.compile(r"``*")  # A literal start makes the search much faster.
_ACTIVE = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(?:[#+=-]|\d+(?=[.)](?:\s|$)))")
_SURROGATE = re.compile("[\ud800-\udfff]")


def fenced(text: str, language: str = "") -> str:
    """A code block whose fence is longer than any run of backticks inside it."""
    fence = "`" * max(3, _longest_run(text) + 1)
    newline = "" if text.endswith("\n") else "\n"
    return f"{fence}{language}\n{text}{newline}{fence}"


def inline_code(text: str) -> str:
    text = one_line(text)
    ticks = "`" * (_longest_run(text) + 1)
    padding = " " if text.startswith("`") or text.endswith("`") else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def escaped(text: str) -> str:
    """One line of Markdown that renders as `text` and can hold no link, image or HTML."""
    return at_line_start(escaped_inline(one_line(text)))


def escaped_inline(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", text)


def at_line_start(markdown: str) -> str:
    """Keeps a line from becoming a heading or a list item."""
    return _BLOCK_START.sub(lambda match: f"{match[0]}\\" if match[0].isdigit() else f"\\{match[0]}", markdown)


def one_line(text: str) -> str:
    return " ".join(text.split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def well_formed(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which no encoder or native library accepts."""
    try:
        text.isascii() or text.encode("utf-16")  # Many times quicker than a search.
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def _longest_run(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0) if "`" in text else 0
