#!/bin/bash
# Takes the manual's screenshots from the bundled samples, in the real window.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
source resources/setup/setup.sh

if [[ ${1-} != --on-display ]]; then
    install_missing xvfb xauth xdotool imagemagick
    build release proofsheet
    exec xvfb-run --auto-servernum --server-args='-screen 0 1366x768x24' "$0" --on-display
fi

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
export XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_CACHE_HOME=$home
mkdir -p docs/images "$home/proofsheet"

# Usage: shoot NAME THEME 'KEYS' ARGUMENTS..., where THEME is 1 for light and 2 for dark.
shoot() {
    printf '[General]\ntheme=%s\n' "$2" >"$home/proofsheet/proofsheet.conf"
    build/release/proofsheet "${@:4}" &
    xdotool search --sync --onlyvisible --class proofsheet windowfocus mousemove 1365 767 sleep 1.5
    for key in $3; do
        xdotool key "$key" sleep 0.4
    done
    sleep 1
    import -window root -strip -quality 90 -sampling-factor 1x1 "docs/images/$1.jpg"
    kill $!
    wait $! || true
}

samples=resources/samples
shoot grid 2 'Right alt+3 alt+0' $samples/coco
shoot transforms 1 'Right Return alt+4 alt+0' $samples/coco --transform 'random_resized_crop(224, scale=[0.3, 1]), hflip, to_tensor, normalize'
shoot faces 1 '' $samples/celeba --where 'Smiling and not Eyeglasses'
shoot evaluation 2 'ctrl+5' $samples/coco --predictions $samples/coco-predictions.json --split val
