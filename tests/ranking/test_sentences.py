import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inview.ranking.sentences import LONGEST, language_of, split_sentences


def sentences(text, language="en"):
    return [text[start:end] for start, end in split_sentences(text, language)]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["Dr. Lee shut the valve.", "It held 3.5 bar."]),
        ("en", ["The valve is\r\nShut at night.", "It opens\nat six."]),
        ("en", ["**Budget.** The smaller limit wins.", "It is in tokens."]),
        ("en", ["**Never open the valve while the pump runs.**", "It would burst."]),
        ("en", ["Call `stop(). Then` first.", "See [Part 1. Pumps](a.md) too.", "`run` starts it."]),
        ("en", ["A broken \ud83d half 😀 is here.", "So is this."]),
        ("zh", ["阀门已关闭。", "水泵还在运行！"]),
        ("hi", ["वाल्व बंद है।", "पंप चल रहा है।"]),
    ],
)
def test_boundaries(language, expected):
    assert sentences(f"  {' '.join(expected)}\n", language) == expected


@pytest.mark.parametrize("space", "\t\xa0\u2009\u202f\u3000")
@pytest.mark.parametrize("language", ["en", "fr", "zh"])
def test_any_space_splits_like_a_plain_one(space, language):
    text = "We chose plan B . Dr. Lee waited 30 s. Then J. K. Lee shut the valve."
    assert split_sentences(text.replace(" ", space), language) == split_sentences(text, language)


def test_an_endless_sentence_is_cut_at_clauses():
    pieces = sentences("the pump runs on and on, " * 100)
    assert len(pieces) > 3
    assert all(piece.endswith(",") and len(piece) <= LONGEST * 1.25 for piece in pieces)


def test_thai_is_cut_at_spaces():
    clause = "วาล์วด้านเหนือปิดทุกคืนเวลาสามทุ่ม"
    pieces = sentences(f"{clause} " * 20, "th")
    assert len(pieces) > 2
    assert {word for piece in pieces for word in piece.split()} == {clause}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.text("aB .!?\r\n\t`*_[]()\"'。阀ก😀é\u2028\xa0", max_size=60), st.sampled_from(["en", "de", "zh", "th", "el"])
)
def test_sentences_hold_all_the_text_once(text, language):
    pieces = sentences(text, language)
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", ""),
        ("en", "y = e + o * len(rows)"),
        ("en", "The valve is shut at night."),
        ("de", "Das Ventil ist in der Nacht geschlossen."),
        ("es", "La válvula del norte se cierra por la noche."),
        ("fr", "La vanne du nord est fermée pendant la nuit."),
        ("ro", "Supapa din nord este închisă în timpul nopții."),
        ("tr", "Bu vana gece için kapalı ve pompa daha yavaş."),
        ("vi", "Van phía bắc được đóng vào ban đêm và mở khi trời sáng."),
        ("ru", "Клапан закрыт на ночь, см. `close_valve`."),
        ("el", "Η βαλβίδα είναι κλειστή."),
        ("ar", "الصمام مغلق في الليل."),
        ("hi", "वाल्व बंद है।"),
        ("th", "วาล์วปิดทุกคืน"),
        ("zh", "调用 close_valve 关闭阀门。"),
        ("ja", "バルブは夜に閉じます。"),
    ],
)
def test_language(language, text):
    assert language_of(text) == language
    assert language_of(f"{text} " * 500) == language


def test_a_paragraph_of_many_windows_is_split_as_a_short_one():
    sentences = [f"Dr. Lee opened valve {number} by hand, e.g. at night." for number in range(500)]
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text, "en")] == sentences
