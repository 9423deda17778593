/* Chooses among a routine's types, by those of its operands. */
#ifndef RTC_PYTHON_TYPING_H
#define RTC_PYTHON_TYPING_H

#include "call.h"

#include "catalog/routine.h"

/* This may also change the routine to the one that does the same for these types. */
bool choose_type(const struct call *call, rtcblas_routine *routine, enum rtc_type_id *type);

static inline rtcblas_datatype type_in_role(enum rtc_type_id type, enum rtc_role role)
{
    return role == RTC_ROLE_INDEX ? INDEX_TYPE : rtc_types[type].datatype[role];
}

/* Whether an array has this type, or a number can be given it. Raises nothing. */
bool has_type(const struct operand *operand, rtcblas_datatype type);

/* Raises the TypeError for an operand that lacks the type that `source` calls for. */
bool refuse_type(const struct operand *operand, rtcblas_datatype type,
                 const struct operand *source);

#endif
