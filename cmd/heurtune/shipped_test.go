package main

import (
	"io"
	"math"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/tuner"
)

func TestEveryPresetShipsWeightsThatScoreAsTheyClaim(t *testing.T) {
	for _, preset := range configs.Presets() {
		t.Run(preset.Name, func(t *testing.T) {
			t.Parallel()
			quiet := streams{log: io.Discard}
			subject, weights, err := quiet.loadWithWeights(preset.Name, nil, "tuned:"+preset.Name)
			if err != nil {
				t.Fatal(err)
			}
			file, _ := results.Shipped(preset.Name)
			origin, err := quiet.load(filepath.Join("..", "..", "results", "tuned", preset.Name+".yaml"), nil)
			if err != nil {
				t.Fatal(err)
			}
			if c := origin.config; !reflect.DeepEqual(c.Rules, subject.config.Rules) || !reflect.DeepEqual(c.Player, subject.config.Player) ||
				c.Seed != file.Origin.Seed || c.Holdout != file.Holdout.Games || math.Abs(float64(file.Origin.Games)/float64(c.Budget.Games)-1) > 0.01 {
				t.Errorf("the config beside the weights is not that of their run: %+v", file.Origin)
			}

			match := subject.match(1, subject.info.Holdout/10)
			match.Evaluator = tuner.NewPool(subject.game, 1)
			scores, _, err := tuner.Compare(t.Context(), match, weights)
			if err != nil {
				t.Fatal(err)
			}
			if fresh := scores[0]; math.Abs(fresh.Mean-file.Holdout.Mean) > 4*fresh.Stderr {
				t.Errorf("fresh games give %+v, and the file claims %v", fresh.Estimate, file.Holdout.Mean)
			}
		})
	}
}
