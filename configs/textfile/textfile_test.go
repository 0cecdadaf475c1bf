package textfile_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/heurtune/heurtune/configs/textfile"
)

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	const want = "a: 权重\nb: 2\n"
	for _, end := range []string{"\n", "\r\n", "\r"} {
		for _, mark := range []string{"", "\ufeff"} {
			text := mark + strings.ReplaceAll(want, "\n", end)
			little, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
			big, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(text)
			for _, saved := range []string{text, little, big} {
				if got, err := textfile.ReadFrom(strings.NewReader(saved)); err != nil || got != want {
					t.Errorf("%q: got %q, %v", saved, got, err)
				}
			}
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for data, want := range map[string]string{
		"caf\xe9":                               "not UTF-8",
		"\x00\x00\x00\x00":                      "not UTF-8",
		strings.Repeat("a", textfile.MaxSize+1): "limit of 4 MiB",
	} {
		if _, err := textfile.ReadFrom(strings.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.10q: got %v, want %s", data, err, want)
		}
	}
}

func TestWriteKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("target", []byte("old"), 0o700))
	must(t, os.Symlink("target", "link"))
	must(t, textfile.Write("link", []byte("new")))
	text, err := textfile.Read("target")
	must(t, err)
	info, err := os.Stat("target")
	must(t, err)
	if files, _ := os.ReadDir("."); text != "new" || info.Mode().Perm() != 0o700 || len(files) != 2 {
		t.Errorf("got %q with mode %v among %v", text, info.Mode(), files)
	}
}

func TestFailedWriteNamesTheUsersPath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out.json")
	err := textfile.Write(path, nil)
	if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got %v", err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
