"""rtcblas's own prototypes and their logic-free definitions."""

from itertools import groupby
from typing import Iterator

from c_text import NOTICE, declare, splice, unformatted, wrap
from table import ROUTINES, EntryPoint, Form, Kind, entry_points

C_TYPES: dict[object, str] = {
    "f32_r": "float",
    "f64_r": "double",
    "f32_c": "rtcblas_float_complex",
    "f64_c": "rtcblas_double_complex",
    Kind.FILL: "rtcblas_fill",
    Kind.INTEGER: "int64_t",
    Kind.STRIDE: "int64_t",
    Kind.DATATYPE: "rtcblas_datatype",
}

HEADINGS = {
    Form.PLAIN: "One problem.",
    Form.BATCHED: "A batch given by arrays of pointers.",
    Form.STRIDED: "A batch at fixed strides, counted in elements.",
}


def signature(entry: EntryPoint, before: str = "", after: str = "") -> str:
    parameters = ["rtcblas_handle handle", *(declare(p, C_TYPES) for p in entry.parameters)]
    return wrap(f"{before}rtcblas_status rtcblas_{entry.name}(", parameters, f"){after}")


def type_fields(entry: EntryPoint) -> list[str]:
    if entry.typed:
        data, scalar = entry.typed.data, entry.typed.scalar
        execution = scalar if entry.routine.name == "nrm2" else data
        values = [f"rtcblas_datatype_{name}" for name in (data, data, scalar, execution)]
    else:
        given = [p.name for p in entry.parameters if p.kind is Kind.DATATYPE]
        values = [given[0], given[-3], *given[-2:]]
    names = ("x_type", "y_type", "scalar_type", "execution_type")
    fields = [f".{name} = {value}" for name, value in zip(names, values)]
    return fields if entry.typed else [*fields, ".is_ex = true"]


def argument_fields(entry: EntryPoint) -> list[str]:
    fields = [f".{name} = {name}" for name in ("uplo", "n") if name in entry.routine.arguments]
    fields.append(f".batch_count = {1 if entry.form is Form.PLAIN else 'batch_count'}")
    if entry.form is Form.BATCHED:
        fields.append(".pointer_arrays = 1")
    operands = [
        f"{{{operand.name}, {operand.inc or 0}, {entry.stride(operand) or 0}}}"
        for operand in entry.routine.operands
    ]
    return [*fields, f".operands = {{{operands[0]}", *operands[1:]]


def definition(entry: EntryPoint) -> str:
    indent = " " * 8
    heading = [".handle = handle", ".name = __func__"]
    heading.append(f".routine = rtcblas_routine_{entry.routine.name}")
    return (
        f"{signature(entry)}\n{{\n    return rtc_run(&(struct rtc_call){{\n"
        f"{wrap(indent, heading + type_fields(entry), ',', indent)}\n"
        f"{wrap(indent + '.arguments = {', argument_fields(entry), '}}});', indent + '    ')}\n}}\n"
    )


def files() -> Iterator[tuple[str, str]]:
    for routine in ROUTINES:
        entries = entry_points(routine)
        header = f"include/rtcblas/{routine.name}.h"
        groups = [
            f"\n/* {HEADINGS[form]} */\n"
            + "".join(signature(entry, "RTCBLAS_API ", ";") + "\n" for entry in group)
            for form, group in groupby(entries, lambda entry: entry.form)
        ]
        yield header, splice(header, "".join(groups) + "\n")
        yield f"src/api/{routine.name}.c", (
            f"/* {NOTICE} */\n#include <rtcblas/{routine.name}.h>\n\n"
            '#include "blas/call.h"\n\n' + unformatted("\n".join(map(definition, entries)))
        )
