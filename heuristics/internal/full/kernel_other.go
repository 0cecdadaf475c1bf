//go:build !amd64 || purego

package full

import "github.com/heurtune/heurtune/heuristics/internal/lookahead"

func (v *Variant) kernel() kernel { return nil }

// valueSlides is out of reach, since without a kernel no judge is a vector.
func valueSlides(*pairOfLanes, *lookahead.Sources, *lookahead.Values, int) { panic("full: no kernel") }
