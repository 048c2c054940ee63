"""Lets a test that was written for torch_npu keep its `.npu()` and `device="npu"`. Those tensors stay on the CPU."""
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any, Dict, Optional, Sequence

from ._errors import Unsupported

# Calls that only steer a real device. A launch has finished when its call returns.
_HOUSEKEEPING = ("empty_cache", "manual_seed", "manual_seed_all", "reset_peak_memory_stats", "set_compile_mode",
                 "set_device", "set_option", "synchronize")


class _Missing(Unsupported, AttributeError):
    """An AttributeError too, so that `hasattr` works."""


class _StandIn(ModuleType):
    def __init__(self, name: str, **members: Any) -> None:
        super().__init__(name)
        vars(self).update(members, __spec__=ModuleSpec(name, None))

    def __getattr__(self, name: str) -> Any:
        raise _Missing(f"ascsim has no {self.__name__}.{name}; assign your own function to it")


def _is_npu(device: Any) -> bool:
    return isinstance(device, str) and device.partition(":")[0] == "npu"


def use_cpu_as_npu() -> None:
    """Call it before the test imports torch_npu, in the thread that runs the test. PyTorch's own operators then run on
    the CPU, and those that you have registered on the simulated chip.
    """
    import torch

    if isinstance(sys.modules.get("torch_npu"), _StandIn):
        return

    class CpuAsNpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(self, function: Any, types: Any, args: Sequence[Any] = (),
                               kwargs: Optional[Dict[str, Any]] = None) -> Any:
            kwargs = dict(kwargs or {})
            if _is_npu(kwargs.get("device")):
                kwargs["device"] = "cpu"
            if function in (torch.Tensor.to, torch.device):
                args = ["cpu" if _is_npu(each) else each for each in args]
            result = function(*args, **kwargs)
            # A move makes a copy, and tests rely on that when an operator works in place.
            moves = function is torch.Tensor.cpu or (function is torch.Tensor.to and (
                "device" in kwargs or any(isinstance(each, (str, torch.device)) for each in args)))
            return result.clone() if moves and result is args[0] else result

    npu = _StandIn("torch.npu", **dict.fromkeys(_HOUSEKEEPING, lambda *args, **kwargs: None), config=SimpleNamespace(),
                   is_available=lambda: True, device_count=lambda: 1, current_device=lambda: 0,
                   current_stream=lambda device=None: SimpleNamespace(npu_stream=0, synchronize=lambda: None))
    setattr(torch, "npu", npu)
    setattr(torch.Tensor, "npu", lambda tensor, *args, **kwargs: tensor.clone())
    sys.modules.update({"torch_npu": _StandIn("torch_npu", npu=npu), "torch_npu.npu": npu, "torch.npu": npu})
    CpuAsNpu().__enter__()
