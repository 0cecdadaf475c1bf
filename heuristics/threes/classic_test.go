package threes

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/board"
	rules "github.com/heurtune/heurtune/engine/threes"
)

func TestClassicMatchesTheTutorial(t *testing.T) {
	text, err := os.ReadFile("testdata/classic-features.csv")
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(records) != 301 {
		t.Fatal(len(records), err)
	}
	judge := classic{rules.Simple}.NewJudge(1).(*classicJudge)
	judge.Load(0, classicSpace.Starts())
	for _, record := range records[1:] {
		b := readBoard(record[0])
		empty, mono, smooth, corner, merge := judge.features(b)
		for i, got := range []float64{empty, mono, smooth, corner, merge, judge.weigh(b)} {
			if want, err := strconv.ParseFloat(record[i+1], 64); err != nil || math.Abs(got-want) > 1e-6 {
				t.Errorf("%s: %s is %g, want %g", record[0], records[0][i+1], got, want)
			}
		}
	}
}

func readBoard(text string) (b board.Board) {
	for cell, number := range strings.Fields(strings.ReplaceAll(text, "/", " ")) {
		for rank := range 16 {
			if strconv.Itoa(rules.Tile(rank)) == number {
				b = b.With(board.Cell(cell), rank)
			}
		}
	}
	return b
}
