package export

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/heurtune/heurtune/results"
)

// run executes commands in folder, and returns what the last one printed.
func run(t *testing.T, folder string, commands ...string) string {
	t.Helper()
	var output []byte
	for _, line := range commands {
		args := strings.Fields(line)
		if _, err := exec.LookPath(args[0]); err != nil && !strings.HasPrefix(args[0], "./") && os.Getenv("CI") != "true" {
			t.Skipf("%s is not installed", args[0])
		}
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), args[0], args[1:]...)
		command.Dir, command.Stderr, command.Env = folder, &stderr, append(os.Environ(), "LC_ALL=C")
		var err error
		if output, err = command.Output(); err != nil {
			t.Fatalf("%s: %v\n%s%s", line, err, output, &stderr)
		}
	}
	return string(output)
}

func checkPrinted(t *testing.T, output string, want []float64) {
	t.Helper()
	var got []float64
	for field := range strings.FieldsSeq(output) {
		x, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, x)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func valuesOf(f results.WeightsFile) (values []float64) {
	for _, w := range f.Weights {
		values = append(values, w.Value)
	}
	return values
}

const (
	javaFlags = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -Xlint:all -Werror"
	cFlags    = "-Wall -Wextra -Werror -pedantic -o main.exe"

	cMain = `#include <stdio.h>
#include <math.h>
#include "weights.h"
#include "weights.h"
int main(void) {
	printf("%.17g %.17g %.17g %d %lld %.17g %.17g %.17g %.17g\n", WEIGHT_CLASS, WEIGHT_KING_SAFETY, WEIGHT_空格, WEIGHT_CMD,
		WEIGHT_2ND_U_LINE, WEIGHT_NO, WEIGHT_PATH, WEIGHT_GR_U00F6_U00DF_E, WEIGHT_W_);
	for (int i = 0; i < 16; i++) printf("%.17g\n", WEIGHT_POSITION[i / 4][i % 4]);
	return WEIGHT_POSITION_3_2 != WEIGHT_POSITION[3][2];
}`
	// pythonData checks a loaded weights file, and prints its values.
	pythonData = `
assert data["game"] == "mine" and data["player"]["depth"] == 2
weights = list(data["weights"].values())
assert [type(x) for x in weights[2:6]] == [float, int, int, float] and "2nd */ \\u\nline" in data["weights"]
print(*weights[:9], *sum(data["position"], []))`
)

// Each program prints the scalars of nastyFile, then its matrix.
var toolchains = []struct {
	name, format, file, mainFile, main string
	commands                           []string
}{
	{"javac", "java", "Weights.java", "Main.java", `public class Main { public static void main(String[] args) {
		int cmd = Weights.CMD; long line = Weights.W_2ND_U_LINE;
		for (double x : new double[] {Weights.CLASS, Weights.KING_SAFETY, Weights.\u7a7a\u683c, cmd, line, Weights.NO, Weights.PATH,
			Weights.GR_U00F6_U00DF_E, Weights.W_}) System.out.println(x);
		for (double[] row : Weights.POSITION) for (double x : row) System.out.println(x); } }`,
		[]string{"javac " + javaFlags + " -encoding ASCII Weights.java Main.java", "java -cp . Main"}},
	{"gcc", "c", "weights.h", "main.c", cMain, []string{"gcc -std=c99 " + cFlags + " main.c", "./main.exe"}},
	{"g++", "c", "weights.h", "main.cpp", cMain, []string{"g++ -std=c++11 " + cFlags + " main.cpp", "./main.exe"}},
	{"go", "go", "weights/weights.go", "main.go", `package main
import w "example/weights"
import "fmt"
func main() {
	fmt.Println(w.Class, w.KingSafety, w.W空格, w.Cmd%100, int64(w.W2ndULine), w.No, w.Path, w.GrU00f6U00dfE, w.W)
	for _, row := range w.Position { fmt.Println(row[0], row[1], row[2], row[3]) }
}`, []string{"go mod init example", "go run ."}},
	{"python", "python", "weights.py", "main.py", `from weights import *
assert type(CMD) is int and type(NO) is float
print(CLASS, KING_SAFETY, 空格, CMD, W_2ND_U_LINE, NO, PATH, GR_U00F6_U00DF_E, W_, *sum(POSITION, []))`, []string{"python3 main.py"}},
	{"node", "js", "weights.mjs", "main.mjs", `import * as w from "./weights.mjs";
console.log([w.CLASS, w.KING_SAFETY, w.空格, w.CMD, w.W_2ND_U_LINE, w.NO, w.PATH, w.GR_U00F6_U00DF_E, w.W_, ...w.POSITION.flat()].join(" "));`,
		[]string{"node main.mjs"}},
	{"sh", "env", "weights.env", "main.sh", `set -eu; . ./weights.env
echo $CLASS $KING_SAFETY $U7A7A_U683C $CMD $W_2ND_U_LINE $NO $PATH_ $GR_U00F6_U00DF_E $W_
for r in 0 1 2 3; do for c in 0 1 2 3; do eval echo \$POSITION_${r}_$c; done; done`, []string{"sh main.sh"}},
	{"json", "json", "w", "main.py", "import json\ndata = json.load(open('w', 'rb'))" + pythonData, []string{"python3 main.py"}},
	{"toml", "toml", "w", "main.py", "import tomllib\ndata = tomllib.load(open('w', 'rb'))" + pythonData, []string{"python3 main.py"}},
	{"csv", "csv", "w", "main.py", "import csv\nprint(*[row['value'] for row in csv.DictReader(open('w', encoding='utf-8-sig'))])", []string{"python3 main.py"}},
}

func TestRealToolchainsGetTheSameNumbers(t *testing.T) {
	for _, tool := range toolchains {
		t.Run(tool.name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			if err := os.Mkdir(folder+"/weights", 0o777); err != nil {
				t.Fatal(err)
			}
			save(t, folder, tool.file, render(t, nastyFile(), tool.format))
			save(t, folder, tool.mainFile, tool.main)
			checkPrinted(t, run(t, folder, tool.commands...), valuesOf(nastyFile()))
		})
	}
}

func TestTheYAMLLibraryGetsTheSameNumbers(t *testing.T) {
	var loaded struct {
		Weights  map[string]float64
		Position [4][4]float64
	}
	f := nastyFile()
	if err := yaml.Unmarshal([]byte(render(t, f, "yaml")), &loaded); err != nil {
		t.Fatal(err)
	}
	for i, w := range f.Weights {
		if cell := i - 9; loaded.Weights[w.Name] != w.Value || cell >= 0 && loaded.Position[cell/4][cell%4] != w.Value {
			t.Errorf("%q is not %v", w.Name, w.Value)
		}
	}
}

func TestPatchedJavaHoldsTheValues(t *testing.T) {
	t.Parallel()
	f, folder := named("empty", "mono", "smooth", "max_corner", "merge"), t.TempDir()
	f.Weights[1].Value, f.Weights[2].Value, f.Weights[4].Value = -1.0/3, 1e-9, 7
	patch, err := Into([]byte(`public class Player {
	/** W_EMPTY = 1 was too low. */
	private static final float W_EMPTY = 270;
	static final double W_MONO = 47.0, W_SMOOTH = -0.1d; // W_MONO = 2
	static double W_MAX_CORNER =
		1_000;
	static int W_MERGE = 0x10;
	public static void main(String[] args) {
		String help = "W_MERGE = 3"; char quote = '"';
		System.out.println(W_EMPTY + " " + W_MONO + " " + W_SMOOTH + " " + W_MAX_CORNER + " " + (quote > help.length() ? W_MERGE : 0));
	}
}`), f, Target{Path: "Player.java", Prefix: "W_"})
	if err != nil {
		t.Fatal(err)
	}
	save(t, folder, "Player.java", string(patch.Data))
	checkPrinted(t, run(t, folder, "javac "+javaFlags+" Player.java", "java -cp . Player"), valuesOf(f))
}

func TestAPatchedCppMatrixHoldsTheValues(t *testing.T) {
	t.Parallel()
	f, folder := positional(), t.TempDir()
	patch, err := Into([]byte(`#include <cstdio>
int board[4][4] = {0};
const int weight[4][4] = {
	{17, 13, 11, 10}, // top {1, 2, 3, 4}
	{13, 10,  9,  9},
	{11, /* 0, */ 9, 8, 8},
	{10,  9,  8,  8}};
int main() { for (auto &row : weight) for (int x : row) std::printf("%d\n", x); }
`), f, Target{Path: "ai.cpp"})
	if err != nil {
		t.Fatal(err)
	}
	save(t, folder, "ai.cpp", string(patch.Data))
	checkPrinted(t, run(t, folder, "g++ "+cFlags+" ai.cpp", "./main.exe"), valuesOf(f))
}
