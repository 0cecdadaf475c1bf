package external

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
	"github.com/heurtune/heurtune/heuristics/external/internal/copies"
)

// Fingerprint hashes the files that the command names, the sources, and irace's instances.
func (g *game) Fingerprint() (map[string]string, error) {
	hashes, files := map[string]string{}, g.namedFiles(g.command)
	g.addProgram(files, len(files) == 0 && g.sources == nil)
	if g.sources != nil {
		if err := g.hashSources(hashes, files); err != nil {
			return nil, err
		}
	}
	for name, path := range files {
		hash, err := hashFile(path)
		if err != nil {
			return nil, err
		}
		hashes[name] = hash
	}
	for _, set := range g.instances {
		if !set.given {
			continue
		}
		hash, err := g.hashInstances(set)
		if err != nil {
			return nil, err
		}
		hashes["program."+set.key] = hash
	}
	return hashes, nil
}

// hashSources leaves the tuned numbers out, so that exporting into a source does
// not end its run. It takes the sources from files, adds the code beside them,
// and drops what a build is likely to make.
func (g *game) hashSources(hashes, files map[string]string) error {
	places, err := g.sources.places()
	if err != nil {
		return err
	}
	maps.Copy(files, g.codeBesideSources())
	if len(g.sources.build) > 0 {
		maps.Copy(files, g.namedFiles(g.sources.build))
		maps.DeleteFunc(files, func(_, path string) bool {
			_, inside := copies.Within(g.folder, path)
			return inside && copies.IsBinary(path)
		})
	}
	for _, file := range places.Blank() {
		hashes[file.Name] = fmt.Sprintf("%x", sha256.Sum256(file.Data))
		maps.DeleteFunc(files, func(_, path string) bool { return sameFile(path, g.path(file.Name)) })
	}
	return nil
}

var codeFile = regexp.MustCompile(`(?i)^[^.].*\.([ch](pp|xx)?|cc|hh|inc|rs|go|java|kt|scala|cs|swift|zig|nim|hs|ml|ts|[cm]?js|pyx?|rb|lua|jl|php|pl)$|^(GNU)?makefile$|^CMakeLists\.txt$|^Cargo\.toml$`)

// codeBesideSources looks in the config's folder and in those of the sources.
func (g *game) codeBesideSources() map[string]string {
	files := map[string]string{}
	for _, source := range append([]string{"."}, g.sources.names...) {
		entries, _ := os.ReadDir(g.path(path.Dir(source)))
		for _, entry := range entries {
			if name := path.Join(path.Dir(source), entry.Name()); codeFile.MatchString(entry.Name()) && isFile(g.path(name)) {
				files[name] = g.path(name)
			}
		}
	}
	return files
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// namedFiles returns paths by the names that a command uses.
func (g *game) namedFiles(command []string) map[string]string {
	files := map[string]string{}
	for i, arg := range command {
		_, value, _ := strings.Cut(arg, "=")
		names := []string{arg, value}
		if i > 0 && command[i-1] == "-m" { // Python's way of naming a file
			module := strings.ReplaceAll(arg, ".", "/")
			names = append(names, module+".py", module+"/__main__.py")
		}
		for _, name := range names {
			if isFile(g.path(name)) {
				files[name] = g.path(name)
			}
		}
	}
	return files
}

// addProgram counts a program on the PATH only if nothing else does: beside a
// script it is an interpreter, whose updates should not end a run.
func (g *game) addProgram(files map[string]string, alone bool) {
	program := g.command[0]
	if path, err := child.Find(program, g.folder); err == nil && (alone || strings.HasPrefix(path, g.path(program))) {
		files[program] = path
	}
}

// hashInstances covers their order too, which decides what a seed picks.
func (g *game) hashInstances(set instanceSet) (string, error) {
	instances, err := set.list()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, instance := range instances {
		content := ""
		if words := splitWords(instance.line); len(words) > 0 && isFile(g.workPath(words[0])) {
			if content, err = hashFile(g.workPath(words[0])); err != nil {
				return "", err
			}
		}
		fmt.Fprintf(hash, "%q %s\n", instance.name, content)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
