package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/internal/datafile"
	"github.com/heurtune/heurtune/tuner/stats"
)

// decoder is a file while it is read.
type decoder struct {
	WeightsFile
	// hasTypes says that the file has format 2.
	hasTypes bool
	// choices has the loosened names of the weights whose values may be words in any format.
	choices map[string]bool
}

// decode fills f from a whole weights file, or from plain names and values.
func (f *decoder) decode(root node) error {
	weights, hasWeights := find(root, "weights")
	_, hasGame := find(root, "game")
	_, hasFormat := find(root, "format")
	hasMapping := slices.ContainsFunc(root.Children, func(n node) bool { return n.Kind == document.Map })
	isWhole := hasWeights && datafile.HasParts(weights) || hasFormat && (hasGame || hasMapping)
	var err error
	switch {
	case isWhole:
		err = f.decodeWhole(root, weights)
	case hasGame && looksLikeConfig(root):
		err = errConfig
	default:
		err = f.addWeights(root, "")
		err = cmp.Or(err, f.checkNames())
	}
	if err == nil && len(f.Weights) == 0 && f.Game == "" {
		return errors.New("holds no weights")
	}
	return err
}

var errConfig = errors.New(`this looks like a config: in a weights file, "weights" has a number under each name`)

func looksLikeConfig(root node) bool {
	game, _ := find(root, "game")
	return slices.ContainsFunc(games.All(), func(kind heuristics.Kind) bool { return strings.EqualFold(kind.Name, game.Text) })
}

func (f *decoder) decodeWhole(root, weights node) error {
	if err := f.readFormat(root); err != nil {
		return err
	}
	switch weights.Kind {
	case document.List:
		return weights.Errorf("%v", errConfig)
	case document.Map:
	default:
		return weights.Errorf(`expected "weights", with a number under each name`)
	}
	shapes, _ := find(root, "shapes")
	if err := cmp.Or(f.addWeights(weights, ""), f.addShapes(shapes), f.checkNames()); err != nil {
		return err
	}
	r := f.fields(root)
	r.node("format")
	r.node("weights")
	r.node("shapes")
	f.Game, f.Revision = width.Fold.String(r.text("game")), r.count("revision")
	f.Rules, f.Player = r.settings("rules"), r.settings("player")
	f.Evaluator = cmp.Or(f.Player["evaluator"].String(), r.text("evaluator"))
	f.checkMatrix(r.node(heuristics.PositionTable))
	f.addMeanings(r.node("meanings"))
	for _, name := range r.node("undetermined").Children {
		f.Undetermined = append(f.Undetermined, name.Text)
	}
	err := cmp.Or(f.addTypes(r.node("integers")), f.addHoldout(r.node("holdout")), f.addOrigin(r.node("origin")))
	return cmp.Or(r.finish(), err)
}

// readFormat comes first, as nothing else can be trusted in a newer file.
func (f *decoder) readFormat(root node) error {
	given, ok := find(root, "format")
	if !ok {
		return nil
	}
	switch version, err := option.ParseNumber(given.Text); {
	case err == nil && version > newestFormat:
		return fmt.Errorf("format %.20s is newer than this heurtune, which reads format %d: update heurtune", given.Text, newestFormat)
	case version == newestFormat:
		f.hasTypes = true
	case version != plainFormat:
		return given.Errorf("format: expected %d or %d, not %.40q", plainFormat, newestFormat, given.Text)
	}
	return nil
}

func (f *WeightsFile) addHoldout(n node) error {
	if n.Kind == document.Empty {
		return nil
	}
	r := f.fields(n)
	f.Holdout = &Holdout{Games: r.count("games"), Mean: r.number(r.node("mean")), StartMean: r.number(r.node("start_mean"))}
	if interval := r.node("ci95"); len(interval.Children) == 2 {
		f.Holdout.CI95 = [2]float64{r.number(interval.Children[0]), r.number(interval.Children[1])}
	} else if interval.Kind != document.Empty {
		r.refuse(interval, "expected two numbers")
	}
	// A hold-out that lacks a figure is dropped, since the gap would read as a zero.
	if slices.ContainsFunc(r.asked, func(key string) bool { return r.node(key).Kind == document.Empty }) {
		f.Holdout = nil
	}
	if match := readMatch(r); f.Holdout != nil {
		f.Holdout.Match = match
	}
	given := r.node("goal")
	if named := goal(strings.ToLower(strings.TrimSpace(given.Text))); named == maximize || named == minimize {
		f.goal = named
	} else if given.Kind != document.Empty {
		f.warn(given.Errorf("ignoring the goal, which is neither %s nor %s", maximize, minimize))
	}
	return r.finish()
}

// readMatch returns zero unless the record is whole.
func readMatch(r *fields) stats.Match {
	m := stats.Match{Elo: r.number(r.node("elo")), Wins: r.count("wins"), Draws: r.count("draws"), Losses: r.count("losses")}
	interval, pairs := r.node("elo_ci95").Children, r.node("pentanomial").Children
	if len(interval) != len(m.EloCI95) || len(pairs) != len(m.Pentanomial) {
		return stats.Match{}
	}
	m.EloCI95 = [2]float64{r.number(interval[0]), r.number(interval[1])}
	for i, times := range pairs {
		m.Pentanomial[i] = int(r.number(times))
	}
	return m
}

func (f *WeightsFile) addOrigin(n node) error {
	r := f.fields(n)
	f.Origin = Origin{Games: r.count("games"), Method: r.text("method"), Generation: r.count("generation")}
	var err error
	if f.Origin.Seed, err = strconv.ParseUint(strings.TrimSpace(r.text("seed")), 10, 64); err != nil {
		f.Origin.Seed = uint64(r.count("seed"))
	}
	return r.finish()
}
