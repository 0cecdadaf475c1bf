package configs

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/heurtune/heurtune/tuner"
)

func TestAmend(t *testing.T) {
	stored := mustLoad(t, botGame+"weights: [{name: a, min: 0, max: 1}]\nbudget: {games: 500, generations: 9}")
	before := stored.YAML()
	c, err := stored.Amend([]string{"budget.generations=0", "budget.time=1h", "holdout.games=44", "program.timeout=90s"})
	if err != nil || c.Budget != (tuner.Budget{Games: 500, Time: time.Hour}) || c.Holdout != 44 || c.Program["timeout"].String() != "1m30s" {
		t.Errorf("got %+v, %v", c, err)
	}
	if stored.YAML() != before {
		t.Error("the stored config changed")
	}
	_, err = stored.Amend([]string{"budget.generations=0", "budget.games=0"})
	wantMistake(t, err, "--set budget.games: 0 means no limit")
	_, err = stored.Amend([]string{"program.timeout=soon"})
	wantMistake(t, err, `--set program.timeout: "soon" is not a time`)
}

func TestAmendKeepsTheMeaningOfScores(t *testing.T) {
	stored := mustLoad(t, toyGame, "search.method=hill")
	same := []string{"name=c", "game=TOY", "seed=1.0", "rules.chance=1e-1", "search.method=Hill", "search.step=4",
		"weights.empty.max=1e3", "weights.spare.max=2", "weights.spare.fixed=1", "weights.count.type=int"}
	if c, err := stored.Amend(same); err != nil || !reflect.DeepEqual(c, stored) {
		t.Errorf("got %+v, %v", c, err)
	}
	for _, set := range []string{"name=d", "game=bot", "seed=2", "rules.chance=0.2", "player.depth=2", "search.method=swarm",
		"search.step=5", "search.start_from=x", "weights.empty.max=5", "weights.empty.min=5000", "weights.spare.fixed=false"} {
		_, err := stored.Amend([]string{set})
		wantMistake(t, err, "--set "+set[:4])
		if err != nil && !strings.Contains(err.Error(), "--set search.start_from=RUN") {
			t.Errorf("%s: no way forward in %q", set, err)
		}
	}
	_, err := stored.Amend([]string{"player.dpeth=1"})
	wantMistake(t, err, "--set player.dpeth: unknown key")
}
