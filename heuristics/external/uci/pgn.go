package uci

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	// pgnToken matches a comment, an escaped line, a tag, a bracket, a move's number, or a word.
	pgnToken  = regexp.MustCompile(`(?m)\{[^}]*\}|;.*|^%.*|\[\s*(\w+)\s*"((?:[^"\\]|\\.)*)"\s*\]|\d+\.+|[^\s(){;$]+|\$\d+|\S`)
	pgnResult = regexp.MustCompile(`^(\*|1-0|0-1|1/2-1/2)$`)
)

// splitPGN ends a game at its result, or else where tags follow moves.
func splitPGN(text string) (entries []entry) {
	start, line, hasMoves := 0, 1, false
	cut := func(end int) {
		game := strings.TrimSpace(text[start:end])
		if hasMoves {
			blank := strings.Index(text[start:end], game)
			entries = append(entries, entry{line + strings.Count(text[start:start+blank], "\n"), game})
		}
		start, line, hasMoves = end, line+strings.Count(text[start:end], "\n"), false
	}
	for at := 0; ; {
		span := pgnToken.FindStringIndex(text[at:])
		if span == nil {
			cut(len(text))
			return entries
		}
		switch token := text[at+span[0] : at+span[1]]; {
		case token[0] == '[' && hasMoves:
			cut(at + span[0])
		case pgnResult.MatchString(token):
			hasMoves = true
			cut(at + span[1])
		case !strings.ContainsAny(token[:1], "[{;%"):
			hasMoves = true
		}
		at += span[1]
	}
}

// parsePGN plays a game's main line.
func parsePGN(text string) (*board, error) {
	b, err := newBoard(startFEN)
	depth := 0 // of variations
	for _, match := range pgnToken.FindAllStringSubmatch(text, -1) {
		switch token, tag := match[0], match[1]; {
		case err != nil:
			return nil, err
		case tag == "FEN":
			b, err = parseEPD(match[2])
		case token == "(":
			depth++
		case token == ")" && depth > 0:
			depth--
		case token == "{":
			err = errors.New("a comment is never closed")
		case depth > 0 || tag != "" || strings.ContainsAny(token[:1], "{;%$") || strings.HasSuffix(token, ".") || pgnResult.MatchString(token):
		default:
			move, mistake := parseSAN(b.position, token)
			if mistake != nil {
				return nil, fmt.Errorf("%.20q is not a legal move after %d plies", token, len(b.moves))
			}
			b.play(move)
		}
	}
	if depth > 0 {
		err = errors.New("a variation is never closed")
	}
	return b, err
}
