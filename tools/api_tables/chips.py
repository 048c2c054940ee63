"""Which generations have a call, and which of them hold it to the same rules."""
import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto

from .tables import Rule, Tables, read_tables

# A statement that refuses the call if the generation's table says so.
GUARD = re.compile(r"if (?:constexpr )?\( ([^()]*) \) (?:ascsim_api :: )?(?:not_on_this_chip|unsupported) \(")
TABLE_FIELD = r"chip\.(?:units|features) \. \w+|chip\.types\.has\(Opcode::\w+\)"
CONDITIONAL = {"if", "else", "for", "while", "switch"}
# The layer under the vendor's API. It has no rules of its own, and issues what the call above it does.
INNER_CALL = re.compile(r"\w+(Impl|Cal)")


class Kind(Enum):
    BASIC = auto()
    LIBRARY = auto()
    METHOD = auto()


def condition_in(statement: str) -> str:
    """As an expression about a Generation `chip`. Empty unless the statement is a guard that asks only the table."""
    guard = GUARD.match(statement)
    text = re.sub(r"ascsim(_api)? :: ", "", guard[1]) if guard else ""
    text = re.sub(r"kChipHas < Opcode :: (\w+) >", r"chip.types.has(Opcode::\1)", text)
    text = text.replace("kUnits", "chip.units").replace("kFeatures", "chip.features").replace("! =", "!=")
    return text if re.fullmatch(rf"(! )?({TABLE_FIELD})( != Presence :: \w+)?", text) else ""


@dataclass
class Overload:
    """What a function does whatever its arguments are."""
    is_library: bool
    guards: set[str] = field(default_factory=set)
    operations: set[str] = field(default_factory=set)
    callees: set[str] = field(default_factory=set)

    def add(self, statement: list[str]) -> None:
        text = " ".join(statement)
        if condition := condition_in(text):
            self.guards.add(condition)
        if first_test := re.match(r"if \( (?:! )?(?:ascsim_api :: )?(\w+) \(", text):
            self.callees.add(first_test[1])
        if statement[0] in CONDITIONAL or "?" in statement[:(statement + ["("]).index("(")]:
            return
        self.callees.update(name for name, after in zip(statement, statement[1:]) if after in ("(", "<"))
        # The library's steps are our own, and say nothing of the chips that have the vendor's call.
        if not self.is_library and "?" not in statement:
            self.operations.update(re.findall(r"Opcode :: (\w+)", text))


class Chips:
    def __init__(self, functions: dict[str, list[Overload]]) -> None:
        self.functions = functions
        self.tables: Tables = read_tables(
            sorted({guard for overloads in functions.values() for each in overloads for guard in each.guards}))
        self.all = list(self.tables.generations.values())

    def needs(self, name: str, is_library: bool, callers: frozenset[str] = frozenset()) -> tuple[set[str], set[str]]:
        """The generations on which some overload runs, and the operations that the overloads issue."""
        overloads = [each for each in self.functions.get(name, []) if each.is_library == is_library]
        chips: set[str] = set() if overloads else set(self.all)
        operations: set[str] = set()
        for overload in overloads:
            if name in overload.callees and len(overloads) > 1 and not overload.operations:
                continue
            own = set(self.all).difference(*(self.tables.conditions[guard] for guard in overload.guards))
            own = {chip for chip in own if all(self.tables.operations[each][chip] for each in overload.operations)}
            operations |= overload.operations
            for callee in overload.callees - callers - {name}:
                inner_chips, inner_operations = self.needs(callee, is_library, callers | {name})
                own &= inner_chips
                operations |= inner_operations
            chips |= own
        if len(overloads) > 1 and all(name in each.callees and not each.operations for each in overloads):
            chips = set(self.all)
        if not is_library and name in self.tables.operations:
            chips = {chip for chip in chips if self.tables.operations[name][chip]}
        return chips, operations

    def rules_of(self, call: str, kind: Kind) -> list[Rule]:
        """A basic call, a high-level call and a method may have the same name."""
        return [rule for rule in self.tables.rules if rule.is_library == (kind == Kind.LIBRARY) and rule.names(call)
                and (call in rule.calls) != (kind == Kind.METHOD)]

    def having(self, call: str, kind: Kind) -> list[str]:
        chips = set(self.all) if kind == Kind.METHOD else self.needs(call, kind == Kind.LIBRARY)[0]
        chips.difference_update(*(rule.chips for rule in self.rules_of(call, kind) if rule.rules_out(call)))
        return [chip for chip in self.all if chip in chips]

    def alike(self, call: str, kind: Kind) -> list[list[str]]:
        """The generations that have the call, in groups that have the same rules and types for it."""
        if INNER_CALL.fullmatch(call):
            return [self.all]
        operations = sorted(self.needs(call, False)[1]) if kind == Kind.BASIC else []
        rules = self.rules_of(call, kind)
        groups = defaultdict(list)
        for chip in self.having(call, kind):
            types = [self.tables.operations[each][chip] for each in operations]
            groups[(*types, *(chip in rule.chips for rule in rules))].append(chip)
        return list(groups.values())
