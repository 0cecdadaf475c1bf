package results

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics"
)

// CheckWritable refuses a config whose weights file would not read back, so
// that no search is spent on a result that cannot be used.
func CheckWritable(config configs.Config, info heuristics.Info) error {
	const roomForScores, longestNumber = 1 << 10, -math.Pi * 1e-100
	values := make([]float64, len(config.Space))
	for i, w := range config.Space {
		if values[i] = longestNumber; w.Integer {
			values[i] = -1e15
		}
	}
	config.Space = slices.Clone(config.Space)
	for i, w := range config.Space {
		if config.Space[i].When = ""; !w.Choices.Numeric() {
			longest := slices.MaxFunc(w.Choices.Options(), func(a, b heuristics.Literal) int { return len(a.Text) - len(b.Text) })
			values[i], _ = w.Choices.Find(longest)
		}
	}
	file := NewWeightsFile(config, info, values, 0, nil)
	data := file.JSON()
	if len(data)+roomForScores > textfile.MaxSize {
		return fmt.Errorf("the weights' names and meanings make a file larger than the limit of %d MiB", textfile.MaxSize>>20)
	}
	read, err := parse("the run's weights.json", string(data))
	if err == nil && !slices.Equal(read.Names(), file.Names()) {
		return errors.New("a weight's name is not valid UTF-8")
	}
	return err
}
