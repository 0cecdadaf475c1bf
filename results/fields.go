package results

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/internal/datafile"
)

// find returns the first child with this key in any letter case, or an Empty.
func find(mapping node, key string) (child node, ok bool) {
	if i := slices.IndexFunc(mapping.Children, func(n node) bool { return strings.EqualFold(n.Key, key) }); i >= 0 {
		return mapping.Children[i], true
	}
	return &document.Node{}, false
}

// fields reads the keys of one mapping in any letter case. A missing key gives
// zero, and so does a mistake, which finish reports.
type fields struct {
	file    *WeightsFile
	mapping node
	asked   []string
	err     error
}

func (f *WeightsFile) fields(mapping node) *fields {
	r := &fields{file: f, mapping: mapping}
	if mapping.Kind != document.Map && mapping.Kind != document.Empty {
		r.refuse(mapping, "expected keys with their values")
	}
	lines := map[string]int{}
	for _, entry := range mapping.Children {
		key := strings.ToLower(entry.Key)
		if first, seen := lines[key]; seen {
			r.err = cmp.Or(r.err, entry.Errorf("duplicate key %.60q, first given on line %d", entry.Key, first))
			break
		}
		lines[key] = entry.Line
	}
	return r
}

func (r *fields) refuse(n node, problem string) {
	r.err = cmp.Or(r.err, n.Errorf("%.60s: %s", cmp.Or(n.Key, r.mapping.Key), problem))
}

// finish only warns of unknown keys, since a later version may add some.
func (r *fields) finish() error {
	for _, entry := range r.mapping.Children[:min(len(r.mapping.Children), 100)] {
		if !slices.Contains(r.asked, strings.ToLower(entry.Key)) {
			r.file.warn(entry.Errorf("ignoring the unknown key %.60q; %s", entry.Key, option.Suggest(entry.Key, r.asked)))
		}
	}
	return r.err
}

func (r *fields) node(key string) node {
	if !slices.Contains(r.asked, key) {
		r.asked = append(r.asked, key)
	}
	n, _ := find(r.mapping, key)
	return n
}

func (r *fields) text(key string) string {
	n := r.node(key)
	if datafile.HasParts(n) {
		r.refuse(n, "expected a single value")
	}
	if n.Kind == document.Empty {
		return ""
	}
	return strings.TrimSpace(n.Text)
}

func (r *fields) number(n node) float64 {
	x, err := option.ParseNumber(n.Text)
	if err != nil && n.Kind != document.Empty {
		r.refuse(n, err.Error())
	}
	return x
}

func (r *fields) count(key string) int {
	n := r.node(key)
	x := r.number(n)
	if x < 0 || !whole(x) || x > math.MaxInt {
		r.refuse(n, "expected a whole number from 0 up")
		return 0
	}
	return int(x)
}

func (r *fields) settings(key string) option.Values {
	section := r.file.fields(r.node(key))
	values := option.Values{}
	for _, entry := range section.mapping.Children {
		switch entry.Kind {
		case document.Map:
			section.refuse(entry, "expected a value or a list")
		case document.Empty:
		default:
			values[strings.ToLower(entry.Key)] = setting(entry)
		}
	}
	r.err = cmp.Or(r.err, section.err)
	return values
}

func setting(n node) option.Value {
	if n.Kind == document.List {
		items := make([]string, len(n.Children))
		for i, item := range n.Children {
			items[i] = item.Text
		}
		return option.List(items...)
	}
	if x, err := option.ParseNumber(n.Text); err == nil {
		return option.Number(x)
	}
	if truth := strings.ToLower(n.Text); truth == "true" || truth == "false" {
		return option.Bool(truth == "true")
	}
	return option.Text(n.Text)
}
