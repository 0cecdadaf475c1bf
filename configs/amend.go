package configs

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/configs/internal/weights"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Amend returns the config that a run resumes with. Only budget.*,
// holdout.games and program.timeout may change, since the stored scores keep
// their meaning then; any key may be set to the value that it has. A budget
// replaces that one limit, and 0 lifts it. Every error is an [*Error].
func (c Config) Amend(sets []string) (Config, error) {
	given := settings.New()
	if err := c.amend(given, sets); err != nil {
		return Config{}, locate(err, setFlag, given)
	}
	return c, nil
}

func (c *Config) amend(given *settings.Settings, sets []string) error {
	if err := given.Set(sets); err != nil {
		return err
	}
	for _, step := range []func(*settings.Settings) error{c.keepTop, c.amendGame, c.keepSearch, c.keepWeights} {
		if err := step(given); err != nil {
			return err
		}
	}
	var err error
	if c.Budget, err = readBudget(given.Section("budget"), c.Budget); err != nil {
		return err
	}
	c.Holdout, err = readHoldout(given.Section("holdout"), c.Holdout)
	return err
}

func unchangeable(key string) error {
	return settings.Errorf(settings.CommandLine, key, "cannot change in a run that has begun, as only budget.*, holdout.games and "+
		"program.timeout can; start a new run from this one's weights with --set search.start_from=RUN")
}

func (c *Config) keepTop(given *settings.Settings) error {
	next := *c
	switch err := next.readTop(given.Section("")); {
	case err != nil:
		return err
	case next.Name != c.Name:
		return unchangeable("name")
	case next.Game != c.Game:
		return unchangeable("game")
	case next.Seed != c.Seed:
		return unchangeable("seed")
	case next.Folder != c.Folder:
		return unchangeable("folder")
	}
	return nil
}

// amendGame tries one key at a time, since a change to one may make the
// stored value of another invalid, and the message should name the first.
func (c *Config) amendGame(given *settings.Settings) error {
	for _, name := range []string{"rules", "player", "program"} {
		values := given.Section(name)
		for _, key := range slices.Sorted(maps.Keys(values)) {
			next, path := *c, name+"."+key
			_, _ = next.resolveGame() // for the defaults of keys that are newer than the run; a mistake shows below
			section := next.section(name)
			stored := (*section)[key]
			*section = with(*section, key, values[key])
			if _, err := next.resolveGame(); err != nil {
				return ownMistake(err, path)
			}
			if path == "program.timeout" {
				c.Program, c.game = next.Program, nil
			} else if !(*section)[key].Equal(stored) {
				return unchangeable(path)
			}
		}
	}
	return nil
}

func (c *Config) section(name string) *option.Values {
	return map[string]*option.Values{"rules": &c.Rules, "player": &c.Player, "program": &c.Program}[name]
}

func (c *Config) keepSearch(given *settings.Settings) error {
	values := given.Section("search")
	if method, ok := values["method"]; ok && !strings.EqualFold(strings.TrimSpace(method.String()), c.Method) {
		return unchangeable("search.method")
	}
	if _, ok := values["start_from"]; ok {
		return unchangeable(startFromKey)
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		next, path := *c, "search."+key
		next.Search = with(c.Search, key, values[key])
		if _, _, err := next.resolveSearch(); err != nil {
			return ownMistake(err, path)
		}
		if !next.Search[key].Equal(c.Search[key]) {
			return unchangeable(path)
		}
	}
	return nil
}

func (c *Config) keepWeights(given *settings.Settings) error {
	constraints := given.Node(constraintsKey)
	if constraints != nil && !slices.Equal(weights.Constraints(constraints), c.Space.Constraints()) {
		return unchangeable(constraintsKey)
	}
	if len(given.Weights) == 0 {
		return nil
	}
	// Each entry starts from the stored choice, which bounds alone would undo.
	var entries []settings.Entry
	for _, w := range c.Space {
		if w.Fixed {
			fixed := &document.Node{Kind: document.Scalar, Text: "true"}
			if w.Choices.Len() > 0 {
				fixed.Text = w.Literal(w.Start).Text
			}
			entries = append(entries, settings.Entry{Name: w.Name, Keys: map[string]*document.Node{"fixed": fixed}})
		}
	}
	plan, err := weights.Adjust(c.Space, append(entries, given.Weights...), nil)
	if err != nil {
		return err
	}
	space, err := plan.Space(nil)
	if opponent, mistake := plan.Opponent(); err != nil || mistake != nil || opponent != nil && !slices.Equal(opponent, c.Opponent) {
		return unchangeable("weights")
	}
	for i, w := range space {
		if w != c.Space[i] {
			return unchangeable("weights." + w.Name)
		}
	}
	return nil
}

// ownMistake returns err if it is about key. A mistake that key causes
// elsewhere shows that key has changed.
func ownMistake(err error, key string) error {
	if mistake, ok := errors.AsType[*option.Error](err); ok && mistake.Key != key && key != "program.timeout" {
		return unchangeable(key)
	}
	return err
}

func with(values option.Values, key string, value option.Value) option.Values {
	changed := option.Values{}
	maps.Copy(changed, values)
	changed[key] = value
	return changed
}
