package show

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rivo/uniseg"

	"github.com/heurtune/heurtune/tuner"
)

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration]string{
		23_456 * time.Nanosecond: "23µs", 1234 * time.Millisecond: "1.2s", 90 * time.Second: "1m30s",
		2 * time.Hour: "2h", 2*time.Hour + 10*time.Minute: "2h10m", time.Hour + 5*time.Second: "1h0m5s",
	} {
		if got := Duration(d); got != want {
			t.Errorf("%v: got %s, want %s", d, got, want)
		}
	}
}

func TestArgumentStaysOneArgument(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the quoting differs")
	}
	for path, want := range map[string]string{
		"runs/运行-1": "runs/运行-1", "a b": "'a b'", "it's $(x)": `'it'\''s $(x)'`, "-x": "./-x",
	} {
		if got := Argument(path); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTablesFitNarrowTerminals(t *testing.T) {
	rows := [][]string{{"name", "meaning"}, {"过河拆桥_use_value", "how much it is worth to take this card from another player"}}
	if got := layOut(rows, 200); got[0] != "name                meaning" || len(got) != 2 {
		t.Errorf("got %q", got)
	}
	for _, width := range []int{50, 30} {
		lines := layOut(rows, width)
		if slices.ContainsFunc(lines, func(line string) bool { return uniseg.StringWidth(line) > width }) ||
			!strings.HasSuffix(strings.Join(strings.Fields(strings.Join(lines, " ")), " "), rows[1][1]) {
			t.Errorf("at %d: got %q", width, lines)
		}
	}
	if got := fit([]string{"generation 12", "score 20,000", "3s left"}, 22); got != "generation 12, 3s left" {
		t.Errorf("got %q", got)
	}
}

func TestForecastFollowsTheNearestLimit(t *testing.T) {
	now := tuner.Progress{Generation: 2, Games: 200, Elapsed: 2 * time.Second}
	for budget, want := range map[tuner.Budget][2]float64{
		{Games: 900}:                        {0.2, 8},
		{Games: 900, Generations: 3}:        {0.5, 2},
		{Games: 900, Time: 5 * time.Second}: {0.4, 3},
		{Time: 20 * time.Second}:            {0.1, 18},
	} {
		if share, left := (Plan{Budget: budget, HoldoutGames: 100}).forecast(now, 100); math.Abs(share-want[0])+math.Abs(left-want[1]) > 1e-9 {
			t.Errorf("%+v: got %v and %v, want %v", budget, share, left, want)
		}
	}
}

func TestAPipeGetsALineASecondAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		run := StartRun(&log, Plan{Budget: tuner.Budget{Games: 10_000}, Metric: "moves", Workers: func() int { return 2 }})
		for generation := range 501 {
			run.Update(tuner.Progress{Generation: generation, Games: 10 * generation, Score: 9, Answer: tuner.Trend{Games: 1, Mean: 12.5}})
			time.Sleep(7 * time.Millisecond)
		}
		run.Stop()
		lines := strings.Split(strings.TrimSpace(log.String()), "\n")
		if want := "0% generation 1, moves 12.50, 7s left, 1,429 games/s, 10 games, 2 workers"; len(lines) != 4 || lines[0] != want {
			t.Errorf("got %q", lines)
		}
	})
}

func TestTheLineSaysWhenItsScoreIsOnlyThePopulations(t *testing.T) {
	run := Run{plan: Plan{Metric: "moves", Workers: func() int { return 1 }}, now: tuner.Progress{Generation: 1, Score: 9}}
	if _, facts := run.describe(); facts[1] != "population's moves 9.000" {
		t.Errorf("got %q", facts)
	}
}

func TestColumnsThatCannotFitAreStacked(t *testing.T) {
	rows := [][]string{{"run", "game", "state", "games"}, {"results/runs/2048", "2048", "interrupted", "99,000"}}
	want := []string{"results/runs/2048", "    game: 2048; state: interrupted;", "    games: 99,000"}
	if got := layOut(rows, 36); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := layOut(rows, 44); len(got) != 2 {
		t.Errorf("with just enough room got %q", got)
	}
}

func TestRecalledGamesDoNotCountAsSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		run := StartRun(&log, Plan{Budget: tuner.Budget{Games: 1000}, Workers: func() int { return 1 }})
		run.Update(tuner.Progress{})
		run.Update(tuner.Progress{Games: 500})
		time.Sleep(10*time.Second + redrawEvery)
		run.Update(tuner.Progress{Generation: 1, Games: 510})
		run.Stop()
		if !strings.Contains(log.String(), " 1.00 games/s") {
			t.Errorf("got %q", log.String())
		}
	})
}
