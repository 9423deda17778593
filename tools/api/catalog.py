"""The table as C data, for src/catalog/routine.h."""

from typing import Iterable, Iterator

from c_text import NOTICE
from kernel_text import kernel_text
from model import Access, Operand, Routine, Storage, TableError, Type
from rows.terms import TYPES
from table import ROUTINES

REAL_BYTES = {"u8": 1, "f16": 2, "bf16": 2, "f32": 4, "f64": 8}
ENTRIES = list(dict.fromkeys(name for routine in ROUTINES for name in routine.kernel.entries))


def words(names: Iterable[str]) -> str:
    return '" ' + "".join(f"{name} " for name in names) + '"'


def bits(truths: Iterable[bool]) -> int:
    return sum(truth << place for place, truth in enumerate(truths))


def layout(datatype: str) -> tuple[int, int]:
    """The bytes of a real number, and how many of those make an element."""
    precision, field = datatype.split("_")
    return REAL_BYTES[precision], {"r": 1, "c": 2}[field]


def type_row(chosen: Type) -> str:
    roles = (chosen.data, chosen.scalar, chosen.real)
    (real_bytes, width), (scalar_bytes, scalar_width) = layout(chosen.data), layout(chosen.scalar)
    datatypes = ", ".join(f"rtcblas_datatype_{datatype}" for datatype in roles)
    sizes = f"{real_bytes * width}, {scalar_bytes * scalar_width}, {real_bytes}, sizeof(int64_t)"
    macro = "RTC_" + chosen.data.split("_")[0].upper()
    return (
        f'{{"{chosen.name}", {words(chosen.aliases)}, "{macro}", {{{datatypes}}}, {{{sizes}}}, '
        f"{width}, {scalar_width}}},\n"
    )


def operand_row(operand: Operand) -> str:
    inc = f'"{operand.inc}"' if operand.inc else "NULL"
    return (
        f'{{"{operand.name}", {inc}, RTC_SHAPE_{operand.shape.name}, RTC_ROLE_{operand.role.name}, '
        f"RTC_EXTENT_{operand.rows.name}, RTC_EXTENT_{operand.columns.name}, "
        f"RTC_STORAGE_{operand.storage.name}, RTC_STRUCTURE_{operand.structure.name}, "
        f"{int(Access.READ in operand.access)}, {int(operand.written)}, "
        f"{int(operand.kept_if_complex)}, {int(bool(operand.ex_type))}}}"
    )


def defines(routine: Routine) -> dict[str, int]:
    def mask(access: Access) -> int:
        return bits(access in vector.access for vector in routine.vectors)

    walk = {"VECTORS": len(routine.vectors), "READS": mask(Access.READ)}
    walk["WRITES"] = mask(Access.WRITE)
    storage = routine.matrix.storage if routine.matrix else Storage.DENSE
    stored = {"BANDED": storage is Storage.BANDED, "PACKED": storage is Storage.PACKED}
    return {**(walk if routine.kernel.walks else {}), **stored, **routine.kernel.defines}


def routine_row(routine: Routine) -> str:
    depth = routine.kernel.defines.get("DEPTH", 0)
    if routine.kernel.walks and depth.bit_count() != 1:
        raise TableError(f"the row of {routine.name}: DEPTH must be a power of two")
    files = "".join(f'"{name}", ' for name in routine.kernel.files)
    entries = ", ".join(f'[RTC_ENTRY_{name.upper()}] = "{name}"' for name in routine.kernel.entries)
    ex = "".join(f"{{RTC_TYPE_{t.name.upper()}, rtcblas_datatype_{e}}}, " for t, e in routine.ex)
    text = "".join(f"#define RTC_{name} {value:d}\\n" for name, value in defines(routine).items())
    fields = {
        "name": f'"{routine.name}"',
        "aliases": words(routine.aliases),
        "types": hex(sum(1 << TYPES.index(chosen) for chosen in routine.types)),
        "when_real": f"rtcblas_routine_{routine.when_real or routine.name}",
        "real_twin": f"rtcblas_routine_{routine.real_twin or routine.when_real or routine.name}",
        "increments": f"RTC_INCREMENTS_{routine.increments.name}",
        "sharing": f"RTC_SHARING_{routine.sharing.name}",
        "options": f"{{{', '.join(f'RTC_OPTION_{o.name}' for o in routine.options) or 0}}}",
        "option_count": len(routine.options),
        "operand_count": len(routine.operands),
        "vector_count": len(routine.vectors),
        "first_vector": routine.operands.index(routine.vectors[0]) if routine.vectors else 0,
        "matrix": routine.operands.index(routine.matrix) if routine.matrix else 0,
        "conjugates": int(routine.conjugates),
        "ignores_order": int(routine.ignores_order),
        "written_operands": bits(operand.written for operand in routine.operands),
        "mode_operands": bits(operand.follows_pointer_mode for operand in routine.operands),
        "operands": f"{{{', '.join(map(operand_row, routine.operands)) or '{0}'}}}",
        "ex": f"(const struct rtc_ex_choice[]){{{ex}{{0}}}}",
        "files": f"(const char *const[]){{{files}NULL}}",
        "entries": f"{{{entries}}}",
        "defines": f'"{text}"',
        "depth_bits": max(depth.bit_length() - 1, 0),
    }
    return "{\n" + "".join(f"    .{name} = {value},\n" for name, value in fields.items()) + "},\n"


def enumeration(name: str, members: Iterable[str]) -> str:
    lines = "".join(f"    {name.upper()}_{member.upper()},\n" for member in members)
    return f"enum {name}_id {{\n{lines}    {name.upper()}_COUNT\n}};\n\n"


def routine_table(name: str) -> str:
    return f"const struct rtc_routine {name}[] = {{\n{''.join(map(routine_row, ROUTINES))}}};\n"


def built_files() -> Iterator[tuple[str, str]]:
    yield "catalog_ids.h", (
        f"/* {NOTICE} */\n#define RTC_ROUTINE_COUNT {len(ROUTINES)}\n\n"
        + enumeration("rtc_type", (chosen.name for chosen in TYPES))
        + enumeration("rtc_entry", ENTRIES)
    )
    yield "catalog.c", (
        f'/* {NOTICE} */\n#include "catalog/routine.h"\n\n'
        f"const struct rtc_type rtc_types[] = {{\n{''.join(map(type_row, TYPES))}}};\n\n"
        + routine_table("rtc_routines")
    )
    yield "kernel_text.c", f'/* {NOTICE} */\n#include "jit/source.h"\n\n{kernel_text()}'
