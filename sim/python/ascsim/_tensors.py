"""Carries arrays to a launch and back. PyTorch is never imported here: whoever passes its tensors has done so."""
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Dict, List, Optional

import numpy as np

from ._errors import Error, Unsupported, invalid
from ._worker import Worker

# ascsim's names, where NumPy and PyTorch have others.
_NAMES = {"float16": "half", "float32": "float", "float64": "double", "float8_e4m3fn": "fp8_e4m3fn",
          "float8_e5m2": "fp8_e5m2", "float8_e8m0fnu": "fp8_e8m0", "float4_e2m1fn": "fp4_e2m1",
          "float4_e1m2": "fp4_e1m2"}
_PYTHON_NAMES = {ours: theirs for theirs, ours in _NAMES.items()}
# NumPy lacks these, so their bits travel as integers.
_CARRIERS = {"bfloat16": "int16", "complex32": "int32", "fp8_e4m3fn": "uint8", "fp8_e5m2": "uint8",
             "fp8_e8m0": "uint8", "float4_e2m1fn_x2": "uint8"}
# PyTorch's type for two elements of fp4_e2m1 in a byte, as the chip has them.
_FP4_PAIRS = "float4_e2m1fn_x2"
_LARGE_BYTES = 1 << 18


def is_torch(value: Any) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor)


def is_tensor(value: Any) -> bool:
    return isinstance(value, np.ndarray) or is_torch(value)


def dtype_of(value: Any) -> str:
    name = str(value.dtype).replace("torch.", "") if is_torch(value) else value.dtype.name
    return _NAMES.get(name, name)


def _is_unpacked(array: Any) -> bool:
    """Whether an element of four bits takes a whole byte, as in the types of ml_dtypes."""
    return bool(array.dtype.name.startswith("float4_"))


def _packed(array: Any) -> Any:
    codes = np.append(array.reshape(-1).view(np.uint8), np.zeros(array.size % 2, np.uint8))
    return codes[0::2] | codes[1::2] << 4


def memory_of(name: str, value: Any) -> Any:
    """A NumPy array that shares the value's memory."""
    if isinstance(value, np.ndarray):
        return np.asarray(value)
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
    # Of a large array: itself or a contiguous copy, which the worker reads and writes where it is.
    in_memory: Any = None

    def starts_with(self, other: Any) -> bool:
        """Whether the other array is this one's memory from the first byte on, in the same order."""
        own, their = self.array, other
        if their.size == 0 or own.ctypes.data != their.ctypes.data or their.nbytes > own.nbytes:
            return False
        same_view = (own.shape, own.strides, own.itemsize) == (their.shape, their.strides, their.itemsize)
        return bool(same_view or (own.flags.c_contiguous and their.flags.c_contiguous))


class Exchange:
    """The tensors of one call. A kernel gets a view as a contiguous copy, which is then copied back."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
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
        if entry["dtype"] == _FP4_PAIRS:
            entry.update(dtype="fp4_e2m1", shape=(*array.shape[:-1], 2 * (array.shape or (1,))[-1]))
        if array.dtype.hasobject:
            raise invalid(f"the argument '{name}' holds Python objects, not numbers")
        for other in self._sent:
            if other.starts_with(array):
                return {**entry, "same_as": other.name}
        plain = array if array.flags.c_contiguous and array.dtype.isnative else np.ascontiguousarray(
            array, array.dtype.newbyteorder("="))
        if _is_unpacked(array):
            plain = _packed(plain)
        stays = array.nbytes >= _LARGE_BYTES and self._worker.reaches_memory and not _is_unpacked(array)
        self._sent.append(_Sent(name, array, plain if stays else None))
        if not stays:
            self._write(self._file(name), plain.reshape(-1).view(np.uint8))
        return {**entry, "file": str(self._file(name, stays))}

    def _file(self, name: str, describes: bool = False) -> Path:
        return self._worker.tensors / f"{name}.ascsim-{'memory' if describes else 'bytes'}"

    @staticmethod
    def _write(path: Path, contents: Any) -> None:
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.truncate(file.write(contents))

    def _refusal(self, sent: _Sent) -> Optional[Error]:
        """Why the kernel must not write to it."""
        array, opening = sent.array, f"the kernel writes to the argument '{sent.name}'"
        if not array.flags.writeable:
            return invalid(f"{opening}, which is read-only")
        if any(stride == 0 and extent > 1 for stride, extent in zip(array.strides, array.shape)):
            return invalid(f"{opening}, whose elements share memory")
        for other in self._sent:
            if other is not sent and np.shares_memory(array, other.array):
                return Unsupported(f"{opening}, which partly overlaps '{other.name}'; pass the same array for both, "
                                   "or a copy for one")
        return None

    def finish_sending(self) -> None:
        for each in self._sent:
            if each.in_memory is not None:
                place = f"{os.getpid()} {each.in_memory.ctypes.data} {each.array.nbytes} {not self._refusal(each):d}"
                self._write(self._file(each.name, True), place.encode())

    def receive(self, changed: Dict[str, Any]) -> Dict[str, Any]:
        """Updates the arrays that the kernel changed, and returns the outputs that ascsim allocated."""
        updated = [each for each in self._sent if each.name in changed]
        for refusal in filter(None, map(self._refusal, updated)):
            raise refusal
        for each in updated:
            if each.in_memory is None:
                self._read(each.name, each.array)
            elif each.in_memory is not each.array:
                each.array[...] = each.in_memory
        sent = {each.name for each in self._sent}
        return {name: self._new(name, **form) for name, form in changed.items() if name not in sent}

    def _read(self, name: str, array: Any) -> None:
        with self._file(name).open("rb") as file:
            if _is_unpacked(array):
                pairs = np.fromfile(file, np.uint8)
                codes = np.stack([pairs & 15, pairs >> 4], axis=1).reshape(-1)
                array[...] = codes[:array.size].view(array.dtype).reshape(array.shape)
            elif array.flags.c_contiguous and array.dtype.isnative:
                file.readinto(array.reshape(-1).view(np.uint8))
            else:
                array[...] = np.fromfile(file, array.dtype.newbyteorder("="), array.size).reshape(array.shape)

    def _new(self, name: str, dtype: str, shape: List[int]) -> Any:
        kind = _PYTHON_NAMES.get(dtype, dtype)
        if self._uses_torch and dtype == "fp4_e2m1" and shape and shape[-1] % 2 == 0:
            kind, shape = _FP4_PAIRS, [*shape[:-1], shape[-1] // 2]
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
