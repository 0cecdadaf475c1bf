package export

import (
	"fmt"
	"strings"
	"unicode"
)

// portableHan reports whether r is a Chinese character that every supported
// compiler takes in a name, and that no normalisation changes.
func portableHan(r rune) bool { return r >= 0x4e00 && r <= 0x9fa5 }

func asciiLetter(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }
func asciiDigit(r rune) bool  { return r >= '0' && r <= '9' }

// words splits a name at punctuation, and spells out as a code point each
// character that is neither ASCII nor one that keep allows.
func words(name string, keep func(rune) bool) []string {
	var spelled strings.Builder
	for _, r := range name {
		switch {
		case asciiLetter(r), asciiDigit(r), keep(r):
			spelled.WriteRune(r)
		case r > unicode.MaxASCII:
			fmt.Fprintf(&spelled, " U%04X ", r)
		default:
			spelled.WriteByte(' ')
		}
	}
	return strings.Fields(spelled.String())
}

// upperName turns max.corner into MAX_CORNER. No language here has a keyword in capitals.
func upperName(prefix, name string) string { return upperWords(prefix, words(name, portableHan)) }

func asciiUpperName(prefix, name string) string {
	return upperWords(prefix, words(name, func(rune) bool { return false }))
}

func upperWords(prefix string, words []string) string {
	name := prefix + strings.ToUpper(strings.Join(words, "_"))
	if len(words) == 0 || asciiDigit(rune(name[0])) {
		return prefix + "W_" + name[len(prefix):]
	}
	return name
}

// camelName turns max_corner into MaxCorner, and position_0_1 into Position0_1.
func camelName(prefix, name string) string {
	camel := ""
	for _, word := range words(name, portableHan) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		letters := []rune(word)
		if camel != "" && asciiDigit(letters[0]) && asciiDigit(rune(camel[len(camel)-1])) {
			camel += "_"
		}
		camel += string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	if camel == "" || !asciiLetter(rune(camel[0])) {
		camel = "W" + camel // only a capital makes it exported
	}
	return prefix + camel
}
