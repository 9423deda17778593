#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to `meson setup`.
set -euo pipefail
cd "$(dirname "$0")/.."
. tools/setup.sh

need libcmocka-dev pkg-config --exists cmocka
need g++ c++ --version
if apt_command >/dev/null; then # without it the comparisons with the reference BLAS are skipped
    need libblas3 compgen -G '/usr/lib/*/blas/libblas.so.3'
fi
install_build_tools
say "building in $BUILD"
configure "$BUILD" -Dtests=enabled "$@"
quietly ninja -C "$BUILD"
python3 tools/run_tests.py "$BUILD"
