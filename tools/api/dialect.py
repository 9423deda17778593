"""How another library spells the table's entry points, and how to call onwards from them."""

from dataclasses import dataclass
from typing import Mapping

from c_text import NOTICE, declare, unformatted, wrap
from table import EntryPoint, Kind, Parameter

WIDTHS = ("", "_64")


@dataclass(frozen=True)
class Dialect:
    status: str
    handle: str
    integer: str  # outside the _64 forms
    types: Mapping[object, str]  # of complex numbers, fills, strides and datatypes

    def declarations(self, entry: EntryPoint, width: str) -> list[str]:
        integer = "int64_t" if width else self.integer
        names = {"f32_r": "float", "f64_r": "double", Kind.INTEGER: integer, **self.types}
        return [f"{self.handle} handle", *(declare(p, names) for p in entry.parameters)]

    def prototype(self, name: str, declarations: list[str]) -> str:
        return wrap(f"RTCBLAS_API {self.status} {name}(", declarations, ");") + "\n"

    def definition(self, name: str, declarations: list[str], *statements: str) -> str:
        body = "".join(f"{statement}\n" for statement in statements)
        return f"{wrap(f'{self.status} {name}(', declarations, ')')}\n{{\n{body}}}\n"


def statement(opening: str, items: list[str], closing: str) -> str:
    return wrap(f"    {opening}", items, f"{closing};", " " * 8)


def untyped(parameter: Parameter) -> str:
    """An argument for a library with complex types of its own."""
    if not (parameter.datatype or "").endswith("_c"):
        return parameter.name
    const = "" if parameter.written and parameter.kind is Kind.POINTER else "const "
    return f"({const}void *){parameter.name}"


def native_arguments(entry: EntryPoint, fill: str = "(rtcblas_fill)uplo") -> list[str]:
    def argument(parameter: Parameter) -> str:
        if parameter.name == "n" and entry.routine.name == "nrm2":
            return "incx > 0 ? n : 0"  # the vendors' norm is then 0
        if parameter.kind is Kind.DATATYPE:
            return f"(rtcblas_datatype){parameter.name}"
        return fill if parameter.kind is Kind.FILL else parameter.name

    return [argument(parameter) for parameter in entry.parameters]


def source(include: str, definitions: list[str]) -> str:
    return f'/* {NOTICE} */\n#include "{include}"\n\n' + unformatted("\n".join(definitions))


def header(guard: str, include: str, text: str) -> str:
    return (
        f'/* {NOTICE} */\n#ifndef {guard}\n#define {guard}\n\n#include "{include}"\n\n'
        f"RTCBLAS_BEGIN_DECLS\n\n{unformatted(text)}\nRTCBLAS_END_DECLS\n\n#endif\n"
    )
