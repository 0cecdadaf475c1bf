package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// writePage replaces each suite's results in a page, and draws the plot beside it.
func writePage(path string, suites []suite, done *ledger) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	page := string(data)
	for _, s := range suites {
		if page, err = fill(page, s.name, s.text(done)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if err := os.WriteFile(path, []byte(page), 0o666); err != nil {
		return err
	}
	return drawPlot(strings.TrimSuffix(path, filepath.Ext(path))+".svg", suites[0].rows(done))
}

// fill puts text between the two comments that bear a name.
func fill(page, name, text string) (string, error) {
	opening, closing := "<!-- "+name+" -->", "<!-- /"+name+" -->"
	before, rest, _ := strings.Cut(page, opening)
	_, after, found := strings.Cut(rest, closing)
	if !found {
		return "", fmt.Errorf("there is no %s followed by %s", opening, closing)
	}
	return before + opening + "\n" + text + "\n" + closing + after, nil
}
