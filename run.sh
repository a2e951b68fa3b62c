#!/bin/bash
# Installs what is missing, builds Proofsheet and starts it. Without arguments it opens the bundled sample.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")

(
    cd "$root"
    source resources/setup/setup.sh
    build release proofsheet
)
exec "$root/build/release/proofsheet" "${@:-$root/resources/samples/coco}"
