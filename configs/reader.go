package configs

import (
	"errors"

	"github.com/heurtune/heurtune/heuristics"
)

// WeightsReader resolves a reference to weights, as in search.start_from or
// player.opponent, to a value for each weight of config.Space. A relative path
// starts at folder.
type WeightsReader func(reference, folder string, config Config, info heuristics.Info) ([]float64, error)

// Load is [Read] with a function that reads the weights files, which may be nil
// if the config names none. The config keeps no game, so it is plain data. Every
// error is an [*Error].
func Load(source string, sets []string, read WeightsReader) (Config, error) {
	from, err := open(source)
	if err != nil {
		return Config{}, err
	}
	return load(from, sets, read)
}

func load(from source, sets []string, read WeightsReader) (Config, error) {
	d, err := readDraft(from, sets)
	if err != nil {
		return Config{}, err
	}
	config, err := d.completeWith(read)
	return config.WithGame(nil), err
}

func (d *Draft) completeWith(read WeightsReader) (Config, error) {
	valuesOf := func(r *Reference) ([]float64, error) {
		if r == nil {
			return nil, nil
		}
		if read == nil {
			return nil, r.Refuse(errors.New("weights files cannot be read here"))
		}
		values, err := read(r.Text, r.Folder, d.Config, d.loader.game.Info())
		if err != nil {
			return nil, r.Refuse(err)
		}
		return values, nil
	}
	start, err := valuesOf(d.StartFrom)
	if err == nil && d.StartFrom != nil {
		err = d.StartAt(start)
	}
	if err != nil {
		return Config{}, err
	}
	opponent, err := valuesOf(d.Opponent)
	if err != nil {
		return Config{}, err
	}
	return d.Complete(opponent)
}
