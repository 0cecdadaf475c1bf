package external

import (
	"maps"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

func (f fixture) fingerprint() map[string]string {
	f.t.Helper()
	hashes, err := f.Game.(heuristics.Fingerprinter).Fingerprint()
	if err != nil {
		f.t.Fatal(err)
	}
	return hashes
}

func TestFingerprintFollowsTheNamedFiles(t *testing.T) {
	f := fixtureOf(t, botSpace, option.Values{
		"command":       option.List("go", "bot.py", "--book=data/book.bin", "-m", "lib.eval", "data", "absent"),
		"protocol":      option.Text("irace"),
		"instances_dir": option.Text("maps"),
	})
	keys := map[string]string{
		"bot.py": "bot.py", "data/book.bin": "data/book.bin", "lib/eval.py": "lib/eval.py", "maps/a": "program.instances", "unnamed": "",
	}
	for file := range keys {
		f.write(file, "abc")
	}
	const hashOfABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // FIPS 180-2
	if hashes := f.fingerprint(); len(hashes) != 4 || hashes["bot.py"] != hashOfABC {
		t.Fatalf("got %v", hashes)
	}
	for file, changed := range keys {
		before := f.fingerprint()
		f.write(file, "changed")
		for key, hash := range f.fingerprint() {
			if (hash != before[key]) != (key == changed) {
				t.Errorf("after a change to %s, %s went from %s to %s", file, key, before[key], hash)
			}
		}
	}
}

func TestFingerprintOfAProgramOnThePath(t *testing.T) {
	hashes := fixtureOf(t, botSpace, option.Values{"command": option.List("go", "--fast")}).fingerprint()
	if got := slices.Collect(maps.Keys(hashes)); !slices.Equal(got, []string{"go"}) {
		t.Errorf("got %v", got)
	}
}
