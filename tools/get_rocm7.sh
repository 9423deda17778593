#!/usr/bin/env bash
# get_rocm7.sh FOLDER: unpacks ROCm 7's compiler and headers from Debian, for the tests. It installs
# nothing, does nothing if FOLDER is there, and exits with 77 where the packages cannot be had.
#
# FOLDER gets `include` and `lib`, like any ROCm. The libraries need a newer C library than most
# systems have, so a program that loads them is started as `FOLDER/run PROGRAM [ARGUMENT]...`.
set -euo pipefail

WITH_DEPENDENCIES=(libhiprtc7 libhiprtc-builtins7 libamd-comgr3)
HEADERS=(libamdhip64-dev libamd-comgr-dev librocblas-dev libhipblas-dev libhipblas-common-dev)
KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

if [ $# != 1 ]; then
    echo "usage: $0 FOLDER" >&2
    exit 2
fi
folder=$1
[ ! -x "$folder/run" ] || exit 0
if [ -e "$folder" ]; then
    echo "rtcblas: $folder is in the way of ROCm 7" >&2
    exit 1
fi

give_up() {
    echo "rtcblas: ROCm 7 cannot be had here: $*" >&2
    exit 77
}

# shellcheck disable=SC2016 # the format is apt's
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 2>/dev/null | sed -n 1p) || true
[ -n "$mirror" ] || give_up "apt has no package list from Debian"

# The folder appears whole or not at all.
mkdir -p "$(dirname "$folder")"
work=$(mktemp -d "$(realpath "$folder").XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,archives/partial,rocm}
touch "$work/status"
for suite in unstable experimental; do
    echo "deb [signed-by=$KEYRING] $mirror $suite main"
done >"$work/sources.list"

# An apt that shares the system's proxy settings, but not its sources or its state.
own_apt() {
    (cd "$work/archives" && apt-get -qq -t experimental -o Dir::Etc::sourcelist="$work/sources.list" \
        -o Dir::Etc::sourceparts=- -o Dir::State::lists="$work/lists" -o Dir::Cache="$work" \
        -o Dir::State::status="$work/status" -o APT::Sandbox::User="$(id -un)" "$@" >/dev/null)
}
own_apt update --error-on=any || give_up "Debian's experimental suite is out of reach"
own_apt install --yes --download-only --no-install-recommends "${WITH_DEPENDENCIES[@]}" ||
    give_up "the compiler's packages did not come"
own_apt download "${HEADERS[@]}" || give_up "the headers' packages did not come"

cd "$work/rocm"
for package in "$work"/archives/*.deb; do
    dpkg-deb --extract "$package" .
done
ln -s usr/include include
ln -s "$(dirname usr/lib/*/libhiprtc.so.7)" lib
find lib/ -xtype l -delete # the headers' packages name libraries that were not fetched

# The loader's option, unlike LD_LIBRARY_PATH, does not reach the program's children.
cat >run <<'END'
#!/bin/sh
rocm=$(dirname "$(realpath "$0")")
export RTCBLAS_HIPRTC_LIBRARY="$rocm/lib/libhiprtc.so.7"
exec "$rocm"/lib/ld-linux*.so.? --library-path "$rocm/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$@"
END
chmod +x run
cd "$OLDPWD"
mv --no-target-directory "$work/rocm" "$folder"
