#!/bin/bash
# Fuzzes each parser from seeds made of the bundled samples. Findings land in build/fuzz/work.
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."
source resources/setup/setup.sh
install_missing clang-16 libclang-rt-16-dev
build release proofsheet
build fuzz proofsheet-fuzz

seconds=${1:-300}
targets=("${@:2}")
((${#targets[@]})) || targets=(cutting runs pickle celeba widerface yolo csv query transform tags coco voc)
samples=$PWD/resources/samples
PATH=$PWD/build/release:$PWD/build/fuzz:$PATH
mkdir -p build/fuzz/work/{cutting,runs,pickle,celeba,widerface,yolo,csv,query,transform,tags,coco,voc}
cd build/fuzz/work
export XDG_DATA_HOME=$PWD/user XDG_CACHE_HOME=$PWD/user

seed() {
    rm -rf exported
    proofsheet export "$samples/$1" exported --to "$2" --limit 2 --images none "${@:5}" >/dev/null
    find exported -name "$3" -exec cp -t "$4" {} +
}
seed coco coco 'instances*.json' cutting --where 'area < 1500' --matching-objects
seed coco coco '*_train.json' coco --where 'area < 1500' --matching-objects
seed coco widerface '*.txt' widerface
seed coco yolo 'park*.txt' yolo --yolo-task polygons
seed celeba celeba 'list_attr*' celeba
seed celeba csv '*.csv' csv
cp "$samples"/voc/Annotations/00000[12].xml voc
printf '0T3\\R1' >runs/two-runs
printf "((l(dS'im_file'\nS'a.jpg'\nsS'gt_bbox'\ncnumpy.core.multiarray\n_reconstruct\n(cnumpy\nndarray\n(I0\ntS'b'\ntR(I1\n(I4\ntcnumpy\ndtype\n(S'u1'\nI0\nI1\ntRI00\nS'1278'\ntbsS'gt_class'\n(lI1\nasS'gt_poly'\n(l(l(lI1\naI2\naI9\naI2\naI9\naI9\naaaasa(dS'cat'\nI1\nst." >pickle/text
printf '\x80\x04]}(\x8c\x07im_file\x94\x8c\x05a.jpg\x8c\x01wK\x09ua}(h\x00K\x01u\x86.' >pickle/binary
echo 'class in (dog, "car") and not crowd or count(area < 1e3) >= 2 and missing(id) or name ~ park' >query/mixed
echo 'resize(256, max_size=300), affine([-9, 9], shear=3), color_jitter(0.4), pad(2), to_tensor, normalize(mean=[1,2,3])' >transform/mixed
proofsheet tag "$samples/voc" odd --limit 1 --matching-objects >/dev/null
proofsheet tag "$samples/voc" keep --where 'objects > 5' --save-query busy --export tags/store >/dev/null

# shellcheck disable=SC2016
printf '%s\n' "${targets[@]}" | seconds=$seconds xargs -P "$(nproc)" -I {} bash -c '
    PROOFSHEET_FUZZ=$1 proofsheet-fuzz "$1" -max_total_time="$seconds" -max_len=6000 -timeout=20 -artifact_prefix="$1-" >"$1.log" 2>&1
    status=$?
    echo "$1: $(tail -n 1 "$1.log")"
    exit $((status != 0))' fuzz {}
