package methods_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/tuner"
)

// changes has another value for every option, after the settings it needs.
var changes = map[string]struct{ given, value string }{
	"population":         {"", "10"},
	"games":              {"", "7"},
	"spread":             {"", "0.05"},
	"tournament":         {"", "6"},
	"elitism":            {"", "3"},
	"crossover_rate":     {"", "0.5"},
	"mutation_rate":      {"", "0.5"},
	"islands":            {"", "2"},
	"migrants":           {"islands=2", "0"},
	"migration_interval": {"islands=2", "1"},
}

func TestEveryOptionHasAnEffect(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		options := reader("")
		if _, err := method.New(centred(3), options); err != nil {
			t.Fatal(err)
		}
		for _, doc := range options.Docs() {
			key := strings.TrimPrefix(doc.Key, "search.")
			change, ok := changes[key]
			if !ok {
				t.Fatalf("the option %s has no test", key)
			}
			s := search{method, centred(3), change.given, bowl(0.8, 0.3), 3000, false}
			before, _ := s.run(t)
			s.settings += " " + key + "=" + change.value
			if after, _ := s.run(t); reflect.DeepEqual(before, after) {
				t.Errorf("%q changes nothing", s.settings)
			}
		}
	})
}

func TestPopulationAndGamesAreAsSet(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		h, _ := search{method, centred(3), "population=10 games=7", bowl(0.8, 0.3), 3000, false}.run(t)
		if len(h.generations[0]) != 10 || h.rounds[0] != 70 {
			t.Errorf("the first round has %d candidates and %d games", len(h.generations[0]), h.rounds[0])
		}
	})
}

func TestMistakesAreNamed(t *testing.T) {
	mistakes := map[string]map[string]string{
		"ga": {
			"population=3":                      "search.population: 3 is too small",
			"population=8 tournament=8":         "search.tournament: 8 is too large for an island of 8: the most is 7",
			"population=8 elitism=6":            "search.elitism: 6 is too large for an island of 8: the most is 5",
			"population=8 islands=2 migrants=5": "search.migrants: 5 is too large for an island of 8: the most is 4",
			"population=1000 islands=3":         "search.islands: 3 islands of 1000 are more than the limit of 2000",
			"islands=32 tournament=100":         "search.islands: 32 islands of 101 are more than the limit",
			"crossover_rate=0 mutation_rate=0":  "search.mutation_rate: with crossover_rate 0 too",
			"crossover_rate=1.5":                "search.crossover_rate: 1.5 is out of range",
		},
		"cmaes":  {"population=3": "search.population: 3 is too small", "spread=0": "search.spread: 0 is out of range"},
		"random": {"population=1": "search.population: 1 is out of range"},
	}
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		own := mistakes[method.Name]
		own["population=2001"] = "search.population: 2001 is out of range"
		own["games=-1"] = "search.games: -1 is out of range"
		own["games=1.5"] = "search.games: 1.5 is not a whole number"
		for settings, want := range own {
			options := reader(settings)
			_, err := method.New(centred(3), options)
			if err == nil {
				err = options.Err()
			}
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", settings, err, want)
			}
		}
	})
}

func TestOptionsAtTheirLimitsRun(t *testing.T) {
	limits := map[string][]string{
		"ga": {
			"population=8 tournament=7 elitism=5 islands=3 migrants=4 migration_interval=1",
			"tournament=100", "elitism=1000", "islands=32", "islands=2 migrants=500 migration_interval=1",
			"crossover_rate=0", "mutation_rate=0", "spread=0.0001", "spread=0.3",
		},
		"cmaes": {"spread=0.0001", "spread=0.3"},
	}
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		for _, settings := range append(limits[method.Name], "population=2000", "games=100000") {
			if h, _ := (search{method, centred(3), settings, bowl(0.8, 0.3), 4100, false}).run(t); h.games == 0 {
				t.Errorf("%q: no game was played", settings)
			}
		}
	})
}
