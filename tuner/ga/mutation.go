package ga

import (
	"math"
	"math/rand"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/cube"
)

// mutation is a distribution of steps: a lower triangular matrix times a
// standard step, whose coordinates are uncorrelated and have deviation 1.
type mutation struct {
	// rows holds the end of each row of the matrix, up to the diagonal: all of
	// it, or only the diagonal if there are too many weights.
	rows         [][]float64
	integerSteps []float64
	// drawn has the latest directions of the generation under way.
	drawn [][]float64
	// interrupted is the turn's. eaopt cannot be stopped halfway through a
	// generation, so the draws that are left are made to cost nothing.
	interrupted <-chan struct{}
}

func newMutation(integerSteps []float64, spread float64) *mutation {
	m := &mutation{integerSteps: integerSteps}
	for i := range integerSteps {
		width := i + 1
		if len(integerSteps) > cube.MaxCorrelated {
			width = 1
		}
		m.rows = append(m.rows, append(make([]float64, width-1, width), spread))
	}
	m.resize(1, spread)
	return m
}

// under returns the coordinates of x that row i multiplies.
func (m *mutation) under(i int, x []float64) []float64 { return x[i+1-len(m.rows[i]) : i+1] }

func (m *mutation) deviation(axis int) float64 {
	return math.Sqrt(floats.Dot(m.rows[axis], m.rows[axis]))
}

// draw returns a step. A generation's standard steps are at right angles and
// equally long, so that none repeats what another measures.
func (m *mutation) draw(random *rand.Rand) []float64 {
	const fewestForEqualLength, mostAtRightAngles = 5, 64
	n := len(m.rows)
	z := make([]float64, n)
	select {
	case <-m.interrupted:
		return z
	default:
	}
	for i := range z {
		z[i] = random.NormFloat64()
	}
	squaredLength := float64(n)
	if n < fewestForEqualLength {
		squaredLength = floats.Dot(z, z)
	}
	if len(m.drawn) == min(n, mostAtRightAngles) {
		m.drawn = nil
	}
	for _, direction := range m.drawn {
		floats.AddScaled(z, -floats.Dot(z, direction), direction)
	}
	floats.Scale(1/math.Sqrt(floats.Dot(z, z)+math.SmallestNonzeroFloat64), z)
	m.drawn = append(m.drawn, z)
	step := m.shape(z)
	floats.Scale(math.Sqrt(squaredLength), step)
	return step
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

// reshape stretches the distribution along the standard steps of high merit,
// and squeezes it along the others, at constant volume. A weight's own scale is
// learnt fastest, since there are far fewer scales than correlations.
func (m *mutation) reshape(steps [][]float64, merits []float64, signal float64) {
	n := float64(len(m.rows))
	change, trace := make([][]float64, len(m.rows)), 0.0
	for i, row := range m.rows {
		change[i] = make([]float64, len(row))
		for k, z := range steps {
			floats.AddScaled(change[i], merits[k]*z[i], m.under(i, z))
		}
		trace += change[i][len(row)-1]
	}
	for _, row := range change {
		stretch := axisRate / math.Sqrt(n+3) * (row[len(row)-1] - trace/n) / 2
		floats.Scale(pairRate/(n+1)*math.Exp(signalBoost*signal), row)
		row[len(row)-1] = math.Exp(min(max(stretch, -0.5), 0.5))
	}
	for i, row := range m.rows {
		m.rows[i] = make([]float64, len(row))
		for j, x := range row {
			floats.AddScaled(m.rows[i][:j+1], x, change[i+1-len(row)+j])
		}
	}
}

// resize multiplies every axis's deviation by growth, up to widest.
func (m *mutation) resize(growth, widest float64) {
	for i, row := range m.rows {
		deviation := m.deviation(i)
		wanted := cube.LimitDeviation(min(deviation*growth, widest), m.integerSteps[i])
		floats.Scale(wanted/deviation, row)
		// Each weight keeps a little freedom of its own, or standardize would overflow.
		row[len(row)-1] = max(row[len(row)-1], 1e-3*wanted)
	}
}
