"""A body that is scanned gives the outline that parsing it would."""

import pytest

from inview.syntax.analysis import analyze
from inview.syntax.code import outline
from inview.syntax.code.bodies import plain_bodies
from inview.syntax.languages import detect

GO, C = (
    "package a\n\nfunc (a *A) Größe(n int) int {{\n{}\n}}\n\nfunc After() {{}}\n",
    "int f(int n)\n{{\n{}\n}}\nint after;\n",
)
CASES = [
    ("a.go", GO, "\tif a.ok(n) && größer(n) {\n\t\tfor range x {\n\t\t}\n\t}\n\treturn Max[int](n)", True),
    ("a.go", GO, "\t// if skip() {\n\tlog(\"for x() }\", '\"', '}', `case y() {`, []byte(s)) /* || */", True),
    ("a.go", GO, "\tswitch n {\n\tcase 1, 2:\n\t\tgo func() { run() }()\n\tdefault:\n\t}", True),
    ("a.go", GO, "\ttype local struct{ n int }\n\tuse(local{})", False),
    ("a.go", GO, "\tuse(`\n}\n`)", False),
    ("a.go", GO, "\t/*\n}\n*/ use()", False),
    ("a.go", GO, "\tuse() }; func Hidden() {", False),
    ("a.go", "package a\n\nvar table = []T{{\n{}\n}}\n", '\t{"a", build(1)},', True),
    ("a.go", "package a\n\nconst source = `\nfunc quoted() {{\n{}\n}}\n`\n", "\tnever()", True),
    ("a.c", C, "\tdo { n = g (n) ? sizeof(int) : 0; } while (p->more(n) || n);\nout:\n\treturn (n);", True),
    ("a.c", C, "#if A\n\tg();\n#endif", True),
    ("a.c", C, "\tstruct local { int n; } x;", False),
    ("a.c", C, "#define TWICE(x) (2 * (x))", False),
    ("a.c", "int a[] = {{\n{}\n}};\n", "\t1 };\nint b[] = {\n\t2", False),
]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "frame", "body", "is_plain"), CASES)
def test_scanning_agrees_with_parsing(monkeypatch, name, frame, body, is_plain, ending):
    text, language = frame.format(body).replace("\n", ending), detect(name)
    assert bool(plain_bodies(text, language)) == is_plain
    scanned = analyze(text, language).structure
    monkeypatch.setattr(outline, "plain_bodies", lambda *_: [])
    assert scanned == analyze(text, language).structure


@pytest.mark.parametrize(("name", "frame", "body"), [case[:3] for case in CASES])
def test_an_edit_may_make_a_body_plain_or_not(name, frame, body):
    language, versions = detect(name), [frame.format(each) * 3 for each in ("\tbefore();", body, "\tafter();")]
    analysis = None
    for text in versions:
        analysis = analyze(text, language, analysis, live=True)
        assert analysis.structure == analyze(text, language).structure


def test_functions_after_a_great_many_bodies_are_found():
    text = "".join(f"int f{number}(void)\n{{\n\tg{number}();\n}}\n" for number in range(1500))
    symbols = analyze(text, detect("a.c")).structure.symbols
    assert [(each.name, each.calls) for each in symbols] == [(f"f{n}", (f"g{n}",)) for n in range(1500)]
