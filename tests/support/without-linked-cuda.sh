#!/bin/sh
# Runs a command with /usr/local/include, lib and lib64 empty. Some images link a CUDA into them, where gcc would
# find whatever the chosen toolkit lacks.
set -eu
[ -e /usr/local/include/cuda_runtime.h ] || exec "$@"
[ "$(id -u)" = 0 ] || as_root=--map-root-user
# shellcheck disable=SC2016
exec unshare --mount ${as_root:+"$as_root"} sh -ec \
  'for name in include lib lib64; do [ ! -d /usr/local/$name ] || mount -t tmpfs none /usr/local/$name; done; exec "$@"' \
  sh "$@"
