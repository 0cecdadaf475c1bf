package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// guideClone is where the guide shows the reader's clone to be.
const guideClone = "/home/you/heurtune"

var (
	fencedBlock   = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	shellPrompt   = regexp.MustCompile(`(?m)^\$ `)
	progressLine  = regexp.MustCompile(`(?m)^ *\d+% .*\n`)
	shownDuration = regexp.MustCompile(`\b(\d+(\.\d+)?(ns|µs|ms|s|m|h))+\b`)
	shownWorkers  = regexp.MustCompile(`\b\d+ workers?\b`)
)

// TestGuide follows docs/guide.md as a reader would, so that the page cannot
// drift from the product. The first word of each code block says what to do with it:
//
//	console      Run each line that starts with "$ ", and expect the lines below it.
//	diff FILE    Make this edit to the file.
//	python FILE  Expect these lines in the file.
//
// The guide's weights are integers, because the last digits of a tuned fraction
// differ between processors.
func TestGuide(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the guide needs a shell")
	}
	t.Parallel()
	reader := newGuideReader(t)
	blocks := fencedBlock.FindAllStringSubmatch(string(readFile(t, "..", "..", "docs", "guide.md")), -1)
	if len(blocks) == 0 {
		t.Fatal("the guide has no code blocks")
	}
	for _, block := range blocks {
		kind, file, _ := strings.Cut(block[1], " ")
		switch text := block[2]; {
		case kind == "console":
			reader.runCommands(t, text)
		case kind == "diff":
			reader.edit(t, file, text)
		case kind == "python":
			if !strings.Contains(string(readFile(t, reader.folder, file)), text) {
				t.Fatalf("%s does not have the lines that the guide quotes:\n%s", file, text)
			}
		case text == "go install ./cmd/heurtune\n":
			// TestMain has already put heurtune on the PATH.
		default:
			t.Fatalf("nothing checks this block of the guide:\n%s", block[0])
		}
	}
}

// guideReader is the state of a reader's shell, in a stand-in for their clone.
type guideReader struct {
	clone, folder string
	environment   []string
}

func newGuideReader(t *testing.T) *guideReader {
	t.Helper()
	path := quickPython(t) + string(os.PathListSeparator) + os.Getenv("PATH")
	clone, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	examples := filepath.Join("configs", "examples")
	if err := os.CopyFS(filepath.Join(clone, examples), os.DirFS(filepath.Join("..", "..", examples))); err != nil {
		t.Fatal(err)
	}
	return &guideReader{clone: clone, folder: clone, environment: append(os.Environ(), "PATH="+path)}
}

// quickPython returns a folder with a python3 that passes over version managers
// and site packages. Each game starts Python anew, and those can take ten times
// as long as the game.
func quickPython(t *testing.T) string {
	t.Helper()
	interpreter, err := exec.CommandContext(t.Context(), "python3", "-c", "import shlex, sys; print(shlex.quote(sys.executable), end='')").Output()
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("python3 is missing")
	} else if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	script := fmt.Appendf(nil, "#!/bin/sh\nexec %s -S \"$@\"\n", interpreter)
	if err := os.WriteFile(filepath.Join(folder, "python3"), script, 0o700); err != nil {
		t.Fatal(err)
	}
	return folder
}

func (r *guideReader) runCommands(t *testing.T, transcript string) {
	t.Helper()
	steps := shellPrompt.Split(transcript, -1)
	if steps[0] != "" {
		t.Fatalf("the guide shows output with no command:\n%s", steps[0])
	}
	for _, step := range steps[1:] {
		line, want, _ := strings.Cut(step, "\n")
		command := exec.CommandContext(t.Context(), "sh", "-c", line)
		command.Dir, command.Env = r.folder, r.environment
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
		// A terminal erases the progress line, so the guide does not show it.
		got := strings.ReplaceAll(progressLine.ReplaceAllString(string(output), ""), r.clone, guideClone)
		if withoutTimings(got) != withoutTimings(want) {
			t.Fatalf("%s printed:\n%s\nbut the guide shows:\n%s", line, got, want)
		}
		// Each command has a shell of its own, which forgets where it went.
		if folder, ok := strings.CutPrefix(line, "cd "); ok {
			r.folder = filepath.Join(r.folder, folder)
		}
	}
}

// withoutTimings also hides the number of workers that a forecast assumes,
// since that is the machine's number of cores.
func withoutTimings(output string) string {
	return shownWorkers.ReplaceAllString(shownDuration.ReplaceAllString(output, "TIME"), "WORKERS")
}

func (r *guideReader) edit(t *testing.T, file, diff string) {
	t.Helper()
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	text := string(readFile(t, r.folder, file))
	if strings.Count(text, before.String()) != 1 {
		t.Fatalf("this edit does not fit exactly one place:\n%s\n%s has:\n%s", diff, file, text)
	}
	edited := strings.Replace(text, before.String(), after.String(), 1)
	if err := os.WriteFile(filepath.Join(r.folder, file), []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
}
