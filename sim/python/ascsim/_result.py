"""What a launch gave."""
import html
import json
import os
import shutil
import tempfile
import weakref
from functools import cached_property
from pathlib import Path
from typing import Any, Dict, Optional, Union

from ._errors import diagnostics_in
from ._worker import ask


def _remove(folder: str, owner: int) -> None:
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


class ResultFolder:
    """Holds a launch's trace and figures for as long as something refers to it."""

    def __init__(self) -> None:
        self.path = tempfile.mkdtemp(prefix="ascsim-result-")
        weakref.finalize(self, _remove, self.path, os.getpid())


class Result:
    """`outputs` has an operator's outputs by name. `str(result)` is the report that `ascsim run` prints."""

    def __init__(self, reply: Dict[str, Any], folder: ResultFolder) -> None:
        self._reply = reply
        self._folder = folder
        self.diagnostics = diagnostics_in(reply)
        self.outputs: Dict[str, Any] = {}

    @cached_property
    def _described(self) -> Dict[str, Any]:
        return ask("describe", result=self._folder.path)

    @cached_property
    def summary(self) -> Dict[str, Any]:
        """The contents of summary.json."""
        summary: Dict[str, Any] = json.loads(self._described["summary"])
        return summary

    @property
    def duration_us(self) -> float:
        return float(sum(duration for _, duration in self._reply["times"]))

    @property
    def cycles(self) -> int:
        return int(sum(cycles for cycles, _ in self._reply["times"]))

    def save(self, folder: Union[str, "os.PathLike[str]"]) -> Path:
        """Writes every report there, as `ascsim run -o` does, and returns the path of report.html."""
        ask("save", result=self._folder.path, folder=os.path.abspath(folder))
        return Path(folder) / "report.html"

    def check_baseline(self, baseline: Union[str, "os.PathLike[str]"], name: str, tolerance: float = 2,
                       update: bool = False) -> None:
        """Holds the time against a case of a baseline file, or records it, as `ascsim bench` does."""
        ask("bench", result=self._folder.path, baseline=os.path.abspath(baseline), name=name, tolerance=tolerance,
            update=update)

    def __str__(self) -> str:
        return "\n".join([self._described["report"], *map(str, self.diagnostics)])

    def __repr__(self) -> str:
        return f"<ascsim.Result {self.summary['status']}: {self.duration_us:.3f} us, {self.cycles:,} cycles>"

    def _repr_html_(self) -> Optional[str]:
        with tempfile.TemporaryDirectory() as folder:
            page = self.save(folder).read_text(encoding="utf-8")
        return (f'<iframe sandbox="allow-scripts" style="width: 100%; height: 75em; border: 0" '
                f'srcdoc="{html.escape(page)}"></iframe>')
