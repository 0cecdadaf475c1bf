//go:build !amd64 || purego

package tileeval

import "github.com/heurtune/heurtune/heuristics/internal/lookahead"

func hasKernels() bool { return false }

func (e *Evaluator) newVectorJudge(int) lookahead.Judge { return nil }
