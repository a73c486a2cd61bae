import tomllib
from pathlib import Path

import pytest

from inview.runtime.errors import InviewError
from inview.setup.helix import merged

OURS = Path(__file__).parents[2] / "editors/helix"
COMMAND = '/opt/my "tools"/inview'


def merge(name, existing):
    ours = (OURS / name).read_text()
    text, notes = merged(name, existing, ours, COMMAND)
    assert merged(name, text, ours, COMMAND) == (text, notes)
    assert all(line in text for line in existing.splitlines() if line.startswith("#"))
    return tomllib.loads(text), notes


@pytest.mark.parametrize(
    "existing",
    [
        '# Mine\ntheme = "nord"\n[keys.normal]\n# Up\nC-k = "move_line_up"\n',
        'keys.normal.C-k = "move_line_up"\neditor.mouse = false\n',
        'keys = { normal = { C-k = "move_line_up" } }\n',
        '[keys.normal]\nC-k = "move_line_up"\nspace.x = ":q"\nspace.z = ":w"\n',
        '[keys.normal.g]\na = "hover"\n[editor]\nmouse = false\n[keys.normal]\nC-k = "move_line_up"',
    ],
)
def test_the_users_keys_stay_however_they_are_written(existing):
    config, notes = merge("config.toml", existing)
    ours = tomllib.loads((OURS / "config.toml").read_text())
    assert config["keys"]["normal"]["C-k"] == "move_line_up"
    assert config["keys"]["normal"]["space"]["i"] == ours["keys"]["normal"]["space"]["i"]
    assert config["keys"]["select"] == ours["keys"]["select"]
    assert config["editor"]["lsp"] == ours["editor"]["lsp"]
    assert len(notes) == 1
    assert "keys.normal.C-k" in notes[0]


@pytest.mark.parametrize(
    "existing",
    [
        '# Mine\n[[language]]\nname = "python"\nlanguage-servers = [{ name = "pyright" }]\n'
        '[language-server.pyright]\ncommand = "p"\n[[language]]\nname = "go"\n[language.formatter]\ncommand = "f"\n',
        'language = [{ name = "python", language-servers = [{ name = "pyright" }] }, { name = "go" }]\n',
    ],
)
def test_the_users_servers_stay(existing):
    config, notes = merge("languages.toml", existing)
    servers = {each["name"]: each["language-servers"] for each in config["language"]}
    assert servers["python"] == ["inview", {"name": "pyright"}]
    assert servers["go"] == ["inview", "gopls", "golangci-lint-lsp"]
    assert servers["rust"] == ["inview", "rust-analyzer"]
    assert (config["language-server"]["inview"]["command"], notes) == (COMMAND, [])


@pytest.mark.parametrize("existing", ["", '[language-server.inview]\ncommand = "/old/inview"\n'])
def test_the_command_is_that_of_this_install(existing):
    server = merge("languages.toml", existing)[0]["language-server"]["inview"]
    assert (server["command"], server["args"]) == (COMMAND, ["lsp"])


def test_a_wrapper_and_a_language_of_the_users_are_left_alone():
    existing = '[language-server.inview]\ncommand = "wrap"\n[[language]]\nname = "prose"\nfile-types = ["txt"]\n'
    config, notes = merge("languages.toml", existing)
    assert config["language-server"]["inview"] == {"command": "wrap"}
    assert "text" not in [each["name"] for each in config["language"]]
    assert len(notes) == 2


@pytest.mark.parametrize(
    "existing", ["[oops", "language = 1", "language-server = 1", '[[language]]\nname = "go"\nlanguage-servers = "x"']
)
def test_a_broken_file_is_named(existing):
    with pytest.raises(InviewError, match=r"languages\.toml"):
        merge("languages.toml", existing)


def test_a_key_that_an_earlier_release_installed_is_renewed():
    place = '"%{buffer_name}" %{cursor_line} %{cursor_column} %{selection_line_start} %{selection_line_end}'
    former = f"[keys.normal]\nA-k = '@:lsp-workspace-command inview.ask {place} \"\"<left>'\n"
    config, notes = merge("config.toml", former)
    assert "inview.question" in config["keys"]["normal"]["A-k"] and not notes
