//go:build !purego

package full

import (
	"golang.org/x/sys/cpu"

	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

//go:generate go run -C generate . -out ../kernel_amd64.s

// kernel returns nil if the processor lacks AVX2, or GODEBUG has cpu.avx2=off.
func (v *Variant) kernel() kernel {
	switch {
	case !cpu.X86.HasAVX2:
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
func valueSlides(weights *pairOfLanes, queries *lookahead.Sources, verdicts *lookahead.Values, pairs int)
