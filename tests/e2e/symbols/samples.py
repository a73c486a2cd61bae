"""Small projects in which ‸ marks a use, and the comment at the end of its line says what it must resolve to.

`→ text` is a piece of the definition's line, `→ ?` means "cannot tell", and `→ library NAME` names an outside module.
"""

from tests.e2e.symbols.idioms import IDIOMS

PYTHON = {
    "py/shop/__init__.py": "from .cart import Cart as Basket\nfrom .prices import *\n",
    "py/shop/prices.py": "RATE = 2\n\n\ndef price(item):\n    return RATE\n\n\ndef _hidden():\n    pass\n",
    "py/shop/loop_a.py": "from shop.loop_b import Hen, ghost\n\n\nclass Egg(Hen):\n    pass\n",
    "py/shop/loop_b.py": "from shop.loop_a import Egg, ghost\n\n\nclass Hen(Egg):\n    pass\n",
    "py/shop/cart.py": '''\
from typing import Generic, Optional, TypeVar

T = TypeVar("T")


class Item:
    def total(self, of_item=1):
        return 1


class Box(Generic[T]):
    def take(self) -> T: ...


class Base:
    def empty(self, of_base=1):
        pass


class Cart(Base):
    limit: int = 5

    def __init__(self, first: "Item"):
        self.items: list[Item] = []
        self.first = first

    def total(self, of_cart=1):
        """Adds up the cart."""
        self.‸empty()  # → of_base
        self.first.‸total()  # → of_item
        return sum(item.‸total() for item in self.items)  # → of_item

    def empty_twice(self):
        super().‸empty()  # → of_base

    @property
    def last(self) -> Optional[Item]:
        return self.items[-1]

    @classmethod
    def new(cls):
        return cls(Item())

    def __enter__(self) -> "Cart":
        return self
''',
    "py/main.py": """\
import os.path
import shop.cart
from shop import Basket, price, _hidden
from shop.cart import Box, Item
from shop.loop_a import Egg, ghost


def run(unknown, boxes: dict[str, Box[Item]]):
    cart = ‸Basket(None)  # → class Cart
    cart.‸total()  # → of_cart
    cart.last.‸total()  # → of_item
    cart.‸limit  # → limit: int
    cart.‸first  # → self.first = first
    shop.cart.Cart.new().‸total()  # → of_cart
    boxes["a"].take().‸total()  # → of_item
    for name, box in boxes.items():
        box.take().‸total()  # → of_item
    with cart as entered:
        entered.‸total()  # → of_cart
    ‸price(1)  # → def price
    ‸_hidden()  # → ?
    unknown.‸total()  # → ?
    if isinstance(unknown, Item):
        unknown.‸total()  # → of_item
    else:
        unknown.‸total()  # → ?
    os.path.‸join("a")  # → library os
    ‸len(boxes)  # → library built-in
    Egg().‸cluck()  # → ?
    ‸ghost()  # → ?
    print(‸price=1)  # → ?


def shadowed(price):
    return ‸price()  # → def shadowed
""",
}
TYPESCRIPT = {
    "ts/index.ts": "export * from './dev'\nexport { default as make } from './make'\n",
    "ts/make.ts": "import { Dev } from './dev'\n"
    "export default async function create(): Promise<Dev> {\n  return new Dev()\n}\n",
    "ts/dev.ts": """\
export interface Listener {
  listen(ofInterface: number): void
}
export class Log {
  write(ofLog: string) {}
}
export type Options = { log?: Log; nested: { other: Log } }
export class Dev implements Listener {
  logs = new Map<string, Log>()
  constructor(private readonly log?: Log) {}
  /** Starts the preview. */
  listen(ofDev: number) {
    this.log?.‸write('a')  // → ofLog
    this.logs.get('a')!.‸write('b')  // → ofLog
  }
  get first(): Log { return new Log() }
}
""",
    "ts/main.ts": """\
import type { Server } from 'node:http'
import { make, Dev as Preview, type Listener, type Options, Log } from '.'
import * as all from './dev'

export async function start(http: Server, any, each: Listener[], { log, nested }: Options) {
  http.‸listen(80)  // → library node:http
  any.‸listen(80)  // → ?
  const dev = await ‸make()  // → function create
  dev.‸listen(81)  // → ofDev
  new Preview().first.‸write('')  // → ofLog
  each.forEach(one => one.‸listen(1))  // → ofInterface
  log.‸write('')  // → ofLog
  nested.other.‸write('')  // → ofLog
  ;(any as all.Log).‸write('')  // → ofLog
  if (any instanceof Log) any.‸write('')  // → ofLog
  const made = { run(ofLiteral) {} }
  made.‸run(1)  // → ofLiteral
  return `${dev.‸listen(82)}`  // → ofDev
}
""",
    "js/tools.js": "function helper(ofHelper) {}\nclass Tool {\n  use(ofTool) {}\n}\n"
    "module.exports = { helper, Tool }\n",
    "js/one.js": "class One {\n  only(ofOne) {}\n}\nmodule.exports = One\n",
    "js/main.js": """\
const tools = require('./tools')
const { Tool } = require('./tools')
const One = require('./one')
describe('it', () => {
  const one = new One()
  function check() {
    tools.‸helper()  // → ofHelper
    new Tool().‸use()  // → ofTool
    one.‸only()  // → ofOne
  }
})
""",
}
GO = {
    "go/go.mod": "module example.org/plant\n",
    "go/pipe/types.go": """\
package pipe

type Closer interface {
	Close(ofInterface int) error
}

type base struct{}

type Valve struct {
	base
	// How long to wait between tries. Waits 250ms unless set.
	Interval int
	Next     *Valve
}

type Valves []*Valve

func Open() (*Valve, error) { return &Valve{‸Interval: 1}, nil }  // → Interval int
""",
    "go/pipe/methods.go": "package pipe\n\nfunc (v *Valve) Close(ofValve int) error { return nil }\n\n"
    "func (base) Reset(ofBase int) {}\n\ntype Tap struct{}\n\nfunc (Tap) Close(ofTap string, twice bool) {}\n",
    "go/main.go": """\
package main

import (
	"os"

	"example.org/plant/pipe"
)

func run(all pipe.Valves, named map[string]pipe.Closer, file *os.File, other any) {
	valve, err := pipe.‸Open()  // → func Open
	valve.Next.‸Close(1)  // → ofValve
	valve.‸Reset(1)  // → ofBase
	err.‸Close(1)  // → library built-in
	for _, each := range all {
		each.‸Close(1)  // → ofValve
	}
	if closer, ok := named["a"]; ok {
		closer.‸Close(1)  // → ofInterface
	}
	file.‸Close()  // → library os
	other.(pipe.Tap).‸Close("", true)  // → ofTap
	switch kind := other.(type) {
	case *pipe.Valve:
		kind.‸Close(1)  // → ofValve
	}
	pipe := valve
	pipe.‸Close(1)  // → ofValve
}
""",
}
RUST = {
    "rs/Cargo.toml": '[package]\nname = "tide"\n',
    "rs/src/lib.rs": "pub mod gauge;\nmod more;\nmod run;\npub use gauge::Gauge;\n",
    "rs/src/gauge.rs": """\
pub trait Read {
    fn twice(&self, of_trait: u8) {}
}
pub struct Gauge<'a> {
    pub next: Option<Box<Gauge<'a>>>,
    pub level: u8,
}
pub enum Reading<'a> {
    Live(Gauge<'a>),
    Off,
}
impl<'a> Gauge<'a> {
    pub fn new() -> Result<Self, String> { todo!() }
    pub fn level(&self, of_gauge: u8) {}
}
impl Reading<'_> {
    pub fn show(&self, of_reading: u8) {}
}
""",
    "rs/src/more.rs": "use crate::gauge::{Gauge, Read};\nimpl Read for Gauge<'_> {}\n"
    "impl Gauge<'_> {\n    pub fn reset(&self, of_more: u8) {}\n}\n",
    "rs/src/run.rs": """\
use crate::{gauge::{self, Reading}, Gauge};
use std::fs;

fn run(all: &Vec<Gauge>, reading: Reading) -> Result<(), String> {
    let gauge = Gauge::‸new()?;  // → fn new
    gauge.‸level(1);  // → of_gauge
    gauge.‸level;  // → level: u8
    gauge.‸reset(1);  // → of_more
    gauge.‸twice(1);  // → of_trait
    gauge::Gauge::new().unwrap().‸level(1);  // → of_gauge
    crate::gauge::Reading::Off.‸show(1);  // → of_reading
    if let Some(next) = &gauge.next {
        next.‸level(1);  // → of_gauge
    }
    match reading {
        Reading::Live(live) => live.‸level(1),  // → of_gauge
        _ => {}
    }
    all.iter().for_each(|each| each.‸level(1));  // → of_gauge
    fs::‸read("a");  // → library std
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    fn check() {
        ‸run();  // → fn run
    }
}
""",
}
JAVA = {
    "java/main/org/sea/Boat.java": """\
package org.sea;

public class Boat extends Hull {
    public int size;
    public static Boat build() { return null; }
    public void sail(int one) {}
    public void sail(int first, int second) {}
    public int size(int ofMethod) {
        int size = 1;
        ‸paint(1);  // → ofHull
        return ‸size(size);  // → ofMethod
    }
}
""",
    "java/main/org/sea/Hull.java": "package org.sea;\n\nclass Hull {\n    void paint(int ofHull) {}\n}\n",
    "java/main/org/sky/Hull.java": "package org.sky;\n\nclass Hull {\n    void paint(int ofAirship) {}\n}\n",
    "java/main/org/app/Main.java": """\
package org.app;

import static org.sea.Boat.build;
import java.util.List;
import org.sea.Boat;

class Main {
    private List<Boat> boats;
    void run(Object other) {
        var boat = ‸build();  // → Boat build
        boat.‸sail(1, 2);  // → int first
        boats.get(0).‸sail(1);  // → int one
        boats.forEach(each -> each.‸paint(1));  // → ofHull
        ((Boat) other).‸size;  // → int size;
        boats.‸add(boat);  // → library java.util
    }
}
""",
}
CSHARP = {
    "cs/Lib/Clock.cs": "namespace Town.Time;\n\npublic partial class Clock {\n  public Bell Bell { get; set; }\n"
    "  public Task<Bell> Later() { return null; }\n}\npublic class Bell {\n  public void Ring(int ofBell) {}\n}\n",
    "cs/Lib/Clock.Wind.cs": "namespace Town.Time {\n  public partial class Clock {\n"
    "    void Wind(int ofPart) {}\n  }\n}\n",
    "cs/App/Main.cs": """\
using Town.Time;

namespace Town.App {
  class Main {
    async Task Run(List<Clock> clocks) {
      var clock = new Clock();
      clock.Bell.‸Ring(1);  // → ofBell
      clock.‸Wind(1);  // → ofPart
      (await clock.Later()).‸Ring(1);  // → ofBell
      foreach (var each in clocks) each.‸Wind(1);  // → ofPart
    }
  }
}
""",
}
OTHERS = {
    "c/pump.h": "int prime(int of_header);\n",
    "c/pump.c": """\
#include "pump.h"
int start(int (*prime)(int)) { return 0; }
int stop(struct pump *pump, int start) {
    pump->‸prime(1);  // → ?
    ‸prime(1);  // → of_header
    return ‸start;  // → int stop
}
""",
    "lua/tools.lua": "local M = {}\nfunction M.trim(of_tools) end\nreturn M\n",
    "lua/main.lua": "local tools = require('tools')\ntools.‸trim('a')  -- → of_tools\nother.‸trim('a')  -- → ?\n",
}
MARKED = PYTHON | TYPESCRIPT | GO | RUST | JAVA | CSHARP | OTHERS | IDIOMS
FILES = {path: text.replace("‸", "") for path, text in MARKED.items()}
