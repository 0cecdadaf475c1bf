package document

import "testing"

func TestFormatsAreRecognized(t *testing.T) {
	for _, test := range []struct {
		path, text      string
		config, weights Format
	}{
		{"a.YML", `{"a": 1}`, YAML, YAML},
		{"a.toml", "a: 1", TOML, TOML},
		{"a.csv", `{"a": 1}`, JSON, CSV},
		{"a.env", "a: 1", YAML, Env},
		{"a.txt", "{\"a\":\n[1]\n}", JSON, JSON},
		{"a", "{a: 1}", YAML, JSON},
		{"a", "# a: 1\n\na = 1\n", TOML, Env},
		{"a", "a = 1\n[b] # c\n", TOML, TOML},
		{"a", "\"a: \\\"b\" = 1\n[c]\n", TOML, TOML},
		{"a", "a\u202f.\u202fb = 1\n[c]\n", TOML, TOML},
		{"a", "[[weights]]\nname = 'a'\n", TOML, TOML},
		{"a", "name: a=b\ncommand:\n  [./bot]\n", YAML, YAML},
		{"a", "%YAML 1.1\n---\na: 1\n", YAML, CSV},
		{"a", "sep=;\na;1\n", YAML, CSV},
		{"a", "Tuned at depth = 2\na,1\n", YAML, CSV},
		{"a", "```toml\na\u00a0=\u00a01\n```\n", TOML, Env},
	} {
		weights, _ := Detect(test.path, test.text)
		if config := FormatOf(test.path, test.text); config != test.config || weights != test.weights {
			t.Errorf("%s %q: got %s and %s, want %s and %s", test.path, test.text, config, weights, test.config, test.weights)
		}
	}
}

func TestFencesGoAndLinesKeepTheirNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"\n  ```yaml\na: 1\n```\t\n":         "\n  \na: 1\n\n",
		"Weights\n```\na,1\n```\n```\nb,2\n": "Weights\n\na,1\n\n\nb,2\n",
		"a: |\n  ```\n":                      "a: |\n  ```\n",
		"```\na = '''\n```\n'''\n```":        "\na = '''\n```\n'''\n",
	} {
		if got := unfence(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAQuotedNoBreakSpaceStaysOnlyInAConfig(t *testing.T) {
	const text = "{\"a\u00a0b\":\u00a01}"
	if root, err := Parse(JSON, text); err != nil || root.Children[0].Key != "a\u00a0b" {
		t.Errorf("got %+v, %v", root, err)
	}
	if _, got := Detect("w.json", text); got != `{"a b": 1}` {
		t.Errorf("got %q", got)
	}
}
