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
	// magnified is squares for steps so small that their squares would be lost.
	magnified   float64
	zeros, ones int
}

const magnifier = 0x1p600

// Add gathers one value.
func (s *Sample) Add(x float64) {
	s.count++
	step := x - s.mean
	s.mean += step / float64(s.count)
	s.squares += float64(step * (x - s.mean)) // the conversion forbids a fused multiply-add
	s.magnified += float64(step * magnifier * ((x - s.mean) * magnifier))
	switch x {
	case 0:
		s.zeros++
	case 1:
		s.ones++
	}
}

// Count returns the number of values.
func (s *Sample) Count() int { return s.count }

// Nonzero returns the number of values that are not 0.
func (s *Sample) Nonzero() int { return s.count - s.zeros }

// Estimate returns the mean, with Student's interval. If every value is 0 or 1
// the interval is Wilson's, which stays within those and has a width even at them.
func (s *Sample) Estimate() Estimate {
	estimate := s.Student()
	if s.count > 0 && s.zeros+s.ones == s.count {
		estimate.CI95 = wilson(float64(s.ones), float64(s.zeros))
	}
	return estimate
}

func wilson(ones, zeros float64) [2]float64 {
	const z = 1.959964
	n := ones + zeros
	// This form of the lower end is exactly 0 for no successes.
	lowest := func(successes float64) float64 {
		return successes * successes / n / (successes + z*z/2 + float64(z*math.Sqrt(ones*zeros/n+z*z/4)))
	}
	return [2]float64{lowest(ones), 1 - lowest(zeros)}
}

// Student returns the mean, with Student's interval whatever the values are.
// That suits differences, which could have been negative.
func (s *Sample) Student() Estimate {
	if s.count < 2 {
		return Estimate{Mean: s.mean, CI95: [2]float64{s.mean, s.mean}}
	}
	n := float64(s.count)
	stderr := math.Sqrt(s.squares / (n - 1) / n)
	if stderr < 1e-120 {
		stderr = math.Sqrt(s.magnified/(n-1)/n) / magnifier
	}
	// Rounding the quantile keeps the interval the same on every processor.
	quantile := math.Round(distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)*1e6) / 1e6
	margin := float64(quantile * stderr)
	return Estimate{Mean: s.mean, Stderr: stderr, CI95: [2]float64{s.mean - margin, s.mean + margin}}
}
