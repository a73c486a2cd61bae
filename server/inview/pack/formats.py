"""A pack as Markdown, XML or JSON. In none of them can an item's text break out of its place."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from inview.pack.wire import Format, Level
from inview.syntax.languages import detect
from inview.text.quoting import fenced, inline_code, well_formed

GAP = "…\n"
_NOTES = {
    "stripped": "comments and blank lines removed",
    "excerpt": "excerpt; … stands for the rest",
    "map": "code map",
    "diff": "diff",
    "name": "name only",
}
_MARKDOWN_STRUCTURE = re.compile(r"(?m)(?:^|\r)[ \t>*+\d.)-]*(?:#{1,2}(?!\S)|```|~~~|<|[=-]+[ \t]*\r?$)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_IN_ATTRIBUTES = _ENTITIES | str.maketrans({'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"})


class Item(NamedTuple):
    text: str
    path: str = ""
    level: Level | None = None
    verbatim: bool = False
    """For text with no path: whether it is data, and not prose addressed to the model."""
    lines: tuple[int, ...] = ()
    """For a numbered excerpt: the number that each line has in the file, with 0 for the mark of a gap."""


class Formatter(NamedTuple):
    item: Callable[[Item], str]
    section: Callable[[str, list[str]], str]
    whole: Callable[[list[str]], str]


def _markdown_item(item: Item) -> str:
    text = well_formed(item.text)
    if not item.path:
        return f"{fenced(text) if item.verbatim or _MARKDOWN_STRUCTURE.search(text) else text.strip()}\n\n"
    title = _markdown_title(item.path, item.level)
    language = "diff" if item.level == "diff" else detect(item.path, text=item.text).name
    return title if item.level == "name" else f"{title}{fenced(text, language)}\n\n"


@lru_cache(maxsize=256)
def _markdown_title(path: str, level: Level | None) -> str:
    note = f" ({_NOTES[level]})" if level in _NOTES else ""
    return f"### {inline_code(well_formed(path))}{note}\n\n"


def _xml_item(item: Item) -> str:
    text, path = (_NOT_XML.sub("\ufffd", well_formed(each)) for each in (item.text, item.path))
    # CDATA leaves code readable. Text that could end it, or could pass for a closing tag, is escaped instead.
    plain = "]]>" not in text and "</" not in text and "<file" not in text and ("<" in text or "&" in text)
    body = f"<![CDATA[{text}]]>" if plain else text.translate(_ENTITIES) if re.search(r"[<&]|\]\]>", text) else text
    if not item.path:
        return f"<text>{body}</text>\n\n"
    return f'<file path="{path.translate(_IN_ATTRIBUTES)}" level="{item.level or "full"}">{body}</file>\n\n'


def _xml_section(title: str, items: list[str]) -> str:
    tag = title.lower().replace(" ", "_")
    return f"<{tag}>\n{''.join(items)}</{tag}>\n\n"


def _json_item(item: Item) -> str:
    place = {"path": item.path, "level": item.level or "full"} if item.path else {}
    return well_formed(json.dumps(place | {"text": item.text}, ensure_ascii=False)) + ",\n"


def _json_section(title: str, items: list[str]) -> str:
    return f'{{"title": "{title}", "items": [\n{"".join(items)[:-2]}\n]}},\n'


FORMATTERS: dict[Format, Formatter] = {
    "markdown": Formatter(
        _markdown_item, lambda title, items: f"## {title}\n\n{''.join(items)}", lambda parts: "".join(parts)[:-1]
    ),
    "xml": Formatter(_xml_item, _xml_section, lambda parts: f"<pack>\n{''.join(parts)}</pack>\n"),
    "json": Formatter(_json_item, _json_section, lambda parts: f'{{"sections": [\n{"".join(parts)[:-2]}\n]}}\n'),
}
