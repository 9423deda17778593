"""What DLPack leaves to each array library: its current stream, and making and filling arrays."""

import numbers
import sys
from types import SimpleNamespace
from typing import Any, Optional, Protocol, Union

Shape = tuple[int, ...]


class Array(Protocol):
    """An array of NumPy, PyTorch or CuPy."""

    def __dlpack_device__(self) -> Any:
        ...


Scalar = Union[complex, Array]


class Library:
    """`export` returns a DLPack capsule, or None to have the class's exchange table used."""

    def __init__(self, module: Any) -> None:
        self.module = module

    def assign(self, to: Any, values: Any) -> None:
        to[...] = values


class NumPy(Library):
    def export(self, array: Any, written: bool) -> object:
        if array.flags.writeable:
            return array.__dlpack__()
        if written:
            raise ValueError("the array is read-only")
        # NumPy exports no read-only array in DLPack's first form, but it exports this view of one.
        interface = array.__array_interface__
        interface["data"] = (interface["data"][0], False)
        view = SimpleNamespace(__array_interface__=interface, owner=array)
        return self.module.asarray(view).__dlpack__()

    def empty(self, like: Any, shape: Shape, dtype: str) -> Any:
        return self.module.empty(shape, dtype)


class CuPy(Library):
    def export(self, array: Any, written: bool) -> object:
        return array.__dlpack__(stream=-1)

    def stream(self, device: int) -> Any:
        return self.module.cuda.get_current_stream(device).ptr

    def empty(self, like: Any, shape: Shape, dtype: str) -> Any:
        with like.device:
            return self.module.empty(shape, dtype)

    def assign(self, to: Any, values: Any) -> None:
        with to.device:
            to[...] = values


class PyTorch(Library):
    """Tensor.__dlpack__ and torch.cuda.current_stream each take longer than a launch."""

    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self.to_dlpack = module.utils.dlpack.to_dlpack
        self.has_exchange = hasattr(module.Tensor, "__dlpack_c_exchange_api__")
        self.stream = getattr(module._C, "_cuda_getCurrentRawStream", None)

    def export(self, tensor: Any, written: bool) -> object:
        if tensor.requires_grad and self.module.is_grad_enabled():
            raise ValueError("the tensor needs gradients; detach it, or use torch.no_grad()")
        if tensor.is_conj() or tensor.is_neg():
            raise ValueError("the tensor is a lazy view; use resolve_conj() and resolve_neg()")
        return None if self.has_exchange else self.to_dlpack(tensor)

    def empty(self, like: Any, shape: Shape, dtype: str) -> Any:
        kind = getattr(self.module, dtype)
        if not shape and kind is like.dtype:  # the usual result, in half the time
            return like.new_empty_strided((), ())
        return like.new_empty(shape, dtype=kind)

    def assign(self, to: Any, values: Any) -> None:
        (to.fill_ if isinstance(values, numbers.Number) else to.copy_)(values)


class Libraries(dict[type, Optional[Library]]):
    """By the class of an argument; None for a number. An array's library is imported already."""

    KNOWN = {("numpy", "ndarray"): NumPy, ("torch", "Tensor"): PyTorch, ("cupy", "ndarray"): CuPy}

    def __missing__(self, kind: type) -> Optional[Library]:
        if issubclass(kind, numbers.Number):
            return self.setdefault(kind, None)
        for (name, array), library in self.KNOWN.items():
            module = sys.modules.get(name)
            if module and issubclass(kind, getattr(module, array)):
                return self.setdefault(kind, library(module))
        raise TypeError(f"expected an array of NumPy, PyTorch or CuPy, found {kind.__name__}")


LIBRARIES = Libraries()
