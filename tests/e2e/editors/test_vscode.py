import json
import re
import shutil
import threading

import pytest

pytest.importorskip("playwright", reason="The VS Code tests need playwright.")

from playwright.sync_api import expect

from tests.e2e.editors import attaching_server
from tests.e2e.editors.scripted_agents import PLAN, plan_then_edit
from tests.e2e.editors.vscode_driver import needs_vscode, until
from tests.mock_model import MockModel, Reply

pytestmark = needs_vscode

GUIDE = """\
# Pumps

The relief valve opens at 12 bar.

| Pump | Flow | Weight |
|---|---|---|
| Alder | 40 l/min | 7 kg |
| [Birch](birch.md) | **65** l/min | 9 kg |

"""
SLOWER_THAN_A_CHORD_MS = 5600
ON_ANY_TEXT = r"(editor(Text)?Focus( && (!editorReadonly|foldingEnabled))?)?"
# VS Code binds several commands that split an editor to one chord, and they all do the same there.
NOT_PASSED_ON = r"workbench\.action\.splitEditor"
MARKUP = "[run](command:inview.restart) <img src=x> <b>bold</b> http://127.0.0.1/x $(zap) `[a](command:b)` \\"


@pytest.fixture
def launch(open_vscode, sandbox):
    sandbox.write_all({"guide.md": GUIDE, "pump.py": "def prime():\n    '''Fills the pump.'''\n\n\nprime()"})
    return open_vscode


def test_cards_on_unsaved_text(launch, sandbox):
    sandbox.write("uses.py", "from pump import prime\n\n" + "prime()\n" * 30)
    code = launch()
    code.ready()
    code.open("guide.md")
    code.press("Control+End")
    code.keys.insert_text(
        "Voilà 🙂 ça ira! A Rückschlagventil is a valve that stops backflow.\n\nFit the Rückschlagventil"
    )
    code.press("Control+Shift+ArrowLeft", "Control+k")
    expect(code.card).to_contain_text("A Rückschlagventil is a valve that stops backflow. [1]")
    expect(code.card).to_contain_text("Confidence: high (1 source)")
    code.card.get_by_text("[1]", exact=True).click()
    code.cursor_is(10, 17)
    expect(code.highlight.first).to_be_visible()
    follow_up = code.card.locator(".comment-body li a").first
    question = follow_up.inner_text()
    follow_up.click()
    expect(code.card.locator(".review-title")).to_have_text(question)
    code.press("Escape")
    expect(code.card).to_have_count(0)
    expect(code.highlight).to_have_count(0)

    code.ask("What is the flow of Birch?")
    expect(code.card.locator("td")).to_have_text(["Birch", "65 l/min"])
    code.card.get_by_text("Ask a question...").click()
    code.keys.insert_text("When does the relief valve open?")
    code.press("Enter")
    expect(code.card).to_contain_text("opens at 12 bar")

    code.card.get_by_label("Continue in Side Panel").click()
    expect(code.panel.locator("td")).to_have_text(["Birch", "65 l/min"])
    code.panel.get_by_label("Question").fill("What stops backflow?")
    code.panel.get_by_label("Question").press("Enter")
    citation = code.panel.locator("article", has_text="What stops backflow?").get_by_text("[1]", exact=True)
    citation.hover()
    expect(code.highlight.first).to_be_visible()
    assert (sandbox.root / "guide.md").read_text() == GUIDE

    code.open("uses.py")
    code.ask("Who calls prime?")
    expect(code.card).to_contain_text("Calls of prime (20 of 31)")
    code.card.get_by_text("Open 31 in the list of references").click()
    references = code.page.locator(".peekview-widget")
    expect(references).to_contain_text("(31)")
    references.get_by_label("Close").click()
    expect(references).to_have_count(0)
    code.open("uses.py")
    code.press("Control+End", "ArrowUp")
    code.cursor_is(32, 1)
    code.command("inview: List References")
    expect(references).to_contain_text("(32)")  # With the import.

    # In code, Ctrl+K still starts the editor's own chords.
    code.open("pump.py")
    code.press("Control+End", "Home", "Control+k", "a")
    expect(code.card).to_contain_text("Fills the pump.")
    code.press("Escape")
    expect(code.card).to_have_count(0)
    code.press("Shift+End", "Control+k", "Control+c")
    expect(code.text).to_contain_text("# prime()")


def test_no_key_after_ctrl_k_changes_the_text(launch, sandbox):
    text = GUIDE + "Mind the relief valve.\n\n" * 40
    sandbox.write("long.md", text)
    code = launch({"editor.scrollBeyondLastLine": False})
    code.ready()
    code.open("long.md")

    def ask_on_the_last_line(*keys):
        expect(code.card).to_have_count(0)
        code.press("Control+End", "ArrowUp", "ArrowUp", "Home", "Shift+End", "Control+k", *keys)

    def slowly(key):
        ask_on_the_last_line()
        expect(code.card).to_be_visible()
        code.page.wait_for_timeout(SLOWER_THAN_A_CHORD_MS)
        code.press(key)

    def is_in_sight():
        expect(code.card).to_contain_text("Confidence: ")
        expect(code.card.get_by_text("Ask a question...")).to_be_in_viewport()

    code.press(*["ArrowDown"] * 39, "Shift+End", "Control+k")  # On the last line in view.
    is_in_sight()
    code.press("Escape")

    ask_on_the_last_line("Shift+H", *"ow far?", "Enter", "Backspace", "NumpadAdd", "Control+v")
    code.press_on_numpad(1)
    expect(code.page.locator(".statusbar")).to_contain_text("Press Esc to edit")
    is_in_sight()
    code.press("Escape")

    ask_on_the_last_line(*["End", "Home"] * 15)  # The cursor moves while the card is laid out.
    is_in_sight()
    code.press("Escape")

    slowly("q")
    code.answer("Ask about the text in view", "What is the weight of Alder?")
    expect(code.card).to_contain_text("7 kg")
    code.press("Escape")
    expect(code.card).to_have_count(0)
    code.copied(text)

    # A whole chord gives the keys back at once, and so does Esc.
    ask_on_the_last_line("Control+c", "Control+End", *"End")
    code.copied(text.removesuffix("Mind the relief valve.\n\n") + "<!-- Mind the relief valve. -->\n\nEnd")
    ask_on_the_last_line("Escape", *"Done")
    text = text.removesuffix("Mind the relief valve.\n\n") + "Done\n\nEnd"
    code.copied(text)

    code.press("Control+s")
    expect(code.page.locator(".tab.dirty")).to_have_count(0)
    slowly("v")
    expect(code.page.locator(".tab", has_text="Preview long.md")).to_be_visible()
    expect(code.card).to_have_count(0)
    expect(code.page.locator(".tab.dirty")).to_have_count(0)


def test_the_users_chords_win_and_vs_codes_own_are_passed_on(launch, sandbox):
    chord = {"key": "ctrl+k y", "command": "editor.action.transformToUppercase"}
    sandbox.write(sandbox.folder / "code/User/keybindings.json", json.dumps([chord]))
    code = launch()
    code.ready()
    code.open("guide.md")
    code.press("Control+a", "Control+k", "y")
    code.copied(GUIDE.upper())

    code.command("Preferences: Open Default Keyboard Shortcuts (JSON)")
    expect(code.text).to_contain_text('"command"')
    code.press("Control+a", "Control+c")
    defaults = json.loads(re.sub(r"(?m)^//.*", "", until(lambda: '"command"' in (all := code.clipboard()) and all)))
    passed_on = {
        (each["key"], step) for each in defaults if "inview.inChord" in each.get("when", "") for step in steps_of(each)
    }
    chords = {
        each["key"].removeprefix("ctrl+k "): each["command"]
        for each in defaults
        if each["key"].startswith("ctrl+k ") and re.fullmatch(ON_ANY_TEXT, each.get("when", ""))
    }
    assert len(chords) > 40
    assert [chord for chord in chords.items() if chord not in passed_on and not re.match(NOT_PASSED_ON, chord[1])] == []


def steps_of(binding):
    return [step for step in binding.get("args", {}).get("commands", ()) if isinstance(step, str)]


def test_a_card_draws_its_list_code_or_places(launch, sandbox):
    sandbox.write("pump.md", attaching_server.PUMP)
    path, *args = attaching_server.COMMAND
    code = launch({"inview.server.path": path, "inview.server.args": args})
    code.ready()
    code.open("pump.md")
    code.ask("steps")
    expect(code.card.locator("ol li")).to_have_text(["Open valve", "Wait <b>"])
    for question, shown in (("script", '"[a](command:b) <b>"'), ("callers", "Callers (1 of 14)")):
        code.card.get_by_text("Ask a question...").click()
        code.keys.insert_text(question)
        code.card.get_by_text("Ask", exact=True).click()
        expect(code.card).to_contain_text(shown)
    expect(code.card.locator("a", has_text="[2] pump.md:9 · Pump: The end.")).to_be_visible()

    code.card.get_by_label("Continue in Side Panel").click()
    expect(code.panel.locator("ol li")).to_have_text(["Open valve", "Wait <b>"])
    expect(code.panel.locator("pre")).to_have_text(attaching_server.SCRIPT)
    code.panel.get_by_text("[2] pump.md:9 · Pump: The end.").click()
    code.cursor_is(9, 1)
    expect(code.panel.locator("pre .hljs-keyword")).to_have_text(["local", "return"])


def test_document_and_model_text_stay_text(launch, sandbox):
    sandbox.write("odd.md", f'# A "[b](command:c)\n\nThe gasket is {MARKUP} rubber.\n')
    gate = threading.Event()

    def worded(request):
        mark = re.search(r"\[sid:[0-9a-f]+\]", request.prompt)[0]
        return f"The gasket is rubber [run](command:inview.restart) <b>bold</b> {mark}"

    with MockModel() as model:
        model.script(Reply(worded, gate=gate))
        code = launch({"inview.model": "mock", "inview.models": {"mock": model.entry()}})
        code.open("odd.md")
        code.ready()
        code.ask("What is the gasket?")
        body = code.card.locator(".comment-body")
        for shown in ("<img src=x>", "worded by mock"):
            expect(body).to_contain_text(shown)
            expect(body).to_contain_text("<b>bold</b>")
            expect(body.locator("img, b, .codicon")).to_have_count(0)
            targets = body.locator("a").evaluate_all("links => links.map(link => link.dataset.href)")
            assert {target.partition("?")[0] for target in targets} == {
                "command:inview.card.reveal",
                "command:inview.card.followUp",
            }
            gate.set()
        code.card.get_by_label("Continue in Side Panel").click()
        expect(code.panel.locator("main")).to_contain_text("<b>bold</b>")
        expect(code.panel.locator("main").locator("a, img, b")).to_have_count(0)


def test_packs_and_the_exported_api(launch, sandbox, extensions):
    sandbox.write(".ai/prompts/terse.md", "---\nname: Terse\nvariables: [language]\n---\nAnswer in {language}.\n")
    own = shutil.copytree(extensions, sandbox.folder / "extensions", ignore=shutil.ignore_patterns("extensions.json"))
    manifest = {"name": "user", "publisher": "test", "version": "1.0.0", "engines": {"vscode": "^1.91.0"}}
    commands = [{"command": "user.gather", "title": "Use the API"}]
    sandbox.write(
        own / "user/package.json", json.dumps(manifest | {"main": "main.js", "contributes": {"commands": commands}})
    )
    sandbox.write(
        own / "user/main.js",
        """const vscode = require("vscode");
        exports.activate = () => vscode.commands.registerCommand("user.gather", async () => {
          const api = await vscode.extensions.getExtension("inview.inview").activate();
          await vscode.env.clipboard.writeText((await api.request("context/gather", { strategies: ["cursor"] })).text);
        });""",
    )
    code = launch(extensions=own)
    code.open("guide.md")
    code.ready()
    code.press("ArrowDown", "ArrowDown")
    code.status.click()
    code.choose("Select files")
    expect(code.picker).to_contain_text("inview: 0 files")
    code.choose("pump.py")
    expect(code.picker).to_contain_text(re.compile(r"inview: 1 file, about [1-9]\d* tokens going by size"))
    code.picker.get_by_role("button", name="OK").click()
    expect(code.toasts).to_contain_text("1 file selected, whose text counts")
    code.command("inview: Select Files")
    code.answer("type a name and press Enter", ".md")
    expect(code.picker).to_contain_text("2 files match")
    code.answer("type a name and press Enter", "guide")
    expect(code.toasts).to_contain_text("2 files selected")

    # The request names no place, so the cursor is the one that the extension reported.
    code.command("Use the API")
    until(lambda: "▌The relief valve" in code.clipboard())

    code.command("inview: Pick a Prompt")
    expect(code.picker.get_by_placeholder("The prompt for the next packs")).to_be_visible()
    code.choose("Terse")
    code.command("inview: Generate and Preview a Pack")
    code.answer("What is the task?", "Prime twice")
    code.answer("The value of {language}", "Welsh")
    expect(code.text).to_contain_text("Answer in Welsh.")
    expect(code.toasts).to_contain_text("tokens in all: the instructions, the task, the maps and 2 files")
    code.page.get_by_label("Copy This Pack").click()
    until(lambda: "Fills the pump." in code.clipboard())
    code.command("inview: Clear Selected Files")
    expect(code.toasts).to_contain_text("0 files selected")


def test_plan_edit_and_apply_on_unsaved_text(launch, sandbox):
    with plan_then_edit(sandbox, "guide.md") as model:
        code = launch()
        code.open("guide.md")
        code.ready()
        code.press("Control+End")
        code.keys.insert_text("The pump is lound.")
        code.command("inview: Plan a Task")
        code.answer("What is the task?", "Fix guide.md")
        expect(code.text).to_contain_text("on this machine")
        assert not model.requests
        code.toasts.get_by_role("button", name="Send").click()
        expect(code.page.locator('.monaco-editor.focused[data-uri$="/fix-guide-md.md"]')).to_contain_text(PLAN)
        code.command("inview: Carry Out This Plan")
        code.toasts.get_by_role("button", name="Send").click()
        expect(code.text).to_contain_text("+The pump is loud.")
        guide = code.page.locator('.monaco-editor[data-uri$="/guide.md"]')
        expect(guide).to_contain_text("The pump is lound.")
        code.toasts.get_by_role("button", name="Apply").click()
        expect(guide).to_contain_text("The pump is loud.")
        expect(code.toasts).to_contain_text("Changed 1 file.")
    assert (sandbox.root / "guide.md").read_text() == GUIDE


def test_a_missing_or_dead_server_says_what_to_do(launch, sandbox):
    code = launch({"inview.server.path": str(sandbox.folder / "absent")})
    expect(code.toasts).to_contain_text("Install inview or set inview.server.path")
    code.configure({})
    code.ready()
    expect(code.toasts.get_by_text("Cannot start")).to_have_count(0)
    code.open("guide.md")
    code.language_server().kill()
    expect(code.status).to_contain_text("stopped")
    code.press("Control+k", "a")
    expect(code.card).to_contain_text('Run "inview: Restart Server"')
    code.toasts.get_by_text("Restart", exact=True).click()
    code.ready()
    expect(code.toasts.get_by_text("The server stopped")).to_have_count(0)
    code.open("guide.md")
    code.ask("When does the relief valve open?")
    expect(code.card).to_contain_text("opens at 12 bar")


def test_a_folder_needs_trust_and_cannot_choose_the_server(launch, sandbox):
    sandbox.write(".vscode/settings.json", json.dumps({"inview.server.path": str(sandbox.folder / "absent")}))
    code = launch(trusted=False)
    restricted = code.page.locator('[id="status.workspaceTrust"]')
    restricted.click()
    trust = code.page.get_by_role("button", name=re.compile(r"^Trust\b")).first
    expect(trust).to_be_visible()
    expect(code.status).to_have_count(0)
    assert code.language_server() is None
    trust.click()
    code.ready()


def test_a_card_asks_the_other_language_servers(launch, sandbox):
    """Only the editor's own TypeScript server follows a mapped type."""
    pumps = (
        "interface Pump {\n  /** Fills the pump. */\n  prime: number;\n}\ntype Copy<T> = { [K in keyof T]: T[K] };\n"
    )
    sandbox.write("pumps.ts", pumps + "declare const pump: Copy<Pump>;\npump.prime")
    assert "I cannot tell" in sandbox.run("ask", "pumps.ts:7:8").stdout
    code = launch({"typescript.disableAutomaticTypeAcquisition": True})
    code.ready()
    code.open("pumps.ts")

    def card():  # That server takes a while to start.
        code.press("Escape", "Control+End", "ArrowLeft", "Control+k", "a")
        expect(code.card).to_contain_text("Confidence: ")
        shown = code.card.inner_text()
        code.press("Escape")
        expect(code.card).to_have_count(0)
        return shown

    until(lambda: "Fills the pump." in card())
