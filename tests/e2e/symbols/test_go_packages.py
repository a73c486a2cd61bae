"""Go is resolved with as little parsing, and in as few files, as its rules allow. No use may be lost by that."""

import pytest

from tests.e2e.symbols.serving import serving

IMPORT = 'import "example.com/app/store"\n\n'
FILES = {
    "go.mod": "module example.com/app\n",
    "store/store.go": "package store\n\ntype File struct{}\n\nfunc Open() *File { return nil }\n",
    "store/flush.go": "package store\n\nfunc (f *File) Flush() { Open() }\n",
    "store/store_test.go": f"package store_test\n\n{IMPORT}func test() {{ store.Open() }}\n",
    "plain/plain.go": f"package plain\n\n{IMPORT}func Get() *store.File {{ return store.Open() }}\nfunc Open() {{}}\n",
    "renamed/renamed.go": 'package renamed\n\nimport s "example.com/app/store"\n\nvar f = s.Open\n',
    "dotted/dotted.go": 'package dotted\n\nimport . "example.com/app/store"\n\nvar f = Open()\n',
    "spread/spread.go": f"package spread\n\n{IMPORT}"
    "var a = store.\n\tOpen()\nvar b = store /* a */ .Open()\nvar c = store. // b\n\tOpen()\n",
    "far/far.go": 'package far\n\nimport "example.com/app/plain"\n\nfunc run() { plain.Get().Flush(); plain.Open() }\n',
    "sink/sink.go": "package sink\n\ntype Sink interface{ Flush() }\n\nfunc drain(s Sink) { s.Flush() }\n",
    # In so large a workspace, the search passes over code that cannot use a symbol.
    **{f"filler/{n}.txt": "" for n in range(1000)},
    "go-money/cash.go": "package cash\n\nfunc Close() {}\n",
    "till/till.go": 'package till\n\nimport "example.com/app/go-money"\n\nvar _ = cash.Close\n',
    "texts/texts.go": 'package texts\n\nvar a = "Flush"\nvar b = `\n{{.Flush}}`\nvar c = "a Flush failed"\n',
    "page/page.go": "package page\n\ntype Page struct{}\n\nfunc (Page) Seek() {}\nfunc (Page) Title() {}\n"
    "func (Page) Words() {}\nfunc hidden() {}\nfunc tidy() { tidy(); hidden(); Page{}.Words() }\nfunc Make() {}\n",
    "page/page.s": "\tCALL ·hidden(SB)\n// It calls hidden.\n",
    "page/gen.go": "//go:build ignore\n\npackage main\n\nfunc Make() {}\nfunc main() { tidy() }\n",
    "page/draft.go": "//go:build ignore\n\npackage page\n\nfunc Make() {}\nfunc Draft() { tidy() }\n",
    "page/export_test.go": "package page\n\nvar Inner = 1\n",
    "page/page_test.go": 'package page_test\n\nimport "example.com/app/page"\n\nvar Inner = page.Inner\n',
    "twins/inner_test.go": "package twins\n\ntype In struct{}\n\nfunc (In) Run() {}\nfunc setUp() {}\n\nvar rig In\n",
    "twins/outer_test.go": "package twins_test\n\ntype Out struct{}\n\nfunc (Out) Run() {}\n"
    "func setUp() {}\n\nvar rig Out\n",
    "twins/a_test.go": "package twins\n\nfunc a() { setUp(); rig.Run() }\n",
    "twins/b_test.go": "package twins_test\n\nfunc b() { setUp(); rig.Run() }\nfunc c(setUp func()) { setUp() }\n",
    "page/gen/page.rules": "(Old) => tidy(x)\n",
    "other/notes.txt": "Keep it tidy and hidden.\n",
    "other/jump.s": "\tJMP page·hidden(SB)\n",
    "site/site.go": 'package site\n\nimport "io"\n\n//go:linkname h example.com/app/page.hidden\n'
    'func h(s io.Seeker) { s.Seek(); call("Title,Date") }\n\n// One ` is no string.\nvar t = `\n{{ .Words }}`\n',
    "maker/maker.go": 'package maker\n\nimport "example.com/app/page"\n\nvar _ = page.Make\n',
    "apart/apart.go": "package apart\n\nfunc other() { unknown().Open() }\n",
    "mixed/types.go": f"package mixed\n\n{IMPORT}type Log struct {{\n\tstore.File\n}}\n\ntype Own struct{{}}\n\n"
    "func (Own) Close() {}\n",
    "mixed/close.go": "package mixed\n\ntype Pipe struct{ Size int }\n\nfunc (p *Pipe) Close() {}\n",
}
# Each line that ends in `// +` uses Pipe.Close, and no other does.
CLOSING = """package mixed

import "os"

func a(p *Pipe) { p.Close() } // +
func b(p Own) { p.Close() }
func c[Pipe any](p *Pipe) { p.Close() }
func d(p *Pipe) {
	p.Close() // +
	if p := (Own{}); true {
		p.Close()
	}
	p.Close() // +
	_, _ = "p.Close()", '"' // p.Close()
	_ = `
	// `; p.Close() // +
	/*
	p.Close() " */ p.Close() // +
	_ = '"'; p.Close() // +
	p. // It goes on.
		Close() // +
}
func e(v any) {
	switch p := v.(type) {
	case *Pipe:
		p.Close() // +
	case Own:
		p.Close()
	}
}
func f() { os.Close() }
"""
HIDING = {
    "a parameter": "func g(os *Pipe) { os.Close() } // +\n",
    "a local": "func g() {\n\tos := new(Pipe)\n\tos.Close() // +\n}\n",
    "a field": "type T struct {\n\t/* a */ os *Pipe\n}\n\nfunc g(t T) {\n\tt.\n\t\tos.Close() // +\n}\n",
}
SHADOWS = [
    "store := 1",
    "a, store := 1, 2",
    "store, a := 1, 2",
    "store,\n\t\ta := 1, 2",
    "var store int",
    "var store, a *int",
    "var (\n\t\tstore []int\n\t)",
    "var store <-chan int",
    "const store = 1",
    "type store struct{}",
]


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("go"), FILES) as editor:
        yield editor


def uses(editor, symbol, key="references"):
    found = editor.request("context/references", {"symbol": symbol})[key]
    return sorted(f"{each['path'].rpartition('/')[2]}:{each['line']}" for each in found)


def meant(editor, declarations):
    try:
        opened = editor.open(f"package main\n\n{IMPORT}{declarations}", "main.go")
        result = editor.request("context/symbol", opened.focus)
        return [each["path"] for each in result["symbols"] if result["certain"] and each["path"]]
    finally:
        editor.close_all()


def test_a_function_is_found_however_its_package_is_written(editor):
    spread = ["spread.go:6", "spread.go:7", "spread.go:9"]
    expected = ["dotted.go:5", "flush.go:3", "plain.go:5", "renamed.go:5", *spread, "store_test.go:5"]
    assert uses(editor, "store.go:Open") == expected


def test_a_method_is_found_in_packages_that_do_not_import_its_own(editor):
    assert uses(editor, "File.Flush") == ["far.go:5", "sink.go:5"]
    assert (uses(editor, "Sink.Flush"), uses(editor, "Sink.Flush", "overrides")) == (["sink.go:5"], ["flush.go:3"])


def test_a_narrowed_search_keeps_what_is_possible(editor):
    assert uses(editor, "File.Flush", "possible") == ["texts.go:3", "texts.go:5"]
    assert uses(editor, "cash.go:Close", "possible") == ["till.go:5"]


@pytest.mark.parametrize(
    ("symbol", "possible"),
    [
        pytest.param("Page.Seek", ["site.go:6"], id="a library's interface"),
        pytest.param("Page.Title", ["site.go:6"], id="a string for reflection"),
        pytest.param("Page.Words", ["site.go:10"], id="a template after a stray backtick"),
        pytest.param("hidden", ["jump.s:1", "page.s:1", "site.go:5"], id="assembly and linkname"),
    ],
)
def test_a_use_from_a_package_that_cannot_import_it_is_possible(editor, symbol, possible):
    assert uses(editor, symbol, "possible") == possible


def test_a_program_that_the_build_ignores_is_no_part_of_the_package(editor):
    assert uses(editor, "tidy") == ["page.go:9"]
    assert (uses(editor, "page.go:Make"), uses(editor, "gen.go:Make")) == (["maker.go:5"], [])
    assert uses(editor, "draft.go:Make") == []


def test_an_unexported_name_is_sought_only_in_and_below_its_folder(editor):
    assert uses(editor, "tidy", "possible") == ["draft.go:6", "gen.go:6", "page.rules:1"]


def test_an_external_test_sees_what_the_other_tests_add_to_the_package(editor):
    assert (uses(editor, "export_test.go:Inner"), uses(editor, "page_test.go:Inner")) == (["page_test.go:5"], [])


def test_the_two_packages_of_a_folders_tests_are_told_apart(editor):
    assert uses(editor, "In.Run") == uses(editor, "inner_test.go:setUp") == ["a_test.go:3"]
    assert uses(editor, "Out.Run") == uses(editor, "outer_test.go:setUp") == ["b_test.go:3"]


def marked(text, name):
    return sorted(f"{name}:{number}" for number, line in enumerate(text.split("\n"), 1) if line.endswith("// +"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize(
    "text",
    [CLOSING, *(f'package mixed\n\nimport "os"\n\nvar _ = os.Close\n\n{each}' for each in HIDING.values())],
    ids=["alike", *HIDING],
)
def test_uses_that_look_alike_are_told_apart(editor, text, is_open, line_end):
    saved = editor.sandbox.write("mixed/use.go", "package mixed\n" if is_open else text.replace("\n", line_end))
    try:
        editor.request("context/invalidate", {"reason": "manual"})
        editor.ready()
        if is_open:
            # A text that the file has just had would count as a buffer with no edits.
            editor.open(f"{text}// Edited.\n".replace("\n", line_end), "mixed/use.go")
        assert uses(editor, "Pipe.Close") == marked(text, "use.go")
    finally:
        editor.close_all()
        saved.unlink()


def test_embedding_a_type_is_a_use_of_it(editor):
    assert "types.go:6" in uses(editor, "store.go:File")
    assert meant(editor, "type T struct {\n\t*store.Fi‸le\n}\n") == ["store/store.go"]


@pytest.mark.parametrize("head", ["for _, f = range all {", "select {\n\tcase f = <-all:"])
def test_assigning_in_a_loop_or_a_case_declares_nothing(editor, head):
    declarations = f"func a(f *store.File) {{\n\t{head}\n\t\tf.Flu‸sh()\n\t}}\n}}\n"
    assert meant(editor, declarations) == ["store/flush.go"]


def test_an_import_that_is_not_saved_yet_counts(editor):
    try:
        editor.open(f"package apart\n\n{IMPORT}func other() {{ store.Open().Flush() }}\n", "apart/apart.go")
        assert "apart.go:5" in uses(editor, "store.go:Open")
        assert "apart.go:5" in uses(editor, "File.Flush")
    finally:
        editor.close_all()


@pytest.mark.parametrize("shadow", SHADOWS)
def test_a_local_hides_a_package(editor, shadow):
    assert meant(editor, f"func a() {{\n\t{shadow}\n\tstore.Op‸en()\n}}\n") == []


@pytest.mark.parametrize("head", ["func a(store int)", "func a() (store int)", "func (store T) a()"])
def test_a_parameter_hides_a_package_only_in_its_function(editor, head):
    assert meant(editor, f"{head} {{\n\tstore.Op‸en()\n}}\n") == []
    assert meant(editor, f"{head} {{\n\tprintln(1)\n}}\n\nfunc b() {{\n\tstore.Op‸en()\n}}\n") == ["store/store.go"]


@pytest.mark.parametrize(
    "line", ["// store := 1", 's := "store := 1"', "s := `\n}\n\nfunc b(store int) {\n`", 'r := \'"\'; _ = "store = "']
)
def test_a_comment_or_string_hides_nothing(editor, line):
    assert meant(editor, f"func a() {{\n\t{line}\n\tstore.Op‸en()\n}}\n") == ["store/store.go"]


@pytest.mark.parametrize("typed", ['"', '"store := 1', '"' + '\\"' * 500], ids=["empty", "words", "quotes"])
def test_a_string_that_is_half_typed_ends_with_its_line(editor, typed):
    assert meant(editor, f"func a() {{\n\ts := {typed}\n\tstore.Op‸en()\n}}\n") == ["store/store.go"]


def test_a_method_of_a_local_interface_is_no_local(editor):
    body = "var x interface{ store() }\n\tx.store()\n\tvar store2, y = x, x\n\tstore.Op‸en()"
    assert meant(editor, f"func a() {{\n\t{body}\n}}\n") == ["store/store.go"]


def test_a_file_that_is_not_open_is_read_as_it_is_now(editor):
    place = {"path": "far/far.go", "line": 5, "column": 20}
    assert editor.request("context/symbol", place)["symbols"][0]["name"] == "Get"
    editor.sandbox.write("far/far.go", FILES["far/far.go"].replace("plain.Get()", "plain.Open()"))
    try:
        assert editor.request("context/symbol", place)["symbols"][0]["name"] == "Open"
    finally:
        editor.sandbox.write("far/far.go", FILES["far/far.go"])
        editor.request("context/invalidate", {"reason": "manual"})
        editor.ready()
