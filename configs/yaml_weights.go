package configs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/internal/weights"
	"github.com/heurtune/heurtune/heuristics"
)

// weightKeys are in the order in which they are written.
var weightKeys = []string{"choices", "ordered", "start", "fixed", "min", "max", "type", "scale", "spread", "step", "when", "switch", "opponent"}

func (c Config) writeWeights(text *strings.Builder) {
	if len(c.Space) == 0 {
		return
	}
	var info heuristics.Info
	if game, err := c.NewGame(); err == nil { // else it is a stored run's game from Go
		info = game.Info()
	}
	withOpponent := info.OpponentIsFile() && len(c.Opponent) == len(c.Space)
	if withOpponent {
		fmt.Fprintf(text, "# Each weight's opponent is its value in %s, which is not read while they are here.\n", opponentKey)
	}
	keys := make([]map[string]string, len(c.Space))
	for i, w := range c.Space {
		var builtIn heuristics.Weight
		if i < len(info.Space) {
			builtIn = info.Space[i]
		}
		if keys[i] = keysOf(w, builtIn); withOpponent {
			keys[i]["opponent"] = yamlLiteral(w.Literal(c.Opponent[i]))
		}
	}
	text.WriteString("weights:\n")
	for _, group := range c.Space.Groups() {
		if group.IsTable() {
			writeEntry(text, group.Name, c.liftTableKeys(group, keys))
		}
		for _, place := range group.Places {
			writeEntry(text, c.Space[place].Name, spell(keys[place]))
		}
	}
	if position, ok := c.Space.Position(); ok {
		writeEntry(text, position.Name, c.symmetryKey(position))
	}
	for i, constraint := range c.Space.Constraints() {
		if i == 0 {
			text.WriteString(constraintsKey + ":\n")
		}
		fmt.Fprintf(text, "  - %s\n", word(constraint))
	}
}

func writeEntry(text *strings.Builder, name, keys string) {
	if keys != "" {
		fmt.Fprintf(text, "  - {name: %s%s}\n", word(name), keys)
	}
}

func spell(keys map[string]string) (text string) {
	for _, key := range weightKeys {
		if value, ok := keys[key]; ok {
			text += ", " + key + ": " + value
		}
	}
	return text
}

// liftTableKeys moves the keys that all of a table's cells have to its own entry.
func (c Config) liftTableKeys(table heuristics.Group, keys []map[string]string) string {
	shared := map[string]string{}
	for _, key := range weightKeys {
		values := make([]string, len(table.Places))
		for i, place := range table.Places {
			values[i] = keys[place][key]
		}
		switch same := len(slices.Compact(slices.Clone(values))) == 1; {
		case slices.Contains(values, ""), !same && (key == "choices" || key == "when"):
			continue
		case same && key != "start": // a list of starts says whether the table is flat
			shared[key] = values[0]
		default:
			shared[key] = table.Nest("[", ", ", "]", func(place int) string { return keys[place][key] })
		}
		for _, place := range table.Places {
			delete(keys[place], key)
		}
	}
	shape := strings.ReplaceAll(fmt.Sprint(table.Dimensions()), " ", ", ")
	return ", shape: " + shape + spell(shared) + c.symmetryKey(table)
}

func (c Config) symmetryKey(table heuristics.Group) string {
	if symmetry := weights.Symmetry(c.Space, table); symmetry != "" {
		return ", symmetry: " + symmetry
	}
	return ""
}

// keysOf names a plain type or scale only where the game's default differs.
func keysOf(w, builtIn heuristics.Weight) map[string]string {
	keys := map[string]string{}
	set := func(key, value string, needed bool) {
		if needed {
			keys[key] = value
		}
	}
	start := yamlLiteral(w.Literal(w.Start))
	set("start", start, !w.Fixed || w.Table.Name != "")
	set("fixed", start, w.Fixed)
	set("when", word(w.When), w.When != "")
	set("switch", word(w.Switch), w.Switch != "")
	if w.Choices.Len() > 0 {
		var options []string
		for _, o := range w.Choices.Options() {
			options = append(options, yamlLiteral(o))
		}
		keys["choices"] = "[" + strings.Join(options, ", ") + "]"
		set("ordered", "true", w.Ordered)
		return keys
	}
	set("min", yamlNumber(w.Min), w.Min > -heuristics.Unbounded)
	set("max", yamlNumber(w.Max), w.Max < heuristics.Unbounded)
	set("type", "float", builtIn.Integer)
	set("type", "int", w.Integer)
	set("scale", "linear", builtIn.Log)
	set("scale", "log", w.Log)
	set("spread", yamlNumber(w.Spread), w.Spread > 0)
	set("step", yamlNumber(w.Step), w.Step > 0)
	return keys
}

func yamlLiteral(l heuristics.Literal) string {
	if l.IsString {
		return strconv.Quote(l.Text)
	}
	return document.Portable(l.Text)
}
