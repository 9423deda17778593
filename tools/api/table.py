"""Every routine, as one row. The C tables, the entry points and all bindings follow from this."""

from typing import Optional

from model import Access, Increments, Kernel, Operand, Option, Role, Routine, Shape, Type, Vendor
from model import entry_points

F16 = Type("f16", "f16_r", "f16_r", ("h", "half", "f16_r"))
BF16 = Type("bf16", "bf16_r", "bf16_r", ("bf16_r",))
F32 = Type("f32", "f32_r", "f32_r", ("s", "float", "f32_r"))
F64 = Type("f64", "f64_r", "f64_r", ("d", "double", "f64_r"))
C32 = Type("c32", "f32_c", "f32_c", ("c", "sc", "f32_c"))
C64 = Type("c64", "f64_c", "f64_c", ("z", "dz", "f64_c"))
# In these, the last letter is the type of the scalars.
C32R = Type("c32r", "f32_c", "f32_r", ("cs",))
C64R = Type("c64r", "f64_c", "f64_r", ("zd",))
F16S = Type("f16s", "f16_r", "f32_r", ("hs",))
BF16S = Type("bf16s", "bf16_r", "f32_r", ("bfs",))
F32D = Type("f32d", "f32_r", "f64_r", ("ds",))
U8 = Type("u8", "u8_r", "u8_r", ("u8_r",))
TYPES = (F16, BF16, F32, F64, C32, C64, C32R, C64R, F16S, BF16S, F32D, U8)

READ, WRITE, UPDATE = Access.READ, Access.WRITE, Access.UPDATE
UPLO, N, BATCH, EXECUTION = Option.UPLO, Option.N, Option.BATCH_COUNT, Option.EXECUTION


def vector(name: str, access: Access) -> Operand:
    return Operand(name, Shape.VECTOR, Role.DATA, access, f"{name}_type")


def number(name: str, role: Role, access: Access, ex_type: Optional[str] = None) -> Operand:
    return Operand(name, Shape.NUMBER, role, access, ex_type)


def result(role: Role) -> Operand:
    ex_type = None if role is Role.INDEX else "result_type"
    return Operand("result", Shape.RESULT, role, WRITE, ex_type)


def param(access: Access) -> Operand:
    return Operand("param", Shape.PARAM, Role.REAL, access, "param_type")


def executed(execution: str, *types: Type) -> tuple[tuple[Type, str], ...]:
    return tuple((chosen, execution) for chosen in types)


def as_stored(*types: Type) -> tuple[tuple[Type, str], ...]:
    return tuple((chosen, chosen.data) for chosen in types)


def kernel(arguments: str, *files: str, **defines: int) -> Kernel:
    """Every module can scan its operands, so that check_numerics never needs another compile."""
    text = (f"args/{arguments}.h", "element.h", *files, "args/scan.h", "scan.h")
    return Kernel(text, ("main", "scan"), defines)


def mapping(*files: str, **defines: int) -> Kernel:
    """Applies the last file's step to each element."""
    plain = kernel("walk", *files, "walk.h", "map.h", **defines)
    return Kernel(plain.files, plain.entries, defines, walks=True)


def reduction(*files: str, **defines: int) -> Kernel:
    """Reduces each item by the last file's step and merge. It can also zero its own tickets."""
    plain = kernel("walk", *files, "walk.h", "args/reduce.h", "reduce.h", **defines)
    text, entries = (*plain.files, "args/fill.h", "fill.h"), (*plain.entries, "teams", "fill")
    return Kernel(text, entries, defines, walks=True)


X, Y = vector("x", READ), vector("y", READ)
ALPHA = Operand("alpha", Shape.SCALAR, Role.SCALAR, READ, "alpha_type")
RANK2 = (UPLO, N, ALPHA, X, Y, Operand("A", Shape.TRIANGLE, Role.DATA, UPDATE), BATCH)
DOT = (N, X, Y, BATCH, result(Role.SCALAR), EXECUTION)
DOT_EX = (
    *as_stored(F16, F32, F64, C32, C64),
    *executed("f32_r", F16, BF16),
    *executed("f64_r", F32D),
)
AXPY_EX = as_stored(F16, F32, F64, C32, C64) + executed("f32_r", F16, F16S, BF16, BF16S)

ROUTINES = (
    Routine(
        "nrm2",
        (N, X, BATCH, result(Role.REAL), EXECUTION),
        reduction("sum.h", "squares.h", "routines/nrm2.h", DEPTH=4),
        dict(snrm2=F32, dnrm2=F64, scnrm2=C32, dznrm2=C64),
        executed("f32_r", F16, BF16, F32, C32) + executed("f64_r", F64, C64),
    ),
    Routine(
        "rot",
        (
            N,
            vector("x", UPDATE),
            vector("y", UPDATE),
            Operand("c", Shape.SCALAR, Role.REAL, READ),
            Operand("s", Shape.SCALAR, Role.SCALAR, READ, "cs_type"),
            BATCH,
            EXECUTION,
        ),
        mapping("number.h", "routines/rot.h", DEPTH=1),
        dict(srot=F32, drot=F64, crot=C32, zrot=C64, csrot=C32R, zdrot=C64R),
        executed("f32_r", F16, BF16) + as_stored(F32, F64, C32, C64, C32R, C64R),
        Increments.UNIT_OR_OPPOSED,
    ),
    Routine(
        "rotg",
        (
            number("a", Role.DATA, UPDATE),
            number("b", Role.DATA, UPDATE, "ab_type"),
            number("c", Role.REAL, WRITE),
            number("s", Role.DATA, WRITE, "cs_type"),
            BATCH,
            EXECUTION,
        ),
        kernel("givens", "rotg_math.h", "routines/rotg.h"),
        dict(srotg=F32, drotg=F64, crotg=C32, zrotg=C64),
        increments=Increments.NONE,
        family="givens",
    ),
    Routine(
        "rotm",
        (N, vector("x", UPDATE), vector("y", UPDATE), param(READ), BATCH, EXECUTION),
        mapping("number.h", "routines/rotm.h", DEPTH=1),
        dict(srotm=F32, drotm=F64),
        increments=Increments.UNIT_OR_OPPOSED,
    ),
    Routine(
        "rotmg",
        (
            number("d1", Role.REAL, UPDATE, "d1_type"),
            number("d2", Role.REAL, UPDATE, "d2_type"),
            number("x1", Role.REAL, UPDATE, "x1_type"),
            number("y1", Role.REAL, READ, "y1_type"),
            param(WRITE),
            BATCH,
            EXECUTION,
        ),
        kernel("givens", "rotmg_math.h", "routines/rotmg.h"),
        dict(srotmg=F32, drotmg=F64),
        increments=Increments.NONE,
        family="givens",
    ),
    Routine(
        "her2",
        RANK2,
        kernel("rank2", "number.h", "routines/rank2.h", CONJUGATE=1),
        dict(cher2=C32, zher2=C64),
        increments=Increments.FORWARD,
        vendors=Vendor.TYPED,
        family="rank2",
    ),
    Routine(
        "syr2",
        RANK2,
        kernel("rank2", "number.h", "routines/rank2.h", CONJUGATE=0),
        dict(ssyr2=F32, dsyr2=F64, csyr2=C32, zsyr2=C64),
        increments=Increments.FORWARD,
        vendors=Vendor.TYPED,
        family="rank2",
    ),
    Routine(
        "memset",
        (),
        Kernel(("args/fill.h", "fill.h"), ("fill",)),
        dict(memset=U8),
        increments=Increments.NONE,
        vendors=Vendor.NONE,
    ),
    Routine(
        "axpy",
        (N, ALPHA, X, vector("y", UPDATE), BATCH, EXECUTION),
        mapping("number.h", "routines/axpy.h", DEPTH=1),
        dict(haxpy=F16, saxpy=F32, daxpy=F64, caxpy=C32, zaxpy=C64),
        AXPY_EX,
    ),
    Routine(
        "scal",
        (N, ALPHA, vector("x", UPDATE), BATCH, EXECUTION),
        mapping("number.h", "routines/scal.h", DEPTH=2),
        dict(sscal=F32, dscal=F64, cscal=C32, zscal=C64, csscal=C32R, zdscal=C64R),
        AXPY_EX + as_stored(C32R, C64R),
    ),
    Routine(
        "copy",
        (N, X, vector("y", WRITE), BATCH),
        mapping("routines/copy.h", DEPTH=2),
        dict(scopy=F32, dcopy=F64, ccopy=C32, zcopy=C64),
    ),
    Routine(
        "dot",
        DOT,
        reduction("sum.h", "routines/dot.h", DEPTH=2, CONJUGATE=0),
        dict(hdot=F16, bfdot=BF16, sdot=F32, ddot=F64, cdotu=C32, zdotu=C64),
        DOT_EX,
        aliases=("dotu",),
    ),
    Routine(
        "dotc",
        DOT,
        reduction("sum.h", "routines/dot.h", DEPTH=2, CONJUGATE=1),
        dict(cdotc=C32, zdotc=C64),
        DOT_EX,
        family="dot",
        when_real="dot",
    ),
    Routine(
        "asum",
        (N, X, BATCH, result(Role.REAL), EXECUTION),
        reduction("sum.h", "routines/asum.h", DEPTH=4),
        dict(sasum=F32, dasum=F64, scasum=C32, dzasum=C64),
        family="sizes",
    ),
    Routine(
        "amax",
        (N, X, BATCH, result(Role.INDEX)),
        reduction("routines/extreme.h", DEPTH=4, LEAST=0),
        dict(isamax=F32, idamax=F64, icamax=C32, izamax=C64),
        aliases=("iamax",),
        family="sizes",
    ),
    Routine(
        "amin",
        (N, X, BATCH, result(Role.INDEX)),
        reduction("routines/extreme.h", DEPTH=4, LEAST=1),
        dict(isamin=F32, idamin=F64, icamin=C32, izamin=C64),
        aliases=("iamin",),
        family="sizes",
    ),
    Routine(
        "swap",
        (N, vector("x", UPDATE), vector("y", UPDATE), BATCH),
        mapping("routines/swap.h", DEPTH=2),
        dict(sswap=F32, dswap=F64, cswap=C32, zswap=C64),
    ),
)

ENTRY_POINTS = [entry for routine in ROUTINES for entry in entry_points(routine)]
