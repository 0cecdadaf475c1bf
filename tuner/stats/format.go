package stats

import (
	"math"
	"strconv"
	"strings"
)

// Rounded returns the mean and the ends of its interval for people to read,
// with as many decimals as the interval's width supports.
func (e Estimate) Rounded() (mean, low, high string) {
	decimals := Decimals(e.Mean, 4)
	if margin := (e.CI95[1] - e.CI95[0]) / 2; margin > 0 {
		decimals = Decimals(margin, 2)
	}
	return Fixed(e.Mean, decimals), Fixed(e.CI95[0], decimals), Fixed(e.CI95[1], decimals)
}

// Rating returns the Elo and its interval for people to read, such as "+35 (+12 to +58)".
func (m Match) Rating() string {
	decimals := min(Decimals((m.EloCI95[1]-m.EloCI95[0])/2, 2), 2)
	signed := func(elo float64) string {
		if text := Fixed(elo, decimals); elo < 0 || strings.Trim(text, "0.") == "" {
			return text
		}
		return "+" + Fixed(elo, decimals)
	}
	return signed(m.Elo) + " (" + signed(m.EloCI95[0]) + " to " + signed(m.EloCI95[1]) + ")"
}

// Describe returns the rating with the wins, draws and losses.
func (m Match) Describe() string {
	return "Elo " + m.Rating() + "; " + Fixed(float64(m.Wins), 0) + " won, " + Fixed(float64(m.Draws), 0) + " drawn, " + Fixed(float64(m.Losses), 0) + " lost"
}

// Number returns x with four significant digits, or all of its whole ones.
func Number(x float64) string { return Fixed(x, Decimals(x, 4)) }

// Percent returns a share in per cent. Only none is 0%, and only all is 100%.
func Percent(share float64) string {
	switch {
	case share == 0 || share == 1:
		return Fixed(100*share, 0) + "%"
	case share < 0.0005:
		return "<0.1%"
	case share >= 0.9995:
		return ">99.9%"
	}
	return Fixed(100*share, 1) + "%"
}

// Decimals returns how many decimals show x with so many significant digits.
func Decimals(x float64, digits int) int {
	if x == 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return max(digits-1-int(math.Floor(math.Log10(math.Abs(x)))), 0)
}

// Fixed returns x with so many decimals, and commas between thousands. Where
// that would be too long to read, it uses an exponent.
func Fixed(x float64, decimals int) string {
	const mostDecimals, largest = 12, 1e15
	if !(math.Abs(x) < largest) || decimals > mostDecimals {
		return strconv.FormatFloat(x, 'g', 6, 64)
	}
	text := strconv.FormatFloat(math.Abs(x), 'f', decimals, 64)
	whole, _, _ := strings.Cut(text, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	if x < 0 && strings.Trim(text, "0.") != "" {
		return "-" + text
	}
	return text
}
