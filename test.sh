#!/bin/bash
# Installs what is missing, builds everything and runs the tests. No display is needed.
# Usage: ./test.sh [PRESET] [CTEST OPTIONS], where PRESET is release (the default), debug, asan or tsan.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"
source resources/setup/setup.sh

preset=release
if [[ ${1--} != -* ]]; then
    preset=$1
    shift
fi
build "$preset"
ctest --preset "$preset" "$@"
