# The input ends when its writer does, even by SIGKILL. The folder is removed
# twice, since a build may still write to it until its own watchdog has acted.
trap '' HUP INT TERM
read -r _
[ -e "$1" ] || exit 0
rm -rf -- "$1"
sleep 1
[ -L "$1" ] || chmod -R u+rwx "$1"
rm -rf -- "$1"
