#!/bin/sh
# Usage: packages.sh install|require GROUP...
# Looks for what the groups need. `install` installs what is missing, on Debian or Ubuntu; `require` only names it.
set -eu

# Group, Debian package, and the program, header or Python module that shows that it is there, whoever installed it.
# A package marked ? is not in every release; the tests that need it skip without it.
table="
build  g++                   ${CXX:-g++}
build  autoconf              autoconf
build  libcurl4-openssl-dev  curl/curl.h
build  libjansson-dev        jansson.h
build  libfmt-dev            fmt/core.h
build  libutfcpp-dev         utf8cpp/utf8.h
build  libmicrohttpd-dev     microhttpd.h
test   libgtest-dev          gtest/gtest.h
test   libssl-dev            openssl/evp.h
test   pkg-config            pkg-config
test   python3               python3
test   curl                  curl
test   jq                    jq
test   cmake                 cmake
test   python3-pytest        pytest.py
test   python3-numpy         numpy.py
test   python3-hatchling     hatchling.py
test   python3-pip           pip.py
test   python3-venv          ensurepip.py
node   litecoind?            litecoind
pool   nodejs                node
pool   npm                   npm
pool   libsodium-dev         sodium.h
pool   libboost-system-dev   boost/system/config.hpp
anvil  nodejs                node
anvil  npm                   npm
slurm  slurm-wlm             sbatch
slurm  iproute2              ip
page   chromium              chromium
fuzz   clang                 clang++
fuzz   libclang-rt-dev       libFuzzer
lint   clang-format          clang-format
lint   clang-tidy            clang-tidy
lint   shellcheck            shellcheck
lint   ruff?                 ruff
lint   mypy                  mypy
lint   python3-pytest        pytest.py
lint   python3-numpy         numpy.py
lint   python3-hatchling     hatchling.py
deb    dpkg-dev              dpkg-shlibdeps
ship   debootstrap           /usr/sbin/debootstrap
ship   socat                 socat
ship   procps                pgrep
ship   lintian               lintian
quick  ccache                ccache
quick  lld                   ld.lld
"

is_present() {
    case $1 in
    libFuzzer) echo 'int main() {}' | clang++ -x c++ -fsanitize=fuzzer-no-link,address -o /dev/null - ;;
    *.h | *.hpp) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | ${CXX:-g++} -x c++ -E - ;;
    *.py) "${PYTHON:-/usr/bin/python3}" -c "import ${1%.py}" ;;
    *) command -v "${1%% *}" ;;
    esac >/dev/null 2>&1
}

missing_from() {
    echo "$table" | while read -r group package sign; do
        case " $* " in *" $group "*) is_present "$sign" || printf '%s ' "$package" ;; esac
    done
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

can_install() {
    command -v apt-get >/dev/null && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null; }
}

is_offered() { apt-cache show "$1" 2>/dev/null | grep -q '^Filename:'; }

# The packages among the arguments that are required, or optional and on offer.
wanted() {
    for package; do
        case $package in
        *\?) if can_install && is_offered "${package%?}"; then printf '%s ' "${package%?}"; fi ;;
        *) printf '%s ' "$package" ;;
        esac
    done
}

set -f
action=$1
shift
missing=$(missing_from "$@")
# shellcheck disable=SC2086 # lists of package names, here and below
packages=$(wanted $missing)
[ -n "$packages" ] || exit 0

if [ "$action" = install ] && can_install; then
    echo "Missing packages: $packages- installing them with apt-get."
    apt_get update || echo "Some package lists could not be updated; trying with those at hand." >&2
    # shellcheck disable=SC2046,SC2086
    apt_get install -y --no-install-recommends $(wanted $missing)
else
    echo "Missing packages, by their Debian names: $packages" >&2
    echo "On Debian or Ubuntu, as root: apt-get install $packages" >&2
    exit 1
fi
