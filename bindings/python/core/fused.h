/* Fused programs, whose type each call's arrays choose. */
#ifndef RTC_PYTHON_FUSED_H
#define RTC_PYTHON_FUSED_H

#include "call.h"

/* parse(text) returns a program and its operands' names. It needs no device. */
PyObject *parse_program(PyObject *module, PyObject *arguments);

/* run_program(program, *operands), in the order declared. */
PyObject *run_program(PyObject *module, PyObject *const *arguments, Py_ssize_t count);

#endif
