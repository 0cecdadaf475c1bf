package export

import (
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTakenCNamesGetAnUnderscore(t *testing.T) {
	declaration := regexp.MustCompile(`double (\w+) = 1\.5;`)
	for names, suffixes := range map[string][]string{
		// FD_SET is a macro with parameters.
		"EDGE SIGMA DEPTH_MAX O_BONUS LOG_SCORE TIME_LEFT FD_SET":      {""},
		"CHAR_BIT PATH_MAX DBL_EPSILON OPEN_MAX ENOENT SIGINT EMPTY":   {"_", ""},
		"NULL I INT_MAX TRUE MIN HEURTUNE_H FILE DIR ENTRY SOCK_DGRAM": {"_"},
	} {
		for name := range strings.FieldsSeq(names) {
			header, err := Render(named(strings.ToLower(name)), "c", new(""))
			same := func(found []string, suffix string) bool { return found[1] == name+suffix }
			if err != nil || !slices.EqualFunc(declaration.FindAllStringSubmatch(string(header), -1), suffixes, same) {
				t.Errorf("%s should end in %q: got %v and\n%s", name, suffixes, err, header)
			}
		}
	}
}

func readCNames(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile("internal/cnames/" + file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTakenCNamesCompileBesideEveryStandardHeader(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the list of headers is glibc's")
	}
	t.Parallel()
	names := strings.Fields(readCNames(t, "macros.txt") + readCNames(t, "declared.txt"))
	names = slices.DeleteFunc(names, func(name string) bool { return upperName("", name) != name })
	slices.Sort(names)
	ours, err := Render(named(slices.Compact(names)...), "c", new(""))
	if err != nil {
		t.Fatal(err)
	}
	const use = "typedef char unchanged[CHAR_BIT == 8 ? 1 : -1];\ndouble sum(void) { return CHAR_BIT_ + PATH_MAX_ + DBL_EPSILON_; }\n"
	folder, standard := t.TempDir(), readCNames(t, "headers.h")
	save(t, folder, "first.c", string(ours)+standard+use)
	save(t, folder, "last.c", standard+string(ours)+use)
	save(t, folder, "alone.c", string(ours)+"double sum(void) { return EMPTY + PATH_MAX + PATH_MAX_; }\n")
	const flags = " -Werror -fsyntax-only first.c last.c alone.c"
	run(t, folder, "gcc -D_GNU_SOURCE"+flags, "g++"+flags)
}
