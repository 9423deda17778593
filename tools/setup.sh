# shellcheck shell=bash
# Sourced by quickstart.sh, test.sh and .ci/run: installs what is missing, and builds.

BUILD=${RTCBLAS_BUILD_DIR:-build}
missing=()

say() {
    printf 'rtcblas: %s\n' "$*" >&2
}

# need PACKAGES COMMAND...: the Debian packages are missing unless the command succeeds.
need() {
    local packages
    read -ra packages <<<"$1"
    shift
    "$@" >/dev/null 2>&1 || missing+=("${packages[@]}")
}

has_header() {
    printf '#include <%s>\n' "$1" | cc -E -xc -
}

has_rocm() {
    compgen -G "${ROCM_PATH:-/opt/rocm}/lib*/libamdhip64.so*" ||
        compgen -G "/opt/rocm/lib*/libamdhip64.so*" ||
        PATH=$PATH:/sbin ldconfig -p | grep libamdhip64
}

# Prints the command that runs apt-get here; fails if there is none.
apt_command() {
    command -v apt-get >/dev/null || return 1
    if [ "$(id -u)" = 0 ]; then
        echo env
    else
        command -v sudo
    fi
}

apt_get() {
    "$(apt_command)" DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >/dev/null
}

install_missing() {
    [ ${#missing[@]} -gt 0 ] || return 0
    if ! apt_command >/dev/null; then
        say "please install these, by their Debian names, and run this again: ${missing[*]}"
        exit 1
    fi
    say "installing ${missing[*]}"
    apt_get update || say "the package lists could not all be updated"
    apt_get install -y --no-install-recommends "${missing[@]}"
    missing=()
}

# Only AMD GPUs need ROCm, so a machine that cannot get it goes on without.
install_rocm() {
    has_rocm >/dev/null 2>&1 && return 0
    if apt_command >/dev/null; then
        say "no ROCm was found; installing libamdhip64-dev, the distribution's HIP and hipRTC"
        apt_get update || true
        apt_get install -y --no-install-recommends libamdhip64-dev && return 0
    fi
    say "going on without ROCm; an AMD GPU needs its HIP runtime and hipRTC (libamdhip64-dev)"
}

# Ubuntu 22.04 packages a Meson from before 1.0.
use_recent_meson() {
    [[ $(meson --version) == 0.* ]] || return 0
    if [ ! -x "$BUILD-tools/bin/meson" ]; then
        need python3-venv python3 -c 'import ensurepip'
        install_missing
        say "Meson $(meson --version) is too old; installing a newer one in $BUILD-tools"
        python3 -m venv "$BUILD-tools"
        "$BUILD-tools/bin/pip" install --quiet 'meson>=1.0'
    fi
    PATH=$(realpath "$BUILD-tools")/bin:$PATH
}

install_build_tools() {
    need "gcc libc6-dev" has_header stdio.h
    need python3 python3 --version
    need meson meson --version
    need ninja-build ninja --version
    need pkg-config pkg-config --version
    need libxxhash-dev pkg-config --exists libxxhash
    install_missing
    install_rocm
    use_recent_meson
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        return 1
    }
}

# configure FOLDER [OPTION]...: always looks again, since packages may have been installed meanwhile.
configure() {
    local again=()
    [ ! -f "$1/build.ninja" ] || again=(--reconfigure)
    quietly meson setup "${again[@]}" "$@"
}
