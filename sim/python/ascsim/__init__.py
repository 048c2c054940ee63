"""Runs Ascend C kernels and operators on a simulated chip, with NumPy arrays or PyTorch's CPU tensors."""
from ._calls import Kernel, Operator, kernel, operator
from ._device import synchronize, to_device
from ._errors import Diagnostic, Error, InvalidInput, KernelError, KernelWarning, LimitReached, Unsupported
from ._npu import use_cpu_as_npu
from ._result import Result
from ._torch import register
from ._worker import VERSION as __version__

__all__ = ["Diagnostic", "Error", "InvalidInput", "Kernel", "KernelError", "KernelWarning", "LimitReached", "Operator",
           "Result", "Unsupported", "__version__", "kernel", "operator", "register", "synchronize", "to_device",
           "use_cpu_as_npu"]
