//go:build !purego

package tileeval

import (
	"golang.org/x/sys/cpu"

	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

//go:generate go run -C generate . -out ../kernel_amd64.s

// hasKernels is false if the processor lacks AVX2 or the bit instructions that
// came with it, or if GODEBUG has cpu.avx2=off.
func hasKernels() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 }

func (e *Evaluator) newVectorJudge(slots int) lookahead.Judge {
	switch {
	case !e.IsThrees && e.Detailed:
		return &vector2048{newVector(e, slots, judge2048Detailed), reply2048Detailed, sprint2048Detailed}
	case !e.IsThrees:
		return &vector2048{newVector(e, slots, judge2048), reply2048, sprint2048}
	case e.Rules == threes.Simple && e.Detailed:
		return newVector(e, slots, judgeSimpleThreesDetailed)
	case e.Rules == threes.Simple:
		return newVector(e, slots, judgeSimpleThrees)
	case e.Detailed:
		return &vectorThrees{newVector(e, slots, judgeThreesDetailed), foreseeThreesDetailed, sprintThreesDetailed}
	default:
		return &vectorThrees{newVector(e, slots, judgeThrees), foreseeThrees, sprintThrees}
	}
}

//go:noescape
func judge2048(weights *lanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeThrees(weights *lanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeSimpleThrees(weights *lanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func reply2048(weights *lanes, ply *lookahead.Ply)

//go:noescape
func foreseeThrees(weights *lanes, outlook *lookahead.Outlook, queries *lookahead.Query, worths *float64, pairs int)

//go:noescape
func sprint2048(weights *lanes, games *game2048.Game, pairs int) (moves int)

//go:noescape
func sprintThrees(weights *lanes, games *threes.Game, pairs int) (moves int)

//go:noescape
func judge2048Detailed(weights *lanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeThreesDetailed(weights *lanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func judgeSimpleThreesDetailed(weights *lanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

//go:noescape
func reply2048Detailed(weights *lanes, ply *lookahead.Ply)

//go:noescape
func foreseeThreesDetailed(weights *lanes, outlook *lookahead.Outlook, queries *lookahead.Query, worths *float64, pairs int)

//go:noescape
func sprint2048Detailed(weights *lanes, games *game2048.Game, pairs int) (moves int)

//go:noescape
func sprintThreesDetailed(weights *lanes, games *threes.Game, pairs int) (moves int)
