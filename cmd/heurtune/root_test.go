package main

import (
	"strings"
	"testing"
)

func TestEveryCommandsHelpShowsAnExample(t *testing.T) {
	for _, command := range newRootCommand(streams{}).Commands() {
		if command.Short == "" || !strings.Contains(command.Example, "heurtune "+command.Name()) {
			t.Errorf("%s has no summary or no example", command.Name())
		}
	}
}
