#!/usr/bin/env bash
# Builds in build-newest against the newest GTK 4 and libadwaita from conda-forge, with every
# warning an error, and runs the window tests or the named ones. It needs micromamba.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build-newest
toolkit=${DIORAMA_TOOLKIT:-$root/build-toolkit}

command -v micromamba >/dev/null || { echo "This needs micromamba." >&2 && exit 1; }
[[ -d $toolkit/conda-meta ]] ||
  micromamba create -q -y -p "$toolkit" -c conda-forge gtk4 libadwaita glib zlib expat

"$toolkit/bin/glib-compile-schemas" "$toolkit/share/glib-2.0/schemas"

# Whatever the toolkit lacks, such as assimp and Mesa's drivers, is the system's.
export PKG_CONFIG_PATH=$toolkit/lib/pkgconfig:$toolkit/share/pkgconfig
export __EGL_VENDOR_LIBRARY_DIRS=/usr/share/glvnd/egl_vendor.d
export FONTCONFIG_PATH=/etc/fonts
export XDG_DATA_DIRS=$toolkit/share:/usr/share
echo "GTK $(pkg-config --modversion gtk4), libadwaita $(pkg-config --modversion libadwaita-1)"

[[ -f $build/build.ninja ]] ||
  meson setup -Dwerror=true -Doptimization=0 \
    -Dc_link_args="-Wl,-rpath,$toolkit/lib -Wl,--disable-new-dtags" "$build" "$root"
meson compile -C "$build"
(($# > 0)) || set -- --suite ui
meson test -C "$build" --no-rebuild --print-errorlogs "$@"
