//go:build unix

package uci

import (
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
)

// longGame returns the moves of a game that the laws do not end, with no promotion.
func longGame(plies int) string {
	start, _ := readBook("", "")
	for seed := uint64(0); ; seed++ {
		opening, _ := start.opening(seed, plies)
		if moves := strings.Join(opening.moves, " "); len(moves) == 5*plies-1 {
			return moves
		}
	}
}

func ownMicroseconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e3
}

func liveKiB() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc+stats.StackInuse) / 1024
}

// BenchmarkPair reports the processor time of this process alone for a move, and
// by how much its live memory grows between the first pair and the last.
func BenchmarkPair(b *testing.B) {
	for _, restart := range []string{"true", "false"} {
		b.Run("restart="+restart, func(b *testing.B) {
			g := fakeGame(b, "script", "program.restart="+restart, "rules.random_plies=0", "rules.draw_moves=0", "rules.max_plies=120")
			write(b, g.folder, "script", longGame(120))
			p, outcomes := g.NewPlayer(), make([]heuristics.Outcome, 1)
			defer func() { _ = p.Close() }()
			play := func() {
				if err := p.Play(b.Context(), []heuristics.Job{pairJob(good, good)}, outcomes); err != nil || outcomes[0].Moves != 240 {
					b.Fatal(outcomes[0], err)
				}
			}
			play()
			memory, began := liveKiB(), ownMicroseconds()
			for b.Loop() {
				play()
			}
			b.ReportMetric((ownMicroseconds()-began)/float64(240*b.N), "own-µs/move")
			b.ReportMetric(liveKiB()-memory, "KiB-grown")
		})
	}
}
