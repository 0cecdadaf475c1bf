package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// usageError is a mistake in what the user asked for.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// describe puts joined errors on one line, each once. An interruption is no
// news to the user, but a failure that came with it is.
func describe(err error, interrupted bool) string {
	var messages []string
	for _, part := range unjoin(err) {
		if message := part.Error(); !slices.Contains(messages, message) && (!interrupted || !errors.Is(part, context.Canceled)) {
			messages = append(messages, message)
		}
	}
	return strings.Join(messages, "; ")
}

// unjoin undoes [errors.Join].
func unjoin(err error) (parts []error) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || errors.Join(joined.Unwrap()...).Error() != err.Error() {
		return []error{err}
	}
	for _, part := range joined.Unwrap() {
		parts = append(parts, unjoin(part)...)
	}
	return parts
}

// withoutPath drops the system call and the path, which the caller words itself.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
