package option

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
)

// ParseBool reads true, yes or on, and false, no or off, in any letter case.
func ParseBool(s string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

var (
	// timePart is a number and its unit, at the start of a text.
	timePart = regexp.MustCompile(`^\+?([\d._]+)\s*([a-zµμ]+)\s*`)
	// longUnits gives units as people write them in the terms of [time.ParseDuration].
	longUnits = map[string]string{
		"sec": "s", "secs": "s", "second": "s", "seconds": "s",
		"min": "m", "mins": "m", "minute": "m", "minutes": "m",
		"hr": "h", "hrs": "h", "hour": "h", "hours": "h",
	}
	digitsAroundComma = regexp.MustCompile(`\d,\d`)
)

// parseDuration reads a sum of numbers with units, such as "1h 30m" or "2 days".
func parseDuration(s string) (time.Duration, error) {
	if digitsAroundComma.MatchString(s) {
		return 0, ambiguousComma(s)
	}
	rest := strings.ToLower(strings.TrimSpace(s))
	if rest == "0" {
		return 0, nil
	}
	var total time.Duration
	for part := timePart.FindStringSubmatch(rest); part != nil; part = timePart.FindStringSubmatch(rest) {
		d, ok := durationOf(part[1], part[2])
		if !ok || d > math.MaxInt64-total {
			break
		}
		if total, rest = total+d, rest[len(part[0]):]; rest == "" {
			return total, nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a time: give a positive number with a unit, such as 90s, 15m or 2h", s)
}

func durationOf(number, unit string) (time.Duration, bool) {
	factor := time.Duration(1)
	if short, ok := longUnits[unit]; ok {
		unit = short
	} else if unit == "d" || unit == "day" || unit == "days" {
		unit, factor = "h", 24
	}
	plain, err := PlainNumber(number)
	if err != nil {
		return 0, false
	}
	d, err := time.ParseDuration(plain + unit)
	return d * factor, err == nil && d <= math.MaxInt64/factor
}
