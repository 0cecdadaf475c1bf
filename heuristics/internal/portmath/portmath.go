// Package portmath has logarithms and powers that give the same bits on every
// processor, which those of package math do not. Each product is wrapped in
// float64, so that no compiler fuses it with the next addition.
package portmath

import "math"

// Log returns the natural logarithm of a positive finite number.
func Log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	// log f = 2 artanh z = 2 (z + z^3/3 + z^5/5 + ...)
	z := (fraction - 1) / (fraction + 1)
	square, sum := float64(z*z), 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = float64(sum*square) + 2/n
	}
	return float64(sum*z) + float64(float64(exponent)*math.Ln2)
}

// Exp returns e^x for x from -700 to 700, to about 12 digits.
func Exp(x float64) float64 {
	doublings := math.Floor(float64(x*math.Log2E) + 0.5)
	rest, sum := x-float64(doublings*math.Ln2), 0.0
	for _, coefficient := range &inverseFactorials {
		sum = float64(sum*rest) + coefficient
	}
	return float64(sum * math.Float64frombits(uint64(1023+int(doublings))<<52))
}

var inverseFactorials = [...]float64{
	1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
}
