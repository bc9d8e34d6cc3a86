"""Small operations on CUDA text that has one statement to a line."""

import re
from collections.abc import Mapping


def lines(*parts: str) -> str:
    return "\n".join(line.strip() for part in parts for line in part.splitlines() if line.strip())


def block(head: str, *body: str, tail: str = "") -> str:
    return lines(f"{head} {{", *body, f"}}{tail}")


def branch(condition: str, taken: str, otherwise: str) -> str:
    return lines(f"if ({condition}) {{", taken, "} else {", otherwise, "}")


def mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<![\w.>]){name}\b", text) is not None


def renamed(text: str, names: Mapping[str, str]) -> str:
    """Members keep their names."""
    return re.sub(r"(?<![\w.>])\w+", lambda word: names.get(word[0], word[0]), text)


def indented(text: str) -> str:
    depth, result = 0, []
    for line in map(str.strip, text.splitlines()):
        result.append("  " * (depth - line.startswith("}")) + line if line else "")
        depth += 0 if "namespace" in line else line.count("{") - line.count("}")
    return "\n".join(result) + "\n"
