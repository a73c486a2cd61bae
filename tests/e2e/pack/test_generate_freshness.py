"""What a server remembers from earlier packs never shows in a later one."""

from tests.e2e.pack.generated import generate, serving
from tests.vocabulary import real_encoding

FILES = {f"{name}.py": f"def {name}():\n    return 0\n" for name in ("valve", "pump", "hose")}
TOPICS = ["leak", "gauge", "seal"]


def test_packs_follow_commits_amends_rebases_and_switches(tmp_path):
    with serving(tmp_path, FILES) as editor:
        sandbox = editor.sandbox

        def commit(topic, path, value, *options):
            sandbox.write(path, FILES[path].replace("0", str(value)))
            sandbox.git("commit", "-qam", f"Mend the {topic}", *options)

        def check(last, **topics):
            editor.rescan()
            pack = generate(editor, " ".join(TOPICS))
            assert all((sandbox.root / path).read_text() in pack["text"] for path in FILES)
            assert pack["totalTokens"] == len(real_encoding(pack["tokenizer"]).encode_ordinary(pack["text"]))
            reasons = [(reason, file["path"]) for file in pack["files"] for reason in file["reasons"]]
            about = {reason.split()[-1]: path for reason, path in reasons if "in commits about" in reason}
            assert about == topics
            assert [path for reason, path in reasons if reason == "changed in the last commit"] == [last]

        commit("leak", "valve.py", 1)
        check("valve.py", leak="valve.py")
        commit("gauge", "valve.py", 22_222, "--amend")
        check("valve.py", gauge="valve.py")
        home = sandbox.git("branch", "--show-current")
        sandbox.git("switch", "-qc", "side", "HEAD~1")
        commit("seal", "pump.py", 3)
        check("pump.py", seal="pump.py")
        sandbox.git("rebase", "-q", home)
        check("pump.py", gauge="valve.py", seal="pump.py")
        sandbox.git("switch", "-q", home)
        check("valve.py", gauge="valve.py")


def test_a_file_is_uncommitted_until_it_is_put_back(tmp_path):
    with serving(tmp_path, FILES) as editor:

        def uncommitted(files):
            editor.sandbox.write_all(files)
            editor.rescan()
            return {file["path"] for file in generate(editor)["files"] if "has uncommitted changes" in file["reasons"]}

        assert uncommitted({"valve.py": "valve = 1\n"}) == {"valve.py"}
        assert uncommitted({"new/valve.py": "valve = 2\n"}) == {"valve.py", "new/valve.py"}
        assert uncommitted(FILES) == {"new/valve.py"}


def test_a_file_that_had_nothing_to_mask_vouches_for_no_other_version_or_language(tmp_path):
    secret = "hunter2"
    text = f"password = {secret}\n"  # In code, a value without quotes is a name.
    with serving(tmp_path, {"valve.py": text, "valve.ini": text}) as editor:

        def shows(path):
            pack = generate(editor, selectedFiles=[path])
            assert "password = " in pack["text"]
            return secret in pack["text"]

        assert shows("valve.py") and not shows("valve.ini")
        editor.sandbox.write("valve.py", f'password = "{secret}"\n')
        editor.rescan()
        assert not shows("valve.py")
