package memory

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
)

func TestPositionsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{
		"3,2", " 3 2\r\n", "(3, 2)", "3/2", "３，２", "Pairs=3, Known=2", "k = 2; n = 3", `{"pairs": 3, "known": 2}`,
		"A ? ? B - - ? ?", "a??b/..??", "cat, ?, ?\ndog, ?, ?",
		`["A", "?", "?", "B", "?", "?"]`, "| A ? ? | B ? ? |", "F1 ? ? -- -- F2 ? ? _ _", "❤️??☀️??",
	} {
		if got, err := parsePosition(text); err != nil || got != (position{n: 3, k: 2}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestBadPositions(t *testing.T) {
	for text, want := range map[string]string{
		"": "give the pairs left", "8": "give the pairs left", "n=3 n=2": "give the pairs left", "x,y": "give the pairs left",
		"0,0": "from 1 to 1000", "1e30,0": "from 1 to 1000", "3,4": "more single cards", "A B C ?": "more single cards",
		"3,-1": "-1 is not a whole number", "A - - A": "every card is known", "A ? ?": "3, is odd", "A A a ?": "more than two cards",
		strings.Repeat("?", 1<<17): "longer than",
	} {
		_, err := parsePosition(text)
		if _, ok := errors.AsType[*heuristics.PositionError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestAdvice(t *testing.T) {
	for _, c := range []struct {
		settings, position, move, policyMove string
		value, pairs, layouts                float64
	}{
		{"", "2,1", "2-move", "2-move", 2.0 / 3, 4.0 / 3, 3},
		{"", "A A B ? ? ?", "2-move", "2-move", 1 + 2.0/3, 1 + 4.0/3, 3},
		{"", "5,4", "0-move", "2-move", 0, 0, 360},
		{"player.policy=optimal rules.pairs=2", "5,4", "0-move", "0-move", 0, 0, 360},
		{"rules.players=1 player.policy=random", "2,0", "2-move", "", 8.0 / 3, 2.0 / 3, 6},
	} {
		g := gameOf(t, c.settings)
		answer, err := g.Advise(t.Context(), c.position, gametest.Job(g, g.Info().Space.Starts(), 1))
		var got advice
		if err := errors.Join(err, json.Unmarshal(answer.JSON, &got)); err != nil {
			t.Fatal(err)
		}
		miss := math.Abs(got.Value-c.value) + math.Abs(got.PairsThisTurn-c.pairs) + math.Abs(got.Entropy-math.Log2(c.layouts))
		if got.Move != c.move || got.PolicyMove != c.policyMove || miss > 1e-9 || !strings.Contains(answer.Text, "best move: "+c.move) {
			t.Errorf("%+v: got %s\n%s", c, answer.JSON, answer.Text)
		}
	}
}

func TestAdviceNeedsAMemoryThatHoldsThePosition(t *testing.T) {
	g := gameOf(t, "rules.pairs=8 rules.memory=16")
	job := gametest.Job(g, g.Info().Space.Starts(), 1)
	if _, err := g.Advise(t.Context(), "8,3", job); err != nil {
		t.Error(err)
	}
	if _, err := g.Advise(t.Context(), "100,50", job); err == nil || !strings.Contains(err.Error(), "rules.memory is 16") {
		t.Errorf("got %v", err)
	}
}

func FuzzAdvise(f *testing.F) {
	for _, text := range []string{"8,3", "k=1 n=1", "A A ? ?", "a?b?"} {
		f.Add(text)
	}
	g := gameOf(f, "player.policy=infogain")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := g.Advise(t.Context(), text, gametest.Job(g, g.Info().Space.Starts(), 1))
		if _, ok := errors.AsType[*heuristics.PositionError](err); err != nil && (!ok || strings.Contains(err.Error(), "\n")) {
			t.Errorf("%q: %v", text, err)
		}
	})
}
