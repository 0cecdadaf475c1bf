package foreign

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics/option"
	code "github.com/heurtune/heurtune/heuristics/source"
)

// ErrOtherFile is a file that [Convert] does not know, and [FromSource] may.
var ErrOtherFile = errors.New("not an irace parameter or scenario file, a CLOP experiment, OpenBench or fishtest parameter lines, or weather-factory's config.json")

// FromSource makes a config that tunes the numbers in source or settings files:
// those that patterns match, or without any the likely weights. The config
// belongs in the folder home. The user has still to fill in its command.
func FromSource(paths, patterns []string, home string) (configText string, err error) {
	folder, files, err := readSources(paths, home)
	if err != nil {
		return "", err
	}
	entries, err := code.Survey(files, patterns)
	if err != nil {
		return "", err
	}
	var names, weights, passedOver []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	for _, e := range entries {
		where := fmt.Sprintf("line %d", e.Line)
		if len(files) > 1 {
			where = printable(e.File) + ", " + where
		}
		if e.PassedOver == "" {
			weights = append(weights, entryYAML(e, where))
		} else {
			passedOver = append(passedOver, printable(fmt.Sprintf("%.80s (%s) %s", e.Name, where, e.PassedOver)))
		}
	}
	if weights == nil {
		return "", noWeights(paths, passedOver)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "# Fill in the command, take out what is no weight, and try it with heurtune check.\ngame: external\n%s\nprogram:\n  source: %s\n", folder, yamlList(names))
	fmt.Fprintf(&out, programAdvice, strings.ReplaceAll(yamlList(exampleCommand(names[0])), "\n   ", ""))
	fmt.Fprintf(&out, "\nweights:\n%s", strings.Join(weights, ""))
	if passedOver != nil {
		const most = 200
		fmt.Fprintf(&out, "\n# Passed over. To tune one of these, add it above, as {name: NAME}.\n#   %s\n", strings.Join(passedOver[:min(len(passedOver), most)], "\n#   "))
		if len(passedOver) > most {
			fmt.Fprintf(&out, "#   and %d more\n", len(passedOver)-most)
		}
	}
	return out.String(), nil
}

const programAdvice = `  # build: [make]   # if it must be built
  command: []   # plays one game, such as %s
  # score: 'Score: (\d+)'   # unless the output ends with the score
`

func exampleCommand(name string) []string {
	interpreters := map[string]string{".py": "python3", ".js": "node", ".mjs": "node", ".rb": "ruby", ".lua": "lua", ".jl": "julia", ".php": "php"}
	if interpreter, ok := interpreters[filepath.Ext(name)]; ok {
		return []string{interpreter, name, "{seed}"}
	}
	return []string{"./bot", "{seed}"}
}

func noWeights(paths, passedOver []string) error {
	const advice = `name one with --match NAME, or put the comment "tune: NAME" after a number`
	if passedOver != nil {
		return fmt.Errorf("found no likely weight in %s (%s); %s", option.SomeOf(paths, 3), option.SomeOf(passedOver, 3), advice)
	}
	return fmt.Errorf("found no named number in %s; put the comment \"tune: NAME\" after a number", option.SomeOf(paths, 3))
}

// readSources names the files from home. If one is outside it, it names them from
// the nearest folder that holds them all, and returns the config's line for that.
func readSources(paths []string, home string) (folderLine string, files []code.File, err error) {
	absolute := slices.Concat([]string{home}, paths)
	for i := range absolute {
		if absolute[i], err = filepath.Abs(absolute[i]); err != nil {
			return "", nil, err
		}
	}
	home, folder := absolute[0], absolute[0]
	isOutside := func(path string) bool {
		name, err := filepath.Rel(folder, path)
		return err != nil || !filepath.IsLocal(name)
	}
	if slices.ContainsFunc(absolute[1:], isOutside) {
		for folder = filepath.Dir(absolute[1]); slices.ContainsFunc(absolute[1:], isOutside) && folder != filepath.Dir(folder); {
			folder = filepath.Dir(folder)
		}
		folderLine = "folder: " + yamlText(relative(home, folder)) + "\n"
	}
	for i, path := range paths {
		file := code.File{Name: relative(folder, absolute[i+1])}
		if file.Data, err = textfile.ReadBytes(path); err != nil {
			return "", nil, err
		}
		if !slices.ContainsFunc(files, func(other code.File) bool { return other.Name == file.Name }) {
			files = append(files, file)
		}
	}
	return folderLine, files, nil
}

func relative(base, path string) string {
	if name, err := filepath.Rel(base, path); err == nil {
		path = name
	}
	return filepath.ToSlash(path)
}

// entryYAML writes a short entry on one line, and a large table row by row.
func entryYAML(e code.Entry, where string) string {
	fields := []string{"name: " + yamlText(e.Name), "start: " + yamlTable(e.Values, e.Dimensions(), 6)}
	if e.Integer {
		fields = append(fields, "type: int")
	}
	if !strings.Contains(fields[1], "\n") {
		return fmt.Sprintf("  - {%s}   # %s\n", strings.Join(fields, ", "), where)
	}
	return fmt.Sprintf("  - %s   # %s\n    %s\n", fields[0], where, strings.Join(slices.Concat(fields[2:], fields[1:2]), "\n    "))
}

func yamlTable(values []float64, sizes []int, indent int) string {
	if len(sizes) == 0 {
		return yamlNumber(values[0])
	}
	const widest, numbersInRow = 72, 8
	var items, rows []string
	for part := range slices.Chunk(values, len(values)/sizes[0]) {
		items = append(items, yamlTable(part, sizes[1:], indent+2))
	}
	if list := "[" + strings.Join(items, ", ") + "]"; len(list) <= widest {
		return list
	}
	for row := range slices.Chunk(items, max(numbersInRow*sizes[0]/len(values), 1)) {
		rows = append(rows, strings.Join(row, ", "))
	}
	margin := "\n" + strings.Repeat(" ", indent)
	return "[" + margin + strings.Join(rows, ","+margin) + "]"
}
