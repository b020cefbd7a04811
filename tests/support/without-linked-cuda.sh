#!/bin/sh
# Runs a command without /usr/local/include, lib and lib64. Some images link a CUDA into them, where gcc would
# find whatever the chosen toolkit lacks.
set -eu
[ -e /usr/local/include/cuda_runtime.h ] || exec "$@"
if [ "$1" != --in-namespace ]; then
  [ "$(id -u)" = 0 ] || as_root=--map-root-user
  exec unshare --mount ${as_root:+"$as_root"} "$0" --in-namespace "$@"
fi
shift

# One of them may be a link into the toolkit, which a mount on it would empty. So all the rest is put back instead.
(
  cd /usr/local
  mount -t tmpfs none /usr/local
  for name in *; do
    case $name in include | lib | lib64) continue ;; esac
    if [ -L "$name" ] || [ ! -d "$name" ]; then
      cp -P "$name" /usr/local
    else
      mkdir "/usr/local/$name"
      mount --no-canonicalize --rbind "$name" "/usr/local/$name"
    fi
  done
)
exec "$@"
