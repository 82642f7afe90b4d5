"""The program's messages, in Python's words."""

import re

_RENAMED = {
    "--load-frame": "frame=",
    "--resolution": "size=",
    "--records": "records=True",
    "--bounces": "rays.bounces",
    "--steps": "step()",
    "--trust-kernels": "trust_kernels=True",
    "Opening::trustKernels": "trust_kernels=True",
    "COUNT": "the count",
}

# A command in backticks and the user's text in quotes stay as they are.
_TERM = re.compile(
    r"""`[^`]*` | (?<!\w)'[^']*'(?!\w)
    | --set\ (?P<key>[a-z][\w.-]*)=(?P<given>\S*\w)
    | (?<![\w./-]) (?P<term>--[a-z][a-z-]*|COUNT|Opening::trustKernels) (?![\w/-]|\.\w)
      (?:\ (?:DIR|FILE|(?P<value>-?\d+|grid))\b)?""",
    re.VERBOSE,
)


def _as_argument(match: re.Match[str]) -> str:
    term, value = match["term"], match["value"] or ""
    if match["key"]:
        return f"set={{{match['key']!r}: {match['given']}}}"
    if term is None:
        return match[0]
    argument = _RENAMED.get(term, term[2:].replace("-", "_") + "=")
    return argument + (repr(value) if value.isalpha() else value)


def in_python_terms(message: str) -> str:
    """With `size=` for --size, and so on."""
    return _TERM.sub(_as_argument, message)


class Error(RuntimeError):
    """A refusal or a failure, with the message that the program would give."""

    __module__ = "balls"

    def __init__(self, message: str) -> None:
        super().__init__(in_python_terms(message))
