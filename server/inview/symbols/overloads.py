"""Chooses between overloads by the number of a call's arguments."""

from inview.symbols.sources import Definition, Source

_LONGEST_LIST = 2000


def fitting(overloads: tuple[Definition, ...], source: Source, call: int) -> tuple[Definition, ...]:
    """Keeps those that can take the arguments of the call whose name starts at `call`."""
    home = overloads[0].source
    if home.language.indented or len({each.path for each in overloads}) > 1:
        return overloads
    count = source.names.arity_in(call, call + _LONGEST_LIST).listed
    arities = [
        (each, home.names.arity_in(each.symbol.name_start, each.symbol.name_start + _LONGEST_LIST))
        for each in overloads
    ]
    exact = () if home.rules.first_overload_wins else tuple(each for each, arity in arities if arity.listed == count)
    return exact or tuple(each for each, arity in arities if arity.least <= count <= arity.most) or overloads
