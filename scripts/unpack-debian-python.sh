#!/usr/bin/env bash
# Unpack a Python of Debian sid's in DIR and write DIR/inside, which runs a command beside it.
# The system's own packages are left alone. Needs root, mmdebstrap and bubblewrap.
set -euo pipefail
usage="usage: unpack-debian-python.sh DIR VERSION"
dir=$(realpath "${1:?$usage}")

rm -rf --one-file-system "$dir/root" "$dir/inside"
apt-config dump | grep -E '^Acquire::(Check-Valid-Until|Check-Date|https?::Proxy) ' >"$dir/apt.conf" || true
# Wheels need libstdc++, and the launcher of Debian's Blender needs the rest.
mmdebstrap --quiet --variant=extract --aptopt="$dir/apt.conf" \
    --include="python${2:?$usage}-venv,libstdc++6,bubblewrap,coreutils,dash" sid "$dir/root"

cat >"$dir/inside" <<'LAUNCHER'
#!/bin/sh
root=$(dirname "$(realpath "$0")")/root
exec bwrap --die-with-parent --dev-bind / / --ro-bind "$root/usr" /usr "$@"
LAUNCHER
chmod +x "$dir/inside"
chown -R --no-dereference --reference="$dir" "$dir"
