"""hipBLAS's names for the entry points, defined over rocBLAS's."""

from dataclasses import replace
from itertools import product
from typing import Iterator

import rocblas
from dialect import WIDTHS, Dialect, header, source, statement, untyped
from table import ENTRY_POINTS, ROUTINES, EntryPoint, Kind, entry_points
from transfers import NOTE, TRANSFERS

HIPBLAS = Dialect(
    "hipblasStatus_t",
    "hipblasHandle_t",
    "int",
    {
        "f32_c": "rtcblas_hipblas_c32",
        "f64_c": "rtcblas_hipblas_c64",
        Kind.FILL: "hipblasFillMode_t",
        Kind.STRIDE: "hipblasStride",
        Kind.DATATYPE: "hipblasDatatype_t",
    },
)
HIP_TYPES: dict[object, str] = {
    "f32_c": "hipFloatComplex",
    "f64_c": "hipDoubleComplex",
    Kind.DATATYPE: "hipDataType",
}
VERSIONS = {
    "": HIPBLAS,
    "_v2": replace(HIPBLAS, types={**HIPBLAS.types, **HIP_TYPES}),
}
EX_FORMS = list(product((entry for entry in ENTRY_POINTS if not entry.typed), WIDTHS))
V2_FORMS = [
    (entry, width)
    for entry, width in product(ENTRY_POINTS, WIDTHS)
    if any(p.kind in HIP_TYPES or p.datatype in HIP_TYPES for p in entry.parameters)
]


def camel(words: list[str]) -> str:
    return "hipblas" + "".join(word.capitalize() for word in words)


def name_of(entry: EntryPoint, width: str, version: str = "") -> str:
    return camel(entry.name.split("_")) + version + width


def prototype(entry: EntryPoint, width: str, version: str = "") -> str:
    declarations = VERSIONS[version].declarations(entry, width)
    return HIPBLAS.prototype(name_of(entry, width, version), declarations)


def forward(name: str, arguments: list[str]) -> str:
    return statement(f"return rtc_hipblas_status({name}(", arguments, "))")


def definition(entry: EntryPoint, width: str, version: str = "") -> str:
    converters = {Kind.FILL: "rtc_fill", Kind.DATATYPE: f"rtc_datatype{version}"}
    converted = {
        p.name: f"{converters[p.kind]}({p.name})" for p in entry.parameters if p.kind in converters
    }
    arguments = ["handle", *(converted.get(p.name, untyped(p)) for p in entry.parameters)]
    return HIPBLAS.definition(
        name_of(entry, width, version),
        VERSIONS[version].declarations(entry, width),
        *(f"    RTC_REQUIRE_ENUM({value});" for value in converted.values()),
        forward(rocblas.name_of(entry, width), arguments),
    )


def second_version() -> str:
    return (
        "\n/* The forms with HIP's complex types and hipDataType. */\n#ifdef RTCBLAS_COMPAT_HIP_TYPES_H\n"
        + "".join(prototype(*form, "_v2") for form in V2_FORMS)
        + "#endif\n\n#ifdef HIPBLAS_V2\n"
        + "".join(f"#define {name_of(*form)} {name_of(*form, '_v2')}\n" for form in EX_FORMS)
        + "#endif\n"
    )


def files() -> Iterator[tuple[str, str]]:
    prototypes = ""
    definitions = [definition(*form) for form in product(ENTRY_POINTS, WIDTHS)]
    definitions += [definition(*form, "_v2") for form in V2_FORMS]
    for routine in ROUTINES:
        prototypes += rocblas.heading(routine)
        prototypes += "".join(prototype(*form) for form in product(entry_points(routine), WIDTHS))
    prototypes += second_version() + NOTE
    for transfer in TRANSFERS:
        name, declarations = camel(transfer.words), transfer.declarations(HIPBLAS.integer)
        call = forward(rocblas.transfer_name(transfer, ""), transfer.arguments)
        prototypes += HIPBLAS.prototype(name, declarations)
        definitions.append(HIPBLAS.definition(name, declarations, call))
    yield "include/rtcblas-hipblas/hipblas/hipblas-routines.h", header(
        "RTCBLAS_HIPBLAS_ROUTINES_H", "hipblas-types.h", prototypes
    )
    yield "src/compat/hipblas_routines.c", source("compat/hipblas_enums.h", definitions)
