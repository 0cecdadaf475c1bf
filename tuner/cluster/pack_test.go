package cluster

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/batch"
)

func TestPackedTasksAndTheirLargestAnswersFit(t *testing.T) {
	widest := heuristics.Outcome{Score: -0.0000012345678901234567, Moves: math.MaxUint32, Detail: math.MaxUint64}
	noise := strings.Repeat("\x00", 300)
	failed := heuristics.Outcome{Failure: &heuristics.Failure{Seed: math.MaxInt32, Reason: noise, Output: noise, Timeout: true, Rejected: true}}
	rapid.Check(t, func(t *rapid.T) {
		jobs := makeJobs(rapid.IntRange(1, 12).Draw(t, "jobs"), rapid.IntRange(1, 100).Draw(t, "games"))
		limit, seen := rapid.IntRange(1400, 20_000).Draw(t, "limit"), 0
		tasks, err := pack(batch.NewCutter(jobs).Cut(math.MaxInt), limit)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range tasks {
			a := answer{Name: strings.Repeat("n", 80), Took: math.MaxInt64, Results: make([]result, len(p.Jobs))}
			for i, job := range p.Jobs {
				if place := p.Places[i]; place.Job*len(jobs[0].Seeds)+place.First != seen || job.Seeds[0] != jobs[0].Seeds[place.First] {
					t.Fatalf("game %d is placed at %+v", seen, place)
				}
				seen += len(job.Seeds)
				a.Results[i] = newResult(append(slices.Repeat([]heuristics.Outcome{widest}, len(job.Seeds)-1), failed))
			}
			if size := len(a.encode(limit)); len(p.data) > limit || size > limit {
				t.Fatalf("a task of %d bytes has an answer of %d", len(p.data), size)
			}
		}
		if seen != heuristics.CountGames(jobs) {
			t.Fatalf("%d games are packed", seen)
		}
	})
}
