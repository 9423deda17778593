"""The rocBLAS and cuBLAS entry points that the preload library takes over."""

from itertools import product
from typing import Iterator

import rocblas
from dialect import WIDTHS, Dialect, returning, routines, source
from model import EntryPoint, Form, Kind, Option, Role, Routine, Shape, Vendor

CUBLAS = Dialect(
    "cublasStatus_t",
    "cublasHandle_t",
    "int",
    {
        "f32_c": "cuComplex",
        "f64_c": "cuDoubleComplex",
        Kind.FILL: "cublasFillMode_t",
        Kind.OPERATION: "cublasOperation_t",
        Kind.DIAGONAL: "cublasDiagType_t",
        Kind.STRIDE: "long long",
        Kind.DATATYPE: "cudaDataType",
    },
    datatype_letter="h",
)
# The datatypes of cuBLAS's typed routines. src/preload/cublas.h checks HIP's numbers for them.
DATATYPES = {"f32_r": "HIP_R_32F", "f64_r": "HIP_R_64F", "f32_c": "HIP_C_32F", "f64_c": "HIP_C_64F"}


def typed_entries(routine: Routine, form: Form = Form.PLAIN) -> list[EntryPoint]:
    """The few 16-bit names that cuBLAS has stay its own."""
    names = [name for name, chosen in routine.typed.items() if chosen.data in DATATYPES]
    return [EntryPoint(routine, form, name) for name in names]


def cublas_definitions(name: str, entry: EntryPoint, native: str = "") -> Iterator[str]:
    """`native` is a C expression for a typed routine to run in an Ex form's place."""
    has_integer = any(parameter.kind is Kind.INTEGER for parameter in entry.parameters)
    for width in WIDTHS if has_integer else WIDTHS[:1]:
        letters, *arguments = CUBLAS.words(entry.parameters, width)
        if native:
            letters = letters.replace(CUBLAS.datatype_letter, "-")
        chosen = native or f"rtcblas_{entry.name}"
        call = returning("RTC_TAKE_OVER(rtc_cublas, ", [chosen, letters, *arguments])
        declarations = CUBLAS.declarations(entry.parameters, width)
        yield CUBLAS.prototype(name + width, declarations)
        yield CUBLAS.definition(name + width, declarations, call)


def ex_types(entry: EntryPoint) -> dict[str, str]:
    """The datatype arguments with which an Ex form means this typed routine."""
    operands = entry.routine.operands
    types = {o.ex_type: str(entry.datatype(o.role)) for o in operands if o.ex_type}
    if Option.EXECUTION in entry.routine.arguments:
        role = next((o.role for o in operands if o.shape is Shape.RESULT), Role.DATA)
        types[Option.EXECUTION.value] = str(entry.datatype(role))
    return types


def choice_of_typed(routine: Routine) -> str:
    """Null for the mixtures that no typed routine has, which stay cuBLAS's."""
    text = ""
    for entry in typed_entries(routine):
        tests = [f"{name} == {DATATYPES[value]}" for name, value in ex_types(entry).items()]
        text += f"{' && '.join(tests)} ? (rtc_function)rtcblas_{entry.name} :\n        "
    return text + "NULL"


def cublas() -> str:
    texts: list[str] = []
    for routine in routines(Vendor.CUBLAS):
        for entry in typed_entries(routine):
            texts += cublas_definitions(f"cublas{entry.name.capitalize()}_v2", entry)
    for routine, form in product(routines(Vendor.CUBLAS_BATCHES), (Form.BATCHED, Form.STRIDED)):
        for entry in typed_entries(routine, form):
            texts += cublas_definitions("cublas" + entry.name.title().replace("_", ""), entry)
    for routine in routines(Vendor.CUBLAS_EX):
        prefix = "i" if any(operand.role is Role.INDEX for operand in routine.operands) else ""
        name = f"cublas{(prefix + routine.name).capitalize()}Ex"
        native = "" if routine.ex else choice_of_typed(routine)
        texts += cublas_definitions(name, EntryPoint(routine, Form.PLAIN, None), native)
    return source("preload/cublas.h", texts)


def rocblas_definition(entry: EntryPoint, width: str) -> str:
    arguments = [f"rtcblas_{entry.name}", *rocblas.ROCBLAS.words(entry.parameters, width)]
    call = returning("RTC_TAKE_OVER(rtc_rocblas, ", arguments)
    return rocblas.ROCBLAS.definition(*rocblas.signature(entry, width), call)


def over_rocblas() -> str:
    forms = rocblas.ROCBLAS.forms(*rocblas.ROUTINES)
    return source("preload/rocblas.h", (rocblas_definition(*form) for form in forms))


FILES = {"over_cublas.c": cublas, "over_rocblas.c": over_rocblas}
