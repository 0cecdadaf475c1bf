// Package phrase words parts of messages.
package phrase

import (
	"fmt"
	"strings"
)

// SomeOf lists the first few items, and counts the rest.
func SomeOf(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}
