"""A case's tensors and attributes, and their conversion between NumPy, PyTorch and ascsim's files."""
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, Optional

import numpy as np

# The floating-point types of 8 and 4 bits, by the names that the vendor's test kit gives them.
TINY_FLOATS = {"fp8_e4m3fn": "float8_e4m3fn", "fp8_e5m2": "float8_e5m2", "fp8_e8m0": "float8_e8m0",
               "fp4_e2m1": "float4_e2m1", "fp4_e1m2": "float4_e1m2", "hifloat8": "hifloat8"}
# The kit takes these from en_dtypes. If that is not installed, a reference gets them as the type that is named here.
IN_EN_DTYPES = {"float8_e8m0": "float8_e8m0fnu", "float4_e2m1": "float4_e2m1fn", "float4_e1m2": "float32",
                "hifloat8": "float32"}
IN_ML_DTYPES = ("bfloat16", "int4", "float8_e4m3fn", "float8_e5m2", "float8_e8m0fnu", "float4_e2m1fn")
NUMPY_NAMES = {"half": "float16", "float": "float32", "double": "float64", **TINY_FLOATS}
WIDER = {"float16": "float32", "bfloat16": "float32", "float32": "float64"}


class Declined(Exception):
    """The reference cannot check this case. Its text says why."""


def added_dtype(name: str) -> Any:
    """The type that a package adds to NumPy, or None for one of NumPy's own."""
    if name in IN_EN_DTYPES:
        try:
            return getattr(importlib.import_module("en_dtypes"), name)
        except ModuleNotFoundError:
            name = IN_EN_DTYPES[name]
    return getattr(importlib.import_module("ml_dtypes"), name) if name in IN_ML_DTYPES else None


class Tensor:
    """Its values are as ascsim's .npy files hold them: float32 for bfloat16 and less, and int8 for int4."""

    def __init__(self, entry: dict[str, Any], folder: Path) -> None:
        self.name: str = entry["name"]
        self.dtype: str = NUMPY_NAMES.get(entry["dtype"], entry["dtype"])
        self.shape: tuple[int, ...] = tuple(entry["shape"])
        self.size = int(np.prod(self.shape, dtype=np.int64))
        self.format: str = entry["format"]
        self.rtol: float = entry["rtol"]
        self.atol: float = entry["atol"]
        # ascsim's default rtol, the usual limit of its default atol, and atol as a share of small values' size.
        self.defaults: list[float] = entry["defaults"]
        self.listed: bool = entry["listed"]
        self.values: Any = np.load(folder / entry["file"]) if entry["file"] else None
        self.changed = False

    def is_real(self) -> bool:
        return "float" in self.dtype or "complex" in self.dtype

    def as_numpy(self, widened: bool) -> np.ndarray:
        if self.dtype == "uint1":
            return np.packbits(self.values, bitorder="little")
        return np.array(self.values, WIDER.get(self.dtype) if widened else added_dtype(self.dtype))

    def unpacked(self, array: np.ndarray) -> np.ndarray:
        """A reference takes and gives the elements of uint1 eight to a byte."""
        if self.dtype != "uint1" or array.dtype != np.uint8 or array.size != (self.size + 7) // 8:
            return array
        return np.unpackbits(array, count=self.size, bitorder="little").reshape(self.shape)

    def replace(self, values: Any) -> bool:
        """Takes the values that a reference wants instead of ours. False if the tensor cannot hold them."""
        array = self.unpacked(as_array(values))
        if array.size != self.size:
            return False
        array = array.reshape(self.shape)
        stored = array.astype(self.values.dtype)
        if not self.is_real() and not np.array_equal(stored, array):
            return False
        if self.dtype == "bfloat16":
            stored = round_to_bfloat16(stored)
        if not np.array_equal(stored, self.values, equal_nan=self.is_real()):
            self.values = stored
            self.changed = True
        return True


class Parameter:
    """One of the OpDef's inputs or outputs."""

    def __init__(self, entry: dict[str, Any], folder: Path) -> None:
        self.name: str = entry["name"]
        self.is_input: bool = entry["input"]
        self.is_output: bool = entry["output"]
        self.is_list: bool = entry["list"]
        self.tensors = [Tensor(each, folder) for each in entry["tensors"]]

    def each(self, convert: Any) -> Any:
        """A list for a list, None for an absent tensor, and otherwise the one tensor's result."""
        results = [convert(tensor) for tensor in self.tensors]
        return results if self.is_list else results[0] if results else None


class Case:
    def __init__(self, job: dict[str, Any], folder: Path) -> None:
        self.name: str = job["name"]
        self.operator: str = job["operator"]
        self.soc: str = job["soc"]
        self.reference: dict[str, Any] = job["reference"]
        self.attributes: dict[str, Any] = plain(job["attributes"])
        parameters = [Parameter(each, folder) for each in job["parameters"]]
        self.inputs = [each for each in parameters if each.is_input]
        self.outputs = [each for each in parameters if each.is_output]
        # Why a failure may not be the kernel's fault.
        self.doubt = ""
        # Whether the kernel cannot be given what the reference was.
        self.unfit = False
        # Whether the reference's results have the shapes that the operator infers.
        self.confirms_shapes = False

    def tensors(self) -> list[Tensor]:
        return [tensor for parameter in self.inputs for tensor in parameter.tensors]


def plain(value: Any) -> Any:
    """JSON has no infinity or NaN, so a real number travels as text."""
    if isinstance(value, dict):
        return float(value["$float"]) if "$float" in value else {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list) else value


def round_to_bfloat16(values: np.ndarray) -> np.ndarray:
    bits = values.astype(np.float32).view(np.uint32)
    rounded = (bits + np.uint32(0x7FFF) + ((bits >> np.uint32(16)) & np.uint32(1))) & np.uint32(0xFFFF0000)
    return np.where(np.isnan(values), values, np.asarray(rounded, np.uint32).view(np.float32)).astype(np.float32)


def as_array(value: Any) -> np.ndarray:
    if hasattr(value, "detach"):
        value = value.detach().cpu().resolve_conj()
        lacking = "bfloat16" in str(value.dtype) or "float8" in str(value.dtype)
        return np.asarray((value.float() if lacking else value).numpy())
    array = np.asarray(value)
    if array.dtype.name in ("int4", "uint4"):
        return array.astype(np.int8)
    own = array.dtype.name.startswith("float") and array.dtype.itemsize > 1
    return array if array.dtype.kind in "biuc" or own else array.astype(np.float32)


def as_arrays(returned: Any) -> list[Optional[np.ndarray]]:
    """What a reference returned, as one flat list."""
    if isinstance(returned, dict):
        returned = list(returned.values())
    if isinstance(returned, (list, tuple)):
        return [array for each in returned for array in as_arrays(each)]
    return [None if returned is None else as_array(returned)]


_modules: dict[str, ModuleType] = {}


def load_module(file: str) -> ModuleType:
    if file not in _modules:
        spec = importlib.util.spec_from_file_location(f"shipped_{len(_modules)}", file)
        if spec is None or spec.loader is None or not Path(file).is_file():
            raise Declined(f"the reference {Path(file).name} does not exist")
        module = importlib.util.module_from_spec(spec)
        sys.modules[spec.name] = module
        sys.path.append(str(Path(file).parent))
        spec.loader.exec_module(module)
        _modules[file] = module
    return _modules[file]
