package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/heurtune/heurtune/"

// mayImport says what each part may import besides itself. A package belongs to
// the longest part that its path starts with.
var mayImport = map[string][]string{
	"engine":               {},
	"heuristics":           {"engine"},
	"heuristics/external":  {"engine/rng", "heuristics", "heuristics/source", "configs/textfile"},
	"heuristics/source":    {"heuristics", "configs/textfile", "configs/document"},
	"heuristics/games":     {"heuristics", "heuristics/external"},
	"tuner":                {"engine", "heuristics"},
	"store":                {"heuristics", "tuner", "configs/textfile"},
	"configs":              {"heuristics", "heuristics/games", "heuristics/source", "tuner"},
	"results":              {"heuristics", "heuristics/games", "heuristics/source", "tuner", "configs"},
	"tuner/runs":           {"heuristics", "tuner", "store", "configs", "results"},
	"tuner/internal/study": {"engine/rng", "heuristics", "tuner", "configs"},
	"cmd":                  {"heuristics", "heuristics/games", "heuristics/source", "tuner", "store", "configs", "results", "tuner/runs"},
}

// soleImporter names the one part that may import each of these libraries.
var soleImporter = map[string]string{
	"go.etcd.io/bbolt":            "store",
	"github.com/spf13/viper":      "configs",
	"github.com/spf13/cobra":      "cmd",
	"github.com/MaxHalford/eaopt": "tuner",
}

// contracts are the packages of heuristics and engine that are no particular game.
var contracts = []string{"heuristics", "heuristics/option", "heuristics/games", "engine/rng"}

func partOf(path string) (part string) {
	for name := range mayImport {
		if strings.HasPrefix(path+"/", name+"/") && len(name) > len(part) {
			part = name
		}
	}
	return part
}

func TestImportsRunOneWay(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.ReplaceAll(string(listing), module, "./")) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], "./")
		for _, imported := range paths[1:] {
			if !allowed(importer, imported) {
				t.Errorf("%s must not import %s", importer, imported)
			}
		}
	}
}

func allowed(importer, imported string) bool {
	from := partOf(importer)
	path, ours := strings.CutPrefix(imported, "./")
	if !ours {
		sole, restricted := soleImporter[imported]
		return !restricted || sole == from
	}
	to := partOf(path)
	isGame := (to == "heuristics" || to == "engine") && !slices.Contains(contracts, path)
	if isGame && from != "engine" && !strings.HasPrefix(from, "heuristics") {
		return false
	}
	return from == to || slices.Contains(mayImport[from], to) || slices.Contains(mayImport[from], path)
}
