package exact

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

func near(t *testing.T, what string, got, want, margin float64) {
	t.Helper()
	if !(math.Abs(got-want) <= margin) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestSolutionsMatchTheExactFractions(t *testing.T) {
	data, err := os.ReadFile("testdata/memory-exact.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(rows) != 153 {
		t.Fatal(len(rows), err)
	}
	alone, duel := Solve(1, 16), Solve(2, 16)
	for _, row := range rows[1:] {
		var cells [4]float64
		for i := range cells {
			if cells[i], err = strconv.ParseFloat(row[i], 64); err != nil {
				t.Fatal(err)
			}
		}
		n, k, name := int(cells[0]), int(cells[1]), strings.Join(row, ",")
		near(t, name, alone.Value(n, k), cells[2], 1e-9)
		near(t, name, duel.Value(n, k), cells[3], 1e-9)
		near(t, name, duel.ValueOf(duel.Best(n, k), n, k), cells[3], 1e-9)
		if best := strconv.Itoa(int(duel.Best(n, k))); !strings.Contains(row[4], best) {
			t.Errorf("%s: got the %s-move", name, best)
		}
	}
}

// zwickPaterson is the closed form of optimal play for two.
func zwickPaterson(n, k int) Move {
	switch odd := (n+k)%2 == 1; {
	case odd && 3*k >= 2*(n+1):
		return Pass
	case k >= 1 && !odd, n == 6 && k == 1:
		return One
	}
	return Two
}

func TestAThousandPairsAgreeWithTheTheorems(t *testing.T) {
	duel := Solve(2, 1000)
	for n := 1; n <= 1000; n++ {
		for k := range n + 1 {
			if got, want := duel.Best(n, k), zwickPaterson(n, k); got != want {
				t.Fatalf("(%d, %d): got the %d-move, want the %d-move", n, k, got, want)
			}
		}
	}
	near(t, "solitaire", Solve(1, 1000).Value(1000, 0), (3-2*math.Ln2)*1000+7.0/8-2*math.Ln2, 1e-3)
}

func TestScoresOfKnownStrategies(t *testing.T) {
	two := func(int, int) Move { return Two }
	greedy := func(_, k int) Move { return []Move{Two, Guess}[min(k, 1)] }
	near(t, "2-moves alone", Score(1, 8, two, nil), 12.393, 5e-4)
	near(t, "greedy alone", Score(1, 8, greedy, nil), 19.55, 0.01)
	near(t, "2-moves against optimal", Score(2, 8, two, zwickPaterson), -1.13, 5e-3)
	near(t, "optimal against 2-moves", Score(2, 8, zwickPaterson, two), 1.13, 5e-3)
	near(t, "best reply to optimal", Score(2, 16, nil, zwickPaterson), 0, 1e-12)
	if best := Score(2, 8, nil, two); best <= Score(2, 8, zwickPaterson, two) {
		t.Errorf("the best reply to 2-moves scores only %v", best)
	}
}

func TestPairsThisTurn(t *testing.T) {
	duel := Solve(2, 5)
	near(t, "a third of the time, both", duel.PairsThisTurn(2, 0), 2.0/3, 1e-12)
	near(t, "a known mate or a lucky one", duel.PairsThisTurn(2, 1), 4.0/3, 1e-12)
	near(t, "all known", duel.PairsThisTurn(5, 5), 5, 1e-12)
	near(t, "a pass", duel.PairsThisTurn(5, 4), 0, 0)
}

func BenchmarkSolveThousandPairs(b *testing.B) {
	for b.Loop() {
		Solve(2, 1000)
	}
}
