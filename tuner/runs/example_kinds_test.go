package runs_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/runs"
)

func ExampleTune_tablesAndChoices() {
	folder, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	margins := heuristics.Table{Name: "margins", Shape: [3]int{3}}
	space := append(margins.Cells(heuristics.Weight{Start: 100, Max: heuristics.Unbounded, Step: 50}),
		heuristics.Weight{Name: "order", Choices: heuristics.ChoicesOf("plain", "history", "killers")})
	result, err := runs.Tune(context.Background(), folder, runs.Function{
		Weights:  space,
		Settings: []string{"search.method=cmaes", "constraints=margins[0] <= margins[1] <= margins[2]"},
		Score: func(w []float64, _ uint64) float64 {
			score := -math.Abs(w[0]-50) - math.Abs(w[1]-200) - math.Abs(w[2]-450)
			if space[3].Literal(w[3]).Text == "killers" {
				score += 100
			}
			return score
		},
	})
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Printf("%s\n", space.Typed(result.Weights))
	// Output: map[margins:[50,200,450] order:"killers"]
}
