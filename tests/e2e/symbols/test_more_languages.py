"""Definitions and references in the languages that have no query for names, and in components and scripts.

In each language one file defines a name. The lines of the other files that use it end with `use`.
"""

import pytest

from tests.e2e.editor import Editor
from tests.e2e.sandbox import Sandbox
from tests.syntax.data_samples import notebook

CASES = {
    "kt/shop/Stock.kt:price": {
        "kt/shop/Stock.kt": "package shop\nfun price() = 1\n",
        "kt/app/Main.kt": "package app\nimport shop.price // use\nfun main() {\n  price() // use\n}\n",
        "kt/test/shop/A.kt": 'package shop\nval a = price() // use\nval b = "price()"\n',
        "kt/other/B.kt": "package other\nfun price() = 2\nval c = price()\n",
    },
    "scala/Stock.scala:Stock.price": {
        "scala/Stock.scala": "package shop\nobject Stock {\n  def price = 1\n  def two = price * 2 // use\n}\n",
        "scala/Main.scala": "package app\nimport shop.Stock\nval a = Stock.price // use\n",
        "scala/All.scala": "package app\nimport shop._\nval b = Stock.price // use\n",
    },
    "Sources/Shop/Stock.swift:Stock.price": {
        "Sources/Shop/Stock.swift": "struct Stock {\n  static func price() {}\n}\n",
        "Sources/Shop/More/Two.swift": "extension Stock {\n  static func two() {\n    price() // use\n  }\n}\n",
        "Sources/App/main.swift": "import Shop\nStock.price() // use\n",
    },
    "php/Shop/Stock.php:Stock.price": {
        "php/Shop/Stock.php": "<?php\nnamespace Shop;\nclass Stock {\n  static function price() {}\n"
        "  function two() {\n    $this->price(); // use\n    self::price(); // use\n    # price()\n  }\n}\n",
        "php/main.php": "<?php\nuse Shop\\Stock;\nStock::price(); // use\n",
    },
    "dart/stock.dart:price": {
        "dart/stock.dart": "int price() => 1;\n",
        "dart/main.dart": "import 'stock.dart';\nvar a = price(); // use\n",
        "dart/named.dart": "import 'stock.dart' as stock;\nvar a = stock.price(); // use\n",
    },
    "lib/shop/stock.ex:price": {
        "lib/shop/stock.ex": 'defmodule Shop.Stock do\n  @doc """\n  price()\n  """\n'
        "  def price, do: 1\n  def two, do: price() # use\nend\n",
        "lib/shop/a.ex": "defmodule Shop.A do\n  alias Shop.Stock\n  def a, do: Stock.price() # use\nend\n",
        "lib/shop/b.ex": "defmodule Shop.B do\n  import Shop.Stock\n  def b, do: price() # use\nend\n",
        "lib/shop/c.ex": "defmodule Shop.C do\n  def c, do: Shop.Stock.price() # use\nend\n",
    },
    "zig/stock.zig:price": {
        "zig/stock.zig": "pub fn price() void {}\n",
        "zig/main.zig": 'const stock = @import("stock.zig");\nfn main() void {\n    stock.price(); // use\n}\n',
    },
    "hs/Shop/Stock.hs:price": {
        "hs/Shop/Stock.hs": "module Shop.Stock (\n  price -- use\n  ) where\nprice :: Int\nprice = 1\n",
        "hs/A.hs": "import Shop.Stock\na = price -- use\n",
        "hs/B.hs": "import qualified Shop.Stock as S\nb = S.price -- use\n",
    },
    "c/h9.h:price": {
        **{f"c/h{n}.h": f'#include "h0.h"\n#include "h{n + 1}.h"\n' for n in range(9)},
        "c/h9.h": "static inline int price(void) { return 1; }\n",
        "c/main.c": '#include "h0.h"\nint a(void) {\n  return price(); // use\n}\n',
        "c/near.h": '#include "h9.h"\n#define price() 2\n',
        "c/near.c": '#include "near.h"\nint b(void) {\n  return price();\n}\n',
        "c/apart.c": "int c(void) {\n  return price();\n}\n",
    },
    "sh/stock.sh:price": {
        "sh/stock.sh": "price() {\n  echo 1\n}\n",
        "sh/run": "#!/bin/bash\n. ./stock.sh\nprice 2 # use\n",
        "sh/quoted.sh": '. ./stock.sh\na="$(price 2)" # use\nb="price"\n',
    },
    "sql/tables.sql:prices": {
        "sql/tables.sql": "CREATE TABLE prices (id int);\n",
        "sql/reports/a.sql": "SELECT 'prices'\nFROM prices; -- use\n",
    },
    "tf/variables.tf:price": {
        "tf/variables.tf": 'variable "price" {}\n',
        "tf/main.tf": 'output "a" {\n  value = var.price # use\n}\nlocals {\n  b = "${var.price}" # use\n}\n',
        "tf/other/main.tf": 'variable "price" {}\nlocals {\n  a = var.price\n}\n',
    },
    "tf/bucket.tf:logs": {
        "tf/bucket.tf": 'resource "aws_s3_bucket" "logs" {}\n',
        "tf/role.tf": 'resource "aws_iam_role" "logs" {}\n',
        "tf/uses.tf": "locals {\n  c = aws_s3_bucket.logs.id # use\n  d = aws_iam_role.logs.id\n}\n",
    },
    "proto/stock.proto:Price": {
        "proto/stock.proto": 'syntax = "proto3";\npackage shop;\nmessage Price {}\n',
        "proto/cart.proto": 'syntax = "proto3";\nimport "stock.proto";\nmessage Cart {\n  Price a = 1; // use\n}\n',
    },
    "web/stock.ts:price": {
        "web/stock.ts": "export function price() {}\n",
        "web/Cart.vue": "<script setup>\nimport { price } from './stock' // use\n"
        "function add() {\n  price() // use\n}\n"
        'function other() {\n  const price = 1\n  return price\n}\n</script>\n<b :a="price()" /> use\n<b>price</b>\n',
        "web/Row.svelte": "<script>\nimport { price } from './stock' // use\n</script>\n{price()} use\n",
    },
    "py/stock.py:price": {
        "py/stock.py": "def price():\n    pass\n",
        "py/a.ipynb": notebook(("code", "from stock import price # use"), ("code", "price() # use")),
    },
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("languages"))
    sandbox.write_all({path: text for files in CASES.values() for path, text in files.items()})
    editor = Editor(sandbox, settings={})
    try:
        editor.ready()
        yield editor
    finally:
        editor.quit()


@pytest.mark.parametrize("symbol", CASES)
def test_each_use_leads_to_the_definition_and_is_listed(server, symbol):
    home, name = symbol.partition(":")[0], symbol.replace(":", ".").rpartition(".")[2]
    uses = {
        (path, number): line.index(name) + 1
        for path, text in CASES[symbol].items()
        for number, line in enumerate(text.split("\n"), 1)
        if line.rstrip('"').endswith(" use")
    }
    listed = server.request("context/references", {"symbol": symbol})["references"]
    assert {(each["path"], each["line"]) for each in listed} == set(uses)
    for (path, line), column in uses.items():
        if not path.endswith(".ipynb"):
            found = server.request("context/symbol", {"path": path, "line": line, "column": column})
            assert (found["certain"], found["symbols"][0]["path"]) == (True, home)
