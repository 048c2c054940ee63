"""The commands of the two READMEs. test_calls.py runs the Python block."""
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from ascsim._worker import find_program

ROOT = Path(__file__).resolve().parents[2]


def code_of(name):
    """Each line of the page's fenced blocks, without its comment."""
    blocks = re.findall(r"^```\w*\n(.*?)^```", (ROOT / name).read_text(encoding="utf-8"), re.S | re.M)
    return [re.sub(r"\s+# .*", "", line) for block in blocks for line in block.splitlines()]


def runnable_commands():
    """The reader's own files are named my_*. CI runs the whole bench anyway."""
    commands = [line for line in code_of("README.md") if line.startswith("build/ascsim ")]
    return [line for line in commands if " my_" not in line and not line.startswith("build/ascsim bench ")]


def test_both_readmes_have_the_same_commands():
    assert code_of("README.zh-CN.md") == code_of("README.md")
    assert {command.split()[1] for command in runnable_commands()} >= {"run", "test", "sweep", "tune"}


@pytest.mark.parametrize("command", runnable_commands())
def test_a_command_of_the_readme_works(command, tmp_path):
    for folder in ("configs", "kernels"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    run = subprocess.run([find_program(), *shlex.split(command)[1:]], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
