#!/bin/sh
# Usage: in-debian.sh SUITE ROOT COMMAND...
# Runs the command in the Debian root at ROOT, which mmdebstrap makes if it is not there. The suite
# `experimental` is no whole system, so it means sid with that as a second source. The current
# folder and $CUDA_ROOT are visible, read-only. Mounts and processes have namespaces of their own,
# so none outlives the command, and no package's script can signal the host's init.
set -eu

say() { echo "test-rocm: $*" >&2; }

# Runs this script again as root with private mounts, in the first way that this machine allows.
enter_namespace() {
  if [ "$(id -u)" -eq 0 ]; then
    ways='env'
  else
    ways='user sudo'
  fi
  apart='--mount --pid --kill-child --mount-proc'
  for way in $ways; do
    case $way in
      user) enter="unshare --map-auto --map-root-user $apart" ;;
      *) enter="$way unshare $apart" ;;
    esac
    if $enter true 2> /dev/null; then
      exec $enter env CUDA_ROOT="${CUDA_ROOT:-}" DEBIAN_MIRROR="${DEBIAN_MIRROR:-}" \
        http_proxy="${http_proxy:-}" "$0" --entered "$@"
    fi
  done
  say "cannot make a mount namespace here. That takes root (in a container, with CAP_SYS_ADMIN),"
  say "sudo, or user namespaces with Debian's uidmap package and a range in /etc/subuid."
  exit 1
}

# The root gets its name only once it is whole, so an interrupted run starts again.
make_root() {
  say "making a Debian $suite root in $root"
  rm -rf --one-file-system "$root.partial"
  mkdir -p "$root.partial"
  if [ "$suite" = experimental ]; then base=sid; else base=$suite; fi
  # A caching mirror may serve old Release files. The root trusts them exactly as the host does.
  dates=$(apt-config dump --format '%f "%v"; ' Acquire::Check-Valid-Until Acquire::Check-Date)
  mmdebstrap --quiet --mode=root --variant=minbase --include=make --dpkgopt=force-unsafe-io \
    ${dates:+"--aptopt=$dates"} "$base" "$root.partial" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
  if [ "$base" != "$suite" ]; then
    sed -n "s/ $base / $suite /p" "$root.partial/etc/apt/sources.list" \
      > "$root.partial/etc/apt/sources.list.d/$suite.list"
  fi
  mv "$root.partial" "$root"
}

show() {
  mkdir -p "$root$2"
  mount --bind -o ro "$1" "$root$2"
}

if [ "${1:-}" != --entered ]; then
  [ $# -ge 3 ] || { say "usage: $0 SUITE ROOT COMMAND..." && exit 2; }
  enter_namespace "$@"
fi
suite=$2
root=$(realpath -m "$3")
shift 3

[ -e "$root" ] || make_root
if ! grep -rqsw -- "$suite" "$root/etc/apt/sources.list" "$root/etc/apt/sources.list.d"; then
  say "$root is not a Debian $suite root: its apt sources do not name that suite"
  exit 1
fi
for file in /etc/resolv.conf /etc/hosts; do
  [ ! -e "$file" ] || cmp -s "$file" "$root$file" || cp --remove-destination "$file" "$root$file"
done
mount --rbind /proc "$root/proc"
mount --rbind /dev "$root/dev"
show . /mnt/project
[ -z "$CUDA_ROOT" ] || show "$CUDA_ROOT" /mnt/cuda
exec chroot "$root" env -i -C /mnt/project HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 \
  CUDA_ROOT="${CUDA_ROOT:+/mnt/cuda}" ${http_proxy:+"http_proxy=$http_proxy"} "$@"
