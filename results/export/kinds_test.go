package export

import (
	"encoding/hex"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/tuner"
)

// tableOf returns a table whose cells count up from first.
func tableOf(table heuristics.Table, first float64, integer bool) (cells []results.Weight) {
	for i := range table.Size() {
		cells = append(cells, results.Weight{Name: table.CellName(i), Value: first + float64(i), Integer: integer, Table: table})
	}
	return cells
}

func shaped(name string, shape ...int) heuristics.Table {
	table := heuristics.Table{Name: name}
	copy(table.Shape[:], shape)
	return table
}

func textChoice(name, text string) results.Weight {
	return results.Weight{Name: name, Choice: heuristics.Literal{Text: text, IsString: true}}
}

func boolChoice(name string, b bool) results.Weight {
	return results.Weight{Name: name, Choice: heuristics.Literal{Text: fmt.Sprint(b)}}
}

func fileOf(weights ...[]results.Weight) results.WeightsFile {
	return results.WeightsFile{Weights: slices.Concat(weights...)}
}

const nastyOption = "=it's \t\x011 \\空 \\u0022 ??/ " + nastyText

// kindsFile has the numbers 0.5 to 11.5 in a cube, 1 to 6 in a flat table and
// 2^40 to 2^40+19 in a list; then choices, alone and in a table.
func kindsFile() results.WeightsFile {
	flat, modes := heuristics.Table{Name: "flat", Shape: [3]int{2, 3}, Flat: true}, shaped("modes", 2)
	f := fileOf(tableOf(shaped("cube", 2, 3, 2), 0.5, false), tableOf(flat, 1, true), tableOf(shaped("long", 20), 1<<40, true), []results.Weight{
		textChoice("nasty", nastyOption), textChoice("digits", "007"), textChoice("word", "true"), boolChoice("fast", true),
		textChoice("modes[0]", "a"), textChoice("modes[1]", ""),
	})
	for i := range f.Weights {
		if w := &f.Weights[i]; strings.HasPrefix(w.Name, "modes") {
			w.Table = modes
		} else if w.Table.Name == "cube" {
			w.Meaning = nastyText
		}
	}
	return f
}

const (
	cKinds = `#include <stdio.h>
#include "weights.h"
int main(void) {
	const char *texts[] = {WEIGHT_NASTY, WEIGHT_DIGITS, WEIGHT_WORD, WEIGHT_MODES[0], WEIGHT_MODES[1]};
	for (int i = 0; i < 12; i++) printf("%g ", WEIGHT_CUBE[i / 6][i / 2 % 3][i % 2]);
	for (int i = 0; i < 6; i++) printf("%d ", WEIGHT_FLAT[i]);
	for (int i = 0; i < 20; i++) printf("%lld ", WEIGHT_LONG[i]);
	printf("\n");
	for (int i = 0; i < 5; i++) for (const char *c = texts[i]; *c; c++) printf("%02x", (unsigned char) *c);
	return !WEIGHT_FAST;
}`
	pythonKinds = `
assert FAST is True and type(FLAT[0]) is int
print(*sum(sum(CUBE, []), []), *FLAT, *LONG)
print("".join([NASTY, DIGITS, WORD, *MODES]).encode().hex())`
	pythonWeights = `globals().update({k.upper(): v for k, v in data["weights"].items()})` + pythonKinds
)

// Each program prints the numbers of kindsFile, and on another line its texts in hexadecimal.
var kindsPrograms = map[string]string{
	"javac": `public class Main { public static void main(String[] args) throws Exception {
		for (double[][] layer : Weights.CUBE) for (double[] row : layer) for (double x : row) System.out.print(x + " ");
		for (int x : Weights.FLAT) System.out.print(x + " ");
		for (long x : Weights.LONG) System.out.print(x + " ");
		if (Weights.FAST) System.out.println();
		String texts = String.join("", Weights.NASTY, Weights.DIGITS, Weights.WORD, Weights.MODES[0], Weights.MODES[1]);
		for (byte b : texts.getBytes("UTF-8")) System.out.printf("%02x", b); } }`,
	"gcc": cKinds, "g++": cKinds,
	"go": `package main
import w "example/weights"
import "fmt"
func main() {
	for i := range 12 { fmt.Print(w.Cube[i/6][i/2%3][i%2], " ") }
	for _, x := range [6]int(w.Flat) { fmt.Print(x, " ") }
	for _, x := range w.Long { fmt.Print(x, " ") }
	if w.Fast { fmt.Printf("\n%x", w.Nasty + w.Digits + w.Word + w.Modes[0] + w.Modes[1]) }
}`,
	"python": "from weights import *" + pythonKinds,
	"node": `import * as w from "./weights.mjs";
console.log([...w.CUBE[0].flat(), ...w.CUBE[1].flat(), ...w.FLAT, ...w.LONG].join(" "));
if (w.FAST === true) console.log([w.NASTY, w.DIGITS, w.WORD, ...w.MODES].map((s) => Buffer.from(s).toString("hex")).join(""));`,
	"sh": `set -eu; . ./weights.env; $FAST
for a in 0 1; do for b in 0 1 2; do for c in 0 1; do eval printf "'%s '" \$CUBE_${a}_${b}_$c; done; done; done
for a in 0 1; do for b in 0 1 2; do eval printf "'%s '" \$FLAT_${a}_$b; done; done
i=0; while [ $i -lt 20 ]; do eval printf "'%s '" \$LONG_$i; i=$((i + 1)); done; echo
printf %s "$NASTY$DIGITS$WORD$MODES_0$MODES_1" | od -An -v -tx1 | tr -d ' \n'`,
	"json": "import json\ndata = json.load(open('w', 'rb'))\n" + pythonWeights,
	"toml": "import tomllib\ndata = tomllib.load(open('w', 'rb'))\n" + pythonWeights,
	"csv": `import csv
rows = list(csv.DictReader(open('w', encoding='utf-8-sig', newline='')))
assert rows[11]['name'] == 'cube[1][2][1]' and [r['value'] for r in rows if r['type'] == 'bool'] == ['true']
print(*[r['value'] for r in rows if r['type'] in ('int', 'float')])
print("".join(r['value'] for r in rows if r['type'] == 'string').removeprefix("'").encode().hex())`,
}

func TestRealToolchainsGetTablesAndChoices(t *testing.T) {
	for _, tool := range toolchains {
		t.Run(tool.name, func(t *testing.T) {
			t.Parallel()
			f, folder := kindsFile(), t.TempDir()
			if err := os.Mkdir(folder+"/weights", 0o777); err != nil {
				t.Fatal(err)
			}
			save(t, folder, tool.file, render(t, f, tool.format))
			save(t, folder, tool.mainFile, kindsPrograms[tool.name])
			numbers, texts, _ := strings.Cut(run(t, folder, tool.commands...), "\n")
			checkPrinted(t, numbers, valuesOf(f)[:38])
			if got, _ := hex.DecodeString(strings.TrimSpace(texts)); string(got) != nastyOption+"007truea" {
				t.Errorf("got the texts %q", got)
			}
		})
	}
}

func TestDataFormatsReadTablesAndChoicesBack(t *testing.T) {
	want := kindsFile()
	want.Weights = slices.DeleteFunc(want.Weights, func(w results.Weight) bool { return w.Name == "nasty" })
	want.Weights = slices.Concat(want.Weights, tableOf(shaped("position", 2, 2), 1, true), []results.Weight{textChoice("quoted", `=it's "a", #b`)})
	for _, format := range []string{"json", "yaml", "toml", "env", "csv"} {
		got, err := results.ReadWeights(save(t, t.TempDir(), "w."+format, render(t, want, format)))
		if err != nil || string(got.JSON()) != string(want.JSON()) || got.Warnings != nil {
			t.Errorf("%s: %v, %q\n%s", format, err, got.Warnings, got.JSON())
		}
	}
}

func TestYAMLIndentsATableAndCommentsOnTheRightWeight(t *testing.T) {
	f := fileOf(tableOf(shaped("t", 2, 1), 1, true), []results.Weight{{Name: "a", Meaning: "the first"}, {Name: "b", Meaning: "the second"}})
	const want = "  t: [\n    [1],\n    [2],\n    ]\n  # the first\n  a: 0.0\n  # the second\n  b: 0.0\n"
	if got := render(t, f, "yaml"); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestJavaTakesTheLargestTables(t *testing.T) {
	const most = heuristics.MaxWeights
	many := func(tables int, shape ...int) (f results.WeightsFile) {
		for i := range tables {
			f.Weights = append(f.Weights, tableOf(shaped(fmt.Sprint("t", i), shape...), float64(len(f.Weights))+0.5, false)...)
		}
		return f
	}
	// This has the most constants: as many tables as a class may have, and then numbers.
	crowded := many(mostJavaTables, 1, 1, 1)
	for i := mostJavaTables; i < most; i++ {
		crowded.Weights = append(crowded.Weights, results.Weight{Name: fmt.Sprint("w", i), Value: float64(i) + 0.5})
	}
	files := []results.WeightsFile{
		many(1, most), many(1, 100, 100), many(1, 1, 1, most), many(1, most, 1, 1), many(1, 8123), many(156, 8, 8), many(mostJavaTables, 2), crowded,
	}
	t.Parallel()
	folder, sources, want := t.TempDir(), "Main.java", []float64(nil)
	for i, f := range files {
		name := fmt.Sprint("Weights", i)
		save(t, folder, name+".java", strings.ReplaceAll(render(t, f, "java"), " Weights", " "+name))
		sources, want = sources+" "+name+".java", append(want, float64(len(f.Weights)))
	}
	// It prints how many of a class's numbers count up from 0.5, in the order of their names.
	save(t, folder, "Main.java", `import java.lang.reflect.*; import java.util.*;
public class Main {
	static int count;
	static void walk(Object x) {
		if (x instanceof Double) { if ((Double) x == count + 0.5) count++; return; }
		for (int i = 0; i < Array.getLength(x); i++) walk(Array.get(x, i));
	}
	public static void main(String[] args) throws Exception {
		for (int i = 0; i < Integer.parseInt(args[0]); i++, count = 0) {
			Field[] fields = Class.forName("Weights" + i).getFields();
			Arrays.sort(fields, Comparator.comparing(f -> Integer.parseInt(f.getName().substring(1))));
			for (Field field : fields) walk(field.get(null));
			System.out.println(count);
		}
	}
}`)
	checkPrinted(t, run(t, folder, "javac "+javaFlags+" "+sources, fmt.Sprint("java -cp . Main ", len(files))), want)
	if _, err := Render(many(mostJavaTables+1, 1), "java", nil); err == nil || !strings.Contains(err.Error(), "limit of 5000") {
		t.Errorf("got %v", err)
	}
}

func TestATableIsLaidOutByItsRows(t *testing.T) {
	flat := heuristics.Table{Name: "flat", Shape: [3]int{2, 3}, Flat: true}
	f := fileOf(tableOf(flat, 1, true), tableOf(shaped("cube", 2, 1, 2), 1, false), tableOf(shaped("pair", 2), 1, true))
	const want = "\nFLAT = [\n    1, 2, 3,\n    4, 5, 6,\n]\n\nCUBE = [\n    [\n        [1.0, 2.0],\n    ],\n    [\n        [3.0, 4.0],\n    ],\n]\n\nPAIR = [1, 2]\n"
	if got := render(t, f, "python"); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
	f.Weights = append(f.Weights, results.Weight{Name: "Pair"})
	if _, err := Render(f, "js", nil); err == nil || !strings.Contains(err.Error(), `the table "pair" and the weight "Pair" would both be called PAIR`) {
		t.Errorf("got %v", err)
	}
}

func TestOpenBenchHasChoicesLast(t *testing.T) {
	f := fileOf([]results.Weight{textChoice("algorithm", "acs"), boolChoice("fast", false)}, tableOf(shaped("t", 1, 2), 1, true))
	if got := render(t, f, "openbench"); got != "t[0][0], 1\nt[0][1], 2\nalgorithm, acs\nfast, false\n" {
		t.Errorf("got %q", got)
	}
	if _, err := Render(kindsFile(), "openbench", nil); err == nil || !strings.Contains(err.Error(), "cannot hold the option") {
		t.Errorf("got %v", err)
	}
}

func TestTemplatesGetTablesAndChoices(t *testing.T) {
	for text, want := range map[string]string{
		`{{range .Tables}}{{.Name}} {{.Type}} {{.Shape}} {{len .Cells}}; {{end}}`:                        "cube float [2 3 2] 12; flat int [6] 6; long int [20] 20; modes string [2] 2; ",
		`{{array "{" "}" (weight "cube[1]")}} {{weight "cube[0][2][1]"}}`:                                "{{6.5, 7.5}, {8.5, 9.5}, {10.5, 11.5}} 5.5",
		`{{array "[" "]" (index .Tables 1).Value}} {{array "[" "]" (weight "modes")}}`:                   `[1, 2, 3, 4, 5, 6] ["a", ""]`,
		`{{if weight "fast"}}{{quote (weight "digits")}}{{end}}`:                                         `"007"`,
		`{{range .Weights}}{{if not .Table}}{{.Name}}:{{.Type}} {{end}}{{end}}{{len .Position}} of them`: "nasty:string digits:string word:string fast:bool 0 of them",
	} {
		if got, err := Template(kindsFile(), "t", text); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}

func TestHistoryNamesOptionsAndLeavesInactiveWeightsEmpty(t *testing.T) {
	space := heuristics.Space{{Name: "a", Choices: heuristics.ChoicesOf("as", "=é")}, {Name: "q", Max: 1, When: `a == "as"`}}
	var out strings.Builder
	err := History(&out, space, func(yield func(tuner.Generation, error) bool) {
		for option := range 2 {
			yield(tuner.Generation{Overview: tuner.Overview{Recommended: []float64{float64(option), 0.5}}}, nil)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")
	for i, want := range [][]string{{"as", "0.5"}, {"'=é", ""}} {
		if got := strings.Split(lines[i+1], ",")[5:7]; !slices.Equal(got, want) || !strings.HasPrefix(lines[0], "\ufeff") {
			t.Errorf("got %q", &out)
		}
	}
}
