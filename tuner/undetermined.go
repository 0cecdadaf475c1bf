package tuner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
)

// assessor is an Optimizer that knows which weights its games have pinned down.
type assessor interface {
	// Undetermined reports, for each axis, whether the games so far leave its best
	// value open. It is called for each checkpoint, and changes no state.
	Undetermined() []bool
}

// undetermined asks the optimizer, if it is an assessor. A weight that is
// inactive in the answer is no part of it, and so is not marked.
func (r *run) undetermined(answer []float64) []bool {
	assessor, ok := r.Optimizer.(assessor)
	if !ok {
		return nil
	}
	marked := r.domain.Moved(assessor.Undetermined())
	for i, active := range r.domain.Active(answer) {
		marked[i] = marked[i] && active
	}
	if !slices.Contains(marked, true) {
		return nil
	}
	return marked
}

// UndeterminedNames returns the names of the weights that Undetermined marks.
func (c Checkpoint) UndeterminedNames(space heuristics.Space) (names []string) {
	for i, undetermined := range c.Undetermined {
		if undetermined {
			names = append(names, space[i].Name)
		}
	}
	return names
}

// DescribeUndetermined words the names of undetermined weights as a sentence
// that lists no more than most of them. It is empty if there are none. So that
// cells do not crowd out other weights, it names a table once if all its tuned
// cells are undetermined, and only the first of the cells that share a value.
func DescribeUndetermined(space heuristics.Space, names []string, most int) string {
	open, ties := map[string]bool{}, map[int]bool{}
	for _, name := range names {
		open[name] = true
	}
	var listed []string
	for _, group := range space.Groups() {
		var cells []string
		whole := true
		for _, place := range group.Places {
			w := space[place]
			if open[w.Name] && !ties[w.Tie] {
				cells, ties[w.Tie] = append(cells, w.Name), w.Tie != 0
			}
			whole = whole && (open[w.Name] || w.Fixed)
		}
		if whole && cells != nil {
			cells = []string{group.Name}
		}
		listed = append(listed, cells...)
	}
	if listed == nil {
		return ""
	}
	return "The search has not pinned down the best value of " + listNames(listed, most) + "."
}

func listNames(names []string, most int) string {
	if len(names) > most {
		names = append(slices.Clone(names[:most]), fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(names, ", ")
}
