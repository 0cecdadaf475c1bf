package main

import (
	"bytes"
	"encoding/json"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/starter"
)

// TestStarterPrograms does what each program's first comment tells a user to do.
func TestStarterPrograms(t *testing.T) {
	extensions := map[string]string{"c": ".c", "go": ".go", "java": ".java", "js": ".js", "python": ".py", "rust": ".rs"}
	for _, language := range starter.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			file := filepath.Join(folder, "my-game"+extensions[language])
			heurtune(t, "init", "external", "--lang", language, "-o", file)
			config, commands := starterInstructions(t, string(readFile(t, file)))
			if err := os.WriteFile(filepath.Join(folder, "bot.yaml"), []byte(config), 0o600); err != nil {
				t.Fatal(err)
			}
			var parsed struct{ Program struct{ Command []string } }
			if err := yaml.Unmarshal([]byte(config), &parsed); err != nil {
				t.Fatal(err)
			}
			builds, check, tune := commands[:len(commands)-2], commands[len(commands)-2], commands[len(commands)-1]
			for _, build := range builds {
				runStarterCommand(t, folder, "", build...)
			}
			testStarterReadsJSON(t, folder, parsed.Program.Command)

			var checked struct {
				Repeatable bool
				Warnings   []string
			}
			output := runStarterCommand(t, folder, "", append(check, "--games", "20", "--json")...)
			if err := json.Unmarshal(output, &checked); err != nil || !checked.Repeatable || len(checked.Warnings) > 0 {
				t.Errorf("check: %v\n%s", err, output)
			}

			var tuned struct {
				Result struct {
					Gain struct{ CI95 [2]float64 }
				}
			}
			output = runStarterCommand(t, folder, "", append(tune, "--workers", "1", "--json")...)
			if err := json.Unmarshal(output, &tuned); err != nil || tuned.Result.Gain.CI95[0] < 10 {
				t.Errorf("tune should clearly gain 10 points: %v\n%s", err, output)
			}
		})
	}
}

// starterInstructions returns the two indented blocks of a program's first comment.
func starterInstructions(t *testing.T, program string) (config string, commands [][]string) {
	t.Helper()
	comment, _, _ := strings.Cut(program, "\n\n")
	blocks := regexp.MustCompile(`(?m)(^(#|//) {5}.*\n?)+`).FindAllString(comment, -1)
	if len(blocks) != 2 {
		t.Fatalf("want a config and commands in:\n%s", comment)
	}
	margin := regexp.MustCompile(`(?m)^(#|//) {5}`)
	for line := range strings.Lines(margin.ReplaceAllString(blocks[1], "")) {
		commands = append(commands, strings.Fields(line))
	}
	return margin.ReplaceAllString(blocks[0], ""), commands
}

// testStarterReadsJSON spells one request in several ways, which must all get the same scores.
func testStarterReadsJSON(t *testing.T, folder string, command []string) {
	t.Helper()
	const seeds = "0, 2147483647, 9223372036854775808, 18446744073709551615"
	requests := []string{
		`{"id": 0, "weights": {"size": -2.5, "room": 0.25, "left": -0.5}, "seeds": [` + seeds + `]}`,
		`{"seeds":[` + strings.ReplaceAll(seeds, " ", "") + `],"weights":{"left":-5e-1,"room":0.025E+1,"size":-25e-1},"id":1}`,
		` { "weights" : { "room" :	0.25 , "size" : -2.5 , "left" : -0.5 } , "id" : 2 , "seeds" : [ ` + seeds + " ] } \r",
		`{"opponent": {"size": 9}, "weights": {"id": 9, "seeds": [[9], [9]], "sizes": 9, "a": "size", "b": "\"room\": 9, ]}\\", ` +
			`"size": -2.5, "room": 0.25, "left": -0.5}, "id": 3, "seeds": [` + seeds + `]}`,
		`{"id": 4, "weights": {"size": -99, "room": 0.25, "left": -0.5}, "seeds": [` + seeds + `]}`,
		`{"id": 5, "weights": {"size": -2.5, "room": -99, "left": -0.5}, "seeds": [` + seeds + `]}`,
		`{"id": 6, "weights": {"size": -2.5, "room": 0.25, "left": 99}, "seeds": [` + seeds + `]}`,
		`{"id": 7, "weights": {"size": -2.5, "room": 0.25, "left": -0.5}, "seeds": []}`,
		`{"id": 8, "weights": {"size": -2.5, "room": 0.25, "left": -0.5}, "seeds": [` + strings.Repeat("2147483647, ", 999) + `2147483647]}`,
	}
	output := runStarterCommand(t, folder, strings.Join(requests, "\n")+"\n", command...)
	var scores [][]float64
	for line := range bytes.Lines(output) {
		var reply struct {
			ID     int
			Scores []float64
		}
		if err := json.Unmarshal(line, &reply); err != nil || reply.ID != len(scores) || reply.Scores == nil {
			t.Fatalf("reply %d: %v\n%s", len(scores), err, line)
		}
		scores = append(scores, reply.Scores)
	}
	if len(scores) != len(requests) || len(scores[0]) != 4 {
		t.Fatalf("want a reply to each request, and a score for each seed:\n%s", output)
	}
	for id := 1; id <= 6; id++ {
		if sameWeights := id <= 3; slices.Equal(scores[id], scores[0]) != sameWeights {
			t.Errorf("%s scored %v, and the first request %v", requests[id], scores[id], scores[0])
		}
	}
	if len(scores[7]) != 0 || !slices.Equal(scores[8], slices.Repeat(scores[0][1:2], 1000)) {
		t.Errorf("no seeds scored %v, and one seed 1,000 times %v", scores[7], scores[8])
	}
}

// runStarterCommand runs a command in folder, and returns its stdout.
func runStarterCommand(t *testing.T, folder, stdin string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(args[0]); err != nil && !strings.HasPrefix(args[0], "./") && os.Getenv("CI") != "true" {
		t.Skipf("%s is not installed", args[0])
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir, command.Stdin, command.Stderr = folder, strings.NewReader(stdin), &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", args, err, stdout, &stderr)
	}
	return stdout
}

// TestGoStarterIsFormatted stands in for gofmt, which does not see a text file.
func TestGoStarterIsFormatted(t *testing.T) {
	program := heurtune(t, "init", "external", "--lang", "go")
	if formatted, err := format.Source(program); err != nil || !bytes.Equal(formatted, program) {
		t.Errorf("gofmt gives %v:\n%s", err, formatted)
	}
}
