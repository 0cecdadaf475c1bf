package cmaes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

// covariance is the matrix C, or only its diagonal for very many weights.
type covariance struct {
	diagonal []float64
	full     *mat.SymDense
	// root is the Cholesky factor of full, made on demand. It stands in for
	// the tutorial's BD: it costs far less, and changes as smoothly as C does.
	root *mat.TriDense
}

func newCovariance(n int) *covariance {
	if n == 0 || n > cube.MaxCorrelated {
		return &covariance{diagonal: slices.Repeat([]float64{1}, n)}
	}
	c := &covariance{full: mat.NewSymDense(n, nil)}
	for i := range n {
		c.full.SetSym(i, i, 1)
	}
	return c
}

func (c *covariance) separable() bool { return c.full == nil }

func (c *covariance) deviations() []float64 {
	variances := slices.Clone(c.diagonal)
	if !c.separable() {
		for i := range c.full.SymmetricDim() {
			variances = append(variances, c.full.At(i, i))
		}
	}
	for i, variance := range variances {
		variances[i] = math.Sqrt(max(variance, 1e-30))
	}
	return variances
}

// step turns a standard normal draw into one with covariance C.
func (c *covariance) step(draw []float64) []float64 {
	step := make([]float64, len(draw))
	if c.separable() {
		return floats.MulTo(step, c.deviations(), draw)
	}
	if c.root == nil {
		c.factorize()
	}
	mat.NewVecDense(len(step), step).MulVec(c.root.T(), mat.NewVecDense(len(draw), draw))
	return step
}

// draw is the inverse of step, which must have been called since C last changed.
func (c *covariance) draw(step []float64) []float64 {
	draw := slices.Clone(step)
	if c.separable() {
		return floats.DivTo(draw, step, c.deviations())
	}
	blas64.Trsv(blas.Trans, c.root.RawTriangular(), blas64.Vector{N: len(draw), Inc: 1, Data: draw})
	return draw
}

// factorize adds to the diagonal as much as rounding errors make necessary.
func (c *covariance) factorize() {
	var cholesky mat.Cholesky
	for ridge := 1e-14; !cholesky.Factorize(c.full); ridge *= 100 {
		for i := range c.full.SymmetricDim() {
			c.full.SetSym(i, i, c.full.At(i, i)+ridge)
		}
	}
	c.root = &mat.TriDense{}
	cholesky.UTo(c.root)
}

// update sets C to kept·C plus each step's weighted outer product.
func (c *covariance) update(kept float64, steps [][]float64, weights []float64) {
	if c.separable() {
		floats.Scale(kept, c.diagonal)
		for k, step := range steps {
			for i, x := range step {
				c.diagonal[i] += weights[k] * x * x
			}
		}
		return
	}
	c.root = nil
	c.full.ScaleSym(kept, c.full)
	for k, step := range steps {
		c.full.SymRankOne(c.full, weights[k], mat.NewVecDense(len(step), step))
	}
}

// stretch multiplies each axis's deviation by its factor.
func (c *covariance) stretch(factors []float64) {
	c.root = nil
	for i, factor := range factors {
		if c.separable() {
			c.diagonal[i] *= factor * factor
			continue
		}
		for j := i; j < len(factors); j++ {
			c.full.SetSym(i, j, c.full.At(i, j)*factor*factors[j])
		}
	}
}

func (c *covariance) fields(codec *state.Codec) {
	c.root = nil
	codec.Floats(c.diagonal)
	if !c.separable() {
		raw := c.full.RawSymmetric()
		for i := range raw.N {
			codec.Floats(raw.Data[i*raw.Stride+i : i*raw.Stride+raw.N])
		}
	}
}
