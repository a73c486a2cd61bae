"""What Go's text tells about its names without a parse."""

import re

from inview.syntax.name_rules import Scanner
from inview.syntax.patterns import lazy_pattern

# A string that is not closed ends with its line. Trying each later quote again would take quadratic time.
_NOT_CODE = lazy_pattern(
    r"""//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)|"[^"\\\r\n]*+(?>\\.[^"\\\r\n]*+)*+"?|`[^`]*+`"""
    r"""|'(?:\\.[^'\r\n]{0,9}|[^'\\\r\n])'"""
)
# A name that is being declared, and any others in its list, are followed by a type, `=`, `:=` or the end of the line.
_ENDS_A_USE = lazy_pattern(
    r"""\w|(?>\s*,\s*\w++){0,50}+(?:\(|\s*,\s*[^\w\s]|[ \t]*(?:[)\]{}+\-/%&|^!>]|\.(?!\.)|==|<(?!-)|:(?!=)))"""
)


def _blanked(found: re.Match[str]) -> str:
    text = found[0]
    return " " * len(text) if text[0] in "/'" or len(text) == 1 else text[0].ljust(len(text) - 1) + text[0]


def _may_bind(code: str, name: str) -> bool:
    at = code.find(name)
    while at >= 0:
        before = code[at - 1 : at]
        is_part = before.isalnum() or before in ("_", ".") or code.endswith("return ", 0, at)
        if not (is_part or _ENDS_A_USE.match(code, at + len(name))):
            return True
        at = code.find(name, at + len(name))
    return False


GO_SCANNER = Scanner(lambda code: _NOT_CODE.sub(_blanked, code), _may_bind, lazy_pattern(r"func |type \w"))
