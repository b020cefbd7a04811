#!/bin/sh
# Runs a command with /usr/local/include and /usr/local/lib empty. Some images link a CUDA into them, where gcc would
# find whatever the chosen toolkit lacks.
set -eu
[ -e /usr/local/include/cuda_runtime.h ] || exec "$@"
[ "$(id -u)" = 0 ] || as_root=--map-root-user
exec unshare --mount ${as_root:+"$as_root"} sh -ec \
  'mount -t tmpfs none /usr/local/include; mount -t tmpfs none /usr/local/lib; exec "$@"' sh "$@"
