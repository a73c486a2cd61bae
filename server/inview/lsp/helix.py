"""Makes up for what Helix cannot draw."""

from collections.abc import Sequence
from itertools import zip_longest

from inview.answer.rendering import as_markdown, defused
from inview.answer.wire import Block, TableBlock
from inview.text.quoting import fenced

_HINT_COLUMNS = 78


def popup(blocks: Sequence[Block]) -> str:
    """Helix's Markdown has no tables, so one becomes columns of text."""
    return "\n\n".join(
        fenced(_columns(each)) if isinstance(each, TableBlock) else as_markdown([each]) for each in blocks
    )


def hint(text: str) -> str:
    """Helix sets each line flush right, which breaks up lists and code. Lines of one width keep their shape."""
    lines = text.expandtabs(4).split("\n")
    width = min(max(map(_width, lines)), _HINT_COLUMNS)
    return "\n".join(_padded(line, width, "\N{NO-BREAK SPACE}") for line in lines)


def _columns(table: TableBlock) -> str:
    rows = [[*map(defused, row)] for row in (table.headers, *table.rows)]
    widths = [max(map(_width, column)) for column in zip_longest(*rows, fillvalue="")]
    rows.insert(1, ["─" * width for width in widths])
    return "\n".join("  ".join(map(_padded, row, widths)).rstrip() for row in rows)


def _padded(text: str, width: int, space: str = " ") -> str:
    return text + space * (width - _width(text))


def _width(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)
