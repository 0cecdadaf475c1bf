package ga

import (
	"math"
	"math/rand"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/cube"
)

// fewestForEqualLength is the number of weights from which steps are equally
// long and even. With fewer, that would leave too few different children.
const fewestForEqualLength = 5

// mutation is a distribution of steps: a lower triangular matrix times a
// standard step, whose coordinates are uncorrelated and have deviation 1.
type mutation struct {
	// rows holds the end of each row of the matrix, up to the diagonal: all of
	// it, or only the diagonal if there are too many weights.
	rows [][]float64
	// drawn has the latest directions of the generation under way.
	drawn [][]float64
	// evenness draws a standard step's coordinates towards ±1. Equal steps blur
	// a lopsided hill least, and unequal ones show which weight is steep.
	evenness float64
	// interrupted is the turn's. eaopt cannot be stopped halfway through a
	// generation, so the draws that are left are made to cost nothing.
	interrupted <-chan struct{}
}

func newMutation(deviations []float64) *mutation {
	m := &mutation{}
	for i, deviation := range deviations {
		width := i + 1
		if len(deviations) > cube.MaxCorrelated {
			width = 1
		}
		m.rows = append(m.rows, append(make([]float64, width-1, width), deviation))
	}
	return m
}

// under returns the coordinates of x that row i multiplies.
func (m *mutation) under(i int, x []float64) []float64 { return x[i+1-len(m.rows[i]) : i+1] }

func (m *mutation) deviation(axis int) float64 {
	return math.Sqrt(floats.Dot(m.rows[axis], m.rows[axis]))
}

func (m *mutation) deviations() []float64 {
	deviations := make([]float64, len(m.rows))
	for i := range deviations {
		deviations[i] = m.deviation(i)
	}
	return deviations
}

// begin prepares a generation's draws.
func (m *mutation) begin(evenness float64, interrupted <-chan struct{}) {
	m.drawn, m.evenness, m.interrupted = nil, evenness, interrupted
}

// draw returns a step. A generation's standard steps are equally long and at
// right angles (Wang et al. 2014), so that none repeats what another measures.
func (m *mutation) draw(random *rand.Rand) (standard, step []float64) {
	const mostAtRightAngles = 64
	n := len(m.rows)
	z := make([]float64, n)
	select {
	case <-m.interrupted:
		return z, slices.Clone(z)
	default:
	}
	for i := range z {
		z[i] = random.NormFloat64()
	}
	squaredLength, evenness := float64(n), m.evenness
	if n < fewestForEqualLength {
		squaredLength, evenness = floats.Dot(z, z), 0
	}
	if len(m.drawn) == min(n, mostAtRightAngles) {
		m.drawn = nil
	}
	for _, direction := range m.drawn {
		floats.AddScaled(z, -floats.Dot(z, direction), direction)
	}
	floats.Scale(1/math.Sqrt(floats.Dot(z, z)+tiny), z)
	m.drawn = append(m.drawn, z)
	standard = make([]float64, n)
	for i, x := range z {
		standard[i] = x + evenness*(math.Copysign(math.Sqrt(1/float64(n)), x)-x)
	}
	floats.Scale(math.Sqrt(squaredLength/(floats.Dot(standard, standard)+tiny)), standard)
	return standard, m.shape(standard)
}

// shape turns a standard step into a step in the cube.
func (m *mutation) shape(z []float64) []float64 {
	step := make([]float64, len(z))
	for i, row := range m.rows {
		step[i] = floats.Dot(row, m.under(i, z))
	}
	return step
}

// standardize undoes shape, in place. It shortens a step that mutation would
// hardly ever make, such as a migrant's, so that it cannot outweigh all others.
func (m *mutation) standardize(step []float64) []float64 {
	for i, row := range m.rows {
		last := len(row) - 1
		step[i] = (step[i] - floats.Dot(row[:last], step[i-last:i])) / row[last]
	}
	if length, longest := math.Sqrt(floats.Dot(step, step)), math.Sqrt(float64(len(step)))+2; length > longest {
		floats.Scale(longest/length, step)
	}
	return step
}

// own returns the part of each weight's step that the other weights' steps do
// not explain, times a factor for each weight that depends on the shape alone.
func (m *mutation) own(z []float64) []float64 {
	own := slices.Clone(z)
	for i := len(own) - 1; i >= 0; i-- {
		row := m.rows[i]
		last := len(row) - 1
		own[i] /= row[last]
		floats.AddScaled(own[i-last:i], -own[i], row[:last])
	}
	return own
}

// stretch multiplies the variance along a standard step by factor: a rank-one
// update of a triangular Cholesky factor (Krause and Igel 2015, algorithm 3.1).
// A diagonal matrix has no such direction, and stays as it is.
func (m *mutation) stretch(z []float64, factor float64) {
	n, squaredLength := len(z), floats.Dot(z, z)
	if n > cube.MaxCorrelated || squaredLength < 1e-12 {
		return
	}
	// The identity plus beta·z·zᵀ has a factor with diagonal[j], and z[i]·below[j] under it.
	beta, diagonal, below := (factor-1)/squaredLength, make([]float64, n), make([]float64, n)
	for j, x := range z {
		diagonal[j] = math.Sqrt(1 + beta*x*x)
		below[j] = beta * x / diagonal[j]
		beta /= diagonal[j] * diagonal[j]
	}
	for _, row := range m.rows {
		later := 0.0
		for j := len(row) - 1; j >= 0; j-- {
			x := row[j]
			row[j] = x*diagonal[j] + later*below[j]
			later += x * z[j]
		}
	}
}

// scaleColumns multiplies each coordinate of the standard step by its factor.
func (m *mutation) scaleColumns(factors []float64) {
	for i, row := range m.rows {
		floats.Mul(row, m.under(i, factors))
	}
}

// setDeviation keeps the axis's correlations.
func (m *mutation) setDeviation(axis int, deviation float64) {
	row := m.rows[axis]
	floats.Scale(deviation/m.deviation(axis), row)
	// Each weight keeps a little freedom of its own, or standardize would overflow.
	row[len(row)-1] = max(row[len(row)-1], 1e-6*deviation)
}
