"""The calls that copy vectors and matrices, as data."""

from dataclasses import dataclass
from itertools import product

NOTE = """
/* Copies between host and device memory on the current device. They leave the gaps between elements
 * or columns alone, and have finished when they return unless they take a stream. */
"""


@dataclass(frozen=True)
class Transfer:
    verb: str  # "set" copies to the device, "get" from it
    noun: str
    on_stream: bool

    @property
    def words(self) -> list[str]:
        return [self.verb, self.noun, *(["async"] if self.on_stream else [])]

    @property
    def arguments(self) -> list[str]:
        names = {
            "vector": "n elem_size x incx y incy",
            "matrix": "rows cols elem_size a lda b ldb",
        }[self.noun].split()
        return [*names, "stream"] if self.on_stream else names

    def declarations(self, integer: str) -> list[str]:
        types = {"stream": "hipStream_t "}
        types |= dict.fromkeys("xa", "const void *") | dict.fromkeys("yb", "void *")
        return [types.get(name, f"{integer} ") + name for name in self.arguments]


TRANSFERS = [
    Transfer(verb, noun, on_stream)
    for noun, on_stream, verb in product(("vector", "matrix"), (False, True), ("set", "get"))
]
