package results

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

func summary(f WeightsFile) string {
	text := f.Game
	for _, w := range f.Weights {
		text += fmt.Sprintf(" %s=%v", strings.ToLower(w.Name), w.Value)
	}
	return strings.TrimSpace(text)
}

const plain, withGame = "a=1.5 b.c=-100000", "2048 a=1.5 b.c=-100000"

var readable = []struct{ file, text, want string }{
	{"w.json", `{"a": 1.5, "b.c": -1e5}`, plain},
	{"W.JSON", `{"Format": "1", "GAME": 2048, "Weights": {"A": " 1.5", "b": {"c": "−100_000"}}}`, withGame},
	{"w.json", `{"game": 1, "weights": 2}`, "game=1 weights=2"},
	{"w.json", `{"position": [[1, 2], [3, 4]]}`, "position_0_0=1 position_0_1=2 position_1_0=3 position_1_1=4"},
	{"w.yml", "---\n# mine\ngame: 2048\nweights:\n  a: &x '1.5'\n  b.c: -100_000\n", withGame},
	{"w.yaml", "a:\u00a01.5\nb.c:\u00a0-1e5\n", plain},
	{"w.yaml", "a: &x 010\nno: *x\n---\n", "a=10 no=10"},
	{"w.toml", "game = '2048'\n[weights]\na = 1.5\nb.c = -100_000\n", withGame},
	{"w.toml", "weights = {a = \"1.5\", \"b.c\" = -1e5}\n", plain},
	{".env", "# mine\nexport A=\"1.5\"\n\nb.c = -1e5 # big\n", plain},
	{"w.env", "X=1.5\ny='-1e5'\n#heurtune: {\"game\": \"2048\", \"weights\": {\"X\": \"a\", \"Y\": \"b.c\"}}\n", withGame},
	{"w.csv", "name,value\na,1.5\nb.c,-1E+05\n", plain},
	{"w.csv", "My weights, 2026;;\n;;\n Value ;NAME;Game\n\"1.5\";a;2048\n;;\n-100000;b.c;\n", withGame},
	{"w.csv", "sep=;\n#;weight;value;note\n1;a;1.5;\"x;\ny\"\n2;b.c;-1e5\n", plain},
	{"w.csv", "```csv\nname,value\na,1.5\nb.c,-1e5\n```\n", plain},
	{"w.yaml", "game: ２０４８\nold: &x {b.c: -1e5}\nweights: {a: 1.5, <<: *x}", withGame},
	{"w.json", `{"a": -0, "b": -0.0}`, "a=0 b=-0"},
	{"w.tsv", "name\tvalue\t\t\na\t1.5\t\t\nb.c\t-1e5\t\t\n", plain},
	{"w.csv", "name,value\n'=a,1\n''b,2\n'#c,3\n", "=a=1 'b=2 #c=3"},
	{"w.csv", "Tuned weights\na;1.5\nb.c;-1e5\n", plain},
	{"w.txt", "# from OpenBench, 3\na, 1.5\nb.c, -100000", plain},
}

func encodings(text string) map[string][]byte {
	wide := func(order binary.AppendByteOrder, text string) (data []byte) {
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
		return data
	}
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string][]byte{
		"UTF-8": []byte(text), "BOM and CRLF": []byte("\ufeff" + windows),
		"UTF-16LE": wide(binary.LittleEndian, "\ufeff"+windows), "UTF-16BE": wide(binary.BigEndian, text),
	}
}

func TestFilesAreReadHoweverTheyAreSavedAndNamed(t *testing.T) {
	folder := t.TempDir()
	for _, test := range readable {
		for encoding, data := range encodings(test.text) {
			names := []string{test.file, "我的 weights"}
			if strings.Contains(test.text, "weights = {") { // without its extension this is NAME=VALUE
				names = names[:1]
			}
			for _, name := range names {
				path := filepath.Join(folder, name)
				if err := os.WriteFile(path, data, 0o666); err != nil {
					t.Fatal(err)
				}
				if file, err := ReadWeights(path); err != nil || summary(file) != test.want {
					t.Errorf("%q as %s in %s: got %q, %v", test.text, name, encoding, summary(file), err)
				}
			}
		}
	}
}

var unreadable = []struct{ file, text, want string }{
	{"w.json", " \n", "w.json: the file is empty"},
	{"w.json", "{}", "holds no weights"},
	{"w.json", "[1, 2]", "expected names with their values"},
	{"w.json", `{"a": 1`, "cut short"},
	{"w.json", `{"a": 1} {"a": 2}`, "more text follows"},
	{"w.json", "{\"a\": 1,\n\"a\": 2}", `line 2: duplicate weight "a", first given on line 1`},
	{"w.json", `{"game": "a", "Game": "b", "weights": {"a": 1}}`, `duplicate key "Game"`},
	{"w.json", "{\n\"a\": 1,5}", `line 2: "1,5" is ambiguous`},
	{"w.json", `{"a": "1,5"}`, "decimal comma"},
	{"w.json", `{"a": 1e999}`, "not a finite number"},
	{"w.json", `{"a": NaN}`, `found "NaN"`},
	{"w.json", "{\"a\": 1,\n}", "no comma before a closing bracket"},
	{"w.json", "// mine\n{}", "JSON has no comments"},
	{"w.yaml", "weights:\n\ta: 1\n", "not tabs"},
	{"w.json", `{"a": null}`, `"a" has no value`},
	{"w.json", `{"a": true}`, "not a finite number"},
	{"w.json", `{"a": [1, {}]}`, "not a single value"},
	{"w.json", `{"": 1}`, "has no name"},
	{"w.json", `{"position": [[1, 2], [3]]}`, "the table is ragged"},
	{"w.json", `{"format": 3, "game": "2048", "weights": [1]}`, "format 3 is newer"},
	{"w.json", `{"format": 3, "values": {"a": 1}}`, "format 3 is newer"},
	{"w.json", `{"format": 0, "weights": {"a": 1}}`, "format: expected 1"},
	{"w.json", `{"format": 1, "game": "2048"}`, `expected "weights"`},
	{"w.json", `{"revision": -1, "weights": {"a": 1}}`, "revision: expected a whole number"},
	{"w.json", `{"weights": {"a": 1}, "holdout": {"ci95": 1}}`, "ci95: expected two numbers"},
	{"w.json", strings.Repeat("[", 1<<20), "nested deeper"},
	{"w.yaml", "a: " + strings.Repeat("[", 50) + strings.Repeat("]", 50), "nested deeper"},
	{"w.yaml", "a: .nan", "not a finite number"},
	{"w.yaml", "a: 1\nb: 2,5\n", `line 2: weight "b": "2,5" is ambiguous`},
	{"w.yaml", "a: 1\na: 2\n", "line 2: duplicate"},
	{"w.yaml", "a: 1\n---\na: 2\n", "second YAML document"},
	{"w.yaml", "a: &x [" + strings.Repeat("1,", 999) + "]\nb: [" + strings.Repeat("*x,", 999) + "]", "alias"},
	{"w.yaml", "{a: 1,5, b: 2}", `weight "a": "1,5" is ambiguous`},
	{"w.yaml", "a: null", `"a" has no value`},
	{"w.toml", "game = 'external'\n[[weights]]\nname = 'a'", "looks like a config"},
	{"w.yaml", "game: external\nweights:\n  - {name: a}\n", "looks like a config"},
	{"w.yaml", "game: external\nseed: 1\n", "looks like a config"},
	{"w.toml", "a = 1\nb = 2,5\n", `line 2: "2,5" is ambiguous`},
	{"w.toml", "a = 1\na = 2\n", "line 2: duplicate"},
	{"w.toml", "a = \n", "line 1: not valid TOML"},
	{"w.toml", "a = " + strings.Repeat("[", 1<<20), "nest"},
	{"w.env", "A=1\nB\n", "line 2: expected NAME=VALUE"},
	{"w.env", "A=1,5\n", "decimal comma"},
	{"w.csv", "name;value\na;1,5\n", `line 2: weight "a": "1,5" is ambiguous`},
	{"w.csv", "a;1,5\nb;2,5\n", `"1,5" is ambiguous`},
	{"w.csv", "name,value\na,1,5\n", `line 2: "a": "1,5" is ambiguous`},
	{"w.csv", "name,value,type,meaning\na,1,5,float\n", `"1,5" is ambiguous`},
	{"w.csv", "name,value,note\na,1,5,\n", `"1,5" is ambiguous`},
	{"w.csv", "name,value,Value\na,1,2\n", "duplicate column"},
	{"w.csv", "name,value\na,1\na,1\n", "line 3: duplicate weight"},
	{"w.csv", "name,value,game\na,1,2048\nb,2,threes\n", `game is "threes" here, but "2048" on line 2`},
	{"w.txt", "a, 1\nb, x\n", `line 2: weight "b"`},
	{"w.txt", "a, O.5\nb, 1\n", `line 1: weight "a"`},
	{"w.txt", "a, 1, 0, 9, 0.5, 0.002\n", "a wider table needs a header"},
	{"w.txt", "hello", "found no weights"},
}

func TestMistakesAreNamed(t *testing.T) {
	for _, test := range unreadable {
		if _, err := parse(test.file, test.text); err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s %.60q: got %.200v, want %q", test.file, test.text, err, test.want)
		}
	}
}

func TestIntegersAreListedOrWrittenWithoutAPoint(t *testing.T) {
	for text, want := range map[string][2]bool{
		`{"a": 1, "b": 2.0}`: {true, false},
		`{"weights": {"a": 1, "b": 2.0}, "integers": ["B"]}`:      {false, true},
		`{"weights": {"a": 1.5, "b": 2}, "integers": ["a", "b"]}`: {false, true},
	} {
		file, err := parse("w.json", text)
		if err != nil || [2]bool{file.Weights[0].Integer, file.Weights[1].Integer} != want {
			t.Errorf("%s: got %+v, %v", text, file.Weights, err)
		}
	}
}

// Whatever is accepted must come back the same from its JSON form.
func FuzzParse(f *testing.F) {
	for _, test := range append(unreadable, readable...) {
		f.Add(test.file, test.text[:min(len(test.text), 200)])
	}
	f.Add("w.json", `{"format": 2, "weights": {"T": [1, 2.5], "m": ["a", true]}, "shapes": {"T": [1, 2]}, "integers": ["T[0][0]"]}`)
	f.Add("w.csv", "name,value,type,shape\nT[0][0],1,int,1x2 flat\nT[0][1],a,string,1x2 flat\nb,true,bool,")
	f.Add("w.env", `T_0='it'\''s'`+"\n"+`#heurtune: {"format": 2, "weights": {"T_0": "T[0]"}, "shapes": {"T": "1"}}`)
	f.Fuzz(func(t *testing.T, name, text string) {
		file, err := parse(name, strings.ToValidUTF8(text, "?"))
		if err != nil {
			return
		}
		again, err := parse("w.json", string(file.JSON()))
		if err != nil || summary(again) != summary(file) {
			t.Fatalf("%q came back as %q, %v", summary(file), summary(again), err)
		}
	})
}
