"""Kernels and operators as Python functions: their arguments become a run file, which the worker runs."""
import math
import os
import warnings
from typing import Any, Callable, Dict, List, Mapping, Optional, Sequence, Tuple, Union

import numpy as np

from ._errors import KernelWarning, caller_level, invalid, warn_or_raise
from ._result import Result, ResultFolder
from ._tensors import Exchange, dtype_of, is_tensor
from ._worker import ask, worker

AnyPath = Union[str, "os.PathLike[str]"]
Parameter = Dict[str, Any]
# Run-file keys that a kernel's call may set.
_LAUNCH_KEYS = ("tiling", "tiling_key", "workspace")
_BYTES = (None, "uint8", "int8")


def _plain(name: str, value: Any) -> Any:
    """The value as JSON can hold it."""
    if isinstance(value, np.generic) or is_tensor(value):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(f"{name}.{key}", member) for key, member in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [_plain(name, member) for member in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("nan", ".nan").replace("inf", ".inf")
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    raise invalid(f"'{name}' must be a number, a string, a list or a dict, not {type(value).__name__}")


class _Callable:
    # Run-file keys that each call sets.
    _call_keys: Tuple[str, ...] = ()

    def __init__(self, source: AnyPath, entry: Optional[str] = None, chip: AnyPath = "910B1",
                 defines: Optional[Mapping[str, Any]] = None, *, include_dirs: Sequence[AnyPath] = (),
                 timeout: float = 300, checks: bool = True, trace: bool = True, strict: bool = False,
                 **settings: Any) -> None:
        """`settings` are further keys of a run file, such as `suppress` or `auto_sync`."""
        for key in settings.keys() & self._call_keys:
            raise invalid(f"'{key}' comes from the arguments of each call, and cannot be set here")
        if isinstance(include_dirs, (str, os.PathLike)):
            include_dirs = [include_dirs]
        given = {"kernel": os.path.abspath(source), "entry": entry, "defines": defines,
                 "chip": os.path.abspath(chip) if os.path.isfile(chip) else chip,
                 "include_dirs": [os.path.abspath(folder) for folder in include_dirs], **settings}
        self._settings = {key: _plain(key, value) for key, value in given.items() if value is not None}
        self._options = {"timeout": float(timeout), "checks": bool(checks), "trace": bool(trace),
                         "strict": bool(strict)}
        outline = ask("outline", run=self._settings)
        if outline["is_operator"] != isinstance(self, Operator):
            wanted = "operator" if outline["is_operator"] else "kernel"
            raise invalid(f"load {os.fspath(source)} with ascsim.{wanted}")
        if outline["has_generated_interface"]:
            self._settings.setdefault("count_absent", True)
        self.title: str = outline["title"]
        self.parameters: List[Parameter] = outline["parameters"]

    def __repr__(self) -> str:
        return f"<ascsim.{type(self).__name__} {self.title}>"

    def _bind(self, parameters: List[Parameter], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Dict[str, Any]:
        names = [each["name"] for each in parameters]
        if len(args) > len(names):
            raise invalid(f"{self.title} takes {len(names)} arguments ({', '.join(names)}), but got {len(args)}")
        bound = dict(zip(names, args))
        for name, value in kwargs.items():
            if name in bound:
                raise invalid(f"the argument '{name}' is given twice")
            if all(name != each["name"] for each in self.parameters):
                raise invalid(f"{self.title} has no parameter '{name}'; it takes {', '.join(names)}")
            bound[name] = value
        return bound

    def _missing(self, name: str) -> Exception:
        return invalid(f"the argument '{name}' of {self.title} is missing")

    def _run(self, keys: Dict[str, Any], tensors: Mapping[str, Tuple[Any, bool]],
             allocated: Sequence[str] = ()) -> Result:
        """`tensors` has each argument's value, and whether the kernel may write to it."""
        folder = ResultFolder()
        with worker() as served_by:
            exchange = Exchange(served_by)
            entries = {name: exchange.send(name, value, output) for name, (value, output) in tensors.items()}
            exchange.finish_sending()
            entries.update({name: {"output": True} for name in allocated})
            reply = served_by.ask("run", run={**self._settings, **keys, "tensors": entries}, result=folder.path,
                                  **self._options)
            result = Result(reply, folder) if "times" in reply else None
            if result is not None:
                result.outputs = exchange.receive(reply["changed"])
        warn_or_raise(reply, result)
        assert result is not None
        return result


class Kernel(_Callable):
    """`kernel[blocks](arguments...)` launches it. The arrays are changed in place."""

    _call_keys = ("tensors", "args", "block_dim")

    def __getitem__(self, blocks: int) -> Callable[..., Result]:
        if isinstance(blocks, bool) or not isinstance(blocks, (int, np.integer)):
            raise invalid(f"the number of blocks must be an integer, not {blocks!r}")
        return lambda *args, **kwargs: self._launch(int(blocks), args, kwargs)

    def __call__(self, *args: Any, **kwargs: Any) -> Result:
        raise invalid("give the number of blocks first, as in kernel[8](x, y, z)")

    def _launch(self, blocks: int, args: Sequence[Any], kwargs: Dict[str, Any]) -> Result:
        keys: Dict[str, Any] = {key: _plain(key, kwargs.pop(key)) for key in _LAUNCH_KEYS
                                if key in kwargs and not is_tensor(kwargs[key])}
        # The workspace and the tiling data may be passed in their places, or be left to ascsim.
        usual = [each for each in self.parameters if each["kind"] not in ("workspace", "tiling")]
        bound = self._bind(usual if len(args) <= len(usual) else self.parameters, args, kwargs)
        tensors: Dict[str, Tuple[Any, bool]] = {}
        values: Dict[str, Any] = {}
        for each in self.parameters:
            name, kind, value = each["name"], each["kind"], bound.get(each["name"])
            if name not in bound:
                if kind in ("tensor", "value") or (kind == "struct" and "tiling" not in keys):
                    raise self._missing(name)
                if kind == "tiling" and "tiling" not in keys and "tiling" not in self._settings:
                    warnings.warn(f"{self.title} gets no `tiling=`, so its tiling data is all zeros", KernelWarning,
                                  stacklevel=caller_level())
            elif kind in ("value", "struct"):
                if getattr(value, "ndim", 0) > 0:
                    raise invalid(f"the argument '{name}' of {self.title} is passed by value, but got an array")
                values[name] = _plain(name, value)
            elif kind == "tensor" or is_tensor(value):
                self._check_dtype(each, value)
                tensors[name] = (value, True)
            elif value is not None:
                keys[kind] = _plain(name, value)
        return self._run({**keys, "block_dim": blocks, "args": values}, tensors)

    @staticmethod
    def _check_dtype(parameter: Parameter, value: Any) -> None:
        if not is_tensor(value):
            return
        name, dtype = parameter["name"], dtype_of(value)
        if parameter["declared"] not in (*_BYTES, dtype):
            raise invalid(f"the argument '{name}' has the dtype {dtype}, but the entry takes {parameter['declared']}")
        # A kernel may mean to read the bits as another type.
        if parameter["used"] not in (*_BYTES, dtype) and dtype not in _BYTES:
            warnings.warn(f"the argument '{name}' has the dtype {dtype}, but the kernel reads it as "
                          f"{parameter['used']}", KernelWarning, stacklevel=caller_level())


class Operator(_Callable):
    """Takes inputs and attributes by the OpDef's names, or in its order. An output that is not passed is allocated."""

    _call_keys = ("tensors", "attrs")

    def __call__(self, *args: Any, **kwargs: Any) -> Result:
        bound = self._bind([each for each in self.parameters if each["input"] or not each["output"]], args, kwargs)
        tensors: Dict[str, Tuple[Any, bool]] = {}
        attributes: Dict[str, Any] = {}
        allocated = []
        for each in self.parameters:
            name, value = each["name"], bound.get(each["name"])
            if each["output"] and not each["input"] and name not in bound and not each["list"]:
                allocated.append(name)
            elif value is None and not each["optional"] and each["default"] is None:
                raise self._missing(name)
            elif each["kind"] == "tensor":
                tensors[name] = (value, each["output"])
            elif value is not None:
                attributes[name] = _plain(name, value)
        result = self._run({"attrs": attributes}, tensors, allocated)
        result.outputs = {each["name"]: result.outputs.get(each["name"], bound.get(each["name"]))
                          for each in self.parameters if each["output"]}
        return result


kernel = Kernel
operator = Operator
