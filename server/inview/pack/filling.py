"""Fills a section with files, stepping each down as the room runs out."""

from collections.abc import Iterable, Sequence

from inview.pack.formats import Item
from inview.pack.levels import Levels, Wanted
from inview.pack.sheet import Sheet
from inview.pack.wire import Level

# What each named file that comes later is left: its name, and a small code map if the room allows.
_MAP_RESERVE = 250
_RESERVE_SHARE = 0.4
_LARGEST_SHARE = 0.35
_SMALLEST_FILE = 60
_MAP_TOKENS = 400
_MAX_MISSES = 5
_FULL_ENOUGH = 0.02
_WHOLE = ("full", "stripped")


def with_named(levels: Levels, title: str, files: Sequence[Wanted], room: int) -> None:
    """Adds every file, if only by its name. Earlier files get more detail."""
    sheet = levels.sheet
    floor = sheet.free - room
    if _all_whole(levels, title, files, room):
        return
    for wanted in files:
        if (cost := sheet.cost(name := Item("", wanted.path, "name"))) <= sheet.free - floor:
            sheet.put(title, name, cost)
    listed = [wanted for wanted in files if sheet.held(title, wanted.path)]
    reserve = min(_MAP_RESERVE, int(_RESERVE_SHARE * (sheet.free - floor)) // max(len(listed), 1))
    for done, wanted in enumerate(listed, 1):
        own = sheet.free - floor + sheet.held(title, wanted.path) - reserve * (len(listed) - done)
        if best := levels.best(wanted, own):
            sheet.put(title, *best)


def with_ranked(levels: Levels, title: str, files: Iterable[Wanted], room: int, start: Level = "full") -> None:
    """Adds the best files until the room is used. No single file may take most of it."""
    sheet = levels.sheet
    floor, misses = sheet.free - room, 0
    for wanted in files:
        left = sheet.free - floor
        if left < max(_SMALLEST_FILE, _FULL_ENOUGH * room) or misses >= _MAX_MISSES:
            return
        if not sheet.held(title, wanted.path):
            best = levels.best(wanted, min(left, max(int(_LARGEST_SHARE * room), 10 * _SMALLEST_FILE)), start=start)
            if best and best[0].level != "name":
                sheet.put(title, *best)
            misses += best is None or best[0].level == "name" or (best[0].level == "map" and start != "map")


def with_maps(levels: Levels, title: str, paths: Iterable[str], room: int, *, whole: bool = False) -> None:
    sheet = levels.sheet
    floor, misses = sheet.free - room, 0
    for path in paths:
        left = sheet.free - floor
        if left < _SMALLEST_FILE // 2 or misses >= _MAX_MISSES:
            return
        needless = any(path in items and items[path][0].level in (*_WHOLE, "map") for items in sheet.entries.values())
        if not needless and (item := levels.code_map(path, (left if whole else min(left, _MAP_TOKENS)) - 20)):
            if (cost := sheet.cost(item)) <= left:
                sheet.put(title, item, cost)
            misses += cost > left


def drop_needless_maps(sheet: Sheet, maps: str, contents: str) -> None:
    """A file that has come in whole needs no map."""
    for path, (item, _) in sheet.entries[contents].items():
        if item.level in _WHOLE:
            sheet.free += sheet.held(maps, path)
            sheet.entries[maps].pop(path, None)


def is_full(sheet: Sheet, budget: int) -> bool:
    return sheet.free <= _FULL_ENOUGH * budget


def use_up(levels: Levels, title: str, files: Sequence[Wanted], budget: int) -> None:
    """Spends the room that is left on the files that were shortened, starting with the first."""
    sheet = levels.sheet
    for wanted in files:
        if is_full(sheet, budget):
            return
        item, cost = sheet.entries[title].get(wanted.path, (None, 0))
        if item and item.level != "full":
            best = levels.best(wanted, sheet.free + cost, fill=True)
            if best and best[1] > cost:
                sheet.put(title, *best)


def _all_whole(levels: Levels, title: str, files: Sequence[Wanted], room: int) -> bool:
    """Adds every file in full if they all fit. Returns whether they did."""
    if sum(levels.index.files[wanted.path].size for wanted in files) > 5 * room:
        return False
    forms = [levels.best(wanted, room) for wanted in files]
    if not all(forms) or sum(form[1] for form in forms if form) > room:
        return False
    for form in filter(None, forms):
        levels.sheet.put(title, *form)
    return True
