package heuristics

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
)

// MaxChoices is the most options of one weight.
const MaxChoices = 1000

// Literal is a value with its type: a string, a number, or true or false.
type Literal struct {
	// Text is the value as a command line gets it, with no quotes.
	Text     string
	IsString bool
}

// IsBool reports whether l is true or false.
func (l Literal) IsBool() bool { return !l.IsString && (l.Text == "true" || l.Text == "false") }

// IsNumber reports whether l is a number.
func (l Literal) IsNumber() bool { return !l.IsString && !l.IsBool() }

// String returns l as JSON, YAML, TOML and expressions all spell it.
func (l Literal) String() string {
	if !l.IsString {
		return l.Text
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(l.Text) // a string cannot fail
	return strings.TrimSuffix(text.String(), "\n")
}

// MarshalJSON implements [json.Marshaler].
func (l Literal) MarshalJSON() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalJSON implements [json.Unmarshaler].
func (l *Literal) UnmarshalJSON(data []byte) error {
	if *l = (Literal{Text: string(data), IsString: data[0] == '"'}); l.IsString {
		return json.Unmarshal(data, &l.Text)
	}
	if l.IsBool() {
		return nil
	}
	number, err := option.ParseNumber(l.Text)
	l.Text = option.FormatNumber(number + 0)
	return err
}

// Choices is a weight's options, in a form that keeps [Weight] comparable. The
// zero value has none.
type Choices struct {
	// lines has a line for each option: a string in Go's quotes, or else its text.
	lines string
}

// NewChoices returns these options, in this order.
func NewChoices(options ...Literal) Choices {
	lines := make([]string, len(options))
	for i, o := range options {
		if lines[i] = o.Text; o.IsString {
			lines[i] = strconv.Quote(o.Text)
		}
	}
	return Choices{strings.Join(lines, "\n")}
}

// ChoicesOf is [NewChoices] for Go's own values.
func ChoicesOf[T string | int | float64 | bool](values ...T) Choices {
	options := make([]Literal, len(values))
	for i, value := range values {
		options[i].Text = fmt.Sprint(value)
		switch typed := any(value).(type) {
		case string:
			options[i].IsString = true
		case float64:
			options[i].Text = option.FormatNumber(typed)
		}
	}
	return NewChoices(options...)
}

// Len returns the number of options.
func (c Choices) Len() int {
	if c.lines == "" {
		return 0
	}
	return strings.Count(c.lines, "\n") + 1
}

// Options returns the options in their order.
func (c Choices) Options() (options []Literal) {
	for line := range strings.Lines(c.lines) {
		o := Literal{Text: strings.TrimSuffix(line, "\n"), IsString: line[0] == '"'}
		if o.IsString {
			o.Text, _ = strconv.Unquote(o.Text) // NewChoices quoted it
		}
		options = append(options, o)
	}
	return options
}

// Numeric reports whether every option, if there are any, is a number.
func (c Choices) Numeric() bool {
	return !strings.Contains(c.lines, `"`) && !strings.Contains(c.lines, "true") && !strings.Contains(c.lines, "false")
}

// Values returns what stands for each option in a slice of values: the number
// itself if all options are numbers, 0 for false and 1 for true if all are
// booleans, and otherwise the option's place in the list, from 0.
func (c Choices) Values() []float64 {
	options, numeric := c.Options(), c.Numeric()
	booleans := !slices.ContainsFunc(options, func(o Literal) bool { return !o.IsBool() })
	values := make([]float64, len(options))
	for i, o := range options {
		switch {
		case numeric:
			values[i], _ = strconv.ParseFloat(o.Text, 64)
		case !booleans:
			values[i] = float64(i)
		case o.Text == "true":
			values[i] = 1
		}
	}
	return values
}

// Index returns the place of the option that value stands for, or -1.
func (c Choices) Index(value float64) int { return slices.Index(c.Values(), value) }

// Find returns the value that stands for an option. It also takes the same text
// with another type or other space around it, since many formats keep neither.
func (c Choices) Find(wanted Literal) (value float64, ok bool) {
	options := c.Options()
	at := slices.Index(options, wanted)
	if at < 0 {
		at = slices.IndexFunc(options, func(o Literal) bool { return strings.TrimSpace(o.Text) == strings.TrimSpace(wanted.Text) })
	}
	if number, err := option.ParseNumber(wanted.Text); at < 0 && err == nil {
		at = slices.Index(options, Literal{Text: option.FormatNumber(number + 0)})
	}
	if truth, isBool := option.ParseBool(wanted.Text); at < 0 && isBool {
		at = slices.Index(options, Literal{Text: strconv.FormatBool(truth)})
	}
	if at < 0 {
		return 0, false
	}
	return c.Values()[at], true
}

// Unknown words the mistake of a text that [Choices.Find] does not know.
func (c Choices) Unknown(text string) string {
	var valid []string
	for _, o := range c.Options() {
		valid = append(valid, o.Text)
	}
	return fmt.Sprintf("%.40q is not one of the choices; %s", text, option.Suggest(text, valid))
}

// MarshalJSON implements [json.Marshaler].
func (c Choices) MarshalJSON() ([]byte, error) { return json.Marshal(c.Options()) }

// UnmarshalJSON implements [json.Unmarshaler].
func (c *Choices) UnmarshalJSON(data []byte) error {
	var options []Literal
	err := json.Unmarshal(data, &options)
	*c = NewChoices(options...)
	return err
}

// Literal returns what a value of w stands for: an option, or else the number.
func (w Weight) Literal(value float64) Literal {
	if !w.Choices.Numeric() {
		if at := w.Choices.Index(value); at >= 0 {
			return w.Choices.Options()[at]
		}
	}
	return Literal{Text: option.FormatNumber(value + 0)}
}

// JSON returns what a value of w stands for, with a number as encoding/json writes it.
func (w Weight) JSON(value float64) json.RawMessage {
	if !w.Choices.Numeric() {
		return json.RawMessage(w.Literal(value).String())
	}
	number, _ := json.Marshal(value) // weights are finite
	return number
}
