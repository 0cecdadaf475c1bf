package main

import (
	"encoding/json"
	"io"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

// writeJSON prints a result on one line.
func writeJSON[Result any](w io.Writer, result Result) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// withoutHistogram drops what only the report's charts need.
func withoutHistogram(score tuner.Score) tuner.Score {
	score.Histogram = stats.Histogram{}
	return score
}
