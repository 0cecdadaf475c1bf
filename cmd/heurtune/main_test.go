package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/heurtune/heurtune/store"
)

// TestMain puts this binary on PATH as heurtune, for scripts and tests alike.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"heurtune": main, "cluster-bot": clusterBot, "othello-bot": othelloBot})
}

func TestScripts(t *testing.T) {
	repository, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repository)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "ci" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Getenv("CI") == "true", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scriptExits, "between": scriptBetween, "await": scriptAwait, "keys": scriptKeys,
		},
	})
}

// scriptExits is "exits STATUS PROGRAM ARGS...": exec with an exact exit status.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// scriptBetween is "between FILE PATH LOW HIGH": the number at a dotted path
// in a JSON file, which may be stdout, lies from LOW to HIGH.
func scriptBetween(ts *testscript.TestScript, _ bool, args []string) {
	value := json.RawMessage(ts.ReadFile(args[0]))
	for key := range strings.SplitSeq(args[1], ".") {
		if index, err := strconv.Atoi(key); err == nil {
			var list []json.RawMessage
			ts.Check(json.Unmarshal(value, &list))
			value = list[index]
			continue
		}
		var object map[string]json.RawMessage
		ts.Check(json.Unmarshal(value, &object))
		value = object[key]
	}
	var numbers [3]float64
	for i, text := range []string{string(value), args[2], args[3]} {
		ts.Check(json.Unmarshal([]byte(text), &numbers[i]))
	}
	if numbers[0] < numbers[1] || numbers[0] > numbers[2] {
		ts.Fatalf("%s is %s, want from %s to %s", args[1], value, args[2], args[3])
	}
}

// scriptAwait is "await RUN GENERATION": waits for a run in the background.
func scriptAwait(ts *testscript.TestScript, _ bool, args []string) {
	generation, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(awaitGeneration(ts.MkAbs(args[0]), generation))
}

func awaitGeneration(folder string, generation int) error {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		if snapshot, err := store.Read(folder); err == nil && (snapshot.Checkpoint.Generation >= generation || snapshot.Result != nil) {
			return nil
		}
	}
	return fmt.Errorf("%s never reached generation %d", folder, generation)
}

// heurtune runs the real binary to a successful end, and returns its stdout.
func heurtune(t testing.TB, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "heurtune", args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("heurtune %q: %v\n%s", args, err, &stderr)
	}
	return stdout
}

func readFile(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
