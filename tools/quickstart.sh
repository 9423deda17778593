#!/usr/bin/env bash
# Installs what is missing, builds rtcblas and its tools, and runs the example.
set -euo pipefail
cd "$(dirname "$0")/.."
. tools/setup.sh

install_build_tools
say "building in $BUILD"
configure "$BUILD"
quietly ninja -C "$BUILD" examples/quickstart tools/bench/rtc-bench tools/warm/rtc-warm
"$BUILD/examples/quickstart"
