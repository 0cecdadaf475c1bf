package external

import (
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/heurtune/heurtune/heuristics"
)

// requestFormat writes the requests of protocol jsonl.
type requestFormat struct {
	space  heuristics.Space
	domain *heuristics.Domain
	groups []heuristics.Group
	keys   [][]byte // the groups' names, quoted
}

func newRequestFormat(space heuristics.Space) *requestFormat {
	f := &requestFormat{space: space, domain: space.Domain(), groups: space.Groups()}
	for _, group := range f.groups {
		f.keys = append(f.keys, quoteASCII(group.Name))
	}
	return f
}

func (f *requestFormat) request(id int64, r request) []byte {
	line := make([]byte, 0, 96+48*(len(r.weights)+len(r.opponent))+12*len(r.seeds))
	line = strconv.AppendInt(append(line, `{"id": `...), id, 10)
	line = f.appendWeights(append(line, `, "weights": `...), r.weights)
	if r.opponent != nil {
		line = f.appendWeights(append(line, `, "opponent": `...), r.opponent)
		line = strconv.AppendInt(append(line, `, "side": `...), int64(r.side), 10)
	}
	line = append(line, `, "seeds": [`...)
	for i, seed := range r.seeds {
		line = strconv.AppendUint(separate(line, i), seed, 10)
	}
	return append(line, "]}\n"...)
}

// appendWeights leaves out the inactive ones.
func (f *requestFormat) appendWeights(line []byte, weights []float64) []byte {
	cell := func(place int) string {
		literal := literalOf(&f.space[place], weights[place])
		if literal.IsString {
			return string(quoteASCII(literal.Text))
		}
		return literal.Text
	}
	active, written := f.domain.Active(weights), 0
	line = append(line, '{')
	for i, group := range f.groups {
		if active[group.Places[0]] {
			line = append(append(separate(line, written), f.keys[i]...), ": "...)
			line = append(line, group.Nest("[", ", ", "]", cell)...)
			written++
		}
	}
	return append(line, '}')
}

// literalOf returns a value as programs get it.
func literalOf(w *heuristics.Weight, value float64) heuristics.Literal {
	if w.Choices.Numeric() {
		return heuristics.Literal{Text: formatValue(value)}
	}
	return w.Literal(value)
}

func separate(line []byte, index int) []byte {
	if index == 0 {
		return line
	}
	return append(line, ", "...)
}

// quoteASCII returns a JSON string that reads the same in every code page.
// Python on Windows, for one, does not decode its stdin as UTF-8.
func quoteASCII(text string) (ascii []byte) {
	quoted, _ := json.Marshal(text) // a string cannot fail
	for _, unit := range utf16.Encode([]rune(string(quoted))) {
		if unit < utf8.RuneSelf {
			ascii = append(ascii, byte(unit))
		} else {
			ascii = fmt.Appendf(ascii, `\u%04x`, unit)
		}
	}
	return ascii
}
