"""Carries arrays to a launch and back. PyTorch is never imported here: whoever passes its tensors has done so."""
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Dict, List

import numpy as np

from ._errors import Unsupported, invalid

# ascsim's names, where NumPy and PyTorch have others.
_NAMES = {"float16": "half", "float32": "float", "float64": "double"}
_PYTHON_NAMES = {ours: theirs for theirs, ours in _NAMES.items()}
# NumPy lacks these, so their bits travel as integers.
_CARRIERS = {"bfloat16": "int16", "complex32": "int32"}


def is_torch(value: Any) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor)


def is_tensor(value: Any) -> bool:
    return isinstance(value, np.ndarray) or is_torch(value)


def dtype_of(value: Any) -> str:
    name = str(value.dtype).replace("torch.", "") if is_torch(value) else value.dtype.name
    return _NAMES.get(name, name)


def memory_of(name: str, value: Any) -> Any:
    """A NumPy array that shares the value's memory."""
    if isinstance(value, np.ndarray):
        return value
    if not is_torch(value):
        raise invalid(f"the argument '{name}' must be a NumPy array or a PyTorch tensor, not {type(value).__name__}")
    if value.device.type != "cpu":
        raise invalid(f"the argument '{name}' is on the device {value.device}; pass a CPU tensor")
    carrier = _CARRIERS.get(dtype_of(value))
    try:
        return (value.detach().view(getattr(sys.modules["torch"], carrier)) if carrier else value.detach()).numpy()
    except (TypeError, RuntimeError) as error:
        raise invalid(f"the argument '{name}' cannot be read: {error}") from None


@dataclass
class _Sent:
    name: str
    array: Any

    def starts_with(self, other: Any) -> bool:
        """Whether the other array is this one's memory from the first byte on, in the same order."""
        own, their = self.array, other
        if their.size == 0 or own.ctypes.data != their.ctypes.data or their.nbytes > own.nbytes:
            return False
        same_view = (own.shape, own.strides, own.itemsize) == (their.shape, their.strides, their.itemsize)
        return bool(same_view or (own.flags.c_contiguous and their.flags.c_contiguous))


class Exchange:
    """The tensors of one call. A kernel gets a view as a contiguous copy, which is then copied back."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sent: List[_Sent] = []
        self._uses_torch = False

    def send(self, name: str, value: Any, output: bool) -> Any:
        """The run file's entry for an array, a list of arrays or None."""
        if value is None:
            return None
        if isinstance(value, (list, tuple)):
            return [self._send_one(f"{name}[{index}]", member, output) for index, member in enumerate(value)]
        return self._send_one(name, value, output)

    def _send_one(self, name: str, value: Any, output: bool) -> Dict[str, Any]:
        array = memory_of(name, value)
        self._uses_torch |= is_torch(value)
        entry = {"dtype": dtype_of(value), "shape": array.shape, "output": output}
        if array.dtype.hasobject:
            raise invalid(f"the argument '{name}' holds Python objects, not numbers")
        for other in self._sent:
            if other.starts_with(array):
                return {**entry, "same_as": other.name}
        self._sent.append(_Sent(name, array))
        path = self._folder / name
        with path.open("r+b" if path.exists() else "wb") as file:
            np.ascontiguousarray(array, array.dtype.newbyteorder("=")).tofile(file)
            file.truncate(array.nbytes)
        return {**entry, "file": str(path)}

    def receive(self, changed: Dict[str, Any]) -> Dict[str, Any]:
        """Updates the arrays that the kernel changed, and returns the outputs that ascsim allocated."""
        updated = [each for each in self._sent if each.name in changed]
        for each in updated:
            if not each.array.flags.writeable:
                raise invalid(f"the kernel writes to the argument '{each.name}', which is read-only")
            if any(stride == 0 and extent > 1 for stride, extent in zip(each.array.strides, each.array.shape)):
                raise invalid(f"the kernel writes to the argument '{each.name}', whose elements share memory")
            for other in self._sent:
                if other is not each and np.shares_memory(each.array, other.array):
                    raise Unsupported(f"the kernel writes to the argument '{each.name}', which partly overlaps "
                                      f"'{other.name}'; pass the same array for both, or a copy for one")
        for each in updated:
            self._read(each.name, each.array)
        sent = {each.name for each in self._sent}
        return {name: self._new(name, **form) for name, form in changed.items() if name not in sent}

    def _read(self, name: str, array: Any) -> None:
        with (self._folder / name).open("rb") as file:
            if array.flags.c_contiguous and array.dtype.isnative:
                file.readinto(array.reshape(-1).view(np.uint8))
            else:
                array[...] = np.fromfile(file, array.dtype.newbyteorder("="), array.size).reshape(array.shape)

    def _new(self, name: str, dtype: str, shape: List[int]) -> Any:
        kind = _PYTHON_NAMES.get(dtype, dtype)
        try:
            if self._uses_torch:
                tensor = sys.modules["torch"].empty(shape, dtype=getattr(sys.modules["torch"], kind))
            else:
                tensor = np.empty(shape, kind)
        except (TypeError, AttributeError):
            raise Unsupported(f"the output '{name}' has the dtype {dtype}, which this array library lacks; pass "
                              "PyTorch tensors, import ml_dtypes, or pass an array for it") from None
        self._read(name, memory_of(name, tensor))
        return tensor
