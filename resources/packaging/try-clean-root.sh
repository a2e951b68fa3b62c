#!/bin/bash
# Shows in a clean Debian 12 root that the .deb, ./run.sh and ./test.sh work. Needs root and debootstrap.
# Usage: resources/packaging/try-clean-root.sh NEW-FOLDER
set -euo pipefail
root=$(readlink -m "$1")
cd "$(dirname "$(readlink -f "$0")")/../.."
source resources/setup/setup.sh
install_missing debootstrap dpkg-dev file git
build release reference
cpack --config build/release/CPackConfig.cmake -B build/release

debootstrap --variant=minbase --include=sudo bookworm "$root" >/dev/null
cp build/release/proofsheet_*.deb "$root/tmp"
git clone --quiet "file://$PWD" "$root/srv/proofsheet"

inside() {
    # shellcheck disable=SC2016
    unshare --mount bash -c 'mount -t proc proc "$0/proc" && chroot "$0" bash -euc "$1"' "$root" "$1"
}

inside 'apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends /tmp/proofsheet_*.deb xvfb xauth >/dev/null
    useradd --create-home tester
    echo "tester ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/tester
    chown -R tester /srv/proofsheet
    cp -r /usr/share/proofsheet/samples/voc /srv/data
    su - tester -c "proofsheet info /srv/data && proofsheet render /srv/data sheet.png"
    su - tester -c "xvfb-run --auto-servernum timeout 3 proofsheet /srv/data" || test $? = 124
    apt-get purge -qq --autoremove proofsheet xvfb >/dev/null'
inside 'su - tester -c "/srv/proofsheet/run.sh info /srv/data && /srv/proofsheet/test.sh"'
