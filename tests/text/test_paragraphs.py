import pytest

from inview.text.paragraphs import next_texts


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_each_line_with_an_offset_gives_the_next_text_once(line_break):
    text = "a; b; c\n \n\nd\ne; f".replace("\n", line_break)
    ends = [text.index(name) + 1 for name in "fcabd"]
    assert [*next_texts(text, ends)] == [text.index("d"), text.index("e"), len(text)]
