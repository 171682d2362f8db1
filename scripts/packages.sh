# shellcheck shell=bash
# Installs Debian packages for the other scripts, which source this file.

# shellcheck disable=SC2034 # used by the scripts that source this file
format_packages=(libpng-dev libyaml-dev libgif-dev libncurses-dev libgdal-dev libjpeg-dev libstb-dev)

is_installed() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing. Where it can't, it names them and goes
# on: the machine may have them from another source, and the build says what it lacks.
install_missing() {
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if command -v apt-get >/dev/null && { ((EUID == 0)) || command -v sudo >/dev/null; }; then
        echo "Installing: ${missing[*]}" >&2
        # One unreachable source fails the update, though the others may have all we need.
        as_root apt-get update -qq >&2 || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null && return 0
    fi
    echo "Could not install these packages (Debian's names): ${missing[*]}" >&2
}

# The same for a compiler, make and CMake, each of which is wanted only if no other is on the PATH.
install_toolchain_and() {
    local tools=()
    command -v "${CC:-cc}" >/dev/null || tools+=(gcc libc6-dev)
    command -v make >/dev/null || tools+=(make)
    command -v cmake >/dev/null || tools+=(cmake)
    install_missing "${tools[@]}" "$@"
}
