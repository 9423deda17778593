"""The Fortran modules: the table's routines, and the C headers' enumerators and other calls."""

import re
from itertools import product
from typing import Iterator

import native
import rocblas
from c_text import NOTICE, ROOT, declare, wrap
from dialect import WIDTHS
from table import ENTRY_POINTS
from transfers import TRANSFERS

Function = tuple[str, str, list[str]]  # C's result type, the name, C's parameter declarations

INTEGERS = {"int64_t": "c_int64_t", "rocblas_stride": "c_int64_t", "size_t": "c_size_t"}

# The other calls take structs or callbacks.
NATIVE_CALLS = """create destroy set_stream get_stream synchronize set_pointer_mode get_pointer_mode
    set_batch_scalar_stride get_batch_scalar_stride set_workspace malloc free upload download
    set_check_numerics get_check_numerics version status_to_string last_error""".split()


def read(*headers: str) -> str:
    text = "".join((ROOT / "include" / name).read_text() for name in headers)
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


def declared(text: str) -> Iterator[Function]:
    for result, name, parameters in re.findall(r"^RTCBLAS_API (.*?)(\w+)\(([^)]*)\);", text, re.M):
        listed = [] if parameters == "void" else parameters.split(",")
        yield result.strip(), name, [parameter.strip() for parameter in listed]


def enumerators(text: str) -> str:
    def block(body: str) -> str:
        values = re.findall(r"\w+ = \d+", body)
        lines = "".join(f"        enumerator :: {value}\n" for value in values)
        return f"    enum, bind(c)\n{lines}    end enum\n"

    return "".join(map(block, re.findall(r"typedef enum \w+ \{(.*?)\}", text, re.S)))


def fortran_type(c_type: str) -> str:
    if "*" in c_type or c_type.endswith(("_handle", "Stream_t")):
        return "type(c_ptr)"
    return "logical(c_bool)" if c_type == "bool" else f"integer({INTEGERS.get(c_type, 'c_int')})"


def interface(function: Function, outputs: tuple[str, ...]) -> str:
    """Pointers are addresses by value, but those whose C type is in `outputs` are variables."""
    result, name, parameters = function
    names, lines = [], ["import"]
    for parameter in parameters:
        c_type, dummy = re.findall(r"(.*?) ?(\w+)(?:\[\])?$", parameter)[0]
        names.append(dummy)
        if c_type in outputs:
            lines.append(f"{fortran_type(c_type[:-1].strip())}, intent(out) :: {dummy}")
        else:
            lines.append(f"{fortran_type(c_type)}, value :: {dummy}")
    kind = "subroutine" if result == "void" else "function"
    if kind == "function":
        lines.append(f"{fortran_type(result)} :: {name}")
    heading = wrap(f"        {kind} {name}(", names or [""], ")", " " * 16).replace("\n", " &\n")
    body = "".join(f"            {line}\n" for line in lines)
    return f"{heading} &\n                bind(c, name='{name}')\n{body}        end {kind}\n"


def interfaces(functions: list[Function], *outputs: str) -> str:
    listed = "\n".join(interface(function, outputs) for function in functions)
    return f"    interface\n{listed}    end interface\n"


def module(name: str, uses: str, body: str) -> str:
    return f"module {name}\n    use{uses}\n    implicit none\n\n{body}end module {name}\n"


def native_module() -> str:
    text = read("rtcblas/types.h", "rtcblas/handle.h", "rtcblas/diagnostics.h")
    others = [f for f in declared(text) if f[1].removeprefix("rtcblas_") in NATIVE_CALLS]
    routines: list[Function] = [
        (
            "rtcblas_status",
            f"rtcblas_{entry.name}",
            ["rtcblas_handle handle", *(declare(p, native.C_TYPES) for p in entry.parameters)],
        )
        for entry in ENTRY_POINTS
    ]
    outputs = ("rtcblas_handle *", "void **", "rtcblas_pointer_mode *", "int64_t *", "unsigned *")
    body = f"{enumerators(text)}\n{interfaces(others + routines, *outputs)}"
    return module("rtcblas", ", intrinsic :: iso_c_binding", body)


def rocblas_modules() -> str:
    dialect = rocblas.ROCBLAS
    functions = list(declared(read("rtcblas-rocblas/rocblas/rocblas.h")))
    for transfer, width in product(TRANSFERS, WIDTHS):
        declarations = transfer.declarations("int64_t" if width else dialect.integer)
        functions.append((dialect.status, rocblas.transfer_name(transfer, width), declarations))
    for form in product(ENTRY_POINTS, WIDTHS):
        functions.append((dialect.status, rocblas.name_of(*form), dialect.declarations(*form)))
    values = enumerators(read("rtcblas-rocblas/rocblas/rocblas-types.h"))
    body = interfaces(functions, "rocblas_pointer_mode *", "rocblas_atomics_mode *")
    return (
        module("rocblas_enums", ", intrinsic :: iso_c_binding", values)
        + "\n"
        + module("rocblas", " rocblas_enums", body)
    )


def files() -> Iterator[tuple[str, str]]:
    yield "bindings/fortran/rtcblas.f90", f"! {NOTICE}\n{native_module()}"
    yield "bindings/fortran/rocblas.f90", f"! {NOTICE}\n{rocblas_modules()}"
