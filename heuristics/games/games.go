// Package games lists the games that a config can name.
package games

import (
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external"
)

// All returns every game, in the order that users see them.
func All() []heuristics.Kind {
	return []heuristics.Kind{
		external.Kind,
	}
}
