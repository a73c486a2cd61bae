"""The sections of each agent's pack, and how they share the room."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from inview.pack import filling
from inview.pack.brief import AGENTS_FILE, Brief
from inview.pack.levels import Levels, Wanted
from inview.pack.noise import is_noise
from inview.pack.plans import Plan, files_named, symbols_named
from inview.pack.reviewing import add_diffs, add_spots
from inview.pack.spending import with_likeliest
from inview.pack.structure import add_structure
from inview.pack.wire import Agent, Level
from inview.workspace.wire import Omitted

INSTRUCTIONS = "System Instructions"
CHANGES = "Changes"
_STRUCTURE = "Repository Structure"
_OVERVIEW = "Code Overview"
_SELECTED = "Selected Files"
_MAPS = "Relevant Code Maps"
_WORKING = "Working Files"
_RELATED = "Related Code"
_MAX_DEFINERS = 3
_MAX_SYMBOLS = 200


class Layout(NamedTuple):
    titles: tuple[str, ...]
    """The second holds the task."""
    fill: Callable[[Brief, Levels], list[Wanted]]
    """Returns the files that it considered, for their reasons."""


def _planner(brief: Brief, levels: Levels) -> list[Wanted]:
    sheet, index, everything = levels.sheet, brief.index, brief.agent.include_everything
    if CHANGES in sheet.entries:
        add_diffs(brief, sheet, CHANGES, sheet.free // 4)
    start: Level = "map" if brief.agent.include_code_maps_only else "full"
    room, named = sheet.free, brief.named
    files, spent = [*(named or ()), *brief.added], set[str]()
    structure_room, overview_room = (int(room * share) for share in ((0.3, 0.3) if everything else (0.03, 0.05)))
    if everything:
        add_structure(sheet, _STRUCTURE, brief.tree, [], structure_room)
        structure_room = sheet.held(_STRUCTURE, _STRUCTURE) + room // 100
    reserved, companions = structure_room * (not everything) + overview_room, []
    if named is not None:
        # Files chosen by hand come before the maps.
        filling.with_named(levels, _SELECTED, named, sheet.free - reserved // (4 if everything else 2))
    elif start == "full" and brief.params.query.strip() and not (brief.params.preset or levels.public_only):
        companions = with_likeliest(
            levels, _SELECTED, brief.choice, sheet.free - reserved, {AGENTS_FILE, *brief.unwanted}
        )
        spent = set(sheet.entries[_SELECTED])
    filling.with_ranked(levels, _SELECTED, brief.added, sheet.free - reserved, start)
    chosen = list(sheet.entries[_SELECTED])
    add_structure(sheet, _STRUCTURE, brief.tree, chosen, structure_room)
    others = [wanted.path for wanted in brief.ranked if wanted.path not in sheet.entries[_SELECTED]]
    rest = (
        path
        for path in (sorted(index.files.keys() - brief.unwanted) if everything else ())
        if not is_noise(index, path)
    )
    code = (path for path in chain(chosen[:1], others, chosen, rest) if index.language(path).family == "code")
    filling.with_maps(
        levels, _OVERVIEW, code, sheet.free if everything else min(overview_room, sheet.free), whole=everything
    )
    if named is not None or not brief.agent.include_code_maps_only:
        filling.use_up(levels, _SELECTED, [wanted for wanted in files if wanted.path not in spent], brief.budget)
    if named is None and not filling.is_full(sheet, brief.budget):
        filling.with_ranked(levels, _SELECTED, files, sheet.free, start)
    filling.drop_needless_maps(sheet, _OVERVIEW, _SELECTED)
    return [*files, *brief.ranked, *companions]


def _editor(brief: Brief, levels: Levels) -> list[Wanted]:
    sheet, index, plan = levels.sheet, brief.index, brief.plan or Plan(brief.params.query, "")
    if CHANGES in sheet.entries:
        add_diffs(brief, sheet, CHANGES, sheet.free // 4)
    paths, omitted = files_named(index, plan)
    brief.excluded += omitted
    working = brief.wanted(paths, "named by the plan")
    if brief.plan:
        unnamed = (each.path for each in brief.named or () if each.path not in paths)
        brief.excluded += [Omitted(path, "the plan does not name it") for path in unnamed]
    else:
        working += [wanted for wanted in brief.named or () if wanted.path not in paths]

    names = symbols_named(plan)[:_MAX_SYMBOLS]
    definers: dict[str, set[str]] = {}
    for name in names:
        defining = [path for path in index.corpus.defining(name) if path not in brief.unwanted]
        for path in [path for path in defining if path in paths] or (
            defining if len(defining) <= _MAX_DEFINERS else []
        ):
            definers.setdefault(path, set()).add(name)
    floor = sheet.free - sheet.free // 5
    for path, own in definers.items():
        if (item := levels.code_map(path, sheet.free - floor, own)) and (
            cost := sheet.cost(item)
        ) <= sheet.free - floor:
            sheet.put(_MAPS, item, cost)

    if working or brief.plan:
        filling.with_named(levels, _WORKING, working, sheet.free)
    else:
        working = brief.ranked
        filling.with_ranked(levels, _WORKING, working, sheet.free)
    filling.use_up(levels, _WORKING, working, brief.budget)
    if brief.agent.include_everything:
        filling.with_maps(levels, _MAPS, sorted(index.files.keys() - brief.unwanted), sheet.free, whole=True)
    return [*working, *(Wanted(path, [f"defines {', '.join(sorted(own)[:3])}"]) for path, own in definers.items())]


def _reviewer(brief: Brief, levels: Levels) -> list[Wanted]:
    sheet, spots = levels.sheet, brief.impact.spots
    add_diffs(brief, sheet, CHANGES, sheet.free)
    changed = {change.path: Wanted(change.path, [change.status], promised=True) for change in brief.changes}
    named = [wanted for wanted in brief.named or () if wanted.path not in changed]
    filling.with_named(levels, _RELATED, named, sheet.free // 2 if spots else sheet.free)
    if brief.agent.include_code_maps_only:
        others = dict.fromkeys(spot.path for spot in spots if spot.path not in changed)
        filling.with_maps(levels, _RELATED, others, sheet.free // 2)
    related = add_spots(sheet, _RELATED, spots)
    return [*changed.values(), *related, *named]


LAYOUTS: dict[Agent, Layout] = {
    "planner": Layout((INSTRUCTIONS, "Task", _STRUCTURE, _OVERVIEW, _SELECTED), _planner),
    "editor": Layout((INSTRUCTIONS, "Execution Plan", _MAPS, _WORKING), _editor),
    "reviewer": Layout((INSTRUCTIONS, "Task", CHANGES, _RELATED), _reviewer),
}
