"""The Fortran modules, made from the C headers' enumerators and prototypes."""

import re
from typing import Iterator

import native
import rocblas
from c_text import NOTICE, wrap
from model import ROOT, TableError
from table import ENTRY_POINTS

Function = tuple[str, str, list[str]]  # C's result type, the name, C's parameter declarations

VALUES = {
    "bool": "logical(c_bool)",
    "size_t": "integer(c_size_t)",
    **dict.fromkeys(("int", "unsigned", "rocblas_int"), "integer(c_int)"),
    **dict.fromkeys(("int64_t", "rocblas_stride"), "integer(c_int64_t)"),
    **dict.fromkeys(("rtcblas_handle", "rocblas_handle", "hipStream_t"), "type(c_ptr)"),
}
NATIVE_HEADERS = ("types", "handle", "diagnostics")
# The calls that take these are left out.
FOR_C_ALONE = re.compile(r"rtcblas_(options|device_info|log_callback)\b")


def read(*headers: str) -> str:
    return "".join((ROOT / name).read_text() for name in headers)


def declared(text: str) -> Iterator[Function]:
    for declaration in re.findall(r"^RTCBLAS_API ([^;]*);", text, re.M):
        match = re.fullmatch(r"(.*?) ?(\w+)\((.*)\)", " ".join(declaration.split()))
        if not match:
            raise TableError(f"this is no prototype: {declaration}")
        if not FOR_C_ALONE.search(match[3]):
            yield match[1], match[2], [] if match[3] == "void" else match[3].strip().split(", ")


def enums(text: str) -> dict[str, list[str]]:
    """Each one's enumerators, with their values."""
    code = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
    found = re.findall(r"typedef enum \w+ \{(.*?)\} (\w+);", code, re.S)
    return {name: [value.strip() for value in body.split(",")] for body, name in found}


def enumerators(text: str) -> str:
    def block(values: list[str]) -> str:
        lines = "".join(f"        enumerator :: {value}\n" for value in values)
        return f"    enum, bind(c)\n{lines}    end enum\n"

    return "".join(map(block, enums(text).values()))


def fortran_type(c_type: str, values: dict[str, str]) -> str:
    if "*" not in c_type and c_type not in values:
        raise TableError(f"there is no Fortran type for {c_type}")
    return values.get(c_type, "type(c_ptr)")


def interface(function: Function, values: dict[str, str], outputs: tuple[str, ...]) -> str:
    """Pointers are addresses by value, but those whose C type is in `outputs` are variables."""
    result, name, parameters = function
    names, lines = [], ["import"]
    for parameter in parameters:
        c_type, dummy = re.findall(r"(.*?) ?(\w+)(?:\[\])?$", parameter)[0]
        names.append(dummy)
        if c_type in outputs:
            lines.append(f"{fortran_type(c_type[:-1].strip(), values)}, intent(out) :: {dummy}")
        else:
            lines.append(f"{fortran_type(c_type, values)}, value :: {dummy}")
    kind = "subroutine" if result == "void" else "function"
    if kind == "function":
        lines.append(f"{fortran_type(result, values)} :: {name}")
    heading = wrap(f"        {kind} {name}(", names or [""], ")", " " * 16).replace("\n", " &\n")
    body = "".join(f"            {line}\n" for line in lines)
    return f"{heading} &\n                bind(c, name='{name}')\n{body}        end {kind}\n"


def interfaces(text: str, types: str, *outputs: str) -> str:
    values = VALUES | dict.fromkeys(enums(types), VALUES["int"])
    return "\n".join(interface(function, values, outputs) for function in declared(text))


def module(name: str, uses: str, body: str) -> str:
    return f"module {name}\n    use{uses}\n    implicit none\n\n{body}end module {name}\n"


def native_module() -> str:
    """A routine's pointers are all addresses, since the pointer mode may put any on the device."""
    text = read(*(f"include/rtcblas/{name}.h" for name in NATIVE_HEADERS))
    routines = "".join(native.signature(entry, "RTCBLAS_API ", ";\n") for entry in ENTRY_POINTS)
    outputs = ("rtcblas_handle *", "void **", "int64_t *", "unsigned *")
    calls = interfaces(text, text, *outputs, *(f"{name} *" for name in enums(text)))
    body = f"    interface\n{calls}\n{interfaces(routines, text)}    end interface\n"
    uses = ", intrinsic :: iso_c_binding"
    return f"! {NOTICE}\n" + module("rtcblas", uses, f"{enumerators(text)}\n{body}")


def rocblas_modules() -> str:
    types = read("include/rtcblas-rocblas/rocblas/rocblas-types.h")
    text = read("include/rtcblas-rocblas/rocblas/rocblas.h") + rocblas.prototypes()
    calls = interfaces(text, types, *(f"{name} *" for name in enums(types)))
    return (
        f"! {NOTICE}\n"
        + module("rocblas_enums", ", intrinsic :: iso_c_binding", enumerators(types))
        + "\n"
        + module("rocblas", " rocblas_enums", f"    interface\n{calls}    end interface\n")
    )


FILES = {"rtcblas.f90": native_module, "rocblas.f90": rocblas_modules}
