package foreign

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/heuristics/option"
)

const engineConfig = `# Keep the weights that you want to tune, and delete the others. Each has the
# engine's own default and range: a narrower range makes the search quicker.
game: uci

program:
  command: %s
  options: {}    # for both sides, such as {Hash: 4}; a small table starts sooner

rules:
  depth: %d    # or nodes: 5000, or tc: 8+0.08

weights:
`

// FromEngine starts a UCI engine, and returns a config with its numeric options
// that will be kept in the folder home. Spaces part the words of the command,
// unless the whole of it names a file.
func FromEngine(command, home string) (string, error) {
	const depth = 4
	words := strings.Fields(command)
	if _, err := os.Stat(command); err == nil {
		words = []string{command}
	}
	kinds := games.All()
	uci := kinds[slices.IndexFunc(kinds, func(kind heuristics.Kind) bool { return kind.Name == "uci" })]
	space, err := uci.Defaults(heuristics.Setup{
		Rules:   option.NewReader("rules", option.Values{"depth": option.Number(depth)}),
		Player:  option.NewReader("player", nil),
		Program: option.NewReader("program", option.Values{"command": option.List(words...)}),
	})
	if mistake, ok := errors.AsType[*option.Error](err); ok {
		err = errors.New("--engine: " + mistake.Problem)
	}
	if err != nil {
		return "", err
	}
	if len(space) == 0 {
		return "", fmt.Errorf("%s has no numeric options to tune: declare each weight as an option of type spin", command)
	}
	for i, word := range words {
		words[i] = seenFrom(home, word)
	}
	var text strings.Builder
	fmt.Fprintf(&text, engineConfig, yamlList(words), depth)
	for _, w := range space {
		fields := weightFields(w)
		if !w.Bounded() {
			fields = fields[:2] // the name and the start
		}
		fmt.Fprintf(&text, "  - {%s}\n", strings.Join(fields, ", "))
	}
	return text.String(), nil
}

// seenFrom returns a word of a command as it must be written to run in the folder home.
func seenFrom(home, word string) string {
	if info, err := os.Stat(word); err != nil || info.IsDir() || filepath.IsAbs(word) || home == "." {
		return word
	}
	path, _ := filepath.Abs(word) // Stat has just used the working folder.
	home, _ = filepath.Abs(home)
	if relative, err := filepath.Rel(home, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
