"""The device on which the libraries from `ascsim build --shared` launch: arrays in its memory, and its results."""
import ctypes
import inspect
import os
import sys
import weakref
from functools import lru_cache
from typing import Any

import numpy as np

from ._errors import LimitReached, caller_level, invalid, warn_or_raise
from ._result import Result, ResultFolder
from ._tensors import is_torch, memory_of
from ._worker import worker


@lru_cache(maxsize=None)
def _runtime() -> ctypes.CDLL:
    with worker() as served_by:
        runtime = ctypes.CDLL(served_by.runtime)
    runtime.ascsim_place.argtypes = [ctypes.c_char_p, ctypes.c_size_t]
    runtime.ascsim_place.restype = ctypes.c_void_p
    runtime.ascsim_shared_free.argtypes = [ctypes.c_void_p]
    runtime.ascsim_take_result.restype = ctypes.c_bool
    return runtime


def _calling_line() -> str:
    frame = inspect.currentframe()
    for _ in range(caller_level() - 1):
        frame = frame.f_back if frame else None
    return f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else "an unknown line"


def to_device(array: Any) -> Any:
    """A contiguous copy of an array or a tensor in device memory, which both Python and a library's kernels can use.

    Its `ctypes.data` or `data_ptr()` is the device pointer. The memory is freed with the last view of it.
    """
    source = memory_of("array", array)
    if source.dtype.hasobject:
        raise invalid("the argument 'array' holds Python objects, not numbers")
    pointer = _runtime().ascsim_place(os.fsencode(f"the array from {_calling_line()}"), source.nbytes)
    if not pointer:
        raise LimitReached(f"the device has no room for {source.nbytes:,} bytes")
    memory = (ctypes.c_char * source.nbytes).from_address(pointer)
    weakref.finalize(memory, _runtime().ascsim_shared_free, pointer).atexit = False
    placed = np.frombuffer(memory, np.uint8).view(source.dtype.newbyteorder("=")).reshape(source.shape)
    placed[...] = source
    return sys.modules["torch"].from_numpy(placed).view(array.dtype) if is_torch(array) else placed


def synchronize() -> Result:
    """The result of what libraries have launched since the last call. A fault among those launches raises here."""
    folder = ResultFolder()
    if not _runtime().ascsim_take_result(os.fsencode(folder.path)):
        raise LimitReached("the process that simulates the device has ended")
    with worker() as served_by:
        reply = served_by.ask("load", result=folder.path)
    result = Result(reply, folder)
    warn_or_raise(reply, result)
    return result
