#!/usr/bin/env bash
# Formats the C and C++ sources. With --check, only reports what it would change.
set -euo pipefail
cd "$(dirname "$0")/.."

mode=(-i)
if [ "${1:-}" = --check ]; then
    mode=(--dry-run --Werror)
fi
git ls-files -z --cached --others --exclude-standard '*.c' '*.h' '*.cpp' |
    xargs -0 clang-format "${mode[@]}"
