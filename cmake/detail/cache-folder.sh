#!/bin/sh
# Prints the folder for the cache key $1, or nothing if another user could put a program there.
# CMake cannot see owners or modes.
set -eu

case ${XDG_CACHE_HOME:-} in
/*) base=$XDG_CACHE_HOME ;;
*) base=${HOME:?}/.cache ;;
esac
folder=$base/accel-toolchain/$1
[ -d "$folder" ] || (umask 077 && command -p mkdir -p "$folder")

me=$(command -p id -u)
# The base may be root's, or shared if it is sticky like /tmp; what lies beneath must be ours alone.
exposed=$(
  command -p find "$base/." -prune \( ! -user "$me" ! -user 0 -o -perm -002 ! -perm -1000 \) -print
  command -p find "$base/accel-toolchain/." "$folder/." -prune \( ! -user "$me" -o -perm -020 -o -perm -002 \) -print
)
if [ -z "$exposed" ]; then printf %s "$folder"; fi
