"""Runs commands in turns, and measures them."""
import os
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Optional

SOURCES = Path(__file__).resolve().parent
ROOT = SOURCES.parent.parent


@dataclass(frozen=True)
class Command:
    words: list[str]
    # How many processors it may use. None for all.
    cores: Optional[int] = None
    # The folder of its compiled kernels, within the scratch folder.
    cache: str = "cache"


@dataclass(frozen=True)
class Cost:
    """`seconds` is the CPU time of the whole process, with its children."""

    seconds: float
    wall_seconds: float
    peak_bytes: int


@dataclass
class Bench:
    program: Path
    older_program: Optional[Path]
    python: str
    scratch: Path
    rounds: int
    processors: list[int] = field(default_factory=lambda: sorted(os.sched_getaffinity(0)))

    def once(self, command: Command) -> Cost:
        environment = {**os.environ, "ASCSIM_CACHE_DIR": str(self.scratch / command.cache),
                       "SYSTEMC_DISABLE_COPYRIGHT_MESSAGE": "1"}
        environment.pop("ASCSIM_THREADS", None)
        # The child inherits the mask.
        os.sched_setaffinity(0, self.processors[:command.cores])
        start = time.monotonic()
        child = subprocess.Popen(command.words, cwd=self.scratch, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"this failed: {' '.join(command.words)}")
        return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss * 1024)

    def best(self, *commands: Command, before: Callable[[], None] = lambda: None) -> list[Cost]:
        """The commands take turns, so that a host whose speed drifts favours none."""
        rounds = []
        for _ in range(self.rounds):
            before()
            rounds.append([self.once(command) for command in commands])
        return [Cost(min(cost.seconds for cost in costs), min(cost.wall_seconds for cost in costs),
                     min(cost.peak_bytes for cost in costs)) for costs in zip(*rounds)]

    def compile_first(self, *commands: Command) -> None:
        """For small runs of the kernels that are about to be measured."""
        for command in commands:
            self.once(command)

    def forget_kernels(self) -> None:
        """Empties the cache, except for the precompiled headers."""
        for file in (self.scratch / "cache").rglob("*"):
            if file.is_file() and ".pch" not in file.suffixes:
                file.unlink()

    def baseline(self, name: str, flags: list[str], *arguments: int) -> Command:
        program = name + "".join(flag for flag in flags if flag.startswith("-m"))
        self.once(Command(["g++", "-std=c++17", "-O2", str(SOURCES / f"{name}.cpp"), "-o", program, *flags]))
        return Command([f"./{program}", *map(str, arguments)])

    def on_older(self, command: Command) -> Command:
        return Command([str(self.older_program), *command.words[1:]], command.cores, "older-cache")
