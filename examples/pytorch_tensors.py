"""Calls rtcblas on PyTorch's tensors and stream through ctypes, and compares with PyTorch."""

import argparse
import ctypes
import importlib
import sys
from ctypes import byref, c_char_p, c_int, c_int64, c_void_p
from typing import Any

SKIPPED = 77
FILL_UPPER = 121
POINTER_MODE_DEVICE = 1
N = 2000
CLOSE = {"rtol": 1e-12, "atol": 1e-12}

try:
    torch: Any = importlib.import_module("torch")
except ModuleNotFoundError:
    print("skipped: PyTorch is not installed")
    sys.exit(SKIPPED)


class Rtcblas:
    """A handle on PyTorch's current device. Scalars are tensors too, so no call waits."""

    def __init__(self, path: str, on_gpu: bool) -> None:
        self.library = ctypes.CDLL(path)
        self.library.rtcblas_last_error.restype = c_char_p
        self.on_gpu = on_gpu
        self.handle = c_void_p()
        backend = "cpu" if not on_gpu else "hip" if torch.version.hip else "cuda"
        self.check(self.library.rtcblas_configure(b"RTCBLAS_BACKEND", backend.encode()))
        self.check(self.library.rtcblas_create(byref(self.handle)))
        self.check(self.library.rtcblas_set_pointer_mode(self.handle, POINTER_MODE_DEVICE))

    def check(self, status: int) -> None:
        if status:
            raise RuntimeError(self.library.rtcblas_last_error().decode())

    def __call__(self, name: str, *arguments: Any) -> None:
        """Calls a routine on the current stream. Tensors become pointers, and ints int64_t."""
        stream = torch.cuda.current_stream().cuda_stream if self.on_gpu else None
        self.check(self.library.rtcblas_set_stream(self.handle, c_void_p(stream)))
        converted = [
            c_void_p(a.data_ptr()) if torch.is_tensor(a) else c_int64(a) if type(a) is int else a
            for a in arguments
        ]
        self.check(getattr(self.library, f"rtcblas_{name}")(self.handle, *converted))

    def close(self) -> None:
        self.check(self.library.rtcblas_destroy(self.handle))


def compare(blas: Rtcblas, device: str) -> None:
    a = torch.randn(N, N, dtype=torch.complex128, device=device)
    a = (a + a.mH).contiguous()
    x, y = a[0] * 2, a[1] + 1
    c, s = torch.tensor([0.6, 0.8], dtype=torch.float64, device=device)
    alpha = torch.tensor(0.5 - 2j, dtype=torch.complex128, device=device)

    norm = torch.empty_like(c)
    blas("dznrm2", N, a[:, 5], a.stride(0), norm)
    torch.testing.assert_close(norm, torch.linalg.vector_norm(a[:, 5]), **CLOSE)

    rotated = (c * x + s * y, c * y - s * x)
    blas("zdrot", N, x, 1, y, 1, c, s)
    torch.testing.assert_close((x, y), rotated, **CLOSE)

    term = alpha * torch.outer(x, y.conj())
    updated = a + torch.triu(term + term.mH)
    by_columns = a.mT.contiguous().mT  # BLAS wants each column contiguous
    blas("zher2", c_int(FILL_UPPER), N, alpha, x, 1, y, 1, by_columns, by_columns.stride(1))
    torch.testing.assert_close(by_columns, updated, **CLOSE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", nargs="?", default="librtcblas.so.0", help="the library's path")
    parser.add_argument("--gpu", action="store_true", help="skip rather than run on the CPU")
    options = parser.parse_args()
    on_gpu = torch.cuda.is_available()
    if options.gpu and not on_gpu:
        print("skipped: PyTorch has no GPU")
        sys.exit(SKIPPED)
    device = "cuda" if on_gpu else "cpu"
    torch.manual_seed(0)
    with torch.cuda.stream(torch.cuda.Stream() if on_gpu else None):
        torch.zeros(1, device=device)  # PyTorch makes its device current only when it needs it
        blas = Rtcblas(options.library, on_gpu)
        compare(blas, device)
        blas.close()
    print(f"dznrm2, zdrot and zher2 match PyTorch {torch.__version__} on {device}")


if __name__ == "__main__":
    main()
