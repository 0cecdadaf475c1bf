package foreign

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

func (d *draft) yaml(sourceName string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Made from %s. Keep it in that file's folder, where the command runs.\n", printable(sourceName))
	if len(d.notes) > 0 {
		fmt.Fprintf(&out, "#\n# - %s\n", strings.Join(d.notes, "\n# - "))
	}
	fmt.Fprintf(&out, "game: external\n\nprogram:\n  command: %s\n  protocol: %s\n", yamlList(d.command), d.protocol)
	for _, s := range d.program {
		fmt.Fprintf(&out, "  %s: %s\n", s.key, s.value)
	}
	out.WriteString("\nweights:\n")
	for _, w := range d.weights {
		fmt.Fprintf(&out, "  - {%s}\n", strings.Join(weightFields(w), ", "))
	}
	for _, s := range d.top {
		fmt.Fprintf(&out, "\n%s: %s\n", s.key, s.value)
	}
	return out.String()
}

func weightFields(w heuristics.Weight) []string {
	fields := []string{"name: " + yamlText(w.Name)}
	if w.Fixed {
		fields = append(fields, "fixed: "+yamlNumber(w.Start))
	} else {
		fields = append(fields, "start: "+yamlNumber(w.Start), "min: "+yamlNumber(w.Min), "max: "+yamlNumber(w.Max))
	}
	if w.Integer {
		fields = append(fields, "type: int")
	}
	if w.Log && !w.Fixed {
		fields = append(fields, "scale: log")
	}
	if w.Switch != "" {
		fields = append(fields, "switch: "+strconv.Quote(w.Switch))
	}
	return fields
}

var (
	plainText = regexp.MustCompile(`^([A-Za-z_]|\./)[\w./-]*$`)
	yamlWord  = regexp.MustCompile(`^(?i:null|true|false|yes|no|on|off|y|n)$`)
)

// yamlText quotes all that YAML might read as more than text. Go's escapes are
// YAML's too.
func yamlText(text string) string {
	if plainText.MatchString(text) && !yamlWord.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

func yamlList(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = yamlText(item)
	}
	if list := "[" + strings.Join(quoted, ", ") + "]"; len(list) <= 100 {
		return list
	}
	return "[\n    " + strings.Join(quoted, ",\n    ") + "]"
}

func yamlNumber(x float64) string { return document.Portable(option.FormatNumber(x)) }
