#!/usr/bin/env bash
# Unpack Debian sid's Blender in DIR and write DIR/blender, a launcher for it.
# The system's own packages are left alone. Needs root, mmdebstrap and bubblewrap.
set -euo pipefail
dir=$(realpath "${1:?usage: unpack-debian-blender.sh DIR}")

rm -rf --one-file-system "$dir/root" "$dir/blender"
# The new root follows this system's apt settings, which a proxy or a dated mirror needs.
apt-config dump | grep -E '^Acquire::(Check-Valid-Until|Check-Date|https?::Proxy) ' >"$dir/apt.conf" || true
# Debian's package omits what the extension system imports: cattrs, requests and zstandard.
mmdebstrap --variant=apt --aptopt="$dir/apt.conf" \
    --include=blender,python3-numpy,python3-cattr,python3-requests,python3-zstandard \
    --include=libgl1-mesa-dri,libegl1,libegl-mesa0,libgl1,libglx-mesa0,mesa-vulkan-drivers \
    sid "$dir/root"

# Only /usr and /etc are swapped, so the user's files keep their paths.
cat >"$dir/blender" <<'LAUNCHER'
#!/bin/sh
root=$(dirname "$(realpath "$0")")/root
exec bwrap --die-with-parent --dev-bind / / --ro-bind "$root/usr" /usr --ro-bind "$root/etc" /etc \
    --setenv PATH /usr/bin /usr/bin/blender "$@"
LAUNCHER
chmod +x "$dir/blender"
# Whoever owns the folder can then delete it without root.
chown -R --no-dereference --reference="$dir" "$dir"
