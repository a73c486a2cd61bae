"""Go's scanner finds the bindings that its grammar does, or says that it cannot tell."""

import contextlib
import random
import re

import pytest
from msgspec.structs import replace

from inview.syntax.code.parsing import parse
from inview.syntax.languages.go import GO
from inview.syntax.name_rules import NeedsParse
from inview.syntax.names.bindings import Bindings

KEYWORDS = "case chan const default defer else for func go if interface map range return select struct switch type var"
NAMES = ["a", "b", "pump", "mytype"]
# X and Y stand for names, and BLOCK for further statements.
STATEMENTS = [
    "X := Y.Open(1)",
    "X, Y := open(`\n}\nX := 1`)",
    "X,\n\tY := open()",
    "X := 'a'",
    "X := Y +\n\t1",
    "X := Y; Y := X",
    "X = Y * X",
    "X[Y] = X // Y := 1",
    "X <- Y",
    "var X *store.File",
    "var X, Y int = 1, 2",
    "var X = []T{Y}",
    "var (\n\tX int\n\tY = X *\n\t\tX\n)",
    "var X func(Y int) error",
    "const X = 1",
    "type X struct {\n\tY int\n}",
    "use(X * Y, X[1], func(Y *T, X ...int) {\nBLOCK\n})",
    "go func(X, Y chan int) (err error) {\nBLOCK\n}(X, Y)",
    "_ = store.Job{X: Y, Y: []T{{X: 1}}}",
    "if X := Y.Get(); X != nil {\nBLOCK\n} else if Y, ok := m[X]; ok {\nBLOCK\n} else {\nBLOCK\n}",
    "for X := 0; X < Y; X++ {\nBLOCK\n}",
    "for X, Y := range []T{X, Y} {\nBLOCK\n}",
    "for _, X = range Y {\nBLOCK\n}",
    "switch X := Y.(type) {\ncase A, B:\nBLOCK\ndefault:\nBLOCK\n}",
    "select {\ncase X := <-Y:\nBLOCK\ncase X = <-Y:\nBLOCK\n}",
    "{\nBLOCK\n}",
]
DECLARATIONS = [
    "func (p *Pump) Start(rate, most int, job store.Job) (left int, err error) {}",
    "func gettype(\n\tc chan int,\n\tm map[string]*T,\n\tdone func(ok bool),\n) *store.File {}",
    "func Each[T any](items []T, visit func(T) bool) interface{} {}",
    "func\nspread(a int) {}",
    "func linked(fd Handle, mode uint32) uintptr",
    'type Pump struct {\n\tsync.Mutex\n\t*Motor `x`\n\tlow, high int `json:"a"`\n\tstack stack // why\n}',
    "type Valve struct{ Pump; open bool }",
    "type Tree struct {\n\tList[int]\n\tvisit func(\n\t\tNode,\n\t)\n}",
    "type Rate units.Flow",
    "type Pumps []*Pump",
    "type Starter interface {\n\tio.Closer\n\tStart(rate int) error\n}",
    "var (\n\tfirst = 'a'\n\tsecond, third Pump\n)\n\nvar all = map[string]Pump{name: {low: 1}}",
]


def block(chance, depth=0):
    statements = []
    for _ in range(chance.randint(1, 3)):
        form = chance.choice([each for each in STATEMENTS if depth < 2 or "BLOCK" not in each])
        first, second = chance.sample(NAMES, 2)
        form = form.replace("X", first).replace("Y", second)
        statements.append(re.sub("BLOCK", lambda _: block(chance, depth + 1), form))
    return "\n".join(statements)


def bodies(count):
    chance = random.Random(0)
    return [f"func _(){{\n{block(chance)}\n}}\n" for _ in range(count)]


def trimmed(found, code):
    """The two may differ in the blanks at the end of a scope."""
    found = found if isinstance(found, list) else filter(None, [found])
    return [replace(b, scope=b.scope and (b.scope[0], len(code[: b.scope[1]].rstrip()))) for b in found]


def questions(code):
    names = [found for found in re.finditer(r"\b[A-Za-z]\w*", code) if found[0] not in KEYWORDS.split()]
    yield from (("at", found.start()) for found in names)
    yield from (("locals_named", name) for name in sorted({found[0] for found in names}))
    if code.startswith("type"):
        yield "with_role", "base", 0, len(code.rstrip())


def share_answered(text, *, is_body):
    """Checks each answer against the grammar's."""
    assert not parse(text.encode(), GO).root_node.has_error, text
    scanned, answered = GO.names.scanner.scan(text), 0
    parsed = Bindings(text, GO, is_body=is_body, too_long=False)._parsed
    expected = {
        "at": parsed.at.get,
        "locals_named": lambda name: parsed.locals.get(name, []),
        "with_role": lambda role, *_: parsed.with_role.get(role, []),
    }
    asked = list(questions(scanned.code))
    for method, *arguments in asked:
        with contextlib.suppress(NeedsParse):
            found, wanted = getattr(scanned, method)(*arguments), expected[method](*arguments)
            assert trimmed(found, scanned.code) == trimmed(wanted, scanned.code), (text, arguments)
            answered += 1
    return answered / len(asked)


def test_bodies():
    shares = [share_answered(text, is_body=True) for text in bodies(300)]
    assert sum(shares) / len(shares) > 0.8


def test_declarations():
    shares = [share_answered(f"{text}\n", is_body=False) for text in DECLARATIONS]
    assert shares[0] == shares[5] == 1


@pytest.mark.parametrize("seed", range(3))
def test_half_typed_code_gives_bindings_that_are_in_it(seed):
    chance, checked = random.Random(seed), 0
    for text in [*bodies(100), *DECLARATIONS * 10]:
        start = chance.randrange(len(text))
        scanned = GO.names.scanner.scan(text[:start] + text[start + chance.randint(1, 8) :])
        for offset in range(len(scanned.code)):
            with contextlib.suppress(NeedsParse):
                if binding := scanned.at(offset):
                    assert scanned.code.startswith(binding.name, offset)
                    ranges = filter(None, (binding.type, binding.value, binding.scope))
                    assert all(0 <= first < last <= len(scanned.code) for first, last in ranges)
                    checked += 1
    assert checked > 300
