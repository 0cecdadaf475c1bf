package tuner

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/heuristics"
)

// settingOutcome is the one game of a setting.
type settingOutcome struct {
	score   float64
	failure *heuristics.Failure
}

// settingKey is never 0, which a [Candidate] has for no key.
func (r *run) settingKey(weights []float64) uint64 {
	data := append(make([]byte, 0, len(r.Fingerprint)+8*len(weights)), r.Fingerprint...)
	for _, weight := range weights {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(weight+0)) // adding zero turns -0 into 0
	}
	sum := sha256.Sum256(data)
	return max(binary.LittleEndian.Uint64(sum[:]), 1)
}

// restoreSettings drops what was concluded from the answer's score if that is
// no longer known: the program has changed, or a repair has lost it.
func (r *run) restoreSettings(played []Candidate) {
	r.settings = make(map[uint64]settingOutcome, len(played))
	r.grid = sync.OnceValue(r.listSettings)
	r.rememberSettings(played)
	if _, known := r.settings[r.settingKey(r.answer())]; !known {
		at := &r.checkpoint
		at.Target, at.Stall, at.Idle = TargetState{}, StallState{Since: at.Games}, 0
	}
}

func (r *run) rememberSettings(candidates []Candidate) {
	for _, candidate := range candidates {
		r.settings[candidate.Key] = settingOutcome{candidate.Mean, candidate.Failure}
	}
}

// newSettings returns those that were never played, each of them once.
func (r *run) newSettings(settings [][]float64) (fresh [][]float64) {
	seen := map[uint64]bool{}
	for _, weights := range settings {
		key := r.settingKey(weights)
		if _, played := r.settings[key]; !played && !seen[key] {
			fresh, seen[key] = append(fresh, weights), true
		}
	}
	return fresh
}

// listedSetting is one of the few settings that some weights have in all.
type listedSetting struct {
	point []float64
	key   uint64
}

// listSettings returns every setting, or nil if there are too many.
func (r *run) listSettings() (listed []listedSetting) {
	const mostSettings, mostValues = 100_000, 1 << 22
	for _, point := range r.domain.Grid(min(mostSettings, mostValues/len(r.Space))) {
		listed = append(listed, listedSetting{point, r.settingKey(r.domain.Values(point))})
	}
	return listed
}

func (r *run) isUnplayed(setting listedSetting) bool {
	_, played := r.settings[setting.key]
	return !played
}

// nearestUnplayed returns up to most of the listed settings that were never
// played, from the answer outwards.
func (r *run) nearestUnplayed(most int) (settings [][]float64) {
	type neighbour struct {
		point    []float64
		distance float64
	}
	var left []neighbour
	answer := r.Space.Point(r.answer())
	for _, setting := range r.grid() {
		if r.isUnplayed(setting) {
			left = append(left, neighbour{setting.point, floats.Distance(setting.point, answer, 1)})
		}
	}
	slices.SortFunc(left, func(a, b neighbour) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), slices.Compare(a.point, b.point))
	})
	for _, near := range left[:min(len(left), most)] {
		settings = append(settings, r.domain.Values(near.point))
	}
	return settings
}
