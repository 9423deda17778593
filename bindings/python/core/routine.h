/* Calls any routine, by what its row in the table says of its operands. */
#ifndef RTC_PYTHON_ROUTINE_H
#define RTC_PYTHON_ROUTINE_H

#include "call.h"

/* run(routine, *choices, *operands), in the order of the C call. An output that is None is made.
 * Returns the operands that are written and not read, in a tuple if there are several. */
PyObject *run_routine(PyObject *module, PyObject *const *arguments, Py_ssize_t count);

#endif
