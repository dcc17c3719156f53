#!/usr/bin/env bash
# Unpack in DIR the x86-64 Python that PyPI's `bpy` needs, and write DIR/python, a launcher for it.
# `bpy` itself is in DIR/packages. Other processors run it under QEMU.
# The system's own packages are left alone. Needs root and mmdebstrap.
set -euo pipefail
dir=$(realpath "${1:?usage: unpack-official-bpy.sh DIR}")

rm -rf --one-file-system "$dir/root" "$dir/emulator" "$dir/python"
# The new roots follow this system's apt settings, which a proxy or a dated mirror needs.
apt-config dump | grep -E '^Acquire::(Check-Valid-Until|Check-Date|https?::Proxy) ' >"$dir/apt.conf" || true
extract() { mmdebstrap --variant=extract --aptopt="$dir/apt.conf" --skip=check/qemu "$@"; }

extract --architectures=amd64 --include=python3.13,libstdc++6,libgl1,libegl1,libsm6 \
    --include=libx11-6,libxrender1,libxxf86vm1,libxfixes3,libxi6,libxkbcommon0 trixie "$dir/root"
emulator=
if [ "$(uname -m)" != x86_64 ]; then
    extract --include=qemu-user trixie "$dir/emulator"
    emulator='"$here/emulator/usr/bin/qemu-x86_64"'
fi

cat >"$dir/python" <<LAUNCHER
#!/bin/sh
here=\$(dirname "\$(realpath "\$0")")
libraries=\$here/root/usr/lib/x86_64-linux-gnu
export PYTHONHOME="\$here/root/usr" PYTHONEXECUTABLE="\$here/python"
export PYTHONPATH="\$here/packages\${PYTHONPATH:+:\$PYTHONPATH}"
# The system's own graphics drivers belong with other libraries.
export __EGL_VENDOR_LIBRARY_DIRS="\$here/root/usr/share/glvnd/egl_vendor.d" VK_DRIVER_FILES=/dev/null
exec $emulator "\$libraries/ld-linux-x86-64.so.2" --library-path "\$libraries" "\$here/root/usr/bin/python3.13" "\$@"
LAUNCHER
chmod +x "$dir/python"
# Whoever owns the folder can then delete it without root.
chown -R --no-dereference --reference="$dir" "$dir"
