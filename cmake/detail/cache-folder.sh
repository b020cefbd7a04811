#!/bin/sh
# Prints the folder for the cache key $1, or nothing if another user could put a program there.
# CMake cannot see owners or modes.
set -eu

case ${XDG_CACHE_HOME:-} in
/*) base=$XDG_CACHE_HOME ;;
*) base=${HOME:?}/.cache ;;
esac
folder=$base/accel-toolchain/$1
me=$(command -p id -u)
if [ ! -d "$folder" ]; then
  # Under sudo -E, root could make a folder in another's home, and so lock that user out of it.
  existing=$folder
  while [ ! -e "$existing/." ]; do existing=${existing%/*}; done
  [ -z "$(command -p find "$existing/." -prune ! -user "$me" ! -user 0 -print)" ] || exit 0
  (umask 077 && command -p mkdir -p "$folder")
fi
# The base may be root's, or shared if it is sticky like /tmp; what lies beneath must be ours alone.
exposed=$(
  command -p find "$base/." -prune \( ! -user "$me" ! -user 0 -o -perm -002 ! -perm -1000 \) -print
  command -p find "$base/accel-toolchain/." "$folder/." -prune \( ! -user "$me" -o -perm -020 -o -perm -002 \) -print
)
[ -z "$exposed" ] || exit 0
# On a disk mounted noexec, a helper would be compiled on every run and never start.
if [ ! -x "$folder/accel-toolchain" ]; then
  command -p touch "$folder/lock"
  command -p chmod u+x "$folder/lock"
  [ -x "$folder/lock" ] || exit 0
fi
printf %s "$folder"
