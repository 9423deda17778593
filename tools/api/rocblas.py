"""rocBLAS's names for the entry points, defined over rtcblas's."""

from itertools import product
from typing import Iterator

from dialect import WIDTHS, Dialect, header, native_arguments, source, statement
from table import ROUTINES, EntryPoint, Kind, Routine, entry_points
from transfers import NOTE, TRANSFERS, Transfer

ROCBLAS = Dialect(
    "rocblas_status",
    "rocblas_handle",
    "rocblas_int",
    {
        "f32_c": "rocblas_float_complex",
        "f64_c": "rocblas_double_complex",
        Kind.FILL: "rocblas_fill",
        Kind.STRIDE: "rocblas_stride",
        Kind.DATATYPE: "rocblas_datatype",
    },
)


def name_of(entry: EntryPoint, width: str) -> str:
    return f"rocblas_{entry.name}{width}"


def transfer_name(transfer: Transfer, width: str) -> str:
    return "_".join(["rocblas", *transfer.words]) + width


def heading(routine: Routine) -> str:
    note = ", but incx <= 0 gives 0" if routine.name == "nrm2" else ""
    return f"\n/* As <rtcblas/{routine.name}.h> describes{note}. */\n"


def trace_letter(kind: Kind, width: str) -> str:
    """As rtc_trace takes them."""
    if kind in (Kind.POINTER, Kind.POINTER_ARRAY):
        return "p"
    return "l" if kind is Kind.STRIDE or (kind is Kind.INTEGER and width) else "i"


def definition(entry: EntryPoint, width: str) -> str:
    letters = "".join(trace_letter(p.kind, width) for p in entry.parameters)
    return ROCBLAS.definition(
        name_of(entry, width),
        ROCBLAS.declarations(entry, width),
        statement("RTC_BEGIN_ROUTINE(", [f'"{letters}"', *(p.name for p in entry.parameters)], ")"),
        statement(
            f"return rtc_finish(handle, rtcblas_{entry.name}(",
            ["handle->native", *native_arguments(entry)],
            "))",
        ),
    )


def transfer_definition(transfer: Transfer, width: str, declarations: list[str]) -> str:
    fields = [f"RTC_{transfer.verb.upper()}", *(["1"] if transfer.noun == "vector" else [])]
    fields += transfer.arguments + (["false"] if transfer.on_stream else ["NULL", "true"])
    call = statement("return rtc_transfer(&(struct rtc_transfer){", fields, "})")
    return ROCBLAS.definition(transfer_name(transfer, width), declarations, call)


def files() -> Iterator[tuple[str, str]]:
    prototypes, definitions, transfers = "", [], []
    for routine in ROUTINES:
        prototypes += heading(routine)
        for entry, width in product(entry_points(routine), WIDTHS):
            declarations = ROCBLAS.declarations(entry, width)
            prototypes += ROCBLAS.prototype(name_of(entry, width), declarations)
            definitions.append(definition(entry, width))
    prototypes += NOTE
    for transfer, width in product(TRANSFERS, WIDTHS):
        declarations = transfer.declarations("int64_t" if width else ROCBLAS.integer)
        prototypes += ROCBLAS.prototype(transfer_name(transfer, width), declarations)
        transfers.append(transfer_definition(transfer, width, declarations))
    yield "include/rtcblas-rocblas/rocblas/rocblas-routines.h", header(
        "RTCBLAS_ROCBLAS_ROUTINES_H", "rocblas-types.h", prototypes
    )
    yield "src/compat/rocblas_routines.c", source("compat/handle.h", definitions)
    yield "src/compat/rocblas_transfers.c", source("compat/transfer.h", transfers)
