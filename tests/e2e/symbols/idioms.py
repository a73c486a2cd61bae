"""Forms of real code in which a type is not written next to the name. They are marked as in samples.py."""

_PYTHON = """\
from typing import Generic, Iterator, NamedTuple, Optional, TypeAlias, TypeGuard, TypeVar, Union

V = TypeVar("V")
Label = Union[str, "Leaf"]
Forest: TypeAlias = dict[str, "Leaf"]


class Leaf:
    def copy(self, of_leaf=1): ...

    def __enter__(self) -> "Leaf": ...


class Branch:
    def __iter__(self) -> Iterator[Leaf]: ...


class Pair(NamedTuple):
    count: int
    leaf: Optional[Leaf]


class Slot(Generic[V]):
    def __get__(self, owner, kind) -> V: ...


class Column(Slot[V]):
    pass


class Row:
    leaf = Column[Leaf]()

    def find(self, kind: type[V]) -> V: ...


def is_leaf(value) -> TypeGuard[Leaf]: ...


def is_large(value) -> bool: ...


def grow(label: Label, forest: Forest, branch: Branch, pair: Pair, row: Row, ref: Leaf, other):
    label.‸copy()  # → of_leaf
    forest["a"].‸copy()  # → of_leaf
    [each.‸copy() for each in branch]  # → of_leaf
    [each.‸copy() for _, each in zip(forest, branch)]  # → of_leaf
    [*branch][0].‸copy()  # → of_leaf
    _, second = pair
    second.‸copy()  # → of_leaf
    row.leaf.‸copy()  # → of_leaf
    row.find(Leaf).‸copy()  # → of_leaf
    ref.‸copy()  # → of_leaf
    if other:
        maybe = Leaf()
    else:
        maybe = None
    maybe.‸copy()  # → of_leaf


def narrow(a, b, c, d, e):
    if (
        isinstance(a, Leaf)
        and b is not None
    ):
        a.‸copy()  # → of_leaf
    if not isinstance(b, Leaf) or b.‸copy():  # → of_leaf
        b.‸copy()  # → ?
    if is_leaf(c):
        c.‸copy()  # → of_leaf
    c.‸copy()  # → ?
    if is_large(d):
        d.‸copy()  # → ?
    is_leaf(e)
    e.‸copy()  # → ?


with Leaf() as opened:
    opened.‸copy()  # → of_leaf
"""
_TYPES = """\
export interface Reply {
  <T>(body: T): Array<T>
  // With a status.
  <T>(body: T, status: number): Array<T>
}
export class Call {
  hang(ofCall: number) {}
}
export class Line {
  hang(ofLine: number) {}
}
export type Handler<C = Call> = (call: Call, extra: { line: Line; own: C }) => void
export interface Hooks {
  onRing(line: Line): void
  inner: { onEnd: (call: Call) => void }
}
export class Phone<E> {
  on(name: string, handle: (event: E) => void) {}
  once(name: 'call', handle: (event: Call) => void): void
  once(name: 'line', handle: (event: Line) => void): void
  once(name: string, handle: (event: any) => void) {}
}
export function plug<T extends (a: number) => void>(size: Map<string, T>, hooks: Hooks) {}
export function isCall(value: unknown): value is Call { return true }
export function dial(ofTwo: string, line: Line): void
export function dial(ofThree: string, line: Line, tries: number, wait?: number): void
export function dial(...all: any[]) {}
export const tools = { first: new Call() }
"""
_TYPESCRIPT = """\
import type { Handler, Hooks } from './only-types'
import { Call, Line, Phone, isCall, plug, tools } from './types'

const { first } = tools
first.‸hang(1)  // → ofCall
const declared: Handler<Line> = (call, { line, own }) => {
  call.‸hang(1)  // → ofCall
  line.‸hang(1)  // → ofLine
  own.‸hang(1)  // → ofLine
}
const loose: Handler = (call: any) => call.‸hang(1)  // → ?
export const middleware = (): Handler => {
  const other = () => { return (call) => call.‸hang(1) }  // → ?
  return async function named(call) {
    call.‸hang(1)  // → ofCall
  }
}
const hooks: Hooks = {
  onRing(line) {
    line.‸hang(1)  // → ofLine
  },
  inner: { onEnd: call => call.‸hang(1) },  // → ofCall
}
type Picked<T> = [T] extends [string] ? never : T extends number ? Line : never
const pick = (picked: Picked<1>) => picked.‸hang(1)  // → ofLine
class Desk {
  line: Line  // of the base
  keep<T extends object>(label: string, value: T): T { return value }
  wait() {
    this.keep('call', new Call()).‸hang(1)  // → ofCall
    Object.freeze(new Line()).‸hang(1)  // → ofLine
    return {
      later: () => this.line.‸hang(1),  // → ofLine
      own() { this.line.‸hang(1) },  // → ?
    }
  }
}
class Office extends Desk {
  constructor(options: {
    call: Call
    line?: Line
  }) {
    options.line.‸hang(1)  // → ofLine
    this.‸line = options.line  // → of the base
    this.own = options.call
    this.own.‸hang(1)  // → ofCall
  }
}
export function run(phone: Phone<Line>, calls: Call[], lines: Record<string, Line>, value: unknown) {
  phone.on('ring', (event) => event.‸hang(1))  // → ofLine
  phone.once('call', (event) => event.‸hang(1))  // → ?
  plug(new Map<string, Line>(), { async onRing(line) { line.‸hang(1) } })  // → ofLine
  calls.reduce((sum, call) => call.‸hang(1), 0)  // → ofCall
  calls.reduce((sum, call) => sum.‸hang(1), 0)  // → ?
  calls.map(() => new Line())[0].‸hang(1)  // → ofLine
  const copied = [...calls]
  copied[0].‸hang(1)  // → ofCall
  const [head, ...rest] = calls
  rest[0].‸hang(1)  // → ofCall
  Object.values(lines)[0].‸hang(1)  // → ofLine
  const { nested: { first: move } } = { nested: tools }
  move.‸hang(1)  // → ofCall
  const again = (depth: number) => ‸again(depth - 1)  // → const again
  if (!isCall(value)) {
    return value.‸hang(1)  // → ?
  }
  value.‸hang(1)  // → ofCall
}
"""
_GO = """\
package idioms

import "sync"

type Key int

const (
	Up Key = iota
	Down
)
const Left = Key(7)

func (k Key) Press(ofKey int) {}

type Stroke struct {
	Key, Held Key
}

type byName []Key

func (b byName) sort(ofNamed int) {}

type Queue[T any] struct{}

func (q *Queue[T]) push(ofQueue T) {}
func newQueue[T any]() *Queue[T]   { return nil }

type Tree[T any] interface {
	Fold(ofTree T)
}
type KeyTree interface {
	Tree[Key]
}

type Stats struct {
	Keys struct {
		Used int
	}
	Rows struct {
		Used int
	}
}

func sum(stats Stats) int {
	return stats.Keys.Used +
		stats.Rows.Used
}

var cache struct {
	sync.Mutex
	done       func()
	last, next Key
}

func run(keys []Key, tree KeyTree, pressed <-chan Key, ref Key) {
	Down.‸Press(1)  // → ofKey
	Left.‸Press(1)  // → ofKey
	ref.‸Press(1)  // → ofKey
	byName(keys).‸sort(1)  // → ofNamed
	byName(keys)[0].‸Press(1)  // → ofKey
	newQueue[Key]().‸push(Up)  // → ofQueue
	tree.‸Fold(Up)  // → ofTree
	cache.‸Lock()  // → library sync
	cache.‸next.Press(1)  // → last, next Key
	cache.last.‸Press(1)  // → ofKey
	for key := range pressed {
		key.‸Press(1)  // → ofKey
	}
	for place := range keys {
		place.‸Press(1)  // → ?
	}
	for _, row := range []struct{ name string; key Key }{{"up", Up}} {
		row.key.‸Press(1)  // → ofKey
	}
	_ = []*Stroke{{‸Key: Up}}  // → Key, Held
	_ = map[string]Stroke{"up": {Key: Up, ‸Held: Up}}  // → Key, Held
	_ = []map[Key]int{{‸Down: 1}}  // → Down
	_ = []struct{ only Key }{
		{‸only: Up},  // → struct{ only Key }
	}
}
"""
_RUST = """\
mod input;

pub struct Token;
impl Token {
    pub fn spell(&self, of_token: u8) {}
}
enum Part {
    Text {
        first: u8,
        token: Token,
    },
}
impl Part {
    fn show(&self) {
        match self {
            Self::Text { token, .. } => token.‸spell(1),  // → of_token
        }
    }
}
struct Reader;
impl input::Reader<u8> {
    fn again(&self, of_input: u8) {
        self.‸pull(1);  // → of_reader
    }
}
fn run(own: Reader, other: input::Reader<u8>) {
    other.‸again(1);  // → of_input
    own.‸again(1);  // → ?
    Unknown::‸new(1);  // → ?
    input::Reader::<u8>::‸pull(&other, 1);  // → of_reader
}
"""
_RUST_MODULE = """\
pub struct Reader<T>(T);
impl<T> Reader<T> {
    pub fn pull(&self, of_reader: u8) {}
}
pub mod aids {
    pub struct Size;
    impl Size {
        pub fn new(of_size: u8) -> Self { Size }
    }
}
mod tests {
    use super::*;
    use crate::input::aids::Size;
    fn check() {
        Size::‸new(1);  // → of_size
    }
}
"""
_JAVA = """\
class Knot {
    String tie(int ofBase) { return null; }
}
class Hitch extends Knot {
    Hitch() {}
    Hitch(int turns) {}
    static Hitch[] all = { new Hitch(), new Hitch(1) };
    void tie(int ofOwn, int twice) {}
    Runnable later(Hitch hitch) {
        hitch.‸tie(1);  // → ofBase
        ‸tie(1, 2);  // → ofOwn
        return new Runnable() {
            public void run() { ‸loosen(1); }  // → ofNameless
            void loosen(int ofNameless) {}
        };
    }
}
"""
_RING = "import { wire } from './all'\nexport const {} = () => ‸wire(1)  // → ofWire\n"
IDIOMS = {
    "idioms/ring/all.ts": "export * from './a'\nexport * from './b'\nexport * from './wire'\n",
    "idioms/ring/a.ts": _RING.replace("{}", "a"),
    "idioms/ring/b.ts": _RING.replace("{}", "b"),
    "idioms/ring/wire.ts": "export function wire(ofWire: number) {}\n",
    "idioms/Cargo.toml": '[package]\nname = "idioms"\n',
    "idioms/src/lib.rs": _RUST,
    "idioms/src/input.rs": _RUST_MODULE,
    "idioms/Hitch.java": _JAVA,
    "idioms/leaves.py": _PYTHON,
    "idioms/types.ts": _TYPES,
    "idioms/only-types.ts": "export type * from './types'\n",
    "idioms/phone.ts": _TYPESCRIPT,
    "idioms/keys.go": _GO,
}
