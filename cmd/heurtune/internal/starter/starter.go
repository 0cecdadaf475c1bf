// Package starter holds the small programs that "init external" prints. Each
// speaks jsonl, and has its config and its commands in its first comment.
package starter

import (
	"embed"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
)

//go:embed programs
var programs embed.FS

// files names each language's program, as its own comment does.
var files = map[string]string{
	"c": "bot.c", "go": "bot.go", "java": "Bot.java", "js": "bot.js", "python": "bot.py", "rust": "bot.rs",
}

// plainName matches the file names that need no quotes in YAML or in a shell.
var plainName = regexp.MustCompile(`^\w[\w-]*\.\w+$`)

// Languages returns the languages that have a program, in order.
func Languages() []string { return slices.Sorted(maps.Keys(files)) }

// Program returns the program in a language. If path, where it will be saved,
// ends in a plain name with that language's extension, the comment uses that name.
func Program(language, path string) (string, error) {
	file, known := files[strings.ToLower(language)]
	if !known {
		return "", fmt.Errorf("unknown language %q; %s", language, option.Suggest(language, Languages()))
	}
	// The Go program is stored as text, so that it is no package of this module.
	data, err := programs.ReadFile("programs/" + strings.Replace(file, ".go", ".go.txt", 1))
	if err != nil {
		return "", err
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n") // as git may check it out
	if name := filepath.Base(path); plainName.MatchString(name) && filepath.Ext(name) == filepath.Ext(file) {
		// Go and Rust name the executable after the file, and add ".exe" where it is needed.
		stem := strings.TrimSuffix(name, filepath.Ext(name))
		text = strings.NewReplacer(file, name, "./bot", "./"+stem, "-o bot", "-o "+stem).Replace(text)
	}
	return text, nil
}
