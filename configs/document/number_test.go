package document

import "testing"

func TestPortableNumbersHaveAPointAndASignedExponent(t *testing.T) {
	for literal, want := range map[string]string{
		"1e-07": "1.0e-07", "-2e+21": "-2.0e+21", "1.5E9": "1.5e+9", "2.5e-09": "2.5e-09", "3": "3", "0.5": "0.5", "true": "true",
	} {
		if got := Portable(literal); got != want {
			t.Errorf("%s: got %s, want %s", literal, got, want)
		}
	}
}
