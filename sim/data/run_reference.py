"""Calls reference() in a user's script for ascsim: run_reference.py SCRIPT FOLDER.

FOLDER holds request.json and the inputs. The results go there too, with a file `done`; or else error.json does.
A file `inputs` names what the script has read.
"""
import errno
import inspect
import json
import os
import resource
import sys
import sysconfig
import traceback
import types
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, Callable, Dict, Iterable, Mapping, Optional, Set, Tuple

NUMPY_MISSING = 86
NO_ROOM = 87

# OpenBLAS reserves addresses for a thread on each processor, which on a large host is more than `ulimit -v` allows.
if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

try:
    import numpy as np
except ImportError:
    sys.exit(NUMPY_MISSING)


class ScriptError(Exception):
    """The script ran, but does not do what ascsim asks of it."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.hint = hint


class NoRoom(Exception):
    """The results cannot be written."""


class ScriptInputs:
    """Notes the modules and files that the script reads, each with a stamp as in sim/base/inputs.cpp."""

    def __init__(self, script: Path, folder: Path) -> None:
        self.script_folder = str(script.parent)
        self.started = (folder / "request.json").stat().st_ctime_ns
        self.ignored = (f"{folder}/", "/proc/", "/sys/")
        self.standard_library = sysconfig.get_path("stdlib") + "/"
        self.stamps: Dict[str, Optional[str]] = {}
        self.made: Set[str] = set()
        self.writable: Set[str] = set()
        if sys.version_info >= (3, 8):
            sys.addaudithook(self.hear)

        # Python trusts a file in __pycache__ for as long as its source keeps its size and its date.
        cached_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> Any:
            if self.is_installed(loader.path):
                return cached_code(loader, name)
            return loader.source_to_code(loader.get_data(loader.path), loader.path)

        setattr(SourceFileLoader, "get_code", get_code)

    def is_installed(self, path: str) -> bool:
        return path.startswith(self.standard_library) or "-packages/" in path

    def hear(self, event: str, arguments: Tuple[Any, ...]) -> None:
        if event == "import":
            # A file of this name beside the script would be imported instead.
            self.note(os.path.join(self.script_folder, arguments[0].partition(".")[0] + ".py"))
        elif event == "os.rename":
            self.made.add(os.path.abspath(os.fsdecode(arguments[1])))
        elif event in ("open", "ctypes.dlopen") and isinstance(arguments[0], (str, bytes, os.PathLike)):
            path = os.path.join(os.getcwd(), os.fsdecode(arguments[0]))
            flags = arguments[2] if event == "open" else 0
            if flags & (os.O_WRONLY | os.O_CREAT | os.O_TRUNC):
                self.made.add(os.path.normpath(path))
            elif not self.is_installed(path):
                self.note(path)
                if flags & os.O_RDWR:
                    self.writable.add(path)

    def stamp(self, path: str) -> Optional[str]:
        """None for what is no input."""
        if not os.path.exists(path):
            return ""
        status = os.stat(path)
        # What is newer than the request was made by the script, or by a program or a library that it called.
        if not os.path.isfile(path) or status.st_ctime_ns >= self.started:
            return None
        times = ("%d.%d" % divmod(time, 10**9) for time in (status.st_mtime_ns, status.st_ctime_ns))
        return f"{status.st_ino} {status.st_size} {' '.join(times)}"

    def note(self, path: str) -> None:
        if path not in self.stamps and not path.startswith(self.ignored) and "\0" not in path:
            self.stamps[path] = self.stamp(path)

    def listing(self) -> bytes:
        for module in list(sys.modules.values()):
            file = vars(module).get("__file__") if isinstance(module, types.ModuleType) else None
            if isinstance(file, str) and (not file.startswith(self.standard_library) or "-packages/" in file):
                self.note(os.path.abspath(file))
        for path, stamp in self.stamps.items():
            if (stamp == "" or path in self.writable) and self.stamp(path) != stamp:
                self.made.add(os.path.normpath(path))
        return b"".join(os.fsencode(f"{stamp}\0{path}\0") for path, stamp in self.stamps.items()
                        if stamp is not None and os.path.normpath(path) not in self.made)


def load_function(script: Path) -> Callable[..., Any]:
    source = script.read_bytes()
    if b"\0" in source:
        raise ScriptError("the reference script is UTF-16 or binary, which Python cannot read", "save it as UTF-8")
    module = types.ModuleType("ascsim_reference")
    module.__file__ = str(script)
    sys.modules[module.__name__] = module
    sys.path[0] = str(script.parent)
    sys.argv = [str(script)]
    exec(compile(source, str(script), "exec"), module.__dict__)
    function: object = getattr(module, "reference", None)
    if not callable(function):
        raise ScriptError("the script defines no function named reference",
                          "write def reference(x, y): return {'z': x + y}")
    return function


def load_arrays(folder: Path, files: Any) -> Any:
    if isinstance(files, list):
        return [load_arrays(folder, file) for file in files]
    return None if files is None else np.load(folder / files)


def choose_arguments(function: Callable[..., Any], inputs: Dict[str, Any], places: Dict[str, Any]) -> Dict[str, Any]:
    """Gives the function what it names. A ** parameter takes the other inputs, or if there are none, the values.

    `places` has each name's values by their paths in the run file. A name whose values differ has none.
    """
    values = {}
    for name, by_path in places.items():
        first, *others = by_path.values()
        if all(other == first for other in others):
            values[name] = first
    available = {**values, **inputs}
    arguments = {}
    takes_rest = False
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind == parameter.VAR_KEYWORD:
            takes_rest = True
        elif name in available:
            arguments[name] = available[name]
        elif name in places:
            raise ScriptError(f"reference() takes '{name}', but {' and '.join(places[name])} differ",
                              "rename one of them")
        elif parameter.default is parameter.empty and parameter.kind != parameter.VAR_POSITIONAL:
            raise ScriptError(f"reference() takes '{name}', which the run file does not give",
                              "it can take " + ", ".join([*inputs, *values]))
    if takes_rest:
        return {**(values if inputs and inputs.keys() <= arguments.keys() else inputs), **arguments}
    return arguments


def save_arrays(folder: Path, name: str, files: Any, result: Any) -> None:
    if result is None:
        return
    if isinstance(files, list):
        if not hasattr(result, "__len__") or len(result) != len(files):
            raise ScriptError(f"reference() must return a list of {len(files)} arrays for '{name}'")
        for file, member in zip(files, result):
            save_arrays(folder, name, file, member)
        return
    array = np.asarray(result)
    if array.dtype.name.startswith(("bfloat16", "float128", "float8_", "float4_", "hifloat8")):
        array = array.astype(np.float64)
    if array.dtype.kind not in "biufc":
        raise ScriptError(f"reference() returned {type(result).__name__} of dtype {array.dtype} for '{name}'",
                          "return an array of numbers")
    try:
        np.save(folder / files, array)
    except OSError as error:
        raise NoRoom() from error


def save_results(folder: Path, outputs: Dict[str, Any], required: Iterable[str], results: Any) -> None:
    hint = "the outputs are " + ", ".join(outputs)
    if not isinstance(results, Mapping) or not results:
        found = "an empty dict" if isinstance(results, Mapping) else type(results).__name__
        raise ScriptError(f"reference() returned {found}, not a dict of arrays by output name", hint)
    if all(result is None for result in results.values()):
        raise ScriptError("reference() returned None for every output, so it checks nothing", hint)
    for name, result in results.items():
        if name not in outputs:
            raise ScriptError(f"reference() returned '{name}', which is not an output of the run file", hint)
        save_arrays(folder, name, outputs[name], result)
    for name in required:
        if name not in results:
            raise ScriptError(f"reference() returned nothing for the output '{name}'",
                              f"to leave it unchecked, return '{name}': None")


def describe(error: BaseException, script: Path, function: Any) -> Dict[str, Any]:
    """The error, at the innermost line of the script that it passed through."""
    if isinstance(error, ScriptError):
        line = function.__code__.co_firstlineno if hasattr(function, "__code__") else 0
        return {"message": str(error), "hint": error.hint, "line": line, "limit": False}
    lines = [frame.lineno or 0 for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(script)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename == str(script):
        lines.append(error.lineno or 0)
        text = error.msg
    limit = isinstance(error, MemoryError) or (
        isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG))
    return {"message": f"the reference script raised {type(error).__name__}: {text}", "hint": "",
            "line": lines[-1] if lines else 0, "limit": limit}


def call_script(script: Path, folder: Path) -> int:
    request = json.loads((folder / "request.json").read_bytes(),
                         object_hook=lambda members: float(members["$float"]) if "$float" in members else members)
    function = None
    try:
        function = load_function(script)
        inputs = {name: load_arrays(folder, files) for name, files in request["inputs"].items()}
        results = function(**choose_arguments(function, inputs, request["values"]))
        save_results(folder, request["outputs"], request["required"], results)
    except NoRoom:
        return NO_ROOM
    except (Exception, SystemExit) as error:
        report = json.dumps(describe(error, script, function), ensure_ascii=False)
        (folder / "error.json").write_bytes(report.encode("utf-8", errors="replace"))
        return 1
    (folder / "done").touch()
    return 0


def main() -> int:
    script, folder = Path(sys.argv[1]), Path(sys.argv[2])
    script_inputs = ScriptInputs(script, folder)
    try:
        exit_code = call_script(script, folder)
        (folder / "inputs").write_bytes(script_inputs.listing())
    except OSError:
        return NO_ROOM
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
