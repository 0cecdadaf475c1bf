package scan

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

// Literal is a number in a file, with its sign and its suffix.
type Literal struct {
	Start, Line int
	Text        string
	Type        Type

	// Value is NaN if it depends on the language, as with a leading zero.
	Value float64

	whole  bool // written without a point or an exponent
	suffix string
	// needsL says that a whole number beyond 32 bits must end in L.
	needsL bool
}

var (
	literalParts = regexp.MustCompile(`^([+-]?)[ \t]*(0[xX][\da-fA-F_']+|0[bB][01_']+|` +
		`(?:\d(?:[_']?\d)*(?:\.(?:\d(?:[_']?\d)*)?)?|\.\d+)(?:[eE][+-]?\d+)?)` +
		`(_?(?:[fFdDmMn]|f32|f64|[iu](?:8|16|32|64|128|size)|[uU]?[lL]{0,2}|[lL]{1,2}[uU]))$`)
	separators = strings.NewReplacer("_", "", "'", "")
)

func parseLiteral(text string) (Literal, bool) {
	parts := literalParts.FindStringSubmatch(text)
	if parts == nil {
		return Literal{}, false
	}
	digits := parts[1] + separators.Replace(parts[2])
	l := Literal{Text: text, suffix: parts[3], Value: math.NaN()}
	l.whole = !strings.ContainsAny(digits, ".eE") || strings.ContainsAny(digits, "xX")
	// A whole number with a leading zero is left unknown: its base depends on the language.
	if x, err := strconv.ParseFloat(digits, 64); err == nil && (!l.whole || x == 0 || parts[2][0] != '0') {
		l.Value = x
	}
	return l, true
}

// settleType weighs the declared type, the suffix and the literal's own form.
func (l *Literal) settleType(declared Type, lang *language) {
	suffix := strings.ToLower(strings.TrimPrefix(l.suffix, "_"))
	l.needsL = lang.has(floatSuffix) && declared.Bits == 64
	switch l.Type = declared; {
	case declared.Domain == Integer:
	case suffix == "f" || suffix == "f32":
		l.Type = Type{Name: "float", Domain: Single}
	case suffix == "d" || suffix == "m" || suffix == "f64":
		l.Type = Type{Domain: Real}
	case declared.Domain >= Single:
		if l.whole { // 270L would not do for a fraction
			l.suffix = ""
		}
		if declared.Domain == Single && lang.has(floatSuffix) {
			l.suffix = "f"
		}
	case !l.whole:
		l.Type = Type{Domain: Real}
	case suffix != "":
		l.Type = suffixType(l.suffix, suffix)
	case declared.Domain == Untyped:
	case lang.has(typed):
		l.Type = Type{Domain: Inferred, Bits: 32}
	default:
		l.Type = Type{Domain: Real}
	}
}

func suffixType(written, plain string) Type {
	bits, err := strconv.Atoi(plain[1:])
	if err != nil {
		bits = 64
	}
	return Type{Name: "suffix " + written, Domain: Integer, Bits: bits, Unsigned: strings.Contains(plain, "u")}
}

// Integral reports whether the place can only hold an integer.
func (l Literal) Integral() bool { return l.Type.Domain == Integer || l.Type.Domain == Inferred }

// ErrFraction is a fraction for a place that is [Literal.Integral].
var ErrFraction = errors.New("a fraction cannot go into an integer")

// Rewrite returns the text that puts x in the literal's place, in its style.
func (l Literal) Rewrite(x float64) (string, error) {
	isWhole := x == math.Trunc(x)
	switch {
	case x == l.Value:
		return l.Text, nil
	case l.Integral() && !isWhole:
		return "", ErrFraction
	case !l.Type.holds(x):
		return "", fmt.Errorf("%s is outside the range of its type", document.Number(x, isWhole && math.Abs(x) < 1e21))
	}
	asInteger := l.Integral() || l.whole && isWhole && math.Abs(x) <= math.MaxInt32
	suffix := l.suffix
	if l.Integral() && !l.whole {
		suffix = "" // "int x = 2.0f" must not become "3f"
	}
	if l.needsL && suffix == "" && math.Abs(x) > math.MaxInt32 {
		suffix = "L"
	}
	return document.Number(x, asInteger) + suffix, nil
}

func (t Type) holds(x float64) bool {
	switch {
	case t.Domain == Single:
		return math.Abs(x) <= math.MaxFloat32 && (x == 0 || float32(x) != 0)
	case t.Bits == 0:
		return true
	case t.Unsigned:
		return x >= 0 && x < math.Ldexp(1, t.Bits)
	}
	return x >= -math.Ldexp(1, t.Bits-1) && x < math.Ldexp(1, t.Bits-1)
}
