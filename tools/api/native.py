"""rtcblas's own prototypes, which are committed, and their definitions, which hold no logic."""

from dataclasses import replace
from itertools import groupby
from typing import Iterator

from c_text import NOTICE, declare, splice, unformatted, wrap
from catalog import routine_table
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


def widest(entry: EntryPoint) -> EntryPoint:
    """The form that has every parameter of the others."""
    return replace(entry, form=Form.STRIDED)


def funnel_name(entry: EntryPoint) -> str:
    return f"enter_{entry.routine.name}{'' if entry.typed else '_ex'}"


def funnel(entry: EntryPoint) -> str:
    """The function that makes a call of the arguments of any of the routine's types and forms.
    Doing that in each entry point would take a tenth of the library."""
    routine, entry = entry.routine, widest(entry)
    erased = (declare(replace(p, datatype=None, written=False), C_TYPES) for p in entry.parameters)
    parameters = ["rtcblas_handle handle", *erased, "const char *name", "unsigned kind"]
    operands = ", ".join(
        f"{{{operand.name}, {operand.inc or 0}, {entry.stride(operand) or 0}}}"
        for operand in routine.operands
    )
    given = ", ".join(operand.ex_type or "0" for operand in routine.operands)
    arguments = [f".{option.word} = {option.word}" for option in routine.options]
    arguments += [".batch_count = batch_count", ".pointer_arrays = kind % 2"]
    fields = [
        *(".handle = handle", ".name = name", f".routine = rtcblas_routine_{routine.name}"),
        ".type = kind / 2" if entry.typed
        else f".ex = &(struct rtc_ex_types){{{{{given}}}, execution_type}}",
        f".arguments = {{{', '.join(arguments)}, .operands = {{{operands}}}}}",
    ]
    heading = f"__attribute__((noinline, flatten)) static rtcblas_status {funnel_name(entry)}("
    body = [wrap("    struct rtc_call call = {", fields, "};")]
    if entry.typed:
        body += [f"    call.is_plain = rtc_is_plain(&rows[rtcblas_routine_{routine.name}], &call);"]
    body += [f"    return rtc_run({routine.function}, &call);"]
    return "\n".join([wrap(heading, parameters, ")"), "{", *body, "}\n"])


def definition(entry: EntryPoint) -> str:
    own = {parameter.name for parameter in entry.parameters}
    lacking = {Kind.STRIDE: "0", Kind.INTEGER: "1"}  # the integer is batch_count
    arguments = [p.name if p.name in own else lacking[p.kind] for p in widest(entry).parameters]
    chosen = f"RTC_TYPE_{entry.routine.typed[entry.typed].name.upper()}" if entry.typed else "0"
    kind = f"2 * {chosen} + {int(entry.form is Form.BATCHED)}"
    call = wrap(f"    return {funnel_name(entry)}(", ["handle", *arguments, "__func__", kind], ");")
    return f"{signature(entry)}\n{{\n{call}\n}}\n"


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
    functions = {routine.name: routine.function for routine in CALLABLE}
    funnels = {funnel_name(entry): entry for entry in ENTRY_POINTS}
    sizers = {routine.name: routine.kernel.sizer for routine in CALLABLE if routine.kernel.sizer}
    yield "runners.h", (
        f'/* {NOTICE} */\n#include "blas/call.h"\n\n'
        + declarations("rtc_runner", functions, "with no entry points")
        + declarations("rtc_sizer", sizers, "that takes no scratch")
    )
    yield "entry_points.c", (
        f'/* {NOTICE} */\n#include "blas/plain.h"\n#include "runners.h"\n\n'
        + f"/* A copy that the compiler can see into. */\nstatic {routine_table('rows')}\n"
        + function_table("rtc_runner", functions)
        + function_table("rtc_sizer", sizers)
        + unformatted("\n".join([*map(funnel, funnels.values()), *map(definition, ENTRY_POINTS)]))
    )
