#!/bin/sh
# Runs a command on a private desktop: X server, window manager, session bus, accessibility bus.
# With DIORAMA_WAYLAND set, programs meet Weston, which runs in a window of that X server.
# Usage: with-desktop.sh COMMAND [ARGUMENT…]
set -eu
here=$(dirname "$(realpath "$0")")

if [ -z "${DIORAMA_DESKTOP:-}" ]; then
  DIORAMA_DESKTOP=$(mktemp -d)
  export DIORAMA_DESKTOP XDG_RUNTIME_DIR="$DIORAMA_DESKTOP"
  # It has no speakers or MIDI devices either.
  export ALSOFT_DRIVERS=null DIORAMA_MIDI=jack JACK_DEFAULT_SERVER=diorama-test-absent
  unset WAYLAND_DISPLAY XAUTHORITY AT_SPI_BUS_ADDRESS NO_AT_BRIDGE GTK_A11Y
  # Weston ends a program whose maximized window is larger than the screen.
  [ -z "${DIORAMA_WAYLAND:-}" ] || unset DIORAMA_SCREEN
  # The server picks a free display itself, so that desktops can start side by side. The screen
  # holds a 1280×720 window at scale factor 2.
  mkfifo "$DIORAMA_DESKTOP/display"
  Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "${DIORAMA_SCREEN:-2600x1500}x24" \
    3>"$DIORAMA_DESKTOP/display" >"$DIORAMA_DESKTOP/log" 2>&1 &
  server=$!
  trap 'kill $server 2>/dev/null; wait $server; rm -rf "$DIORAMA_DESKTOP"' EXIT
  trap 'exit 143' INT TERM
  read -r number <"$DIORAMA_DESKTOP/display" || { cat "$DIORAMA_DESKTOP/log" >&2 && exit 1; }
  DISPLAY=:$number dbus-run-session -- "$0" "$@" 4>&2 2>>"$DIORAMA_DESKTOP/log"
  exit
fi

services=
start() {
  env -u G_DEBUG GSETTINGS_BACKEND=memory "$@" >&2 &
  services="$services $!"
}
# shellcheck disable=SC2086 # One word for each process.
trap 'kill $services 2>/dev/null || true' EXIT

mkfifo "$DIORAMA_DESKTOP/manager"
start openbox --config-file "$here/openbox.xml" --startup "sh -c 'echo >$DIORAMA_DESKTOP/manager'"
start /usr/libexec/at-spi-bus-launcher --launch-immediately
gdbus wait --session --timeout 60 org.a11y.Bus
AT_SPI_BUS_ADDRESS=$(dbus-send --session --print-reply=literal --dest=org.a11y.Bus /org/a11y/bus \
  org.a11y.Bus.GetAddress | tr -d ' ')
export AT_SPI_BUS_ADDRESS
# GTK 4.8 registers only with a registry that is already running.
start /usr/libexec/at-spi2-registryd
gdbus wait --address "$AT_SPI_BUS_ADDRESS" --timeout 60 org.a11y.atspi.Registry
timeout 60 cat "$DIORAMA_DESKTOP/manager" >/dev/null
if [ -n "${DIORAMA_WAYLAND:-}" ]; then
  start weston --backend=x11-backend.so --use-pixman --config="$here/weston.ini" --socket=weston \
    --width=1600 --height=1100
  export WAYLAND_DISPLAY=weston
  timeout 60 sh -c "until [ -S '$XDG_RUNTIME_DIR/weston' ]; do sleep 0.1; done"
fi
"$@" 2>&4
