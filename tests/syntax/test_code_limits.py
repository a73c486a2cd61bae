"""Hostile texts, each in a process of its own with a memory cap, since a grammar can crash or run away."""

import subprocess
import sys

import psutil
import pytest

from inview.runtime.stopping import Job, Stopped
from inview.syntax.analysis import analyze
from inview.syntax.code import limits
from inview.syntax.code.trial import Trials
from inview.syntax.languages import detect

PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
from inview.syntax.analysis import analyze
from inview.syntax.languages import detect
print(analyze(sys.stdin.read(), detect(sys.argv[1]), live=True).structure.degraded or "analysed")
# getrusage would also count the memory of the process that started this one.
if sys.platform == "linux":
    assert int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) < 400_000
"""


def staircase(step, levels):
    return "".join(step * level + "if a:\n" for level in range(levels)) + step * levels + 'f"{' * 255


CASES = {
    "long text": ("a.md", lambda: "x" * 8_000_001, "8,000,000 characters"),
    "many lines": ("a.md", lambda: "\n" * 1_000_001, "more lines"),
    "long code": ("a.go", lambda: "x" * 4_000_001, "4,000,000 characters"),
    "brackets": ("a.ts", lambda: "[" * 1001 + "]" * 1001, "brackets"),
    "brackets at the limit": ("a.js", lambda: "f(" * 1000 + ")" * 1000, "analysed"),
    "brackets in strings": ("a.py", lambda: "x = '('  # [\n" * 2000, "analysed"),
    "indentation": ("a.py", lambda: staircase(" ", 600), "indentation"),
    "continued indentation": ("a.py", lambda: staircase(" \\\n", 600), "indentation"),
    "indentation at the limit": ("a.py", lambda: staircase(" ", 200), "analysed"),
    "call chain": ("a.js", lambda: "a" + ".b()" * 30_000, "analysed"),
    "generics": ("A.java", lambda: "class A { " + "B<" * 5000 + "C" + ">" * 5000 + " x; }", "analysed"),
    "heredoc name": ("a.rb", lambda: "x = <<" + "A" * 1019 + "\nb\n", "heredocs"),
    "unclosed heredoc name": ("a.rb", lambda: "x = <<'" + "a\n" * 509 + "b'\nc\n", "analysed"),
    "open heredocs": ("a.rb", lambda: "f " + "<<A," * 203 + "<<ABCD\n", "heredocs"),
    "heredoc in strings": ("a.rb", lambda: '"#{' * 203 + "<<ABCD\n", "heredocs"),
    "closed heredocs": ("a.rb", lambda: "x = <<~'TEXT'\n  a\n  TEXT\n" * 2000, "analysed"),
    "pointers": ("a.c", lambda: "int " + "*" * 30_000 + "f();", "analysed"),
    "templates": ("a.cpp", lambda: "a<" * 10_000, "analysed"),
    "interpolations": ("a.cs", lambda: "var x = " + '$"{' * 900, "analysed"),
    "nested functions": ("a.lua", lambda: "function f() " * 10_000 + "end " * 10_000, "analysed"),
    "operators that take gigabytes": ("a.py", lambda: "/*\n" * 3000, "operators"),
    "operators that take minutes": ("a.rs", lambda: "-," * 2000, "operators"),
    "operators at the limit": ("a.rs", lambda: "-," * 100, "analysed"),
    "operators in comments": ("a.c", lambda: "/*" + "-=" * 500 + "*/\n//" + "-=" * 500, "analysed"),
    "a chain of errors": ("a.py", lambda: "/*a " * 1000, "repetitive text"),
    "a varied chain of errors": (
        "a.py",
        lambda: "".join(f"{'/%'[n % 3 % 2]}*a{n} " for n in range(4000)),
        "repetitive",
    ),
    "a chain of errors after code": ("A.java", lambda: "class A {}\n" * 50 + "a =>" * 3000, "repetitive text"),
    "a short chain of errors": ("a.py", lambda: "/*a " * 50, "analysed"),
    "a table": ("a.py", lambda: "x = [" + "(1, 'a'), " * 5000 + "]", "analysed"),
    "stray tokens": ("a.rs", lambda: "& " * 100_000, "analysed"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
@pytest.mark.parametrize("case", CASES)
def test_hostile_text_is_analysed_or_names_its_limit(case):
    path, make, expected = CASES[case]
    command = [sys.executable, "-c", PROGRAM, path]
    result = subprocess.run(command, input=make(), capture_output=True, text=True, timeout=60, check=True)
    assert expected in result.stdout


def test_a_slow_parse_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.001)
    assert "seconds" in analyze("x = f(1)\n" * 100_000, detect("a.py")).structure.degraded


@pytest.mark.parametrize(("name", "line"), [("a.md", "# Pump\n"), ("a.rst", "Pump\n====\n\n"), ("a.py", "f(1)\n")])
def test_a_text_that_was_given_up_is_tried_again_only_after_a_pause_or_a_big_edit(monkeypatch, name, line):
    text, language = line * 20_000, detect(name)
    with monkeypatch.context() as hurried:
        hurried.setattr(limits, "MAX_SECONDS", 0.001)
        given_up = analyze(text, language, live=True)
    typed = analyze(text + "x", language, given_up)
    assert "seconds" in typed.structure.degraded and typed.provisional
    assert not analyze(line * 100, language, typed).structure.degraded


def test_a_cancelled_parse_stops_and_is_not_taken_for_a_result():
    job = Job()
    job.cancel()
    with pytest.raises(Stopped):
        job.run(analyze, "x = f(1)\n" * 1000, detect("a.py"))


def test_a_slow_query_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.3)
    text = "import {" + "b, " * 30_000 + "} from 'x'"
    assert "outlining took longer" in analyze(text, detect("a.js")).structure.degraded


@pytest.mark.parametrize(
    "broken", ["x = foo(", "x = foo(1, [2,", "x = {'(': 1,", "return (a +", "print('a'", "def inner(:\n        pass"]
)
def test_an_unclosed_bracket_hides_no_later_definition(broken):
    text = f"def bad():\n    {broken}\n\ndef after():\n    pass\n\nclass Later:\n    def method(self):\n        pass\n"
    names = [symbol.name for symbol in analyze(text, detect("a.py")).structure.symbols]
    assert names[-3:] == ["after", "Later", "method"]


def test_the_process_for_trials_leaves_when_idle_and_comes_back():
    trials, others = Trials(idle_seconds=1), set(psutil.Process().children())
    for _ in range(2):
        assert trials.survives("python", b"a = 1\n", 30)
        gone, alive = psutil.wait_procs(set(psutil.Process().children()) - others, timeout=30)
        assert (len(gone), alive) == (1, [])


def test_a_trial_of_many_quick_steps_ends_when_its_time_is_up():
    trials, errors = Trials(idle_seconds=1), b"a =>" * 7000
    assert not trials.survives("lua", errors, 0.02)
    assert trials.survives("lua", errors, 60)
