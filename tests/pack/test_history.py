"""A history that is made from the one before says what one read from nothing says."""

import pytest

from inview.files import git, git_log
from inview.index.merkle import Tree
from inview.pack.choosing.history import History
from inview.ranking.query import query_of
from tests.e2e.sandbox import Sandbox

PATHS = ["src/valve.py", "src/pump.py", "src/hose.py", "notes.md"]
WORDS = ["leak", "pressure", "flow", "seal", "gauge"]


def told(history):
    query = query_of(" ".join(WORDS))
    return (
        history.log,
        history.commits,
        [history.when(age) for age in range(len(history.commits))],
        history.changed_for(query),
        [
            (history.ages(name), history.activity(name), history.changed_with(name))
            for name in (path.removeprefix("src/") for path in PATHS)
        ],
    )


@pytest.mark.parametrize("most", [5, 100], ids=["a full log", "a short log"])
def test_any_move_of_the_head_gives_the_history_of_a_fresh_read(tmp_path, monkeypatch, most):
    monkeypatch.setattr(git_log, "MAX_COMMITS", most)
    sandbox, numbers = Sandbox(tmp_path), iter(range(1000))
    sandbox.write_all(dict.fromkeys(PATHS, ""))
    sandbox.commit()
    repository = git.repository_at(sandbox.root)

    def commit(*options):
        n = next(numbers)
        sandbox.write_all(dict.fromkeys(PATHS[n % 4 :][: 1 + n % 2], f"{n}\n"))
        sandbox.git("commit", "-qam", f"{WORDS[n % 5]} {WORDS[n % 3]}", *options)

    def merge():
        sandbox.git("switch", "-qc", "side", "HEAD~2")
        commit()
        sandbox.git("switch", "-q", "-")
        sandbox.git("merge", "-q", "--no-edit", "-X", "ours", "side")

    moves = [
        *[commit] * 8,
        lambda: commit("--amend"),
        lambda: [commit() for _ in range(3)],
        merge,
        commit,
        lambda: sandbox.git("reset", "-q", "--hard", "HEAD~3"),
        lambda: [commit() for _ in range(7)],
    ]
    history = History([], "src", Tree())
    for move in moves:
        move()
        history = History(git_log.read_log(repository, repository.head(), history.log), "src", Tree(), history)
        assert told(history) == told(History(git_log.read_log(repository, repository.head(), []), "src", Tree()))
    assert history.changed_for(query_of("leak"))


def test_a_shallow_clone_that_is_deepened_gets_its_older_commits(tmp_path):
    sandbox = Sandbox(tmp_path)
    for number in range(4):
        sandbox.write("valve.py", f"{number}\n")
        sandbox.commit()
    clone = tmp_path / "clone"
    sandbox.git("clone", "-q", "--depth=2", sandbox.root.as_uri(), str(clone))
    head = sandbox.git("rev-parse", "HEAD")
    shallow = git_log.read_log(git.Repository(clone), head, [])
    sandbox.git("fetch", "-q", "--unshallow", cwd=clone)
    assert (len(shallow), len(git_log.read_log(git.Repository(clone), head, shallow))) == (2, 4)
