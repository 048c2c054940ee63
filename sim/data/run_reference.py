"""Calls reference() in a user's script for ascsim: run_reference.py SCRIPT FOLDER.

FOLDER holds request.json and the inputs. The results go there too, with a file `done`; or else error.json does.
"""
import inspect
import json
import sys
import traceback
import types
from pathlib import Path
from typing import Any, Callable, Dict, Mapping

NUMPY_MISSING = 86

try:
    import numpy as np
except ImportError:
    sys.exit(NUMPY_MISSING)


class ScriptError(Exception):
    """The script ran, but does not do what ascsim asks of it."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.hint = hint


def load_function(script: Path) -> Callable[..., Any]:
    source = script.read_bytes()
    try:
        text = source.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = source.decode("utf-16" if source[:2] in (b"\xff\xfe", b"\xfe\xff") else "gb18030", errors="replace")
    module = types.ModuleType("ascsim_reference")
    module.__file__ = str(script)
    sys.modules[module.__name__] = module
    sys.path[0] = str(script.parent)
    sys.argv = [str(script)]
    exec(compile(text, str(script), "exec"), module.__dict__)
    function: object = getattr(module, "reference", None)
    if not callable(function):
        raise ScriptError("the script defines no function named reference",
                          "write def reference(x, y): return {'z': x + y}")
    return function


def load_arrays(folder: Path, files: Any) -> Any:
    if isinstance(files, list):
        return [load_arrays(folder, file) for file in files]
    return None if files is None else np.load(folder / files)


def choose_arguments(function: Callable[..., Any], inputs: Dict[str, Any], values: Dict[str, Any]) -> Dict[str, Any]:
    """Gives the function what it names. A ** parameter takes the other inputs, or if there are none, the values."""
    available = {**values, **inputs}
    arguments = {}
    takes_rest = False
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind == parameter.VAR_KEYWORD:
            takes_rest = True
        elif name in available:
            arguments[name] = available[name]
        elif parameter.default is parameter.empty and parameter.kind != parameter.VAR_POSITIONAL:
            raise ScriptError(f"reference() takes '{name}', which the run file does not give",
                              "it can take " + ", ".join([*inputs, *values]))
    if takes_rest:
        return {**(values if inputs and inputs.keys() <= arguments.keys() else inputs), **arguments}
    return arguments


def save_arrays(folder: Path, name: str, files: Any, result: Any) -> None:
    if isinstance(files, list):
        if not hasattr(result, "__len__") or len(result) != len(files):
            raise ScriptError(f"reference() must return a list of {len(files)} arrays for '{name}'")
        for file, member in zip(files, result):
            save_arrays(folder, name, file, member)
        return
    array = np.asarray(result)
    if array.dtype.name in ("bfloat16", "float128"):
        array = array.astype(np.float64)
    if array.dtype.kind not in "biuf":
        raise ScriptError(f"reference() returned {type(result).__name__} of dtype {array.dtype} for '{name}'",
                          "return an array of real numbers")
    np.save(folder / files, array)


def save_results(folder: Path, outputs: Dict[str, Any], results: Any) -> None:
    hint = "the outputs are " + ", ".join(outputs)
    if not isinstance(results, Mapping) or not results:
        found = "an empty dict" if isinstance(results, Mapping) else type(results).__name__
        raise ScriptError(f"reference() returned {found}, not a dict of arrays by output name", hint)
    for name, result in results.items():
        if name not in outputs:
            raise ScriptError(f"reference() returned '{name}', which is not an output of the run file", hint)
        save_arrays(folder, name, outputs[name], result)


def describe(error: BaseException, script: Path, function: Any) -> Dict[str, Any]:
    """The error, at the innermost line of the script that it passed through."""
    if isinstance(error, ScriptError):
        line = function.__code__.co_firstlineno if hasattr(function, "__code__") else 0
        return {"message": str(error), "hint": error.hint, "line": line}
    lines = [frame.lineno or 0 for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(script)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename == str(script):
        lines.append(error.lineno or 0)
        text = error.msg
    return {"message": f"the reference script raised {type(error).__name__}: {text}", "hint": "",
            "line": lines[-1] if lines else 0}


def main() -> int:
    script, folder = Path(sys.argv[1]), Path(sys.argv[2])
    request = json.loads((folder / "request.json").read_bytes(),
                         object_hook=lambda members: float(members["$float"]) if "$float" in members else members)
    function = None
    try:
        function = load_function(script)
        inputs = {name: load_arrays(folder, files) for name, files in request["inputs"].items()}
        save_results(folder, request["outputs"], function(**choose_arguments(function, inputs, request["values"])))
    except (Exception, SystemExit) as error:
        report = json.dumps(describe(error, script, function), ensure_ascii=False)
        (folder / "error.json").write_bytes(report.encode("utf-8", errors="replace"))
        return 1
    (folder / "done").touch()
    return 0


if __name__ == "__main__":
    sys.exit(main())
