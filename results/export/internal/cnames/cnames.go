// Package cnames knows the names that the headers of standard C, C++ and POSIX
// define. It lists them, since the patterns that those standards reserve take
// too much, such as every name that starts with E. update.sh extends the lists.
package cnames

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed macros.txt
	macroText string
	//go:embed declared.txt
	declaredText string

	macros   = sync.OnceValue(func() []string { return strings.Fields(macroText) })
	declared = sync.OnceValue(func() []string { return strings.Fields(declaredText) })
)

// IsMacro reports whether a header defines name as a macro without parameters.
func IsMacro(name string) bool { return slices.Contains(macros(), name) }

// IsDeclared reports whether a header declares name as a type, an enumerator,
// a variable or a function, which the preprocessor cannot test for.
func IsDeclared(name string) bool { return slices.Contains(declared(), name) }
