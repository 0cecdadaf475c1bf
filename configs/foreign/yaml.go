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
	if constraints := d.weights.Constraints(); len(constraints) > 0 {
		out.WriteString("\nconstraints:\n")
		for _, constraint := range constraints {
			fmt.Fprintf(&out, "  - %s\n", yamlExpression(constraint))
		}
	}
	for _, s := range d.top {
		fmt.Fprintf(&out, "\n%s: %s\n", s.key, s.value)
	}
	return out.String()
}

func weightFields(w heuristics.Weight) (fields []string) {
	add := func(needed bool, key, value string) {
		if needed {
			fields = append(fields, key+": "+value)
		}
	}
	var options []string
	for _, o := range w.Choices.Options() {
		options = append(options, yamlLiteral(o))
	}
	start, isRange := yamlLiteral(w.Literal(w.Start)), options == nil && !w.Fixed
	add(true, "name", yamlText(w.Name))
	add(options != nil, "choices", "["+strings.Join(options, ", ")+"]")
	add(w.Ordered, "ordered", "true")
	add(w.Fixed, "fixed", start)
	add(!w.Fixed, "start", start)
	add(isRange, "min", yamlNumber(w.Min))
	add(isRange, "max", yamlNumber(w.Max))
	add(w.Integer, "type", "int")
	add(isRange && w.Log, "scale", "log")
	add(isRange && w.Step > 0, "step", yamlNumber(w.Step))
	add(isRange && w.Spread > 0, "spread", yamlNumber(w.Spread))
	add(w.Switch != "", "switch", strconv.Quote(w.Switch))
	add(w.When != "", "when", yamlExpression(w.When))
	return fields
}

func yamlLiteral(l heuristics.Literal) string {
	if l.IsString {
		return yamlText(l.Text)
	}
	return document.Portable(l.Text)
}

// yamlExpression keeps the double quotes within an expression readable.
func yamlExpression(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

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
