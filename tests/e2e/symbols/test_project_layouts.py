"""Uses that only a project's layout explains."""

from functools import partial

FILES = {
    "go.mod": "module example.org/dock\n",
    "rope-math/sum.go": "package ropemath\n\nfunc Sum() {}\n",
    "main.go": 'package main\n\nimport "example.org/dock/rope-math"\n\nfunc main() { ropemath.Sum() }\n',
    "kit/svelte.config.js": "export default {}\n",
    "kit/src/lib/toll.ts": "export function toll() {}\n",
    "kit/src/routes/page.ts": "import { toll } from '$lib/toll'\ntoll()\n",
    "nuxt/nuxt.config.ts": "export default {}\n",
    "nuxt/app/dues.ts": "export function dues() {}\n",
    "nuxt/app/pages/index.ts": "import { dues } from '~/dues'\ndues()\n",
    "libs/pyproject.toml": "",
    "libs/dock/rates/__init__.py": "def rate():\n    pass\n",
    "web/dock/site/__init__.py": "from dock.rates import rate\nrate()\n",
    "yard/__init__.py": "",
    "yard/more/json.py": "def dumps():\n    pass\n",
    "yard/more/job.py": "import json\njson.dumps()\n",
}


def calls_of(editor, symbol):
    found = editor.request("context/references", {"symbol": symbol})["references"]
    return [f"{each['path']}:{each['line']}" for each in found if each["kind"] == "call"]


def test_calls_are_found_through_folders_and_aliases(sandbox, start):
    sandbox.write_all(FILES)
    editor = start()
    editor.ready()

    calls = partial(calls_of, editor)
    assert calls("Sum") == ["main.go:5"]
    assert calls("toll") == ["kit/src/routes/page.ts:2"]
    assert calls("dues") == ["nuxt/app/pages/index.ts:2"]
    assert calls("rate") == ["web/dock/site/__init__.py:2"]
    assert calls("dumps") == []


CONDITIONS = {
    "package.json": '{"workspaces": ["tide", "app"]}',
    "tide/package.json": """{"name": "tide",
        "imports": {"#clock": {"node": "./src/node.ts", "default": "./src/web.ts"}},
        "exports": {".": {"types": "./dist/a.d.ts", "import": {"source": "./src/index.ts", "default": "./dist/a.js"}},
                    "./now": {"browser": "./src/web.ts", "default": "./src/node.ts"}}}""",
    "tide/src/index.ts": "import { now } from '#clock'\nexport function height() { return now() }\n",
    "tide/src/node.ts": "export function now() {}\n",
    "tide/src/web.ts": "export function now() {}\n",
    "app/package.json": '{"name": "app", "dependencies": {"tide": "workspace:*"}}',
    "app/main.ts": "import { height } from 'tide'\nimport { now } from 'tide/now'\nheight()\nnow()\n",
}


def test_a_package_is_followed_under_each_of_its_conditions(sandbox, start):
    sandbox.write_all(CONDITIONS)
    editor = start()
    editor.ready()
    assert calls_of(editor, "height") == ["app/main.ts:3"]
    for variant in ("node.ts:now", "web.ts:now"):
        assert sorted(calls_of(editor, variant)) == ["app/main.ts:4", "tide/src/index.ts:2"]


DECLARED_ELSEWHERE = {
    "charts.ts": "export function plot() {}\n",
    "maps.ts": "export function plot() {}\n",
    "page.ts": """export function later() {
  import('./charts').then(loaded => loaded.plot())
  import('./maps').then((loaded) => loaded.plot())
  import('./charts').catch(loaded => loaded.plot())
}
async function first() { const loaded = await import('./maps'); loaded.plot() }
async function second() { const loaded = await import('./charts'); loaded.plot() }
async function third() { const { plot } = await import('./charts'); plot() }
track()
""",
    "env.d.ts": "export {}\ndeclare global {\n  function track(): void\n}\n",
    "own.ts": "function track() {}\ntrack()\n",
    "BerthCard.vue": "<script setup>\ndefineProps(['label'])\n</script>\n<template><p /></template>\n",
    "Quay.vue": """<script setup>
import BerthCard from './BerthCard.vue'
const card = 1
</script>
<template>
  <BerthCard :label="card" />
  <berth-card label="b" />
  <berth-card-list /><!-- <berth-card /> -->
</template>
""",
    "Gauge.cs": "class Gauge {\n  public int Level { get; set; }\n  public void Reset() {}\n}\n",
    "Cargo.toml": '[package]\nname = "port"\n',
    "src/lib.rs": """pub fn setup() {}
pub mod net { pub mod tcp; }
pub fn go() { net::tcp::dial() }
cfg_if::cfg_if! {
    if #[cfg(unix)] {
        pub fn block_size() -> usize { "}".len() }
    } else {
        pub fn page_size() -> usize { 512 }
    }
}
cfg_net! {
    pub fn port() -> usize { 80 }
}
pub fn buffer() -> usize { block_size() * port() }
""",
    "src/net/tcp.rs": "pub fn dial() {}\n",
    "src/main.rs": "mod run;\npub fn setup() {}\n",
    "src/run.rs": "pub fn run() { crate::setup() }\n",
}


def test_uses_are_found_through_promises_tags_globals_and_macros(sandbox, start):
    sandbox.write_all(DECLARED_ELSEWHERE)
    editor = start()
    editor.ready()

    def uses(symbol=None, **place):
        found = editor.request("context/references", place or {"symbol": symbol})["references"]
        return sorted({f"{each['path']}:{each['line']}" for each in found})

    assert uses("charts.ts:plot") == ["page.ts:2", "page.ts:7", "page.ts:8"]
    assert uses("maps.ts:plot") == ["page.ts:3", "page.ts:6"]
    assert uses("env.d.ts:track") == ["page.ts:9"]
    quay = {"uri": (sandbox.root / "Quay.vue").as_uri()}
    for line, character in ((5, 4), (6, 10)):
        found = uses(textDocument=quay, position={"line": line, "character": character})
        assert found == ["Quay.vue:2", "Quay.vue:6", "Quay.vue:7"]
    assert uses("Quay.vue:card") == ["Quay.vue:6"]
    assert uses("dial") == ["src/lib.rs:3"]
    assert uses("src/main.rs:setup") == ["src/run.rs:1"]
    assert uses("src/lib.rs:setup") == []
    assert uses("block_size") == uses("src/lib.rs:port") == ["src/lib.rs:14"]
    (gauge,) = editor.request("context/codeMap", {"files": ["Gauge.cs"]})["classes"]
    assert (gauge["methods"], gauge["properties"]) == (["Reset"], ["Level"])
