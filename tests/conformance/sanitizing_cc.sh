#!/bin/sh
# The cpu back end's compiler in a sanitized build, so that the kernels are checked as well.
exec cc -g -fsanitize=address,undefined -fno-sanitize-recover=all "$@"
