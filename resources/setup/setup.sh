# shellcheck shell=bash
# Shared by run.sh, test.sh and .ci/run, which source it from the project's root.

build_packages=(
    g++ cmake ninja-build pkgconf ccache
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins qt6-image-formats-plugins libgl-dev fonts-dejavu-core
    libopencv-core-dev libopencv-imgproc-dev libturbojpeg0-dev
    nlohmann-json3-dev libsimdjson-dev libpugixml-dev libyaml-cpp-dev libcsv-dev libzip-dev libxxhash-dev
    libdeflate-dev libjemalloc-dev libcli11-dev libexpected-dev librapidcheck-dev locales
)

# Installs those of the named Debian packages that are missing. On other systems it installs nothing.
install_missing() {
    local missing=() package as_root=()
    is_debian_12 || return 0
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || {
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 2
        }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release
}

# Builds the named targets of a preset, or all of them. Standard output stays free for the program.
build() {
    local preset=$1 log
    shift
    install_missing "${build_packages[@]}"
    if [[ ! -f build/$preset/build.ninja || -n ${PROOFSHEET_STRICT-} ]] && ! log=$(cmake --preset "$preset" 2>&1); then
        cat >&2 <<EOF
$log

Proofsheet needs a C++20 compiler, CMake 3.25, Ninja, pkg-config, and the development files of
Qt 6.4 (Widgets, Svg, Test), OpenCV (core, imgproc), TurboJPEG, nlohmann_json, simdjson, pugixml,
yaml-cpp, libcsv, libzip, libdeflate, xxHash, CLI11, tl-expected and RapidCheck, or later versions.
It is faster with jemalloc.
Debian's names for them: ${build_packages[*]}
EOF
        exit 2
    fi
    cmake --build --preset "$preset" --parallel "$(nproc)" --target "${@:-all}" >&2
}
