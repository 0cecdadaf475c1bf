package configs

import (
	"cmp"
	"maps"
	"slices"

	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
)

// allMethods is a variable so that tests can add their own.
var allMethods = methods.All()

// NewOptimizer makes the config's optimizer, in its first state. It refuses a
// config with nothing to tune, which is still good for playing games.
func (c Config) NewOptimizer() (tuner.Optimizer, tuner.Method, error) {
	switch {
	case len(c.Space) == 0:
		return nil, tuner.Method{}, &Error{Key: "player", Problem: "this player has no weights, so there is nothing to tune"}
	case len(c.Space.Tuned()) == 0:
		return nil, tuner.Method{}, &Error{Key: "weights", Problem: "every weight is fixed, so there is nothing to tune"}
	}
	optimizer, method, err := c.resolveSearch()
	return optimizer, method, locate(err, "", settings.New())
}

// resolveSearch makes the optimizer, and spells out the method and the
// defaults of its options in c. The keys method and start_from may be among
// c.Search, and are taken out.
func (c *Config) resolveSearch() (tuner.Optimizer, tuner.Method, error) {
	given := option.Values{}
	if c.Method != "" {
		given["method"] = option.Text(c.Method)
	}
	maps.Copy(given, c.Search)
	options := option.NewReader("search", given)
	method := chooseMethod(options)
	options.Text("start_from", "", "")
	optimizer, err := method.New(c.problem(), options)
	if err := cmp.Or(options.Err(), err); err != nil {
		return nil, method, err
	}
	c.Method, c.Search = method.Name, options.Resolved()
	delete(c.Search, "method")
	delete(c.Search, "start_from")
	return optimizer, method, nil
}

func chooseMethod(options *option.Reader) tuner.Method {
	names := make([]string, len(allMethods))
	for i, method := range allMethods {
		names[i] = method.Name
	}
	return allMethods[slices.Index(names, options.Choice("method", names[0], names, ""))]
}

// problem has an axis even if nothing is tuned, so that options are checked.
func (c Config) problem() tuner.Problem {
	if len(c.Space.Tuned()) == 0 {
		return tuner.NewProblem(heuristics.Space{{Max: 1}})
	}
	return tuner.NewProblem(c.Space)
}

// optionsOf returns the keys of the method that a search section chooses.
func (c Config) optionsOf(search option.Values) option.Values {
	options := option.NewReader("search", search)
	_, _ = chooseMethod(options).New(c.problem(), options) // only the keys that it reads matter
	return options.Resolved()
}
