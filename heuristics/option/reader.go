package option

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// Error is a mistake in one setting.
type Error struct {
	Key     string // the full path, such as "player.depth"
	Problem string
}

func (e *Error) Error() string { return e.Key + ": " + e.Problem }

// Doc describes an option that a Reader was asked for.
type Doc struct {
	Key     string `json:"key"`
	Default Value  `json:"default"`
	Allowed string `json:"allowed"`
	Meaning string `json:"meaning"`
}

// Reader reads the options of one section. A bad value gives the default and
// is reported by Err, so a caller reads all its options and then checks once.
type Reader struct {
	section  string
	given    Values
	resolved Values
	docs     []Doc
	err      *Error
	// missing is the key of err, if the user did not set it.
	missing string
}

// NewReader returns a Reader of the named section; "" is the top level.
func NewReader(section string, given Values) *Reader {
	return &Reader{section: section, given: given, resolved: Values{}}
}

// Float reads a number from lowest to highest.
func (r *Reader) Float(key string, fallback, lowest, highest float64, meaning string) float64 {
	return r.number(key, fallback, lowest, highest, false, meaning)
}

// Int reads a whole number from lowest to highest.
func (r *Reader) Int(key string, fallback, lowest, highest int, meaning string) int {
	const exact = 1<<53 - 1 // beyond it, a float64 would round what was typed
	return int(r.number(key, float64(fallback), max(float64(lowest), -exact), min(float64(highest), exact), true, meaning))
}

func (r *Reader) number(key string, fallback, lowest, highest float64, whole bool, meaning string) float64 {
	allowed := FormatNumber(lowest) + " to " + FormatNumber(highest)
	return read(r, key, fallback, allowed, meaning, Number, func(v Value) (float64, error) {
		x, err := ParseNumber(v.String())
		switch {
		case err != nil:
			return 0, err
		case whole && withThousandsPoint.MatchString(v.String()):
			return 0, fmt.Errorf("%.40q is ambiguous: write a whole number with no point, also between thousands", v)
		case whole && x != math.Trunc(x):
			return 0, fmt.Errorf("%.40s is not a whole number", v)
		case x < lowest || x > highest:
			return 0, fmt.Errorf("%.40s is out of range: it must be from %s", v, allowed)
		}
		return x + 0, nil // adding zero turns -0 into 0
	})
}

// Choice reads one of choices in any letter case, and returns it as listed.
func (r *Reader) Choice(key, fallback string, choices []string, meaning string) string {
	return read(r, key, fallback, strings.Join(choices, " | "), meaning, Text, func(v Value) (string, error) {
		for _, choice := range choices {
			if strings.EqualFold(choice, width.Fold.String(strings.TrimSpace(v.String()))) {
				return choice, nil
			}
		}
		return "", fmt.Errorf("unknown choice %.40q; %s", v, Suggest(v.String(), choices))
	})
}

// Bool reads true or false; yes, no, on and off do too.
func (r *Reader) Bool(key string, fallback bool, meaning string) bool {
	return read(r, key, fallback, "true | false", meaning, Bool, func(v Value) (bool, error) {
		if b, ok := ParseBool(v.String()); ok {
			return b, nil
		}
		return false, fmt.Errorf("%.40q is neither true nor false", v)
	})
}

// Text reads free text.
func (r *Reader) Text(key, fallback, meaning string) string {
	return read(r, key, fallback, "text", meaning, Text, func(v Value) (string, error) {
		if v.kind == list {
			return "", fmt.Errorf("%.40s is a list, where one value is needed", v)
		}
		return v.text, nil
	})
}

// List reads a list, by default empty. A single value is a list of one.
func (r *Reader) List(key, meaning string) []string {
	encode := func(items []string) Value { return List(items...) }
	return read(r, key, nil, "a list", meaning, encode, func(v Value) ([]string, error) {
		if v.kind == list {
			return slices.Clone(v.items), nil
		}
		return []string{v.text}, nil
	})
}

// Duration reads a time with its unit, such as 90s or "1h 30m".
func (r *Reader) Duration(key string, fallback time.Duration, meaning string) time.Duration {
	encode := func(d time.Duration) Value { return Text(d.String()) }
	return read(r, key, fallback, "a time, such as 90s or 2h", meaning, encode, func(v Value) (time.Duration, error) {
		return parseDuration(v.String())
	})
}

func read[T float64 | string | bool | []string | time.Duration](
	r *Reader, key string, fallback T, allowed, meaning string, encode func(T) Value, parse func(Value) (T, error),
) T {
	r.docs = append(r.docs, Doc{Key: r.path(key), Default: encode(fallback), Allowed: allowed, Meaning: meaning})
	result := fallback
	if given, ok := r.given[key]; ok {
		if given.kind == null {
			r.Refuse(key, "has no value")
		} else if parsed, err := parse(given); err != nil {
			r.Refuse(key, err.Error())
		} else {
			result = parsed
		}
	}
	r.resolved[key] = encode(result)
	return result
}

// Has reports whether the user set key.
func (r *Reader) Has(key string) bool {
	_, ok := r.given[key]
	return ok
}

// Refuse records a mistake that the caller found in key. The first one stands.
func (r *Reader) Refuse(key, problem string) {
	if r.err == nil {
		r.err = &Error{Key: r.path(key), Problem: problem}
		if !r.Has(key) {
			r.missing = key
		}
	}
}

// Err returns the first mistake as an [*Error], counting keys that nobody
// read. Call it after the last option.
func (r *Reader) Err() error {
	valid := slices.Sorted(maps.Keys(r.resolved))
	for _, key := range slices.Sorted(maps.Keys(r.given)) {
		if _, known := r.resolved[key]; known {
			continue
		}
		// If a key is missing and a similar one is unknown, the misspelling is the mistake to report.
		if r.err == nil || r.missing != "" && nearest(key, valid) == r.missing {
			return &Error{Key: r.path(key), Problem: "unknown key; " + suggestKey(key, valid)}
		}
	}
	if r.err == nil {
		return nil
	}
	return r.err
}

func suggestKey(key string, valid []string) string {
	if len(valid) == 0 {
		return "this game has no keys in that section"
	}
	return Suggest(key, valid)
}

// Resolved returns every option read, defaults included, in canonical form.
// Reading the result again must give the same options.
func (r *Reader) Resolved() Values { return maps.Clone(r.resolved) }

// Docs describes every option read, in order.
func (r *Reader) Docs() []Doc { return slices.Clone(r.docs) }

func (r *Reader) path(key string) string {
	if r.section == "" {
		return key
	}
	return r.section + "." + key
}
