package configs

import (
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

func TestYAMLHasTheSameTypesInEitherVersion(t *testing.T) {
	text := Config{
		Name: "1e3", Game: "mine",
		Rules: option.Values{"on": option.Text("no"), "rate": option.Number(1e-7), "texts": option.List("1:30", "0o7", "1_000", "2026-01-02", "=")},
		Space: heuristics.Space{{Name: "y", Start: 1e-7, Min: -1e21, Max: 1e21}},
	}.YAML()
	for _, want := range []string{
		`name: "1e3"`, `"on": "no"`, "rate: 1.0e-07", `["1:30", "0o7", "1_000", "2026-01-02", "="]`,
		`{name: "y", start: 1.0e-07, min: -1.0e+21, max: 1.0e+21}`,
	} {
		if !strings.Contains(text, want+"\n") {
			t.Errorf("want %s in\n%s", want, text)
		}
	}
}
