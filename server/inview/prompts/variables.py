"""Finds and fills a prompt's `{variables}`."""

import re
from collections.abc import Iterable, Iterator, Mapping

BUILT_IN = ("workspace", "task_type", "plan_file")
_BRACED = re.compile(r"\{([^{}]+)\}")
_NAME = r"[^\W\d][\w-]*"
# Braces after a dollar sign or a backslash, or in a fenced block, are likelier code than a variable.
_UNDECLARED = re.compile(rf"(?<![$\\{{])\{{({_NAME})\}}")
_FENCED = re.compile(r"^ *(```|~~~).*?(?:^ *\1|\Z)", re.MULTILINE | re.DOTALL)
_MISSPELT = re.compile(r"\{\{ *([^{}\s]+) *\}\}|\{ +([^{}\s]+) *\}|\{([^{}\s]+) +\}")


def bare(name: str) -> str:
    """People also write a variable's name as it stands in the text, with its braces."""
    return name.strip().strip("{}").strip()


def inputs_of(content: str, declared: Iterable[str]) -> list[str]:
    """The variables that a user must give: those that the text uses, whether or not they are declared."""
    names = dict.fromkeys([*declared, *_UNDECLARED.findall(_FENCED.sub("", content))])
    used = set(_BRACED.findall(content))
    return [name for name in names if name in used and name not in BUILT_IN]


def flaws_of(content: str, declared: list[str]) -> Iterator[str]:
    """Yields a sentence for each variable whose value would not come out as its author expects."""
    used, known = set(_BRACED.findall(content)), {*declared, *BUILT_IN}
    misspelt = {match[0]: match[1] or match[2] or match[3] for match in _MISSPELT.finditer(_FENCED.sub("", content))}
    for written, name in misspelt.items():
        if name in known or (written.startswith("{{") and re.fullmatch(_NAME, name)):
            yield f"{written} is not how a variable is written. Write {{{name}}}."
    used.update(misspelt.values(), BUILT_IN)
    yield from (f"The variable {{{name}}} is declared, but not in the text." for name in declared if name not in used)


def unused(values: Iterable[str], contents: Iterable[str]) -> list[str]:
    used = {name for content in contents for name in _BRACED.findall(content)}
    return [name for name in values if name not in used]


def fill(content: str, values: Mapping[str, str]) -> str:
    """Replaces the variables in one pass, so a value is never searched for more. Other braces stay."""
    return _BRACED.sub(lambda match: values.get(match[1], match[0]), content)
