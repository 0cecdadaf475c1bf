package export

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/tuner/stats"
)

// describe returns the lines of the comment that opens an export. The first two
// hold none of the user's text, because Python and editors read an encoding or a
// mode from those lines.
func describe(f results.WeightsFile) []string {
	lines := []string{"Weights exported by heurtune."}
	add := func(label, text string) {
		if len(lines) == 1 && text != "" {
			lines = append(lines, "")
		}
		if text != "" {
			lines = append(lines, fmt.Sprintf("%-10s %s", label+":", oneLine(text)))
		}
	}
	if f.Revision != 0 {
		add("Game", fmt.Sprintf("%s, revision %d", f.Game, f.Revision))
	} else {
		add("Game", f.Game)
	}
	add("Rules", describeSettings(f.Rules))
	add("Evaluator", f.Evaluator)
	add("Player", describeSettings(f.Player))
	add("Score", describeScore(f))
	add("Origin", describeOrigin(f.Origin))
	return lines
}

func describeSettings(values option.Values) string {
	var settings []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if key != "evaluator" {
			settings = append(settings, key+" "+values[key].String())
		}
	}
	return strings.Join(settings, ", ")
}

func describeScore(f results.WeightsFile) string {
	h := f.Holdout
	if h == nil {
		return "these weights have no held-out score"
	}
	if h.Games == 1 && h.CI95[0] == h.CI95[1] { // as a deterministic program has it
		return fmt.Sprintf("%v in one game; the start weights scored %v", h.Mean, h.StartMean)
	}
	// The interval's width gets three digits, and at least one decimal.
	decimals := -1
	if width := h.CI95[1] - h.CI95[0]; width > 1e-12 {
		decimals = max(2-int(math.Floor(math.Log10(min(width, 10)))), 1)
	}
	show := func(x float64) string { return strconv.FormatFloat(x, 'f', decimals, 64) }
	match := ""
	if h.Match != (stats.Match{}) {
		match = "; " + h.Match.Describe()
	}
	return fmt.Sprintf("%s (95%% interval %s to %s) on %d held-out games%s; the start weights scored %s",
		show(h.Mean), show(h.CI95[0]), show(h.CI95[1]), h.Games, match, show(h.StartMean))
}

func describeOrigin(o results.Origin) string {
	if o == (results.Origin{}) {
		return ""
	}
	text := fmt.Sprintf("seed %d, %d games", o.Seed, o.Games)
	if o.Method != "" {
		text = "method " + o.Method + ", " + text
	}
	if o.Generation != 0 {
		text += fmt.Sprintf(", generation %d", o.Generation)
	}
	return text
}

// oneLine returns text without line breaks or invisible characters, so that it
// cannot leave a line comment.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

// commented puts marker before each line.
func commented(marker string, lines ...string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(marker+" "+line, " ") + "\n")
	}
	return text.String()
}
