"""Column names, which match whatever their case and spacing."""

import re
import unicodedata


def name_key(name: str) -> str:
    return re.sub(r"^#\s|[\s_]", "", unicodedata.normalize("NFKC", name).casefold())


def find_name(name: str, names: list[str]) -> str:
    matches = [name] if name in names else [n for n in names if name_key(n) == name_key(str(name))]
    if len(matches) != 1:
        problem = "could mean" if matches else "is not among the columns"
        raise ValueError(f"{name!r} {problem} {listed(matches or names)}; copy the exact name")
    return matches[0]


def listed(names: list[str]) -> str:
    shown = names if len(names) <= 30 else [*names[:20], "…", *names[-5:]]
    return ", ".join(repr(name[:40]) for name in shown) or "missing"
