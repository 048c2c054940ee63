"""What the tests reach: the names in each case's kernel, on the case's chips, and the rules that the cases break."""
import json
import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Any, Iterator

import yaml  # type: ignore[import]

from .tables import ROOT, Rule, Tables

SOURCES = (".cpp", ".h", ".asc")
# A comment, a string, a directive with its continuation lines, a word, or a bracket.
PIECE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|^[ \t]*#(?:\\\n|[^\n])*|\w+|[{}();=]', re.S | re.M)
# Under this name stands the code that defines no name that we can tell.
ANYWHERE = ""

Definitions = dict[str, set[str]]


def name_in(head: list[str]) -> str:
    """Of a function, class, alias or variable, from the words before its body."""
    if head[0] == "static_assert":
        return ANYWHERE
    for before, word, after in zip(["", *head], head, [*head[1:], ""]):
        is_qualifier = word.startswith("__") or word == "alignas"
        is_default = head[0] == "template" and before != "using"
        if before == "struct" or after == "(" and not is_qualifier or after == "=" and not is_default:
            return word
    classes = [word for before, word in zip(head, head[1:]) if before == "class"]
    return classes[-1] if classes else ANYWHERE


@lru_cache(maxsize=None)
def definitions_in(file: Path) -> Definitions:
    """The words in each definition of a source and of the headers beside it. A class is one definition."""
    found: Definitions = defaultdict(set)
    words: list[str] = []
    depth = 0
    for piece in PIECE.findall(file.read_text(errors="replace")):
        if macro := re.match(r"\s*#\s*define (\w+)(.*)", piece, re.S):
            found[macro[1]].update(re.findall(r"\w+", macro[2]))
        elif (header := re.match(r'\s*#\s*include "(.*)"', piece)) and (file.parent / header[1]).is_file():
            for name, inner in definitions_in((file.parent / header[1]).resolve()).items():
                found[name] |= inner
        elif piece == "{" and depth == 0 and words[:1] == ["namespace"] or piece == "}" and depth == 0:
            words = []
        elif not re.match(r'\s*[#/"]', piece):
            words.append(piece)
            depth += (piece in "{(") - (piece in "})")
            # A macro may stand for whole definitions, and then no semicolon follows it.
            is_macro = words[0].isupper() and piece == ")"
            if depth == 0 and (piece in "};" or is_macro):
                head = words[:words.index("{")] if "{" in words else words
                found[words[2] if is_macro else name_in(head or [""])].update(words)
                words = []
    return found


def reached_from(entry: str, sources: list[Path]) -> set[str]:
    """Every word of the sources, unless they define the entry, or the start of its name for a macro to complete."""
    definitions: Definitions = defaultdict(set)
    for source in sources:
        for name, words in definitions_in(source).items():
            definitions[name] |= words
    starts = [name for name in definitions if name and entry.startswith(name)]
    pending = [max(starts, key=len), ANYWHERE] if starts else list(definitions)
    reached: set[str] = set()
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += definitions.get(name, ())
    return reached


def listed(value: Any) -> list[str]:
    return [str(each) for each in (value if isinstance(value, list) else [] if value is None else [value])]


def runs() -> Iterator[tuple[set[str], list[str]]]:
    """The names that each case and each example reaches, with its chips."""
    for file in sorted([*ROOT.glob("tests/cases/**/*.yaml"), *ROOT.glob("configs/*.yaml")]):
        for run in yaml.load_all(file.read_text(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            test = run.get("test", {}) if isinstance(run, dict) else None
            if test is None or test.get("status") == "invalid":
                continue
            paths = [file.parent / name for name in listed(run.get("kernel")) + listed(test.get("program"))]
            sources = [each.resolve() for path in paths for each in (path, *path.rglob("*"))
                       if each.suffix in SOURCES and each.is_file()]
            options = listed(test.get("options"))
            chosen = [chip for option, chip in zip(options, options[1:]) if option == "--chip"]
            entry = re.sub(r"<.*", "", run.get("entry", "")).split("::")[-1]
            yield reached_from(entry, sources), listed(test.get("chips")) or chosen or [str(run.get("chip", ""))]


def names_by_generation(tables: Tables) -> dict[str, set[str]]:
    names: dict[str, set[str]] = defaultdict(set)
    for reached, chips in runs():
        for chip in chips:
            names[tables.generation_of(chip)] |= reached
    return names


def names_beside(name: str) -> set[str]:
    """All that the runs reach which reach this name."""
    return {other for reached, _ in runs() if name in reached for other in reached}


def unbroken_rules(tables: Tables, log: Path) -> list[Rule]:
    """Those that no message in the log of a whole run of the cases states."""
    entries = map(json.loads, set(log.read_text().splitlines()))
    messages = [(tables.generation_of(chip or ""), text) for chip, text in entries]
    statements = [rule.statement for rule in tables.rules]

    def states(rule: Rule, text: str) -> bool:
        is_its_own = statements.count(rule.statement) == 1
        return rule.statement in text and (is_its_own or any(map(rule.names, re.findall(r"\w+", text))))

    return [rule for rule in tables.rules
            if not any(chip in rule.chips and states(rule, text) for chip, text in messages)]
