//go:build !purego

package tileeval

import (
	"golang.org/x/sys/cpu"

	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

//go:generate go run -C generate . -out ../kernel_amd64.s

// kernels returns nil if the processor lacks AVX2 or the bit instructions that
// came with it, or if GODEBUG has cpu.avx2=off.
func (e *Evaluator) kernels() *kernels {
	var plain, detailed kernels
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2:
		return nil
	case !e.IsThrees:
		plain = kernels{judge: judge2048, reply: reply2048, sprint: sprint2048}
		detailed = kernels{judge: judge2048Detailed, reply: reply2048Detailed, sprint: sprint2048Detailed}
	case e.Rules == threes.Simple:
		plain.judge, detailed.judge = judgeSimpleThrees, judgeSimpleThreesDetailed
	default:
		plain, detailed = kernels{judge: judgeThrees, foresee: foreseeThrees}, kernels{judge: judgeThreesDetailed, foresee: foreseeThreesDetailed}
	}
	if e.Detailed {
		return &detailed
	}
	return &plain
}

//go:noescape
func judge2048(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeThrees(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeSimpleThrees(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func foreseeThrees(weights *pairOfLanes, outlook *lookahead.Outlook, queries *lookahead.Query, worths *float64, pairs int)

//go:noescape
func reply2048(weights *pairOfLanes, ply *lookahead.Ply)

//go:noescape
func sprint2048(weights *pairOfLanes, queries *game2048.Game, pairs int)

//go:noescape
func judge2048Detailed(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeThreesDetailed(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeSimpleThreesDetailed(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func foreseeThreesDetailed(weights *pairOfLanes, outlook *lookahead.Outlook, queries *lookahead.Query, worths *float64, pairs int)

//go:noescape
func reply2048Detailed(weights *pairOfLanes, ply *lookahead.Ply)

//go:noescape
func sprint2048Detailed(weights *pairOfLanes, queries *game2048.Game, pairs int)
