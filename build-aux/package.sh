#!/usr/bin/env bash
# Builds a Debian package in build/package, and prints its path. Arguments go to "meson setup".
set -euo pipefail
umask 022

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$root/build/package
build=$root/build-package
stage=$work/debian/diorama
libdir=lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)

[[ -f $build/build.ninja ]] ||
  meson setup --prefix=/usr --libdir="$libdir" --buildtype=release --auto-features=enabled \
    -Dtests=false "$@" "$build" "$root" >&2
rm -rf "$work"
meson install -C "$build" --quiet --strip --destdir "$stage" >&2
version=$(meson introspect "$build" --projectinfo | /usr/bin/python3 -c \
  'import json, sys; print(json.load(sys.stdin)["version"])')

install -D -m 644 "$root/LICENSE" "$stage/usr/share/doc/diorama/copyright"
gzip -9n "$stage"/usr/share/man/man1/*.1
mkdir "$stage/DEBIAN"
echo "activate-noawait ldconfig" >"$stage/DEBIAN/triggers"
echo "libdiorama ${version%%.*} diorama (>= $version)" >"$stage/DEBIAN/shlibs"

# dpkg-shlibdeps expects to be in a source package.
cd "$work"
printf 'Source: diorama\n\nPackage: diorama\nArchitecture: any\n' >debian/control
mapfile -t binaries < <(find "$stage/usr/bin" "$stage/usr/$libdir" -type f -executable)
libraries=$(dpkg-shlibdeps -O -xdiorama -l"$stage/usr/$libdir" "${binaries[@]}" 2>shlibdeps.log) ||
  { cat shlibdeps.log >&2 && exit 1; }
at_run_time=$(awk '$1 == "run" { printf ", %s", $2 }' "$root/data/packages.txt")
codecs=$(awk '$1 == "codecs" { print $2 }' "$root/data/packages.txt" | paste -sd,)

cat >"$stage/DEBIAN/control" <<CONTROL
Package: diorama
Version: $version
Architecture: $(dpkg-architecture -qDEB_HOST_ARCH)
Maintainer: The Diorama project
Installed-Size: $(du -sk "$stage/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}$at_run_time
Recommends: $codecs, gcc, libc6-dev, libglib2.0-dev, pkgconf
Suggests: meson
Section: graphics
Priority: optional
Description: scene editor, player and engine for NAP's file format
 Diorama edits scenes made of entities, components and resources, and plays
 them. This package has the editor, the player, the command-line tool, and the
 library with its headers.
CONTROL
(cd "$stage" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$stage" "$work" >&2
rm -rf debian shlibdeps.log
ls "$work"/*.deb
