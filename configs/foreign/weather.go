package foreign

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
)

var weatherFactoryStart = regexp.MustCompile(`^\s*\{\s*"(?:[^"\\]|\\.)*"\s*:\s*\{[^{}]*"(?:min_|max_)?value"`)

// readWeatherFactory reads an object with a parameter under each key. It goes
// key by key, to keep their order.
func (d *draft) readWeatherFactory(file source) error {
	d.useOwnProgram()
	decoder, others := json.NewDecoder(strings.NewReader(file.text)), map[string]bool{}
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		err = d.addWeatherFactory(decoder, others)
	}
	if err == nil && !json.Valid([]byte(file.text)) {
		err = errors.New("the JSON does not end with the parameters' closing brace")
	}
	for _, key := range slices.Sorted(maps.Keys(others)) {
		d.notef("the parameters' %.80s is not carried over", key)
	}
	return line{path: file.path, number: 1 + strings.Count(file.text[:decoder.InputOffset()], "\n")}.wrap(err)
}

// addWeatherFactory puts the keys that have no counterpart in others.
func (d *draft) addWeatherFactory(decoder *json.Decoder, others map[string]bool) error {
	name, err := decoder.Token()
	if err != nil {
		return err
	}
	w := heuristics.Weight{Name: fmt.Sprint(name), Integer: true} // it rounds all that it sends
	var fields map[string]json.RawMessage
	if err := decoder.Decode(&fields); err != nil {
		return fmt.Errorf("parameter %.60q: %w", w.Name, err)
	}
	keys, targets := []string{"value", "min_value", "max_value", "step"}, []*float64{&w.Start, &w.Min, &w.Max, &w.Spread}
	for i, key := range keys {
		text, given := fields[key]
		if (given || key != "step") && parseNumbers([]string{string(text)}, targets[i]) != nil {
			return fmt.Errorf("parameter %.60q needs a number as its %s", w.Name, key)
		}
		delete(fields, key)
	}
	for key := range fields {
		others[key] = true
	}
	return d.addSPSA(w)
}
