"""Every whole-word occurrence of a name is a use or possible, unless it is something else or nobody runs it."""

import pytest

from benchmarks.completeness import verdicts
from tests.e2e.editor import Editor
from tests.e2e.sandbox import Sandbox
from tests.e2e.symbols.conftest import TESTS
from tests.e2e.symbols.samples import FILES as SAMPLES

FILES = {
    "app/berth.rb": "class Berth\n  def vacant?\n    true\n  end\n\n  def vacant\n  end\n\n  "
    "def depth=(feet)\n  end\n\n  def audit\n  end\n\n  def label\n  end\n\n  def ==(other)\n  end\nend\n",
    "app/dock.rb": "class Dock < Berth\n  before_save :audit\n  def run(b)\n    b.vacant? # vacant?\n    b.depth = 3\n"
    "    <<~TEXT\n      #{b.label}\n    TEXT\n    b.moorings\n  end\nend\n",
    "app/show.html.erb": "<% if berth.vacant? %>free<% end %>\n",
    "README.md": "Call `vacant?`, `charge` or `forgotten`.\n",
    "core.py": 'def charge(a):\n    return a\n\n\ndef forgotten():\n    """Unlike forgotten."""  # forgotten\n\n\n'
    "def ox():\n    pass\n\n\n"
    "def hook():\n    pass\n\n\ndef bundled():\n    pass\n\n\ndef logged():\n    pass\n\n\n"
    "class Till:\n    def ring(self):\n        pass\n",
    "optional.py": "try:\n    from core import charge\nexcept ImportError:\n    charge = None\ncharge(5)\n",
    "either.py": "try:\n    from os import charge\nexcept ImportError:\n    from core import charge\ncharge(5)\n",
    "default.py": "from core import charge\n\n\ndef pay(charge=charge):\n    return charge\n",
    "unrelated.py": "def charge():\n    pass\n\n\ncharge()\n",
    "dynamic.py": 'import core\n\ngetattr(core, "hook")()\n',
    "made.py": "class Shop(make_base()[0], Unknown):\n    def ring(self):\n        pass\n",
    "conftest.py": "import pytest\n\n\n@pytest.fixture\ndef wallet():\n    pass\n",
    "test_pay.py": "def test_pay(wallet):\n    pass\n",
    "jobs.yaml": "# hook\nrun: core.hook\n",
    "native.py": "from _native import checksum\n\nchecksum()\n",
    "c/sum.h": "int checksum(int n);\n",
    "c/sum.c": '#include "sum.h"\n\nint checksum(int n) {\n  return n;\n}\n',
    "c/main.c": '#include "sum.h"\n\nint main(void) { return checksum(1); }\n',
    "c/own.c": "static int checksum(void) { return 0; }\nint other(void) { return checksum(); }\n",
    "go.mod": "module example.com/app\n",
    "go-money/cash.go": "package cash\n\ntype Purse struct{}\n\nfunc Round() {}\nfunc (Purse) Drain() {}\n\n"
    "type Sink interface{ Drain() }\n",
    "cmd/main.go": 'package main\n\nimport (\n\t"math"\n\t"example.com/app/go-money"\n)\n\n'
    "func main() {\n\tcash.Round() // Round\n\tmath.Round(1)\n}\n",
    "package.json": '{"name": "app", "imports": {"#io": {"node": "./src/disk.js", "default": "./src/web.js"}}}',
    **{f"src/{name}.js": "export function slurp() {}\n" for name in ("disk", "web")},
    "src/io.js": "import { slurp } from '#io'\nlisten({ onDrop() {} })\nexport default function Page() {}\n",
    "src/BerthCard.vue": "<template><p /></template>\n",
    "src/Quay.vue": "<template>\n<BerthCard />\n<berth-card />\n</template>\n",
    "site.py": "from web import View, app\n\n\nclass Home(View):\n    class Meta:\n        pass\n\n"
    "    def dispatch(self):\n        pass\n\n\n@app.route('/')\ndef landing():\n    pass\n\n\n"
    "class Spent(Exception):\n    @property\n    def sunk(self):\n        pass\n\n\ndef greeting():\n    pass\n",
    "mail.md": "A greeting.\n\n{{ site.greeting }}\n",
    "Hull.java": "class Hull {\n  private void caulk() {}\n  void fit() { caulk(); }\n}\n"
    "class Raft extends Hull {\n  private void caulk() {}\n  void fit() {}\n}\n",
    "src/lib/money.js": "export function toCents(a) { return a }\nexport class Fee { waive() {} }\n",
    "src/lib/dom.js": "function el() {}\nconst $el = el()\n$el.focus()\n",
    "src/a.js": "import { toCents as cents } from '@/lib/money'\ncents(1)\nconst { waive } = make()\n",
    "static/app.js": "bundled();" + "var a=1;" * 600,
    "dump.sql": "-- logged\n" + "select 1;\n" * 2000,
    # Such a file is read in pieces of 65,536 bytes and a few more.
    "table.sql": "-- rows\n".ljust(65_540) + "straddling\n",
    "film.mp4": bytes(range(256)) * 100,
}


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("harbour"))
    sandbox.write_all(FILES)
    sandbox.commit()
    editor = Editor(sandbox, settings={"index": {"maxFileBytes": 10_000}})
    try:
        editor.ready()
        yield editor
    finally:
        editor.quit()


def lists(editor, params):
    result = editor.request("context/references", params)
    return [" ".join(f"{use['path']}:{use['line']}" for use in result[key]) for key in ("references", "possible")]


def card(editor, question):
    return editor.request("context/ask", {"path": "core.py", "line": 1, "column": 1, "question": question})


@pytest.mark.parametrize(
    ("symbol", "certain", "possible"),
    [
        pytest.param("Berth.vacant?", "", "app/dock.rb:4 app/show.html.erb:1", id="a template, and a name with a mark"),
        pytest.param("Berth.vacant", "", "app/show.html.erb:1", id="the same name without its mark"),
        pytest.param("Berth.depth=", "", "app/dock.rb:5", id="a setter"),
        pytest.param("Berth.audit", "app/dock.rb:2", "", id="a symbol"),
        pytest.param("Berth.label", "", "app/dock.rb:7", id="a heredoc"),
        pytest.param("moorings", "", "app/dock.rb:9", id="no definition"),
        pytest.param("hook", "", "dynamic.py:3 jobs.yaml:2", id="getattr and settings"),
        pytest.param("wallet", "", "test_pay.py:1", id="a fixture"),
        pytest.param("sum.c:checksum", "c/main.c:3", "native.py:1 native.py:3", id="a header, and another language"),
        pytest.param("Round", "", "cmd/main.go:9", id="a package named unlike its folder"),
        pytest.param("toCents", "", "src/a.js:1 src/a.js:1 src/a.js:2", id="an alias that cannot be followed"),
        pytest.param("el", "src/lib/dom.js:2", "", id="a name after a dollar"),
        pytest.param("Fee.waive", "", "src/a.js:3", id="a pattern"),
        pytest.param("Berth#moorings", "", "app/dock.rb:9", id="no definition, as Ruby spells it"),
        pytest.param("greeting", "", "mail.md:3", id="a template in prose"),
        pytest.param("web.js:slurp", "src/io.js:1", "", id="a later condition of package.json"),
        pytest.param("BerthCard.vue", "", "src/Quay.vue:2 src/Quay.vue:3", id="a component that is not imported"),
        pytest.param("Raft.caulk", "", "", id="a private namesake in a base"),
        pytest.param("forgotten", "", "", id="comments, docstrings and prose"),
    ],
)
def test_what_may_be_a_use_is_listed(harbour, symbol, certain, possible):
    assert lists(harbour, {"symbol": symbol}) == [certain, possible]


def test_optional_imports_and_defaults_count_but_no_namesake(harbour):
    listed = set(" ".join(lists(harbour, {"symbol": "core.py:charge"})).split())
    assert {"optional.py:5", "either.py:5", "default.py:4"} <= listed
    assert not {"unrelated.py:5", "default.py:5"} & listed


def test_a_name_with_a_mark_is_found_from_a_use(harbour):
    assert "show.html.erb:1" in lists(harbour, {"path": "app/dock.rb", "line": 4, "column": 8})[1]


@pytest.mark.parametrize(
    ("symbol", "path", "why"),
    [("bundled", "static/app.js", "minified"), ("logged", "dump.sql", "large")],
)
def test_a_skipped_file_that_holds_the_name_is_named(harbour, symbol, path, why):
    (unread,) = harbour.request("context/references", {"symbol": symbol})["unread"]
    assert unread["path"] == path and why in unread["reason"]
    answer = card(harbour, f"Where is `{symbol}` used?")
    assert answer["answer"].startswith("I cannot tell") and answer["confidence"] == "low" and path in answer["text"]
    printed = harbour.sandbox.run("references", symbol).stdout
    assert "No uses" not in printed and f"Not searched: {path}" in printed


def test_a_name_that_only_a_skipped_file_holds_is_not_just_missing(harbour):
    (unread,) = harbour.request("context/references", {"symbol": "straddling"})["unread"]
    assert unread["path"] == "table.sql"
    assert "Not searched: table.sql" in card(harbour, "Where is `straddling` used?")["text"]


def test_no_uses_is_said_only_when_it_is_certain(harbour):
    answer = card(harbour, "Where is `forgotten` used?")
    assert answer["answer"].startswith("I found no uses") and answer["confidence"] == "high"
    assert harbour.sandbox.run("references", "forgotten").stdout.splitlines()[1:] == ["No uses"]
    assert card(harbour, "Where is `landing` used?")["answer"].startswith("I cannot tell")
    assert "without spelling" in harbour.request("context/references", {"symbol": "Berth.=="})["warnings"][0]


@pytest.mark.parametrize(
    ("symbol", "why"),
    [
        ("landing", "`@app.route`"),
        ("Home", "`View`"),
        ("Home.Meta", "`View`"),
        ("Home.dispatch", "`View`"),
        ("test_pay", "test runner"),
        ("cmd/main.go:main", "entry point"),
        ("Purse.Drain", "interface"),
        ("Dock", "route"),
        ("onDrop", "object"),
        ("Page", "default export"),
    ],
)
def test_what_a_framework_may_use_is_not_called_unused(harbour, symbol, why):
    (warning,) = harbour.request("context/references", {"symbol": symbol})["warnings"]
    assert why in warning


@pytest.mark.parametrize("symbol", ["Spent", "Spent.sunk", "Raft.caulk"])
def test_the_languages_own_bases_and_decorators_hide_no_dead_code(harbour, symbol):
    assert harbour.request("context/references", {"symbol": symbol})["warnings"] == []


def test_an_override_is_no_use(harbour):
    printed = harbour.sandbox.run("references", "Hull.fit").stdout.splitlines()
    assert printed[1:] == ["No uses", "1 override", "Hull.java", "7: void fit() {}  [Raft]"]


def test_a_search_that_stops_at_its_limit_says_so(harbour):
    try:
        harbour.open("def other(ox):\n return " + "ox," * 3001 + "\n" * 20, "many.py")
        answer = card(harbour, "Where is `core.ox` used?")
        assert answer["answer"].startswith("I cannot tell") and "nearest 3,000" in answer["text"]
    finally:
        harbour.close_all()


@pytest.mark.parametrize(
    ("question", "titles"),
    [
        ("Who calls `sum.c:checksum`?", ["Calls of checksum (1)", "Possible calls of checksum (1)"]),
        ("Who calls `hook`?", ["Possible uses of hook (2)"]),
        ("What extends `Berth`?", ["Implementations of Berth (1)"]),
        ("What implements `Till.ring`?", ["Possible implementations of Till.ring (1)"]),
        ("What implements `Sink`?", ["Implementations of Sink (1)"]),
    ],
)
def test_a_card_shows_both_lists(harbour, question, titles):
    assert [block["title"] for block in card(harbour, question)["blocks"] if block["kind"] == "places"] == titles


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        ("vacant?(at)\n    true", "may use vacant?"),
        ("vacant?\n    false", "may use vacant?"),
        ("free?\n    true", "is gone"),
    ],
    ids=["signature", "body", "name"],
)
def test_the_reviewer_sees_the_template(harbour, new, reason):
    try:
        harbour.open(FILES["app/berth.rb"].replace("vacant?\n    true", new), "app/berth.rb")
        pack = harbour.request("context/generate", {"query": "review", "agent": "reviewer"})
        (template,) = (each for each in pack["files"] if each["path"] == "app/show.html.erb")
        assert "<% if berth.vacant? %>" in pack["text"] and reason in template["reasons"][0]
    finally:
        harbour.close_all()


def test_the_reviewer_says_when_a_removed_name_is_too_common_to_follow(harbour):
    try:
        for number in range(41):
            harbour.open("hook\n", f"page{number}.html")
        harbour.open(FILES["core.py"].replace("def hook", "def latch"), "core.py")
        pack = harbour.request("context/generate", {"query": "review", "agent": "reviewer"})
        assert any("only nearby files were searched: hook" in each for each in pack["warnings"])
    finally:
        harbour.close_all()


def test_no_hit_of_a_text_search_is_unexplained(editor):
    judged = list(verdicts(editor.request, SAMPLES | TESTS, 80))
    assert {"use", "possible", "other"} <= {verdict for verdict, *_ in judged}
    assert [each for each in judged if each[0] == "MISSED"] == []
