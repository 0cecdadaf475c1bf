package game2048

import (
	"testing"

	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame/tiletest"
)

// Run these with GODEBUG=cpu.avx2=off for the portable path.

func BenchmarkDepth1(b *testing.B) { tiletest.Bench(b, gametest.New(b, Kind), 1, 1000) }

// BenchmarkShortJobs is the load of a generation: many candidates with few games each.
func BenchmarkShortJobs(b *testing.B) { tiletest.Bench(b, gametest.New(b, Kind), 32, 4) }

func BenchmarkDepth2(b *testing.B) { tiletest.Bench(b, gametest.New(b, Kind, "player.depth=2"), 1, 10) }

func BenchmarkDepth3(b *testing.B) { tiletest.Bench(b, gametest.New(b, Kind, "player.depth=3"), 1, 1) }

func BenchmarkClassic(b *testing.B) {
	tiletest.Bench(b, gametest.New(b, Kind, "player.evaluator=classic"), 1, 200)
}
