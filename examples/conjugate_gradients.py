"""Solves a dense system by conjugate gradients: on the GPU with PyTorch, or else with NumPy."""

import importlib
import importlib.util
import sys
from typing import Any

import rtcblas

N = 500

# Once the residual is small enough the step does nothing, so the loop never waits for the device.
step = rtcblas.fuse("""
    vector x, r, p, q;  scalar rr, goal;
    if (rr <= goal) return;
    alpha = rr / dot(p, q);  x += alpha * p;  r -= alpha * q;
    next = dot(r, r);  p = r + next / rr * p;  rr = next;
""")


def solve(xp: Any, a: Any, b: Any) -> Any:
    x, q = xp.zeros_like(b), xp.zeros_like(b)
    r, p = b + 0, b + 0
    rr = rtcblas.dot(r, r)
    for _ in range(100):
        rtcblas.symv(1, a, p, 0, q)
        step(x=x, r=r, p=p, q=q, rr=rr, goal=1e-22)
    return x


def main() -> int:
    found = [name for name in ("torch", "numpy") if importlib.util.find_spec(name)]
    if not found:
        print("skipped: neither PyTorch nor NumPy is installed")
        return 77
    xp: Any = importlib.import_module(found[0])
    if found[0] == "torch" and xp.cuda.is_available():
        xp.set_default_device("cuda")
    i = xp.arange(N, dtype=xp.float64)
    a, truth = 0.5 ** abs(i[:, None] - i), xp.sin(i)
    error = float(rtcblas.nrm2(solve(xp, a, a @ truth) - truth))
    print(f"{N} unknowns with {found[0]}: the error is {error:.1e}")
    return 0 if error < 1e-9 else 1


if __name__ == "__main__":
    sys.exit(main())
