"""Diagnostics, and the exceptions that stand for ascsim's exit codes."""
import inspect
import warnings
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Dict, List, Optional, Sequence

if TYPE_CHECKING:
    from ._result import Result


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning. `file` is empty and `line` is 0 if it has no place."""

    severity: str
    code: str
    message: str
    hint: str = ""
    file: str = ""
    line: int = 0
    text: str = field(default="", repr=False)

    def __str__(self) -> str:
        return self.text.rstrip() or self.message


class Error(Exception):
    """`result` has the reports of a launch that failed."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)
        self.result: Optional["Result"] = None


class KernelError(Error):
    """The kernel is at fault: it races, hangs, crashes or overruns a tensor."""


class InvalidInput(Error):
    """An argument or a setting is wrong, or the kernel does not compile."""


class Unsupported(Error):
    """The kernel needs something that ascsim lacks."""


class LimitReached(Error):
    """The run took too much time or memory."""


class KernelWarning(UserWarning):
    """Something is suspect, but cannot give a wrong result."""


def invalid(message: str) -> InvalidInput:
    return InvalidInput(message, [Diagnostic("error", "invalid-input", message)])


def diagnostics_in(reply: Dict[str, Any]) -> List[Diagnostic]:
    return [Diagnostic(**each) for each in reply["diagnostics"]]


def raise_for(reply: Dict[str, Any], result: Optional["Result"] = None) -> None:
    __tracebackhide__ = True  # For pytest.
    if reply["status"] == 0:
        return
    kind = {1: KernelError, 2: InvalidInput, 3: Unsupported, 4: LimitReached}.get(reply["status"], Error)
    diagnostics = diagnostics_in(reply)
    errors_first = sorted(diagnostics, key=lambda each: each.severity != "error")
    error = kind("\n".join([*map(str, errors_first), *reply["notes"]]), diagnostics)
    error.result = result
    raise error


def caller_level() -> int:
    """The `stacklevel` of the first frame outside this package."""
    level, frame = 0, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


def warn_or_raise(reply: Dict[str, Any], result: Optional["Result"]) -> None:
    raise_for(reply, result)
    for diagnostic in diagnostics_in(reply):
        warnings.warn(str(diagnostic), KernelWarning, stacklevel=caller_level())
