// Package scan finds where a source or config file gives values to names. It
// knows enough of each language to pass over comments and strings, and to tell
// an integer declaration from a real one.
package scan

import (
	"path/filepath"
	"slices"
	"strings"
)

// trait is a feature of a language's syntax.
type trait uint32

const (
	typed          trait = 1 << iota // a whole literal makes an integer, unless a type says otherwise
	typeFirst                        // "int x = 1;", and a statement may span lines
	typeAfter                        // "x int = 1"
	preprocessor                     // #define, #if 0, R"(...)" and 1'000
	floatSuffix                      // a float's literal needs an f
	nestedComments                   // a block comment may hold another
	tuples                           // "a, b = 1, 2"
	config                           // bare text, in which a quote or # is special only at the start of a value
	regexLiterals                    // /.../
	verbatim                         // @"..."
	lifetimes                        // 'a, and r#"..."#
	arrow                            // "x <- 1"
	doubleColon                      // "x::Float64 = 1"
	heredocs                         // <<END
	blockScalars                     // "key: |", then indented text
)

// span is a comment or a string by its delimiters.
type span struct {
	opening, closing string
	raw              bool // a backslash escapes nothing
	oneLine          bool
}

type language struct {
	extensions   string
	lineComments []string
	// A longer delimiter comes before its beginning.
	comments, strings []span
	traits            trait
}

func (l *language) has(t trait) bool { return l.traits&t != 0 }

var (
	slashes, hash = []string{"//"}, []string{"#"}
	starred       = []span{{opening: "/*", closing: "*/"}}

	double    = span{opening: `"`, closing: `"`, oneLine: true}
	single    = span{opening: `'`, closing: `'`, oneLine: true}
	rawSingle = span{opening: `'`, closing: `'`, oneLine: true, raw: true}
	triple    = span{opening: `"""`, closing: `"""`}
	rawTriple = span{opening: `"""`, closing: `"""`, raw: true}
	tripleOne = span{opening: `'''`, closing: `'''`}

	quotes     = []span{double, single}
	longQuotes = []span{{opening: `"`, closing: `"`}, {opening: `'`, closing: `'`}}
)

var languages = []language{
	{"c h cc cpp cxx c++ hh hpp hxx inc inl ino cu cuh mm glsl hlsl", slashes, starred, quotes, typed | typeFirst | preprocessor},
	{"java", slashes, starred, []span{triple, double, single}, typed | typeFirst | floatSuffix},
	{"cs", slashes, starred, []span{rawTriple, double, single}, typed | typeFirst | floatSuffix | verbatim},
	{"dart groovy", slashes, starred, []span{triple, tripleOne, double, single}, typed | typeFirst},
	{"kt kts scala", slashes, starred, []span{rawTriple, double, single}, typed | floatSuffix | nestedComments},
	{"swift", slashes, starred, []span{triple, double}, typed | nestedComments},
	{"go", slashes, starred, []span{{opening: "`", closing: "`", raw: true}, double, single}, typed | typeAfter | tuples},
	{"rs", slashes, starred, longQuotes[:1], typed | nestedComments | lifetimes},
	{"zig", []string{"//", `\\`}, nil, quotes, typed},
	{"js mjs cjs jsx ts mts cts tsx", slashes, starred, []span{{opening: "`", closing: "`"}, double, single}, regexLiterals},
	{"json jsonc json5", slashes, starred, quotes, config},
	{"php", []string{"//", "#"}, starred, longQuotes, heredocs},
	{"py pyw pyi pyx gd", hash, nil, []span{triple, tripleOne, double, single}, tuples},
	{"rb", hash, []span{{opening: "=begin", closing: "\n=end"}}, quotes, tuples | regexLiterals | heredocs},
	{"jl", hash, []span{{opening: "#=", closing: "=#"}}, []span{triple, double}, tuples | nestedComments | doubleColon},
	{"r", hash, nil, longQuotes, arrow},
	{"lua", []string{"--"}, []span{{opening: "--[[", closing: "]]"}, {opening: "--[=[", closing: "]=]"}, {opening: "--[==[", closing: "]==]"}},
		[]span{{opening: "[[", closing: "]]", raw: true}, {opening: "[=[", closing: "]=]", raw: true}, double, single}, tuples},
	{"hs", []string{"--"}, []span{{opening: "{-", closing: "-}"}}, quotes[:1], typed | nestedComments},
	{"m", []string{"%", "//"}, []span{{opening: "%{", closing: "%}"}, starred[0]}, quotes, 0},
	{"pas pp dpr", slashes, []span{{opening: "{", closing: "}"}, {opening: "(*", closing: "*)"}}, []span{rawSingle}, typed},
	{"sh bash zsh env", hash, nil, []span{longQuotes[0], {opening: `'`, closing: `'`, raw: true}}, config | heredocs},
	{"yaml yml", hash, nil, []span{longQuotes[0], {opening: `'`, closing: `'`, raw: true}}, config | blockScalars},
	{"toml", hash, nil, []span{triple, {opening: `'''`, closing: `'''`, raw: true}, double, rawSingle}, config},
	{"ini cfg conf properties", []string{"#", ";", "!", "//"}, starred, quotes, config},
}

// unknownLanguage takes all the usual signs for comments. That is the safe
// mistake, since a name that is wrongly hidden is only reported as missing.
var unknownLanguage = language{"", []string{"#", "//", "--", "%"}, starred, quotes, 0}

func languageOf(fileName string) *language {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(fileName), "."))
	for i := range languages {
		if slices.Contains(strings.Fields(languages[i].extensions), extension) {
			return &languages[i]
		}
	}
	return &unknownLanguage
}
