"""rtcblas's own prototypes, which are committed, and their definitions, which hold no logic."""

from itertools import groupby
from typing import Iterator

from c_text import NOTICE, declare, splice, unformatted, wrap
from model import EntryPoint, Form, Kind, entry_points
from table import ENTRY_POINTS, ROUTINES

C_TYPES: dict[object, str] = {
    "f16_r": "rtcblas_half",
    "bf16_r": "rtcblas_bfloat16",
    "f32_r": "float",
    "f64_r": "double",
    "f32_c": "rtcblas_float_complex",
    "f64_c": "rtcblas_double_complex",
    Kind.FILL: "rtcblas_fill",
    Kind.OPERATION: "rtcblas_operation",
    Kind.DIAGONAL: "rtcblas_diagonal",
    Kind.SIDE: "rtcblas_side",
    Kind.PIVOT: "rtcblas_pivot",
    Kind.DIRECT: "rtcblas_direct",
    Kind.INTEGER: "int64_t",
    Kind.STRIDE: "int64_t",
    Kind.DATATYPE: "rtcblas_datatype",
}

HEADINGS = {
    Form.PLAIN: "One problem.",
    Form.BATCHED: "A batch given by arrays of pointers.",
    Form.STRIDED: "A batch at fixed strides, counted in elements.",
}

CALLABLE = [routine for routine in ROUTINES if routine.has_entry_points]


def signature(entry: EntryPoint, before: str = "", after: str = "") -> str:
    parameters = ["rtcblas_handle handle", *(declare(p, C_TYPES) for p in entry.parameters)]
    return wrap(f"{before}rtcblas_status rtcblas_{entry.name}(", parameters, f"){after}")


def type_field(entry: EntryPoint) -> str:
    if entry.typed:
        return f".type = RTC_TYPE_{entry.routine.typed[entry.typed].name.upper()}"
    given = ", ".join(operand.ex_type or "0" for operand in entry.routine.operands)
    return f".ex = &(struct rtc_ex_types){{{{{given}}}, execution_type}}"


def argument_fields(entry: EntryPoint) -> list[str]:
    options = [option.value for option in entry.routine.options]
    operands = ", ".join(
        f"{{{operand.name}, {operand.inc or 0}, {entry.stride(operand) or 0}}}"
        for operand in entry.routine.operands
    )
    return [
        *(f".{name} = {name}" for name in options),
        f".batch_count = {1 if entry.form is Form.PLAIN else 'batch_count'}",
        f".pointer_arrays = {int(entry.form is Form.BATCHED)}",
        f".operands = {{{operands}}}",
    ]


def definition(entry: EntryPoint) -> str:
    routine = entry.routine
    fields = [".handle = handle", ".name = __func__", f".routine = rtcblas_routine_{routine.name}"]
    fields += [type_field(entry), f".arguments = {{{', '.join(argument_fields(entry))}}}"]
    opening = f"    return rtc_run(rtc_{routine.family or routine.name}, &(struct rtc_call){{"
    return f"{signature(entry)}\n{{\n{wrap(opening, fields, '});', ' ' * 8)}\n}}\n"


def routine_list() -> str:
    includes = sorted(f"#include <rtcblas/{routine.name}.h>\n" for routine in CALLABLE)
    numbers = [
        f"    rtcblas_routine_{name} = {routine.number}"
        for routine in ROUTINES
        for name in (routine.name, *routine.aliases)
    ]
    body = ",\n".join(numbers)
    return f"{''.join(includes)}\ntypedef enum rtcblas_routine {{\n{body}\n}} rtcblas_routine;\n"


def committed_files() -> Iterator[tuple[str, str]]:
    """Paths are from the top of the tree."""
    for routine in CALLABLE:
        groups = [
            f"\n/* {HEADINGS[form]} */\n"
            + "".join(signature(entry, "RTCBLAS_API ", ";") + "\n" for entry in group)
            for form, group in groupby(entry_points(routine), lambda entry: entry.form)
        ]
        yield routine.header, splice(routine.header, "".join(groups) + "\n")
    yield "include/rtcblas/routines.h", splice("include/rtcblas/routines.h", routine_list())


def declarations(kind: str, functions: dict[str, str], lacking: str) -> str:
    each = "".join(f"{kind} {name};\n" for name in sorted(set(functions.values())))
    table = f"extern {kind} *const {kind}s[RTC_ROUTINE_COUNT];"
    return f"{each}\n/* Null for a routine {lacking}. */\n{table}\n\n"


def function_table(kind: str, functions: dict[str, str]) -> str:
    rows = "".join(f"    [rtcblas_routine_{name}] = {run},\n" for name, run in functions.items())
    return f"{kind} *const {kind}s[RTC_ROUTINE_COUNT] = {{\n{rows}}};\n\n"


def built_files() -> Iterator[tuple[str, str]]:
    functions = {routine.name: f"rtc_{routine.family or routine.name}" for routine in CALLABLE}
    sizers = {routine.name: routine.kernel.sizer for routine in CALLABLE if routine.kernel.sizer}
    yield "runners.h", (
        f'/* {NOTICE} */\n#include "blas/call.h"\n\n'
        + declarations("rtc_runner", functions, "with no entry points")
        + declarations("rtc_sizer", sizers, "that takes no scratch")
    )
    yield "entry_points.c", (
        f'/* {NOTICE} */\n#include "runners.h"\n\n'
        + function_table("rtc_runner", functions)
        + function_table("rtc_sizer", sizers)
        + unformatted("\n".join(map(definition, ENTRY_POINTS)))
    )
