package main

import (
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heurtune/heurtune/tuner/runs"
)

func TestSilenceIsNotedOnlyWhereNothingElseWouldEndIt(t *testing.T) {
	example := filepath.Join("..", "..", "configs", "examples", "connect-four", "connect-four.yaml")
	for _, test := range []struct {
		source, set string
		wait        time.Duration
		want        int
	}{
		{example, "program.timeout=0s", time.Minute, 1},
		{example, "program.timeout=0s", time.Second, 0},
		{example, "program.timeout=1h", time.Minute, 0},
		{"2048", "seed=1", time.Minute, 0},
	} {
		config, err := runs.Load(test.source, []string{test.set})
		if err != nil {
			t.Fatal(err)
		}
		synctest.Test(t, func(t *testing.T) { // on a fake clock
			told := make(chan string, 2)
			stop := noteSilence(config, func(line string) { told <- line })
			time.Sleep(test.wait)
			stop()
			if time.Sleep(time.Minute); len(told) != test.want {
				t.Errorf("%+v: told %d times", test, len(told))
			}
		})
	}
}
