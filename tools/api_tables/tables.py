"""The tables of rules and of generations, which a small C++ program prints."""
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILER = os.environ.get("CXX", "c++")
# In the order of Effect, in models/isa/rule.h.
VERDICTS = ["stop", "error", "error", "error", "warning"]
# How a rule says that a chip lacks a whole call.
ABSENCE = (r"the call (does nothing|does not build|always gives)|the manual does not list|offers this call only"
           r"|this chip has no (\w+ or )?{call}\b")

# Each line has fields between tabs, and ends with one for each generation.
LISTER = """
#include <cstdio>
#include "models/arch/generations.h"
#include "models/isa/rule_text.cpp"
using namespace ascsim;
template <typename Field>
void for_each_generation(Field field) {
    for (const auto table : kGenerationTables) std::printf("\\t%s", fmt::format("{}", field(table())).c_str());
    std::putchar('\\n');
}
#define FACT(name, ...) \\
    std::printf("%s", name), for_each_generation([&](const Generation& chip) { return __VA_ARGS__; });
#define RULE(name) std::printf("%s\\t%s\\t%d\\t", rules::name.calls, statement_of(rules::name).c_str(), \\
                               int(rules::name.effect)), FACT(#name, rules::name.applies_to(chip.names.soc_version))
std::string types_of(const Generation& chip, Opcode opcode) {
    if (!chip.types.has(opcode)) return "";
    std::string text = "types ";
    for (size_t from = 0; from < kDTypeCount; ++from) {
        if (const DTypeSet* types = chip.types.sources(opcode)) text += '0' + types->contains(DType(from));
        for (size_t to = 0; to < kDTypeCount && opcode == Opcode::Cast; ++to)
            text += '0' + chip.types.cast_modes(DType(from), DType(to)).empty();
    }
    return text;
}
#define OPCODE(name, Struct) FACT(#name, types_of(chip, Opcode::name))
"""


@dataclass(frozen=True)
class Rule:
    name: str
    calls: tuple[str, ...]
    statement: str
    verdict: str
    chips: frozenset[str]
    is_library: bool

    def names(self, call: str) -> bool:
        return any(each.split("::")[-1] == call for each in self.calls)

    def rules_out(self, call: str) -> bool:
        return self.names(call) and re.search(ABSENCE.format(call=call), self.statement) is not None


@dataclass
class Tables:
    """A generation has its short name, such as A2."""
    generations: dict[int, str]
    rules: list[Rule]
    # For each operation and generation, a text that stands for its types. Empty if the generation lacks it.
    operations: dict[str, dict[str, str]]
    # The generations on which each condition holds.
    conditions: dict[str, set[str]]

    def generation_of(self, chip: str) -> str:
        """For a built-in chip, or a family such as ascend950. Any other counts as the default one."""
        name = re.sub(r"^ASCEND", "", chip.upper())
        chips = sorted((ROOT / "configs" / "chips").glob("*.yaml"), key=lambda file: (len(file.stem), file.stem))
        text = next((file.read_text() for file in chips if name and file.stem.upper().startswith(name)), "")
        if number := re.search(r"^npu_arch: (\d+)", text, re.M):
            return self.generations[int(number[1])]
        base = re.search(r"^extends: (\w+)", text, re.M)
        return self.generation_of(base[1]) if base else next(iter(self.generations.values()))


def output_of(source: str) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        lister = Path(folder) / "lister"
        subprocess.run([COMPILER, "-std=c++20", f"-I{ROOT}", "-x", "c++", "-", "-lfmt", "-o", str(lister)],
                       input=source, text=True, check=True, cwd=ROOT)
        text = subprocess.run([lister], stdout=subprocess.PIPE, text=True, check=True).stdout
    return [line.split("\t") for line in text.splitlines()]


def read_tables(conditions: list[str]) -> Tables:
    """The conditions are C++ expressions about a Generation `chip`."""
    files = sorted([*ROOT.glob("models/ops/*/*_rules.h"), *ROOT.glob("sim/include/ascsim/rules/*.h")])
    rules = {name: file for file in files for name in re.findall(r"constexpr CallRule (\w+)", file.read_text())}
    steps = ['FACT("", chip.names.npu_arch)', 'FACT("", chip.names.product)', *(f"RULE({name})" for name in rules),
             *(f'FACT("", bool({condition}))' for condition in conditions), "ASCSIM_OPERATIONS(OPCODE)"]
    includes = "".join(f'#include "{file}"\n' for file in files)
    numbers, products, *lines = output_of(f"{LISTER}{includes}int main() {{ {' '.join(steps)} }}")
    names = [product.split()[-1] for product in products[1:]]

    def where_true(fields: list[str]) -> set[str]:
        return {name for name, holds in zip(names, fields) if holds == "true"}

    rows = iter(lines)
    return Tables(
        generations=dict(zip(map(int, numbers[1:]), names)),
        rules=[Rule(name, tuple(row[0].split()), row[1], VERDICTS[int(row[2])], frozenset(where_true(row[4:])),
                    is_library=rules[name].name.startswith("library"))
               for name, row in zip(rules, rows)],
        conditions={condition: where_true(row[1:]) for condition, row in zip(conditions, rows)},
        operations={row[0]: dict(zip(names, row[1:])) for row in rows})
