# Shared by the scripts in this folder and by .ci/run: the package lists, installing, and building.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

build_packages=(g++ cmake ninja-build pkg-config libsystemc-dev libboost-context-dev libboost-program-options-dev
    libspdlog-dev libfmt-dev nlohmann-json3-dev libyaml-cpp-dev libdw-dev libelf-dev libmuparser-dev libxxhash-dev
    clang-19 libclang-19-dev libclang-cpp19-dev llvm-19-dev)
test_packages=(catch2 make python3-numpy python3-scipy python3-yaml python3-pytest python3-pytest-xdist parallel)
lint_packages=(clang-format clang-tidy clang-tidy-19 shellcheck flake8 mypy)

# What a compiler needs to read a kernel without ascsim, as for a 910B's vector core.
kernel_flags=(-std=gnu++17 -isystem "$root/sim/include/vendor" -isystem "$root/sim/include" -include ascsim/dialect.h
    -D__NPU_ARCH__=2201 -D__CCE_AICORE__=220 -DASCSIM_CORE_VECTOR -fsigned-char -fdeclspec -Wno-noderef -Wno-c++11-narrowing
    -Xclang -fnative-half-type -Xclang -fnative-half-arguments-and-returns)

# Installs those of the named packages that are missing. A package that another one provides counts as present.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. It needs the equivalents of: $*" >&2
        return
    fi
    local present package missing=() as_root=()
    # shellcheck disable=SC2016
    present=$(dpkg-query -W -f '${db:Status-Status},${Package},${Provides}\n' |
        sed -n 's/^installed,//p' | tr ',' '\n' | awk '{print $1}')
    for package in "$@"; do
        grep -qxF -- "$package" <<<"$present" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing with apt-get: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. Ask an administrator to install them." >&2
            return 1
        fi
        as_root=(sudo)
    fi
    # One unreachable third-party source fails the update, yet the packages may well be available.
    "${as_root[@]}" apt-get -qq update >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >&2 || {
        echo "$root/docs/installing.md says which releases have these packages." >&2
        return 1
    }
}

# configure FOLDER [CMAKE OPTION...]: a folder that is already configured keeps its generator and settings.
configure() {
    local folder=$1 first_time=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]]; then
        first_time=(-DCMAKE_BUILD_TYPE=Release)
        if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
    fi
    cmake -S "$root" -B "$folder" --log-level=WARNING "${first_time[@]}" "$@" >&2
}

# As many jobs as there are cores, unless memory is short: a unity batch can take a gigabyte.
job_count() {
    local cores gigabytes
    cores=$(nproc)
    gigabytes=$(awk '/^MemAvailable/ {print int($2 / 1048576)}' /proc/meminfo)
    echo $((gigabytes < 1 ? 1 : gigabytes < cores ? gigabytes : cores))
}

# build TARGET [CMAKE OPTION...]
build() {
    configure "$root/build" "${@:2}"
    cmake --build "$root/build" --target "$1" --parallel "$(job_count)" >&2
}

# build_variant NAME COMPONENTS FLAGS: ascsim and its tests in build/NAME, with more flags for the components that match.
build_variant() {
    build "$1" -DASCSIM_TESTS=ON -DASCSIM_VARIANT="$1" -DASCSIM_VARIANT_COMPONENTS="$2" -DASCSIM_VARIANT_FLAGS="$3"
}
# Instrumented programs hold the sources' paths, and take far more memory and addresses than these tests allow.
not_for_variants='names no path of the checkout|^host memory:'
