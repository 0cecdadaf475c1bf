package configs

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics/option"
)

var (
	// bareWord is text that every YAML reader gives back as it is spelled.
	bareWord = regexp.MustCompile(`^([A-Za-z_][\w./-]*|[1-9]\d{0,8}|\d+(-[a-z][\w-]*|[hms][\dhms]*))$`)
	keyword  = regexp.MustCompile(`(?i)^(null|true|false|yes|no|on|off|y|n)$`)
)

// YAML returns a config file that loads as c again, with every default spelled
// out and with no need of any weights file.
func (c Config) YAML() string {
	var text strings.Builder
	fmt.Fprintf(&text, "name: %s\ngame: %s\nseed: %d\n", word(c.Name), word(c.Game), c.Seed)
	if c.Folder != "" {
		fmt.Fprintf(&text, "folder: %s\n", word(c.Folder))
	}
	writeSection(&text, "rules", c.Rules)
	writeSection(&text, "player", c.Player)
	writeSection(&text, "program", c.Program)
	c.writeWeights(&text)
	writeSection(&text, "search", with(c.Search, "method", option.Text(c.Method)))
	writeSection(&text, "budget", c.budgetValues())
	writeSection(&text, "holdout", option.Values{"games": option.Number(float64(c.Holdout))})
	return text.String()
}

func (c Config) budgetValues() option.Values {
	values := option.Values{}
	if c.Budget.Games > 0 {
		values["games"] = option.Number(float64(c.Budget.Games))
	}
	if c.Budget.Generations > 0 {
		values["generations"] = option.Number(float64(c.Budget.Generations))
	}
	if c.Budget.Time > 0 {
		values["time"] = option.Text(c.Budget.Time.String())
	}
	if c.Budget.Stall > 0 {
		values["stall"] = option.Number(float64(c.Budget.Stall))
	}
	if c.Budget.HasTarget {
		if values["target"] = option.Number(c.Budget.Target); len(values) == 1 {
			values["games"] = option.Number(0) // or the default would come back
		}
	}
	return values
}

func writeSection(text *strings.Builder, name string, values option.Values) {
	if len(values) > 0 {
		fmt.Fprintf(text, "%s:\n", name)
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(text, "  %s: %s\n", word(key), yamlValue(values[key]))
	}
}

func yamlValue(value option.Value) string {
	data, _ := value.MarshalJSON() // strings always marshal
	var items []string
	switch {
	case data[0] == '"':
		return word(value.String())
	case data[0] == '[' && json.Unmarshal(data, &items) == nil:
		for i, item := range items {
			items[i] = word(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return document.Portable(string(data))
}

func yamlNumber(x float64) string { return document.Portable(option.FormatNumber(x)) }

// word quotes text where it needs it. YAML has all of Go's escapes.
func word(text string) string {
	if bareWord.MatchString(text) && !keyword.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}
