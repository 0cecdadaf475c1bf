// Package option lets a game or an optimizer read its own section of a config
// strictly, whatever file format the section came from.
package option

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type kind uint8

const (
	null kind = iota
	text
	literal // a JSON number or boolean, kept as written so that no digit is lost
	list
)

// Value is one setting as the user gave it. The zero Value is an empty setting.
type Value struct {
	kind  kind
	text  string
	items []string
}

// Values is a config section, by lower-case key.
type Values map[string]Value

// Text returns a Value that holds s. Readers accept it for a number too.
func Text(s string) Value { return Value{kind: text, text: s} }

// Number returns a Value that holds the finite number x.
func Number(x float64) Value { return Value{kind: literal, text: FormatNumber(x)} }

// Bool returns a Value that holds b.
func Bool(b bool) Value { return Value{kind: literal, text: strconv.FormatBool(b)} }

// List returns a Value that holds items.
func List(items ...string) Value { return Value{kind: list, items: append([]string{}, items...)} }

// Equal reports whether two values are of one kind and spelled alike.
func (v Value) Equal(other Value) bool {
	return v.kind == other.kind && v.text == other.text && slices.Equal(v.items, other.items)
}

// String returns the value as a user would type it.
func (v Value) String() string {
	if v.kind == list {
		return "[" + strings.Join(v.items, ", ") + "]"
	}
	return v.text
}

// MarshalJSON implements [json.Marshaler].
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.kind {
	case text:
		return json.Marshal(v.text)
	case literal:
		return []byte(v.text), nil
	case list:
		return json.Marshal(v.items)
	default:
		return []byte("null"), nil
	}
}

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value{}
	data = bytes.TrimSpace(data)
	if len(data) == 0 || string(data) == "null" {
		return nil
	}
	switch data[0] {
	case '"':
		v.kind = text
		return json.Unmarshal(data, &v.text)
	case '[':
		v.kind = list
		return json.Unmarshal(data, &v.items)
	case '{':
		return fmt.Errorf("a setting cannot be an object: %.40s", data)
	default:
		v.kind, v.text = literal, string(data)
		return nil
	}
}
