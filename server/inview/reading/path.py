"""The reading path: a document's key sentences and tables, where the user is on it, and how much they have seen."""

from inview.answer.anchors import anchoring
from inview.answer.evidence import table_of
from inview.answer.rendering import heading_of, prose, without_markup
from inview.answer.visuals import whole_table
from inview.answer.wire import Anchor, Table
from inview.reading.key_sentences import key_units
from inview.reading.progress import progress_of, reset
from inview.reading.wire import Progress, ProgressParams, ReadingPath, StopLabel
from inview.runtime.errors import BadFile
from inview.runtime.threads import in_thread
from inview.text.quoting import escaped, one_line
from inview.workspace.focus import Focus
from inview.workspace.operation import Call
from inview.workspace.snapshot import Snapshot


def reading_path(snapshot: Snapshot, params: Focus) -> ReadingPath:
    place = snapshot.required_place(params)
    anchor, (sentences, rows) = anchoring(snapshot, place), place.document.derive(key_units)
    tables = [table_of(whole_table(row), anchor) for row in rows]
    stops = [(unit.span, anchor(unit), unit.words) for unit in sentences]
    stops += [(row.block, table.anchor, _title(table)) for row, table in zip(rows, tables, strict=True)]
    stops.sort(key=lambda stop: stop[0])
    try:
        progress, notes = progress_of(place), []
    except BadFile as error:
        progress, notes = Progress(0.0, ""), [str(error)]
    notes += [] if stops else ["This document has no sentences to choose from."]
    at = -1 if place.view.cursor is None else place.view.cursor
    numbered = [(n, _where(stop), words) for n, (_, stop, words) in enumerate(stops, 1)]
    text = [f"{n:>2}. {without_markup(words)} ({where})" for n, where, words in numbered]
    markdown = "\n".join(f"{n}. {prose(words)} *({escaped(where)})*" for n, where, words in numbered)
    return ReadingPath(
        progress.coverage,
        progress.bar,
        list(map(anchor, sentences)),
        tables,
        next((stop for span, stop, _ in reversed(stops) if span.end < at), None),
        next((stop for span, stop, _ in stops if span.start > at), None),
        "\n\n".join(filter(None, [progress.bar, markdown, *map(escaped, notes)])),
        "\n".join(filter(None, [progress.bar, *text, *notes])),
        {stop.sid: StopLabel(without_markup(words), heading_of(stop)) for _, stop, words in stops},
    )


async def reading_progress(call: Call, params: ProgressParams) -> Progress:
    place = await in_thread(call.snapshot.required_place, params)
    if params.reset:
        call.workspace.buffers.forget_seen(place.document.uri)
        place = place._replace(view=place.view._replace(seen=()))
        await in_thread(reset, place.document)
    return await in_thread(progress_of, place)


def _where(stop: Anchor) -> str:
    return " · ".join(filter(None, [f"line {stop.range.start.line + 1}", heading_of(stop)]))


def _title(table: Table) -> str:
    return one_line(f"Table: {table.caption or ', '.join(table.headers)}")
