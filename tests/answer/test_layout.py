"""A card's blocks, and the Markdown and plain text that are drawn from them."""

import msgspec
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from inview.answer.layout import (
    Statement,
    cited_code,
    cited_list,
    cited_places,
    laid_out,
    with_moved_citations,
    with_note,
)
from inview.answer.wire import Anchor, Card, Table
from inview.text.positions import Position, Range


def anchor(name, line, text="prime()"):
    where = Range(Position(line - 1, 0), Position(line - 1, len(text)))
    return Anchor(f"sid-{name}", "file:///p.md", where, text, "", [], False, False, False, False, "other", "p.md", 1)


INTRO, BODY = anchor("a", 1), anchor("b", 3)
BARE = Card(True, "Nothing.", [], "low", [], [], [], None, "extractive", "c", "", "", 1, [], "article", None, None, [])
SAID = [Statement("Run **this** in `sh`:", [INTRO])]


@pytest.mark.parametrize(
    ("attachment", "markdown", "text"),
    [
        (
            cited_list(["Open `it`", "# Wait <b> [sid:a]"], BODY, ordered=True),
            "1. Open `it`\n2. \\# Wait \\<b\\> \\[sid :a\\]\n\n[sid:b]\n\n[sid:a] p.md:1  \n[sid:b] p.md:3",
            "1. Open `it`\n2. # Wait <b> [sid :a]\n[sid:b]\n[sid:a] p.md:1\n[sid:b] p.md:3",
        ),
        (
            cited_code("if a:\r\n  b('```')\r\n", "python", BODY),
            "````python\nif a:\n  b('```')\n````\n\n[sid:b]\n\n[sid:a] p.md:1  \n[sid:b] p.md:3",
            "    if a:\n      b('```')\n[sid:b]\n[sid:a] p.md:1\n[sid:b] p.md:3",
        ),
        (
            cited_places("Callers", [BODY], total=1400),
            "**Callers (1 of 1,400)**  \n[sid:b] p.md:3: prime()\n\n[sid:a] p.md:1",
            "Callers (1 of 1,400)\n[sid:b] p.md:3: prime()\n[sid:a] p.md:1",
        ),
    ],
    ids=["list", "code", "places"],
)
def test_an_attachment_is_cited_and_survives_rewording_and_edits(attachment, markdown, text):
    card = laid_out(BARE, SAID, attachment)
    assert card.markdown == f"Run this in `sh`: [sid:a]\n\n{markdown}\n\nConfidence: low (1 source)"
    assert card.text == f"Run this in `sh`: [sid:a]\n{text}\nConfidence: low (1 source)"
    assert card.citations == [INTRO, BODY]
    assert msgspec.json.decode(msgspec.json.encode(card), type=Card) == card

    worded = laid_out(replace(card, generator="m"), [Statement("Do so.", [INTRO])])
    assert worded.text == f"Do so. [sid:a]\n{text}\nConfidence: low (1 source), worded by m"
    moved = with_moved_citations(card, {"sid-a": INTRO, "sid-b": anchor("b", 7)})
    assert moved.markdown == card.markdown.replace("p.md:3", "p.md:7")


def test_places_can_be_the_whole_answer():
    card = laid_out(BARE, [], cited_places("Callers", [BODY], total=1))
    assert card.answer == "Callers (1)\n[sid:b] p.md:3: prime()"
    assert card.text == f"{card.answer}\nConfidence: low (1 source)"


def test_a_quoted_table_is_a_sentence_in_plain_text():
    card = laid_out(replace(BARE, table=Table(["Pump"], [["a|b"]], "", BODY)), [Statement("Pump: a|b", [BODY])])
    assert card.markdown.startswith("| Pump |\n| --- |\n| a\\|b |\n\n[sid:b] p.md:3")
    assert card.text.startswith("Pump: a|b [sid:b]\n[sid:b] p.md:3")


def test_a_card_that_found_nothing_has_only_its_answer_and_notes():
    card = with_note(laid_out(replace(BARE, found=False), []), "Still indexing.")
    assert (card.markdown, card.text) == ("Nothing.\n\n*Still indexing.*", "Nothing.\nStill indexing.")


def test_markup_and_a_language_cannot_forge_a_citation_or_html():
    card = laid_out(BARE, [Statement("See [*sid*:b].", [INTRO])], cited_code("x", "`\n<img src=x>", BODY))
    assert card.text.startswith("See [sid :b]. [sid:a]")
    assert "<img" not in MarkdownIt().render(card.markdown)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("***Cork*** and **a *soft* seal**", "Cork and a soft seal"),
        ('[Cork](a.md "Title") or [oak](http://h/Oak_(tree))', "Cork or oak"),
        ("__Two words__, but __init__", "Two words, but __init__"),
        (r"R&amp;D, a\_b, \*c\*, ?a=1&copy=2", "R&D, a_b, *c*, ?a=1&copy=2"),
    ],
)
def test_markup_is_not_shown_in_a_sentence_a_cell_or_a_heading(words, shown):
    source = replace(INTRO, section=f"Top → {words}")
    card = laid_out(replace(BARE, table=Table([words], [[words]], "", source)), [Statement(words, [source])])
    table, sources = card.blocks[:2]
    assert (table.headers, table.rows, table.fallback[0].pieces[0].text) == ([shown], [[shown]], shown)
    assert sources.sources[0].label == f"p.md:1 · {shown}"
