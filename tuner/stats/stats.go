// Package stats summarises noisy scores in constant memory.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Estimate is a mean with its standard error and 95% interval. From a single
// value nothing is known of the spread, and the interval is that value.
type Estimate struct {
	Mean   float64    `json:"mean"`
	Stderr float64    `json:"stderr"`
	CI95   [2]float64 `json:"ci95"`
}

// Sample gathers values by Welford's method. The zero value is empty.
type Sample struct {
	count         int
	mean, squares float64
}

// Add gathers one value.
func (s *Sample) Add(x float64) {
	s.count++
	step := x - s.mean
	s.mean += step / float64(s.count)
	s.squares += float64(step * (x - s.mean)) // the conversion forbids a fused multiply-add
}

// Count returns the number of values.
func (s *Sample) Count() int { return s.count }

// Estimate returns the mean, with Student's interval.
func (s *Sample) Estimate() Estimate {
	if s.count < 2 {
		return Estimate{Mean: s.mean, CI95: [2]float64{s.mean, s.mean}}
	}
	n := float64(s.count)
	stderr := math.Sqrt(s.squares / (n - 1) / n)
	// Rounding the quantile keeps the interval the same on every processor.
	quantile := math.Round(distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)*1e6) / 1e6
	margin := float64(quantile * stderr)
	return Estimate{Mean: s.mean, Stderr: stderr, CI95: [2]float64{s.mean - margin, s.mean + margin}}
}
