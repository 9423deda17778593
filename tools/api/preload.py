"""The rocBLAS and cuBLAS entry points that the preload library takes over."""

from itertools import product
from typing import Iterator

import rocblas
from dialect import WIDTHS, Dialect, header, native_arguments, source, statement, untyped
from table import ENTRY_POINTS, EntryPoint, Form, Kind

CUBLAS = Dialect(
    "cublasStatus_t",
    "cublasHandle_t",
    "int",
    {"f32_c": "cuComplex", "f64_c": "cuDoubleComplex", Kind.FILL: "cublasFillMode_t"},
)


def cublas_forms() -> Iterator[tuple[str, EntryPoint, str]]:
    """cuBLAS has no batches of these routines, and _64 only where there is an integer."""
    for entry, width in product(ENTRY_POINTS, WIDTHS):
        has_integer = any(p.kind is Kind.INTEGER for p in entry.parameters)
        if entry.typed and entry.form is Form.PLAIN and (has_integer or not width):
            yield f"cublas{entry.name.capitalize()}_v2{width}", entry, width


def take_over(vendor: str, name: str, entry: EntryPoint, arguments: list[str]) -> list[str]:
    given = ["handle", *(p.name for p in entry.parameters)]
    return [
        statement(f"RTC_RUN_ON_TWIN(rtcblas_{entry.name}, ", arguments, ")"),
        statement(f"RTC_PASS_ON(rtc_{vendor}, {name}, ", given, ")"),
    ]


def cublas_definition(name: str, entry: EntryPoint, width: str) -> str:
    arguments = [
        untyped(parameter) if argument == parameter.name else argument
        for parameter, argument in zip(
            entry.parameters, native_arguments(entry, "rtc_cublas_fill(uplo)")
        )
    ]
    body = take_over("cublas", name, entry, arguments)
    return CUBLAS.definition(name, CUBLAS.declarations(entry, width), *body)


def rocblas_definition(entry: EntryPoint, width: str) -> str:
    name = rocblas.name_of(entry, width)
    body = take_over("rocblas", name, entry, native_arguments(entry))
    return rocblas.ROCBLAS.definition(name, rocblas.ROCBLAS.declarations(entry, width), *body)


def files() -> Iterator[tuple[str, str]]:
    prototypes = "".join(
        CUBLAS.prototype(name, CUBLAS.declarations(entry, width))
        for name, entry, width in cublas_forms()
    )
    yield "src/preload/cublas_routines.h", header(
        "RTC_PRELOAD_CUBLAS_ROUTINES_H", "preload/cublas.h", prototypes
    )
    yield "src/preload/cublas_routines.c", source(
        "preload/cublas_routines.h", [cublas_definition(*form) for form in cublas_forms()]
    )
    yield "src/preload/rocblas_routines.c", source(
        "preload/rocblas.h", [rocblas_definition(*form) for form in product(ENTRY_POINTS, WIDTHS)]
    )
