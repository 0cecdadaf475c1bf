package stats

import "math"

// mostBins leaves a chart enough detail under a long tail.
const mostBins = 256

// Histogram counts values in equal bins, which widen as the range grows. Bin i
// covers [(First+i)*Width, (First+i+1)*Width). Width is a power of two, so the
// bins of two histograms nest. The zero value is empty.
type Histogram struct {
	Width  float64 `json:"width"`
	First  int     `json:"first"`
	Counts []int   `json:"counts"`
}

// Add counts one finite value.
func (h *Histogram) Add(x float64) {
	if len(h.Counts) == 0 {
		_, exponent := math.Frexp(x)
		h.Width = math.Ldexp(1, max(exponent, -900)-24)
		h.First, h.Counts = int(h.bin(x)), []int{0}
	}
	for !h.reaches(x) {
		h.widen()
	}
	bin := int(h.bin(x))
	if bin < h.First {
		h.First, h.Counts = bin, append(make([]int, h.First-bin), h.Counts...)
	}
	for bin >= h.First+len(h.Counts) {
		h.Counts = append(h.Counts, 0)
	}
	h.Counts[bin-h.First]++
}

func (h *Histogram) bin(x float64) float64 {
	if x < 0 { // even if the quotient is too small to hold
		return min(math.Floor(x/h.Width), -1)
	}
	return math.Floor(x / h.Width)
}

func (h *Histogram) reaches(x float64) bool {
	bin := h.bin(x)
	return max(bin, float64(h.First+len(h.Counts)-1))-min(bin, float64(h.First)) < mostBins
}

func (h *Histogram) widen() {
	first := h.First >> 1
	counts := make([]int, (h.First+len(h.Counts)-1)>>1-first+1)
	for i, count := range h.Counts {
		counts[(h.First+i)>>1-first] += count
	}
	h.Width, h.First, h.Counts = 2*h.Width, first, counts
}
