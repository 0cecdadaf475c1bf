// Package games lists the games that a config can name.
package games

import (
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external"
	"github.com/heurtune/heurtune/heuristics/external/uci"
	"github.com/heurtune/heurtune/heuristics/game2048"
	"github.com/heurtune/heurtune/heuristics/memory"
	"github.com/heurtune/heurtune/heuristics/sanguosha"
	"github.com/heurtune/heurtune/heuristics/threes"
)

// All returns every game, in the order that users see them.
func All() []heuristics.Kind {
	return []heuristics.Kind{
		game2048.Kind,
		threes.Kind,
		sanguosha.Kind,
		memory.Kind,
		external.Kind,
		uci.Kind,
	}
}
