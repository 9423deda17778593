"""Dense level 2."""

from model import Increments, Operand, Option, Role, Routine, Shape, Vendor
from rows.terms import ALPHA, BATCH, C32, C64, F32, F64, N, UPDATE, X, Y, kernel

RANK2 = (Option.UPLO, N, ALPHA, X, Y, Operand("A", Shape.TRIANGLE, Role.DATA, UPDATE), BATCH)

ROWS = (
    Routine(
        5,
        "her2",
        RANK2,
        kernel("rank2", "number.h", "routines/rank2.h", CONJUGATE=1),
        dict(cher2=C32, zher2=C64),
        increments=Increments.FORWARD,
        vendors=Vendor.TYPED,
        family="rank2",
    ),
    Routine(
        6,
        "syr2",
        RANK2,
        kernel("rank2", "number.h", "routines/rank2.h", CONJUGATE=0),
        dict(ssyr2=F32, dsyr2=F64, csyr2=C32, zsyr2=C64),
        increments=Increments.FORWARD,
        vendors=Vendor.TYPED,
        family="rank2",
    ),
)
