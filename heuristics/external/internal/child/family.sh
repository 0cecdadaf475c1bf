# family GROUP prints the ids of a process group's members and their
# descendants, including those that have left the group, as timeout(1) does.
family() {
	if [ -r /proc/self/stat ]; then
		cat /proc/[0-9]*/stat
	else
		ps -A -o pid= -o ppid= -o pgid=
	fi | awk -v root="$1" '
		{ sub(/ \(.*\) ./, ""); parent[$1] = $2; group[$1] = $3 }
		END {
			ours[root]
			do {
				grew = 0
				for (id in parent)
					if (!(id in ours) && (parent[id] in ours || group[id] in ours)) {
						ours[id]
						grew = 1
					}
			} while (grew)
			# To kill(1), group 1 is every process and group 0 is its own.
			for (id in ours) if (id + 0 > 1) print id
		}'
}

# watch reads the id of each new group, and an empty line once it is gone. The
# input ends when its writer does, even by SIGKILL.
watch() {
	trap '' HUP INT TERM
	group=
	while read -r line; do group=$line; done
	[ -n "$group" ] || return
	for id in $(family "$group") "$group"; do kill -s KILL -- "-$id" "$id"; done
}

"$@"
