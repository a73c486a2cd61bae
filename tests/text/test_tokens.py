from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inview.text.tokens import estimated, exact
from tests.vocabulary import real_encoding


@pytest.fixture(params=["o200k_base", "cl100k_base"])
def encoding(request):
    return real_encoding(request.param)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a <|endoftext|> b",
        "a \ud800 b\udfff",
        Path(__file__).read_text("utf-8") * 20,
        "阀门已经关闭，请等待。" * 2000,
    ],
    ids=["empty", "special token", "lone surrogates", "code", "chinese"],
)
def test_ordinary_text_is_counted_as_tiktoken_counts_it(encoding, text):
    assert exact(encoding).count(text) == len(encoding.encode_ordinary(text))


@pytest.mark.parametrize("unit", [" ", "\n", " \t", "a", "Z", "=", "水", "e\u0301", "😀", "7"])
def test_a_long_run_is_never_undercounted(encoding, unit):
    text = f"start {unit * 13_001} end"
    real = len(encoding.encode_ordinary(text))
    assert real <= exact(encoding).count(text) <= real + 40


@pytest.mark.parametrize("unit", [" ", "a"])
def test_a_run_of_a_million_is_counted(encoding, unit):
    tenth_of_a_percent = len(encoding.encode_ordinary(unit * 1024))
    assert exact(encoding).count(unit * 1_024_000 + "x") >= 1000 * tenth_of_a_percent


def test_the_name_says_whether_counts_are_exact(encoding):
    assert exact(encoding).name == encoding.name
    assert estimated(encoding.name).name == "estimate"


@pytest.mark.parametrize("name", ["o200k_base", "cl100k_base"])
@settings(max_examples=2000)
@given(
    st.lists(st.sampled_from(["\n", "\n\n", "\r\n", "\n}\n", "\n…\n", "// ", "'s", *"\r \t/}a1é\xa0\x1c"]), max_size=30)
)
def test_counting_by_paragraph_changes_no_count(name, pieces):
    text, encoding = "".join(pieces), real_encoding(name)
    assert exact(encoding).count(text) == len(encoding.encode_ordinary(text))
