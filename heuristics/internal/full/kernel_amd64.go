//go:build !purego

package full

import (
	"golang.org/x/sys/cpu"

	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

//go:generate go run -C generate . -out ../kernel_amd64.s

// kernel returns nil if the processor lacks AVX2 or the bit instructions that
// came with it, or if GODEBUG has cpu.avx2=off.
func (v *Variant) kernel() kernel {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2:
		return nil
	case !v.isThrees:
		return judge2048
	case v.rules == threes.Simple:
		return judgeSimpleThrees
	default:
		return judgeThrees
	}
}

//go:noescape
func judge2048(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeThrees(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeSimpleThrees(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func reply2048(weights *pairOfLanes, ply *lookahead.Ply)

//go:noescape
func sprint2048(weights *pairOfLanes, queries *game2048.Game, pairs int)

func (v *vector) Reply(ply *lookahead.Ply) {
	if len(ply.Runs[:ply.RunCount]) > 0 {
		reply2048(&v.pairs[0], ply)
	}
}

func (v *vector) Sprint(games []game2048.Game) {
	if pairs := countPairs(len(games)); pairs > 0 {
		sprint2048(&v.pairs[:pairs][0], &games[:2*pairs][0], pairs)
	}
}
