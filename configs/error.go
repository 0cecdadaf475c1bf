package configs

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Error is a mistake in a config or in a --set. Its text is one line.
type Error struct {
	// Source is the file, "preset NAME", "--set", or empty if it is unknown.
	Source  string
	Line    int    // from 1, or 0 if no line holds the mistake
	Key     string // the full path, such as "player.depth", or empty
	Problem string
}

const setFlag = "--set"

func (e *Error) Error() string {
	var text strings.Builder
	switch {
	case e.Source == setFlag && e.Key != "":
		text.WriteString(setFlag + " ")
	case e.Line > 0:
		fmt.Fprintf(&text, "%s:%d: ", e.Source, e.Line)
	case e.Source != "":
		text.WriteString(e.Source + ": ")
	}
	if e.Key != "" {
		fmt.Fprintf(&text, "%.250s: ", e.Key)
	}
	fmt.Fprintf(&text, "%.1000s", e.Problem)
	return oneLine(text.String())
}

// oneLine spells out line ends and terminal controls in users' text.
func oneLine(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}

// refuse returns a mistake in a key, for locate to place.
func refuse(key, format string, args ...any) error {
	return &option.Error{Key: key, Problem: fmt.Sprintf(format, args...)}
}

// locate turns any error from reading given into an [*Error].
func locate(err error, source string, given *settings.Settings) error {
	if err == nil {
		return nil
	}
	located := &Error{Source: source, Problem: err.Error()}
	if inDocument, ok := errors.AsType[*document.Error](err); ok {
		located.Line, located.Key, located.Problem = inDocument.Line, inDocument.Key, inDocument.Problem
	} else if inOption, ok := errors.AsType[*option.Error](err); ok {
		located.Line, located.Key, located.Problem = given.Line(inOption.Key), inOption.Key, inOption.Problem
	}
	if located.Line == settings.CommandLine {
		located.Source, located.Line = setFlag, 0
	}
	return located
}
