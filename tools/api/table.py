"""Every typed entry point, as data. The C API and all bindings are generated from this."""

from dataclasses import dataclass
from enum import Enum
from typing import Iterator, Optional


class Form(Enum):
    PLAIN = ""
    BATCHED = "_batched"
    STRIDED = "_strided_batched"


class Kind(Enum):
    FILL = "fill"
    INTEGER = "integer"  # a size, increment, leading dimension or count
    STRIDE = "stride"
    DATATYPE = "datatype"
    POINTER = "pointer"
    POINTER_ARRAY = "pointer array"


@dataclass(frozen=True)
class Operand:
    """A pointer argument."""

    name: str
    role: str  # whose type it has: "data", "scalar" or "real"
    written: bool = False
    inc: Optional[str] = None  # the increment or leading dimension that follows it
    per_item: bool = True  # an array or a stride in the batched forms
    ex_type: Optional[str] = None  # the datatype argument that follows it in the _ex forms


@dataclass(frozen=True)
class Typed:
    """One choice of types, named outright since BLAS's prefixes are irregular."""

    name: str
    data: str
    scalar: str


@dataclass(frozen=True)
class Routine:
    name: str
    typed: tuple[Typed, ...]
    # In order: operands, and the names "uplo", "n", "batch_count" and "execution_type".
    arguments: tuple[object, ...]

    @property
    def operands(self) -> list[Operand]:
        return [argument for argument in self.arguments if isinstance(argument, Operand)]

    @property
    def has_ex(self) -> bool:
        return "execution_type" in self.arguments


def same(*pairs: tuple[str, str]) -> tuple[Typed, ...]:
    return tuple(Typed(name, datatype, datatype) for name, datatype in pairs)


X_IN = Operand("x", "data", inc="incx", ex_type="x_type")
Y_IN = Operand("y", "data", inc="incy")
X_OUT = Operand("x", "data", written=True, inc="incx", ex_type="x_type")
Y_OUT = Operand("y", "data", written=True, inc="incy", ex_type="y_type")
ALPHA = Operand("alpha", "scalar", per_item=False)
RANK2 = ("uplo", "n", ALPHA, X_IN, Y_IN, Operand("A", "data", True, "lda"), "batch_count")

ROUTINES = (
    Routine(
        "nrm2",
        same(("snrm2", "f32_r"), ("dnrm2", "f64_r"))
        + (Typed("scnrm2", "f32_c", "f32_r"), Typed("dznrm2", "f64_c", "f64_r")),
        (
            "n",
            X_IN,
            "batch_count",
            Operand("result", "real", written=True, per_item=False, ex_type="result_type"),
            "execution_type",
        ),
    ),
    Routine(
        "rot",
        same(("srot", "f32_r"), ("drot", "f64_r"), ("crot", "f32_c"), ("zrot", "f64_c"))
        + (Typed("csrot", "f32_c", "f32_r"), Typed("zdrot", "f64_c", "f64_r")),
        (
            "n",
            X_OUT,
            Y_OUT,
            Operand("c", "real", per_item=False),
            Operand("s", "scalar", per_item=False, ex_type="cs_type"),
            "batch_count",
            "execution_type",
        ),
    ),
    Routine(
        "rotg",
        same(("srotg", "f32_r"), ("drotg", "f64_r"), ("crotg", "f32_c"), ("zrotg", "f64_c")),
        (
            Operand("a", "data", written=True),
            Operand("b", "data", written=True),
            Operand("c", "real", written=True),
            Operand("s", "data", written=True),
            "batch_count",
        ),
    ),
    Routine(
        "rotm",
        same(("srotm", "f32_r"), ("drotm", "f64_r")),
        ("n", X_OUT, Y_OUT, Operand("param", "real"), "batch_count"),
    ),
    Routine(
        "rotmg",
        same(("srotmg", "f32_r"), ("drotmg", "f64_r")),
        (
            Operand("d1", "real", written=True),
            Operand("d2", "real", written=True),
            Operand("x1", "real", written=True),
            Operand("y1", "real"),
            Operand("param", "real", written=True),
            "batch_count",
        ),
    ),
    Routine("her2", same(("cher2", "f32_c"), ("zher2", "f64_c")), RANK2),
    Routine(
        "syr2",
        same(("ssyr2", "f32_r"), ("dsyr2", "f64_r"), ("csyr2", "f32_c"), ("zsyr2", "f64_c")),
        RANK2,
    ),
)


@dataclass(frozen=True)
class Parameter:
    """One parameter after the handle."""

    name: str
    kind: Kind
    datatype: Optional[str] = None  # of what a pointer points to; None in the _ex forms
    written: bool = False


@dataclass(frozen=True)
class EntryPoint:
    routine: Routine
    form: Form
    typed: Optional[Typed]  # None for _ex

    @property
    def name(self) -> str:
        """Without the library's prefix."""
        if self.typed:
            return self.typed.name + self.form.value
        return f"{self.routine.name}{self.form.value}_ex"

    def datatype(self, role: str) -> Optional[str]:
        if not self.typed:
            return None
        real = self.typed.data.replace("_c", "_r")
        return {"data": self.typed.data, "scalar": self.typed.scalar, "real": real}[role]

    def stride(self, operand: Operand) -> Optional[str]:
        has_stride = operand.per_item and self.form is Form.STRIDED
        return f"stride_{operand.name}" if has_stride else None

    def expand(self, operand: Operand) -> Iterator[Parameter]:
        is_array = operand.per_item and self.form is Form.BATCHED
        kind = Kind.POINTER_ARRAY if is_array else Kind.POINTER
        yield Parameter(operand.name, kind, self.datatype(operand.role), operand.written)
        if operand.ex_type and not self.typed:
            yield Parameter(operand.ex_type, Kind.DATATYPE)
        if operand.inc:
            yield Parameter(operand.inc, Kind.INTEGER)
        if stride := self.stride(operand):
            yield Parameter(stride, Kind.STRIDE)

    @property
    def parameters(self) -> list[Parameter]:
        found: list[Parameter] = []
        for argument in self.routine.arguments:
            if isinstance(argument, Operand):
                found += self.expand(argument)
            elif argument == "uplo":
                found.append(Parameter("uplo", Kind.FILL))
            elif argument == "n" or (argument == "batch_count" and self.form is not Form.PLAIN):
                found.append(Parameter(str(argument), Kind.INTEGER))
            elif argument == "execution_type" and not self.typed:
                found.append(Parameter("execution_type", Kind.DATATYPE))
        return found


def entry_points(routine: Routine) -> list[EntryPoint]:
    """Grouped by form."""
    choices: list[Optional[Typed]] = [*routine.typed, *([None] if routine.has_ex else [])]
    return [EntryPoint(routine, form, typed) for form in Form for typed in choices]


ENTRY_POINTS = [entry for routine in ROUTINES for entry in entry_points(routine)]
