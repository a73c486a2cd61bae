import pytest

from inview.syntax.analysis import analyze
from inview.syntax.code.comments import doc_span, leading_start
from inview.syntax.languages import detect

# The definition is `f`, and "^" marks where its leading lines start.
CASES = [
    ("a.py", 'x = 1\n^# note\n@a(\n  ")",\n)\n@b.c\ndef f():\n  # c\n  r"""Doc\n  "x"."""\n', 'r"""Doc\n  "x"."""'),
    ("a.py", "#!/bin/python\n^# One\n# two\ndef f(): 'a'.strip()\n", "# One\n# two"),
    ("a.py", "@a\ndef g(): h()\n^def f(): pass\n", None),
    ("a.go", "package a\n// Far\n\n^// One\n// two\nfunc f() {}\n", "// One\n// two"),
    ("a.go", "package a\n// About T\n^type T struct{ f int }\n", None),
    ("a.rs", "//! File\n^/// Doc\n#[cfg(any(\n  a,\n))]\n#[inline]\nfn f() {}\n", "/// Doc"),
    ("a.ts", "class A {\n^  /**\n   * Reads a/*.ts\n   */\n  @Get()\n  f() {}\n}", "/**\n   * Reads a/*.ts\n   */"),
    ("a.ts", "/* far */\nlet x; /* trailing */\n^export const f = () => 1", None),
    ("A.java", "class A {\n  @Id int x;\n^  /** Doc */\n  @Override\n  void f() {}\n}", "/** Doc */"),
    ("a.c", "#include <a.h>\n^/* Doc */\nstatic int *\nf(void) {}\n", "/* Doc */"),
    ("a.cpp", "^/// Doc\ntemplate <class T>\nvoid f() {}\n", "/// Doc"),
    ("a.h", "^/// Doc\nAPI_EXPORT int f(void);\n", "/// Doc"),
    ("a.cs", "class A {\n^  /// Doc\n  [Test]\n  void f() {}\n}", "/// Doc"),
    ("a.rb", "class A\n^  # Doc\n  private def f; end\nend", "# Doc"),
    ("a.lua", "^--- One\n-- two\nlocal f = function() end", "--- One\n-- two"),
    ("a.lua", "x = 1\n^--[[ One\ntwo\n]]\nfunction M.f() end", "--[[ One\ntwo\n]]"),
]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("path", "marked", "doc"), CASES)
def test_doc_and_leading_lines(path, marked, doc, line_break):
    marked = marked.replace("\n", line_break)
    text, language = marked.replace("^", ""), detect(path)
    (symbol,) = [symbol for symbol in analyze(text, language).structure.symbols if symbol.name == "f"]
    span = doc_span(text, language, symbol)
    assert (span and text[span[0] : span[1]].replace(line_break, "\n")) == doc
    assert leading_start(text, language, symbol) == marked.index("^")


def test_a_definition_far_into_a_minified_line_leads_with_nothing():
    text, language = "// The bundle\n@seal class A {}" + "var a=1;" * 1000 + "function f(){}", detect("a.js")
    first, *_, last = analyze(text, language).structure.symbols
    assert (doc_span(text, language, first), leading_start(text, language, first)) == ((0, 13), 0)
    assert (doc_span(text, language, last), leading_start(text, language, last)) == (None, last.start)
