"""No planted secret comes out of any operation, by any way in.

The calls are derived from the tables of operations, routes, tools and commands, so a new one is covered by itself.
Each is aimed at every kind of private file. The replies are searched, and so is all else that leaves the server.
"""

import asyncio
import json
import random
import string
from urllib.parse import urlencode

import click
import msgspec
import pytest
from mcp import Client, StdioServerParameters

from inview.api.table import OPERATIONS
from inview.cli.app import app
from inview.mcp.tools import TOOLS
from inview.web.routes import ROUTES
from tests.e2e.client import ServerError
from tests.e2e.conftest import UNHURRIED
from tests.e2e.editor import Editor, at
from tests.e2e.sandbox import INVIEW, Sandbox
from tests.e2e.web.served import Served
from tests.mock_model import MockModel

PUBLIC = "lighthouse"
PAGE = "# Harbour\n\nThe harbour code is §.\n"
MODULE = 'def harbour():\n    """The harbour code is §."""\n'
# Each § becomes a canary of its own.
COMMITTED = {
    ".aiignore": "/hr/\n/vault.py\n/pay.md\n",
    "app.py": f'from vault import harbour\n\nharbour()\nDB_PASSWORD = "§"\n\n\ndef dock(token="§"):\n    "{PUBLIC}"\n',
    "guide.md": f"# Harbour\n\nThe harbour has a {PUBLIC} at postgres://me:§@db, [it says](hr/pay.md).\n",
    "deploy.yaml": "harbour:\n  password:\n    §\n---\nkind: Secret\ndata:\n  harbour: §\n",
    "vault.py": MODULE,
    "hr/pay.md": PAGE,
    "prod.env": "HARBOUR=§\n",
    "shop.yaml": "kind: Secret\nmetadata:\n  name: §\nstringData:\n  harbour: §\n",
    "settings.txt": "The harbour setting is §.\n",
    "old/.aiignore": "*.py\n",
    "old/ledger.py": MODULE,
    ".ai/prompts/harbour.md": "Reach the harbour with API_TOKEN=§\n",
    ".ai/glossary.yaml": "harbour: A port, at https://me:§@db\n",
}
UNCOMMITTED = {"pay.md~": PAGE, "hr/pay.md": PAGE, "guide.md": COMMITTED["guide.md"]}
UNSAVED = ["app.py", "vault.py", "shop.yaml"]
TARGETS = [*UNSAVED, "guide.md", "deploy.yaml", "hr/pay.md", "prod.env", "pay.md~", "link.md", "old/ledger.py"]

# A value for each field that some operation requires.
REQUIRED = dict.fromkeys(("query", "id", "name", "content", "editId", "rewriteId"), "harbour")
REQUIRED |= {"paths": ["."], "reason": "manual", "rating": "good"}


class Planted:
    def __init__(self, sandbox, model):
        self.sandbox, self.model, self.canaries, self._chance = sandbox, model, {}, random.Random(13)
        settings = {"offline": True, "model": "near", "models": {"near": model.entry()}, "log": {"level": "info"}}
        sandbox.write(sandbox.user_settings, json.dumps(settings))
        sandbox.env |= {"EDITOR": "true", "VISUAL": "true"}
        sandbox.write_all({name: self.plant(name, text) for name, text in COMMITTED.items()})
        sandbox.commit()
        sandbox.git("mv", "settings.txt", ".env")
        sandbox.git("rm", "-qr", "old")
        sandbox.write_all({name: self.plant(name, text) for name, text in UNCOMMITTED.items()})
        (sandbox.root / "link.md").symlink_to("hr/pay.md")
        self.editor = Editor(sandbox, settings=UNHURRIED)
        for name in reversed(UNSAVED):
            document = self.editor.open(self.plant(name, COMMITTED[name]), name)
            document.view(position=at(2, 2), selection={"start": at(0, 0), "end": at(4, 0)})
        self.editor.ready()

    def plant(self, name, text):
        while "§" in text:
            canary = "".join(self._chance.choices(string.ascii_lowercase + string.digits, k=24))
            self.canaries[canary], text = name, text.replace("§", canary, 1)
        return text

    def aims(self):
        yield {"question": "What is the harbour code?", "term": "harbour", "symbol": "harbour", "rerank": True}
        for agent in ("planner", "editor", "reviewer"):
            for history in ({}, {"rev": "HEAD"}, {"base": "HEAD"}):
                yield {"agent": agent, "selectedFiles": ["."], "storedPromptId": "harbour", **history}
        for name in TARGETS:
            place = {"textDocument": {"uri": (self.sandbox.root / name).as_uri()}, "position": at(2, 5)}
            yield place | {"selection": {"start": at(0, 0), "end": at(3, 0)}, "question": "What is the harbour code?"}
            yield {"path": name, "line": 3, "column": 5, "files": [name], "paths": [name]}
            yield {"plan": name, "agent": "editor", "selectedFiles": [name], "symbol": f"{name}:harbour"}

    def calls(self, method, offered=None):
        """Each distinct way to aim the operation. A text field that no aim fills gets a private file's name."""
        fields = msgspec.structs.fields(OPERATIONS[method].params)
        fields = {field.encode_name: field for field in fields if offered is None or field.encode_name in offered}
        aims = list(self.aims())
        for name in fields.keys() - {"workspace", *(name for aim in aims for name in aim)}:
            kind = str(fields[name].type)
            aims += [{name: ["hr/pay.md"] if "list[" in kind else "hr/pay.md"}] if "str" in kind else []
        required = {name: REQUIRED[name] for name, field in fields.items() if field.required}
        calls = (required | {name: value for name, value in aim.items() if name in fields} for aim in aims)
        return [json.loads(call) for call in sorted({json.dumps(call, sort_keys=True) for call in calls})]

    def check(self, replies):
        """`replies` pairs each call with what came back."""
        assert PUBLIC in str(replies), "the calls reach the workspace's text"
        folders = [self.sandbox.folder / name for name in ("cache", "data", "state", "workspace/plans")]
        written = [(file, file.read_bytes()) for folder in folders for file in folder.rglob("*") if file.is_file()]
        sent = [("the model", request.body) for request in self.model.requests]
        told = [
            ("the editor", self.editor.received(method)) for method in ("textDocument/publishDiagnostics", "$/progress")
        ]
        texts = [
            (where, str(text).lower()) for where, text in [*replies, *written, *sent, *told, ("log", self.editor.log)]
        ]
        leaks = [
            (name, where)
            for canary, name in self.canaries.items()
            for where, text in texts
            if canary[:10] in text or canary[-10:] in text
        ]
        assert leaks == []


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with MockModel() as model:
        planted = Planted(Sandbox(tmp_path_factory.mktemp("canaries")), model)
        yield planted
        planted.editor.quit()


@pytest.fixture
def planted(shared):
    shared.sandbox.git("checkout", "HEAD", ".ai")  # An earlier test has changed and deleted the prompt.
    return shared


def reply(editor, method, params):
    try:
        return (method, params), editor.request(method, params)
    except ServerError as error:
        return (method, params), str(error)


def test_every_operation(planted):
    planted.check([reply(planted.editor, method, call) for method in OPERATIONS for call in planted.calls(method)])
    assert planted.model.requests


def test_every_editor_command(planted):
    editor, replies = planted.editor, []
    for name in (*UNSAVED, "hr/pay.md"):
        place = {"textDocument": {"uri": (planted.sandbox.root / name).as_uri()}, "position": at(2, 2)}
        for command in editor.capabilities["executeCommandProvider"]["commands"]:
            replies.append(reply(editor, "workspace/executeCommand", {"command": command, "arguments": [place]}))
            replies.append(reply(editor, "textDocument/hover", place))
            replies.append(reply(editor, "textDocument/references", place | {"context": {"includeDeclaration": True}}))
        actions = place | {"range": {"start": at(0, 0), "end": at(4, 0)}, "context": {"diagnostics": []}}
        replies.append(reply(editor, "textDocument/codeAction", actions))
    shown = ("window/showMessage", "window/showDocument", "window/logMessage", "workspace/applyEdit")
    planted.check([*replies, *((method, editor.received(method)) for method in shown)])


def test_every_route(planted):
    replies = []
    with Served(planted.sandbox) as served:
        for route in ROUTES:
            for call in planted.calls(route.method):
                path = route.path.format_map(REQUIRED) + ("" if route.has_body else f"?{urlencode(call, doseq=True)}")
                replies.append(((path, call), served.send(route.verb, path, call if route.has_body else None)[1]))
    planted.check([*replies, ("its log", served.log.read_text())])


def test_every_mcp_tool_and_prompt(planted):
    async def use():
        sandbox = planted.sandbox
        server = StdioServerParameters(command=INVIEW[0], args=[*INVIEW[1:], "mcp"], env=sandbox.env, cwd=sandbox.root)
        async with Client(server) as client:
            calls = [(name, call) for name, tool in TOOLS.items() for call in planted.calls(tool.method, tool.fields)]
            return [("prompts", await client.list_prompts())] + [(c, await client.call_tool(*c)) for c in calls]

    planted.check(asyncio.run(use()))


def command_lines(command, words):
    if isinstance(command, click.Group):
        # These wait for a client, or would write over the file that they are given.
        for name in sorted(command.commands.keys() - {"lsp", "mcp", "serve", "cache", "init", "completion"}):
            yield from command_lines(command.commands[name], [*words, name])
        return
    takes_file = [isinstance(each.type, click.Path) for each in command.params if isinstance(each, click.Argument)]
    for file in ("guide.md", "hr/pay.md"):
        yield (*words, *(file if is_file else "harbour" for is_file in takes_file))


def test_every_command(planted):
    lines = [*dict.fromkeys(command_lines(app, [])), ("generate", "harbour", "-f", ".", "--rev", "HEAD")]
    planted.check([(line, planted.sandbox.run(*line)) for line in lines])
