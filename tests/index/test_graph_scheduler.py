"""In a large workspace, the last import graph serves while the next is built."""

import time

import pytest

from inview.files.blobs import Leaf
from inview.index.catalog import Catalog
from inview.index.graph_scheduler import LARGE, GraphScheduler
from inview.index.merkle import Tree
from inview.index.store import Store
from inview.syntax.import_resolver import ImportResolver


def graph_of(graphs, catalog):
    graph, outdated = graphs.of(catalog, lambda: ImportResolver(catalog.files, lambda _: None))
    return len(graph.rank), outdated


def catalog(count, complete=True):
    files = {f"{n}.py": Leaf("", 0) for n in range(count)}
    return Catalog(Tree(dict(files)), files, complete=complete)


def test_a_small_workspace_always_gets_its_own_graph():
    graphs = GraphScheduler()
    assert [graph_of(graphs, catalog(count)) for count in (1, 2)] == [(1, False), (2, False)]


def test_a_large_one_gets_the_last_until_its_own_is_ready():
    graphs, grown = GraphScheduler(), catalog(LARGE + 2)
    assert graph_of(graphs, catalog(LARGE + 1, complete=False)) == (0, True)
    assert graph_of(graphs, catalog(LARGE + 1)) == (LARGE + 1, False)
    deadline = time.monotonic() + 30
    assert graph_of(graphs, grown)[1]
    while graph_of(graphs, grown) != (LARGE + 2, False):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_last_graph_outlives_a_restart(tmp_path):
    def restarted():
        store = Store(10**8)
        store.path = tmp_path / "cache"
        return GraphScheduler(store, "graph")

    assert graph_of(restarted(), catalog(LARGE + 1)) == (LARGE + 1, False)
    graph, outdated = restarted().of(catalog(LARGE + 1), lambda: pytest.fail("the imports were resolved again"))
    assert (len(graph.rank), outdated) == (LARGE + 1, False)
    assert graph_of(restarted(), catalog(LARGE + 2)) == (LARGE + 1, True)
