package main

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func TestJoinedErrorsTakeOneLine(t *testing.T) {
	full, gone := errors.New("full"), errors.New("gone")
	for _, test := range []struct {
		err         error
		interrupted bool
		want        string
	}{
		{errors.Join(errors.Join(full, gone), full), false, "full; gone"},
		{fmt.Errorf("%w, then %w", full, gone), false, "full, then gone"},
		{errors.Join(context.Canceled, full), true, "full"},
		{errors.Join(context.Canceled), true, ""},
	} {
		if got := describe(test.err, test.interrupted); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
