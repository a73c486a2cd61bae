"""Finds a name as a whole word in the workspace, outside comments and prose. It knows nothing of what names mean."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

import stringzilla

from inview.files.document import Document
from inview.index.literal import PlaceTest, may_hold_word
from inview.index.skipped import skipped_with
from inview.index.view import IndexView
from inview.runtime.errors import InviewError
from inview.runtime.stopping import checkpoint
from inview.symbols.resolver import NameUse, use_at
from inview.symbols.search_scope import SearchScope
from inview.symbols.sources import Source, Sources, files_mentioning, folder_of
from inview.syntax.code.commentary import commentary_spans
from inview.syntax.file_roles import role_of_file
from inview.syntax.language import Language

_MAY_LEAD_TO_CODE = re.compile(r"""[{<$\r"'`]|\*/""")
_OPEN_TAG = re.compile(r"(?:\{[{%][^}]*+|<%[^%]*+)\Z")
_LINE_REACH = 300
_MAX_UNINDEXED = 200


class Occurrences:
    """Make one for each search. It collects the files that it could not look into."""

    def __init__(
        self, sources: Sources, home: Source | None, scope: SearchScope | None, *, own_language_only: bool
    ) -> None:
        """Files near `home` come first."""
        self._sources, self._home, self._own_language_only = sources, home, own_language_only
        self._scope = scope
        self.unread: dict[str, str] = {}
        """The files and folders that may hold the name but were not searched, each with the reason."""

    def files_with(self, name: str, index: IndexView, also: tuple[str, ...] = ()) -> Iterator[Source]:
        """Yields the files that may hold the name, and those in `also`."""
        holding = self._paths_with(written_form(name), index)
        paths = sorted({*holding, *also}, key=lambda path: self._nearness(index, path))
        for path, source in self._sources.opened_in_turn(index, paths):
            if source:
                yield source
            elif not index.is_private(path) and (file := index.root / path).exists():
                try:  # It has changed since it was indexed.
                    yield self._sources.of(index.door.document(file.as_uri(), file))
                except InviewError as error:
                    self.unread[path] = str(error)

    def in_file(self, source: Source, name: str) -> Iterator[NameUse]:
        return whole_words(source, name, self._prefilter(source.index, source.path, source.language))

    def note_skipped(self, name: str, index: IndexView) -> None:
        self.unread.update(skipped_with(index, written_form(name)))

    def _paths_with(self, word: str, index: IndexView) -> list[str]:
        """The last answer is kept as long as the index revision, since follow-up questions repeat the search."""
        if any(buffer.unsaved for buffer in index.buffers.values()) or self._own_language_only:
            return self._scanned_for(word, index)
        scan, version = partial(self._scanned_for, word, index), (word, self._scope and self._scope.key)
        paths: list[str] = index.catalog.derived.get_or_compute(Occurrences, scan, version=version)
        return paths

    def _scanned_for(self, word: str, index: IndexView) -> list[str]:
        """The index ignores case and endings, so a look at the bytes saves opening most of the files that it names."""
        paths = {*files_mentioning(index, word), *self._not_indexed_yet(index)}
        searched = [path for path in paths if self._is_searched(index, path)]
        if word.replace("-", "_").isidentifier():
            searched = [path for path in searched if self._may_hold(index, path, word)]
        return [path for path in searched if not index.why_skipped(path)]

    def _may_hold(self, index: IndexView, path: str, word: str) -> bool:
        checkpoint()
        return may_hold_word(index, path, word, lambda: self._prefilter(index, path, index.language(path)))

    def _is_searched(self, index: IndexView, path: str) -> bool:
        if self._own_language_only and not self._is_in_own_language(index, path):
            return False
        return not (self._scope and index is self._scope.index and self._scope.excludes(path))

    def _not_indexed_yet(self, index: IndexView) -> list[str]:
        """Just after the start, a small workspace is searched without waiting for its index."""
        catalog = index.catalog
        if catalog.complete or self._own_language_only or len(catalog.files) - len(catalog.slots) > _MAX_UNINDEXED:
            return []
        return [path for path in catalog.files if path not in catalog.slots]

    def _prefilter(self, index: IndexView | None, path: str, language: Language) -> PlaceTest:
        if language.family == "prose":
            return _is_in_template_tag
        narrowed = self._scope.test_for(path) if self._scope and index is self._scope.index else None
        return narrowed or partial(_is_no_comment_line, language)

    def _is_in_own_language(self, index: IndexView, path: str) -> bool:
        return self._home is not None and index.language(path).base_name == self._home.language.base_name

    def _nearness(self, index: IndexView, path: str) -> tuple[bool, bool, bool, str]:
        is_far = self._home is None or folder_of(path) != folder_of(self._home.path)
        return not self._is_in_own_language(index, path), role_of_file(path) == "test", is_far, path


def written_form(name: str) -> str:
    """How a use spells the name. A setter such as Ruby's `size=` is used as `x.size = 1`."""
    return name[:-1] if re.fullmatch(r"\w+=", name) and not name.startswith("operator") else name


def whole_words(source: Source, name: str, is_wanted: PlaceTest | None = None) -> Iterator[NameUse]:
    """Yields each occurrence, also those in comments."""
    text, word = source.document.text, written_form(name)
    starts_a_word, ends_a_word = _is_word_character(word[:1]), _is_word_character(word[-1:])
    # StringZilla counts bytes.
    start, find = -1, stringzilla.find if text.isascii() and word.isascii() else str.find
    while (start := find(text, word, start + 1)) >= 0:
        end = start + len(word)
        if (starts_a_word and _is_word_character(text[start - 1 : start])) or (
            ends_a_word and _is_word_character(text[end : end + 1])
        ):
            continue
        if is_wanted and not is_wanted(text, start):
            continue
        use = use_at(source, start, end)
        if use.name == word:  # In Ruby, `empty?` is another name than `empty`.
            yield use if word == name else use._replace(name=name)


def _is_in_template_tag(text: str, offset: int) -> bool:
    """Prose may be a template, as a mail in Markdown is, or may show a component, as MDX does."""
    is_component = text.endswith("<", 0, offset) and text[offset].isupper()
    return is_component or bool(_OPEN_TAG.search(text, max(0, offset - _LINE_REACH), offset))


def _is_no_comment_line(language: Language, text: str, offset: int) -> bool:
    """False if the offset's line is plainly a comment. That takes no parsing."""
    line = _line_up_to(text, offset).lstrip()
    # A file with no grammar, such as assembly or a Makefile, has one of the two usual marks.
    marks = (f"{language.line_comment} ",) if language.family == "code" or language.is_data else ("// ", "# ")
    # The line may really be part of a long string, which ends on it or fills in a placeholder.
    if not line.startswith(marks) or _MAY_LEAD_TO_CODE.search(line):
        return True
    return bool(language.directive and language.directive.match(line))


def is_commentary(source: Source, offset: int) -> bool:
    """Whether an offset is in a comment or a docstring. When in doubt, it says no."""
    language, text = source.language, source.document.text
    line = _line_up_to(text, offset)
    if language.family != "code":
        return False
    if not (language.indented or language.line_comment in line or _may_be_in_block_comment(source.document, offset)):
        return False
    spans = source.document.derive(_commentary)
    number = bisect_right(spans, offset, key=itemgetter(0))
    return number > 0 and offset < spans[number - 1][1]


def _may_be_in_block_comment(document: Document, offset: int) -> bool:
    if not document.language.block_comment:
        return False
    openings, closer = document.derive(_block_openings), document.language.block_comment[1]
    number = bisect_right(openings, offset, key=itemgetter(1))
    return number > 0 and document.text.find(closer, openings[number - 1][0], offset) < 0


def _block_openings(document: Document) -> list[tuple[int, int]]:
    """Searching back from each occurrence would take quadratic time in a long table of strings."""
    opener = document.language.block_comment[0] if document.language.block_comment else ""
    return [found.span() for found in re.finditer(re.escape(opener), document.text)]


def _line_up_to(text: str, offset: int) -> str:
    return text[max(0, offset - _LINE_REACH) : offset].rpartition("\n")[2]


def _commentary(document: Document) -> list[tuple[int, int]]:
    return commentary_spans(document.text, document.language)


def _is_word_character(character: str) -> bool:
    return character.isalnum() or character == "_"
