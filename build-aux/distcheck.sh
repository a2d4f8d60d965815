#!/usr/bin/env bash
# Checks the last commit away from the checkout. Arguments go to "meson setup".
#
# A "meson dist" archive and a git clone are each built and installed. Source and build are deleted,
# the installation is moved, and then it has to open, edit and play an example. Programs are built
# against it through pkg-config, and against the archive as a Meson subproject.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
options=("$@")

# Lets ccache, if it is in use, share objects between the builds.
configure() {
  export CCACHE_BASEDIR=$work
  meson setup "${options[@]}" "$@" >"$work/log" || { cat "$work/log" && exit 1; }
}

check_installation() {
  local source=$work/$1
  echo "== Installing from the $1"
  configure -Dtests=false --prefix="$work/prefix" "$source/build" "$source"
  meson compile -C "$source/build" >"$work/log" || { cat "$work/log" && exit 1; }
  meson install -C "$source/build" --no-rebuild --quiet
  rm -rf "$source"
  mv "$work/prefix" "$work/moved"
  (cd "$work" && DIORAMA_PREFIX=$work/moved DIORAMA_BIN_DIR=$work/moved/bin \
    "$root/tests/ui/with-desktop.sh" /usr/bin/python3 -B "$root/tests/ui/run.py" \
    "$root/tests/install/test_installed.py")
  rm -rf "$work/moved"
}

check_subproject() {
  local project=$work/embedder
  echo "== Building a program with Diorama as its subproject"
  /usr/bin/python3 -B "$root/tests/modules/guides.py" "$project"
  configure "$project/build" "$project" --force-fallback-for=diorama
  meson compile -C "$project/build" >"$work/log" || { cat "$work/log" && exit 1; }
  "$project/build/steps" "$project/subprojects/diorama/data/examples/street/street.json"
}

git clone -q "file://$root" "$work/clone"
configure "$work/dist" "$work/clone"
meson dist -C "$work/dist" --no-tests --formats gztar >"$work/log"
mkdir -p "$work/archive" "$work/embedder/subprojects/diorama"
for folder in archive embedder/subprojects/diorama; do
  tar -xf "$work"/dist/meson-dist/*.tar.gz -C "$work/$folder" --strip-components=1
done

check_installation archive
check_installation clone
check_subproject
echo "== All is well"
