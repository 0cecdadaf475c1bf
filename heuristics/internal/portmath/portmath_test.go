package portmath

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestCloseToPackageMath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-700, 700).Draw(t, "x")
		if got, want := Exp(x), math.Exp(x); math.Abs(got/want-1) > 1e-12 {
			t.Errorf("Exp(%g) = %g, want %g", x, got, want)
		}
		if got, want := Log(math.Exp(x)), math.Log(math.Exp(x)); math.Abs(got-want) > 1e-15*max(1, math.Abs(want)) {
			t.Errorf("Log(e^%g) = %g", x, got)
		}
	})
	if Exp(0) != 1 || Log(1) != 0 {
		t.Errorf("Exp(0) = %g and Log(1) = %g", Exp(0), Log(1))
	}
}
