# tree prints the ids of the given processes, of the members of their groups,
# and of all their descendants. An argument is ID, ID:START for a process that
# counts only if it has that start time, or ID:reaped for a group whose leader
# is gone. It fails if it cannot list the system's processes.
tree() {
	if [ -r /proc/self/stat ]; then
		cat /proc/[0-9]*/stat
	else
		LC_ALL=C ps -A -o pid= -o ppid= -o pgid= -o lstart=
	fi | awk -v roots="$*" '
		{ sub(/ \(.*\) ./, ""); parent[$1] = $2; group[$1] = $3; gsub(/:/, ""); start[$1] = (NF > 20 ? $20 : $7) }
		END {
			for (i = split(roots, root, " "); i > 0; i--)
				if (split(root[i], part, ":") == 1 || part[2] == ((part[1] in start) ? start[part[1]] : "reaped"))
					ours[part[1]]
			do {
				grew = 0
				for (id in parent)
					if (!(id in ours) && (parent[id] in ours || group[id] in ours)) {
						ours[id]
						grew = 1
					}
			} while (grew)
			# To kill(1), group 1 is every process and group 0 is its own.
			for (id in ours) if ((id in start) && id + 0 > 1) print id ":" start[id]
			exit NR == 0
		}'
}

# Each line of input names the processes to kill, in place of the line before.
# The input ends when its writer does, even by SIGKILL.
trap '' HUP INT TERM
known=
while read -r line; do known=$line; done
[ -n "$known" ] || exit 0

# The processes are stopped and listed again, in case one of them started
# another meanwhile. Without a list, only the program's own group is safe to kill.
found=$(tree $known) || kill -s KILL -- "-${known%% *}"
for entry in $found; do kill -s STOP "${entry%:*}"; done
again=$(tree $known $found) && found=$again
for entry in $found; do kill -s KILL -- "-${entry%:*}" "${entry%:*}"; done
