package foreign

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// formula is a condition as a config writes it. No negation spans a comparison
// in it, so one that reads an inactive weight is simply false.
type formula struct {
	text string
	isOr bool
	err  error // why there is no text
}

var always, never = formula{text: "true"}, formula{text: "false"}

// mostText leaves room for a negation within a config's limit.
const mostText = 3990

var errTooLong = errors.New("it is too long for a config")

func constant(truth bool) formula {
	if truth {
		return always
	}
	return never
}

func atom(text string) formula {
	if len(text) > mostText {
		return formula{err: errTooLong}
	}
	return formula{text: text}
}

func and(parts ...formula) formula { return join(parts, always, never, " && ") }

func or(parts ...formula) formula { return join(parts, never, always, " || ") }

func join(parts []formula, neutral, decisive formula, operator string) formula {
	if slices.Contains(parts, decisive) {
		return decisive
	}
	var kept []formula
	var texts []string
	for _, part := range parts {
		switch {
		case part.err != nil:
			return part
		case part == neutral || slices.Contains(kept, part):
			continue
		case part.isOr && neutral == always:
			texts = append(texts, "("+part.text+")")
		default:
			texts = append(texts, part.text)
		}
		kept = append(kept, part)
	}
	if len(kept) <= 1 {
		return append(kept, neutral)[0]
	}
	joined := atom(strings.Join(texts, operator))
	joined.isOr = neutral == never
	return joined
}

// among says that subject is one of the values, or that it is none of them.
func among(subject string, values []string, truth bool) formula {
	if len(values) == 1 {
		return atom(subject + map[bool]string{true: " == ", false: " != "}[truth] + values[0])
	}
	return atom(subject + map[bool]string{true: " in [", false: " not in ["}[truth] + strings.Join(values, ", ") + "]")
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
	keyword   = regexp.MustCompile(`\b(and|or|not|in|if|else|let|true|false|nil|matches|contains|startsWith|endsWith)\b`)
)

func spellName(name string) string {
	if plainName.MatchString(name) && !keyword.MatchString(name) {
		return name
	}
	return "$env[" + strconv.Quote(name) + "]"
}
