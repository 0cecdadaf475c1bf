package runs

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/tuner"
)

// nextRevision is a method's optimizer with another form of saved state.
type nextRevision struct{ tuner.Optimizer }

const stateMark = "next:"

func (o nextRevision) MarshalBinary() ([]byte, error) {
	state, err := o.Optimizer.MarshalBinary()
	return append([]byte(stateMark), state...), err
}

func (o nextRevision) UnmarshalBinary(data []byte) error {
	state, marked := strings.CutPrefix(string(data), stateMark)
	if !marked {
		return errors.New("the state is of the former revision")
	}
	return o.Optimizer.UnmarshalBinary([]byte(state))
}

func (o nextRevision) Undetermined() []bool {
	return o.Optimizer.(interface{ Undetermined() []bool }).Undetermined()
}

type takingOver struct{ nextRevision }

func (o takingOver) TakeOver(_ int, state []byte) error { return o.Optimizer.UnmarshalBinary(state) }

func raiseRevision(t *testing.T, wrap func(nextRevision) tuner.Optimizer) {
	t.Cleanup(func() { newOptimizer = configs.Config.NewOptimizer })
	newOptimizer = func(config configs.Config) (tuner.Optimizer, tuner.Method, error) {
		optimizer, method, err := config.NewOptimizer()
		method.Revision++
		return wrap(nextRevision{optimizer}), method, err
	}
}

// playUntil plays until a generation is stored, or for 0 to the end.
func playUntil(t *testing.T, run *Run, generation int) tuner.Result {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	pool := tuner.NewPool(run.Game(), 1)
	result, err := run.Complete(ctx, pool, Observer{OnProgress: func(p tuner.Progress) {
		if generation > 0 && p.Generation >= generation {
			stop()
		}
	}})
	if err = errors.Join(err, pool.Close(), run.Close()); err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	return result
}

func beginRun(t *testing.T, until int) (folder string, result tuner.Result) {
	t.Helper()
	config, err := Load("2048-classic", []string{"budget.generations=6", "holdout.games=20"})
	if err != nil {
		t.Fatal(err)
	}
	folder = t.TempDir()
	run, err := Create(folder, config)
	if err != nil {
		t.Fatal(err)
	}
	return folder, playUntil(t, run, until)
}

func TestALaterRevisionTakesARunOverOnce(t *testing.T) {
	_, want := beginRun(t, 0)
	folder, _ := beginRun(t, 2)
	raiseRevision(t, func(o nextRevision) tuner.Optimizer { return takingOver{o} })
	var notices []string
	var got tuner.Result
	for _, until := range []int{2, 4, 0} { // the first stops before it has stored a generation of its own
		run, err := Open(folder, Changes{})
		if err != nil {
			t.Fatal(err)
		}
		notices, got = slices.Concat(notices, run.Notices()), playUntil(t, run, until)
	}
	if !reflect.DeepEqual(got, want) || len(notices) != 1 || !strings.Contains(notices[0], "what it had learnt by generation 2") {
		t.Errorf("got %v with %q, want %v", got.Weights, notices, want.Weights)
	}
}

func TestALaterRevisionThatCannotTakeOverLeavesTheRunAlone(t *testing.T) {
	folder, _ := beginRun(t, 2)
	raiseRevision(t, func(o nextRevision) tuner.Optimizer { return o })
	if _, err := Open(folder, Changes{}); err == nil || !strings.Contains(err.Error(), "of the method ga") {
		t.Errorf("got %v", err)
	}
	newOptimizer = configs.Config.NewOptimizer
	run, err := Open(folder, Changes{})
	if err != nil || playUntil(t, run, 0).Weights == nil {
		t.Errorf("the revision that began it got %v", err)
	}
}
