package memory

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

const (
	mostPositionBytes = 1 << 16
	positionForms     = `give the pairs left and the single cards known, as in "8,3", or the cards, as in "A ? ? B - -"`
)

// position has n pairs and k known singles left, once the pairs that are known
// in full, which are ready, have been taken.
type position struct{ n, k, ready int }

var namedCount = regexp.MustCompile(`"?\b(pairs|known|n|k)"?\s*[=:]\s*`)

func badPosition(format string, count int) error {
	return &heuristics.PositionError{Problem: fmt.Sprintf(format, count)}
}

func parsePosition(text string) (position, error) {
	if len(text) > mostPositionBytes {
		return position{}, badPosition("it is longer than %d bytes", mostPositionBytes)
	}
	p, err := parseEitherForm(plain(text))
	switch pairs := p.n + p.ready; {
	case err != nil:
		return p, err
	case p.n == 0 && p.k == 0 && p.ready > 0:
		return p, &heuristics.PositionError{Problem: "every card is known, so the player to move takes them all"}
	case pairs < 1 || pairs > mostPairs:
		return p, badPosition("the pairs left must be from 1 to %d", mostPairs)
	case p.k > p.n:
		return p, badPosition("more single cards are known than the %d pairs left can have", p.n)
	}
	return p, nil
}

// plain drops letter case, full-width forms and the invisible marks that come with emoji.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Variation_Selector, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(r)
	}, width.Fold.String(text))
}

func parseEitherForm(text string) (position, error) {
	if strings.Contains(text, "?") {
		return parseCards(text)
	}
	p, err := parseCounts(text)
	if err != nil {
		if cards, err := parseCards(text); err == nil && cards.ready > 0 && cards.k == 0 {
			return cards, nil
		}
	}
	return p, err
}

func splitFields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;/|()[]{}"'`, r) })
}

// parseCounts reads "8,3", or "pairs=8 known=3" in either order.
func parseCounts(text string) (position, error) {
	unreadable := &heuristics.PositionError{Problem: positionForms}
	fields := splitFields(namedCount.ReplaceAllString(text, " $1="))
	if len(fields) != 2 {
		return position{}, unreadable
	}
	counts := [2]int{-1, -1}
	for i, field := range fields {
		switch name, value, _ := strings.Cut(field, "="); name {
		case "pairs", "n":
			i, field = 0, value
		case "known", "k":
			i, field = 1, value
		}
		count, err := option.ParseNumber(field)
		if err != nil || counts[i] >= 0 {
			return position{}, unreadable
		}
		if count < 0 || count != math.Trunc(count) {
			return position{}, &heuristics.PositionError{Problem: fmt.Sprintf("%.20s is not a whole number, 0 or more", field)}
		}
		counts[i] = int(min(count, math.MaxInt32))
	}
	return position{n: counts[0], k: counts[1]}, nil
}

// parseCards reads a table as play draws it: ? for an unknown card, dashes, dots
// or underscores for one that is taken, and any other word for a known face.
func parseCards(text string) (p position, err error) {
	cards, seen := 0, map[string]int{}
	for _, field := range splitCards(text) {
		if strings.Trim(field, "-–—._") == "" {
			continue
		}
		if cards++; field == "?" {
			continue
		}
		switch seen[field]++; seen[field] {
		case 1:
			p.k++
		case 2:
			p.k, p.ready = p.k-1, p.ready+1
		default:
			return p, &heuristics.PositionError{Problem: fmt.Sprintf("the face %.20q is on more than two cards", field)}
		}
	}
	if cards%2 != 0 {
		return p, badPosition("the number of cards on the table, %d, is odd", cards)
	}
	p.n = cards/2 - p.ready
	return p, nil
}

// splitCards takes each character for a card if the cards are not spaced out.
func splitCards(text string) []string {
	fields := splitFields(text)
	for _, field := range fields {
		if field != "?" && strings.Contains(field, "?") {
			return strings.Split(strings.Join(fields, ""), "")
		}
	}
	return fields
}
