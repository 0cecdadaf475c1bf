package store

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
)

// NFS turns flock into a byte-range lock, which is refused unless an exclusive
// one has a file open for writing.
func TestEveryExclusiveLockIsOnAFileOpenForWriting(t *testing.T) {
	_, folder := newRun(t, 1)
	folder, err := filepath.EvalSymlinks(folder)
	must(t, err)
	descriptors, err := os.ReadDir("/proc/self/fd")
	must(t, err)
	exclusive := regexp.MustCompile(`(?s)flags:\s+(\d+).*lock:.* WRITE `)
	access := map[string]uint64{}
	for _, fd := range descriptors {
		// The descriptor of the listing itself is gone by now.
		path, _ := os.Readlink("/proc/self/fd/" + fd.Name())
		info, _ := os.ReadFile("/proc/self/fdinfo/" + fd.Name())
		if match := exclusive.FindSubmatch(info); match != nil && filepath.Dir(path) == folder {
			flags, err := strconv.ParseUint(string(match[1]), 8, 64)
			must(t, err)
			access[filepath.Base(path)] = flags & syscall.O_ACCMODE
		}
	}
	same(t, access, map[string]uint64{lockName: syscall.O_RDWR, FileName: syscall.O_RDWR})
}
