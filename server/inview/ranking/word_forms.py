"""Normalizes sentences and questions for comparison: as stems, and as plain letters for fuzzy matching."""

import re
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from inview.ranking import lexicon
from inview.ranking.analyzer import IS_UNSPACED, MAX_WORD, WORD, fold, grams, parts, pieces, stem
from inview.ranking.query import query_of, without_phrases
from inview.runtime.caches import Memo

GRAM = 4
_MAX_WORDS = 40
_FRAMING_WEIGHT = 0.3
_IS_IDEOGRAPH = re.compile("[\u3400-\u9fff\U00020000-\U0003134f]").match
_IS_THAI_LIKE = re.compile("[\u0e00-\u17ff]").match


class WordForms(NamedTuple):
    """A text as two strings of words between spaces, so that looking anything up is a substring search."""

    stems: str
    letters: str


class Needle(NamedTuple):
    """One term of a question, as the substrings to look for in `WordForms`."""

    stem: str
    weight: float
    grams: tuple[str, ...] = ()
    """They catch the compounds, inflections and typos that stemming misses."""
    synonyms: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def word_forms(text: str, language: str) -> WordForms:
    forms = _remembered_forms(language)
    words = [forms[word] for word in WORD.findall(text) if len(word) <= MAX_WORD or IS_UNSPACED(word)]
    return WordForms(f" {''.join([word[0] for word in words])}", f" {''.join([word[1] for word in words])}")


@cache
def _remembered_forms(language: str) -> Memo[str, tuple[str, str]]:
    return Memo(partial(_forms_of_word, language), 8000)


def _forms_of_word(language: str, word: str) -> tuple[str, str]:
    if IS_UNSPACED(word):
        return f"{word} ", ""
    stems = [f"{_stem(piece, language)} " for piece in pieces(word, 1) if not _is_function_word(piece, language)]
    return "".join(stems), fold("".join(parts(word)), language) + " "


def _stem(piece: str, language: str) -> str:
    return stem(_base_forms(language).get(piece, piece), language)


@cache
def _base_forms(language: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in lexicon.words("irregular_forms", language))


@cache
def _synonyms(language: str) -> dict[str, list[str]]:
    groups = [group.split("/") for group in sorted(lexicon.words("synonyms", language))]
    return {
        stem(word, language): [f" {stem(other, language)} " for other in group] for group in groups for word in group
    }


@cache
def _framing_stems() -> frozenset[str]:
    return frozenset(_stem(word, "en") for word in lexicon.words("framing_words", "en"))


@cache
def _unspaced_function_words() -> re.Pattern[str]:
    return re.compile(lexicon.any_of([word for word in lexicon.words("function_words") if IS_UNSPACED(word)]))


def _is_function_word(word: str, language: str) -> bool:
    return word in (lexicon.words("function_words", language) or lexicon.words("stop_words", "en"))


def _subject_words(question: str, language: str) -> list[str]:
    # A question in English about a document in another language still has English grammar.
    words = WORD.findall(question)
    english = bool(words) and words[0].lower() in lexicon.words("question_openers", "en")
    found: list[str] = []
    for word in words:
        if IS_UNSPACED(word):
            found += _unspaced_function_words().sub(" ", word).split()
        elif not _is_function_word(word.lower(), "en" if english else language) and len(word) <= MAX_WORD:
            found.append(word)
    return list(dict.fromkeys(found))[:_MAX_WORDS]


def content_words(question: str, language: str) -> list[str]:
    """The question's subject words as typed, in lower case."""
    return list(dict.fromkeys(word.lower() for word in _subject_words(question, language)))


def singular(term: str) -> str:
    words = WORD.findall(term.casefold())
    if not words or not term[0].isalnum() or not term[-1].isalnum():
        return term
    return " ".join([*words[:-1], re.sub("(?:(?<=[sxh])es|(?<!s)s)$", "", re.sub("ies$", "y", words[-1]))])


def _spaced_pieces(words: list[str], language: str) -> list[str]:
    query = query_of(" ".join(word for word in words if not IS_UNSPACED(word)), 2 * _MAX_WORDS, language, 1)
    return [term.piece for term in without_phrases(query).values() if not _is_function_word(term.piece, language)]


def probes(question: str, language: str) -> list[str]:
    """Substrings to look for in lower-cased text, to find the paragraphs worth ranking."""
    words = _subject_words(question, language)
    found = [gram for word in words if IS_UNSPACED(word) for gram in grams(word, GRAM if _IS_THAI_LIKE(word) else 2)]
    for piece in _spaced_pieces(words, language):
        # A stem need not be a prefix ("policy", "polici"), and its last letter varies among forms.
        root, folded = _stem(piece, language), fold(piece, language)
        shared = next((n for n, (a, b) in enumerate(zip(root, folded, strict=False)) if a != b), len(root))
        found.append(piece[: shared - 1 if shared > 5 else max(shared, 3)])
    return list(dict.fromkeys(found))[:_MAX_WORDS]


def needles_of(question: str, language: str) -> list[Needle]:
    words, needles = _subject_words(question, language), []
    for piece in _spaced_pieces(words, language):
        root = _stem(piece, language)
        frames = root in _framing_stems()
        fuzzy = (
            grams(f" {fold(piece, language)}", GRAM) if not frames and piece.isalpha() and len(piece) >= GRAM else []
        )
        synonyms = _synonyms(language).get(root, [])
        needles.append(Needle(f" {root} ", _FRAMING_WEIGHT if frames else 1, tuple(fuzzy), tuple(synonyms)))
    if language == "vi":
        # Spaces separate syllables, and most words have two, as in Chinese.
        pairs = [Needle(first.stem + second.stem[1:], 0.4) for first, second in pairwise(needles)]
        needles = [Needle(needle.stem, 0.3) for needle in needles] + pairs
    needles += [needle for word in words if IS_UNSPACED(word) for needle in _unspaced_needles(word)]
    return list({needle.stem: needle for needle in needles}.values())[: 2 * _MAX_WORDS]


def _unspaced_needles(run: str) -> list[Needle]:
    """Overlapping pieces, weighted so that those of a typical word add up to about one."""
    if _IS_THAI_LIKE(run):
        return [Needle(gram, 0.25) for gram in grams(run, GRAM)]
    singles = [Needle(character, 0.3) for character in run if _IS_IDEOGRAPH(character) or len(run) == 1]
    return singles + [Needle(pair, 0.4) for pair in grams(run, 2) if len(pair) == 2]
