package configs

import (
	"cmp"
	"regexp"
	"strings"
)

const maxNameLength = 200

var (
	// unsafeInName is what some system refuses in a folder's name.
	unsafeInName = regexp.MustCompile(`[/\\:*?"<>|\p{Cc}]`)
	deviceName   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// safeName returns the nearest name that a folder can have on every system,
// and that is neither hidden nor taken for a flag.
func safeName(name string) string {
	name = unsafeInName.ReplaceAllString(name, "_")
	name = strings.ToValidUTF8(name[:min(len(name), maxNameLength)], "")
	name = strings.TrimLeft(strings.TrimRight(name, ". "), ".- ")
	if deviceName.MatchString(name) {
		return safeName("run-" + name)
	}
	return cmp.Or(name, "run")
}
