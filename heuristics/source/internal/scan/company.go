package scan

import (
	"slices"
	"strings"
)

// countingRuns finds the constants of "A = 0, B = 1, C = 2" and of "A = 1, B = 2, C = 4, D = 8",
// which stand in for an enum.
func (f *file) countingRuns(sites []Site, declarations []declaration) []bool {
	inRun := make([]bool, len(sites))
	runFrom := func(start int, next func(float64) float64) []Site {
		end := start
		for end < len(sites) && len(sites[end].Cells) == 1 && sites[end].Cells[0].isCount() &&
			f.at(declarations[end].name).scope == f.at(declarations[start].name).scope &&
			(end == start || sites[end].Cells[0].Value == next(sites[end-1].Cells[0].Value)) {
			end++
		}
		return sites[start:end]
	}
	for start, s := range sites {
		if f.has(config) || inRun[start] || len(s.Cells) != 1 || s.Cells[0].Value < -1 || s.Cells[0].Value > 1 {
			continue
		}
		for _, run := range [][]Site{runFrom(start, func(x float64) float64 { return x + 1 }), runFrom(start, func(x float64) float64 { return max(2*x, 1) })} {
			if isEnumLike(run) {
				copy(inRun[start:], slices.Repeat([]bool{true}, len(run)))
			}
		}
	}
	// A second name for a run's number belongs to it, as in "ALL = 0, EMPTY = 0, PAWN = 1".
	for i := len(sites) - 2; i >= 0; i-- {
		if s, next := sites[i], sites[i+1]; inRun[i+1] && len(s.Cells) == 1 && s.Cells[0].Text == next.Cells[0].Text && s.Line+1 >= next.Line {
			inRun[i] = true
		}
	}
	return inRun
}

// isEnumLike asks more of a run that weights could form by chance: one from 1, or a short one of unlike names.
func isEnumLike(run []Site) bool {
	scores := 0
	for _, s := range run {
		if isScoreName(s.Name) {
			scores++
		}
	}
	if len(run) >= 4 {
		return run[0].Cells[0].Value < 1 || scores == 0
	}
	if len(run) == 2 { // such as WHITE and BLACK
		return run[0].Cells[0].Value == 0 && scores == 0 && run[0].Name == strings.ToUpper(run[0].Name)
	}
	return len(run) == 3 && run[0].Cells[0].Value < 1 && scores%3 == 0
}

// judgeByCompany clears weak doubts among weights, which are kept together: in
// one literal or on adjacent lines. It doubts a lone number among computed fields.
func (f *file) judgeByCompany(sites []Site, declarations []declaration) {
	type group struct {
		scope *scope
		block int
	}
	groups, block := map[group][]*Site{}, 0
	for i := range sites {
		if i > 0 && sites[i].Line > sites[i-1].Line+1 {
			block++
		}
		key := group{f.at(declarations[i].name).scope, block}
		if key.scope.kind == data {
			key.block = 0
		} else if sites[i].Local {
			continue
		}
		groups[key] = append(groups[key], &sites[i])
	}
	for _, members := range groups {
		numbers := slices.DeleteFunc(slices.Clone(members), func(s *Site) bool { return s.numbers == nil })
		likely := slices.DeleteFunc(slices.Clone(numbers), func(s *Site) bool { return s.Doubt.Level != 0 })
		for _, s := range numbers {
			switch {
			case s.Local && 2*len(numbers) < len(members) && s.Doubt.Level < Doubtful:
				s.Doubt = Doubt{Level: Doubtful, Reason: "stands among computed values"}
			case s.Doubt.isWeak && len(likely) >= 2 && 3*len(likely) >= len(numbers):
				s.Doubt = Doubt{}
			}
		}
	}
}
