package external

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"

	"github.com/heurtune/heurtune/heuristics/external/internal/copies"
	"github.com/heurtune/heurtune/heuristics/external/internal/files"
)

// Fingerprint hashes the files that the command names, the sources, and irace's instances.
func (g *game) Fingerprint() (map[string]string, error) {
	hashes, paths := map[string]string{}, files.Named(g.folder, g.command)
	files.AddProgram(paths, g.folder, g.command[0], len(paths) == 0 && g.sources == nil)
	if g.sources != nil {
		if err := g.hashSources(hashes, paths); err != nil {
			return nil, err
		}
	}
	whole, err := files.HashAll(paths)
	if err != nil {
		return nil, err
	}
	maps.Copy(hashes, whole)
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
// not end its run. It takes the sources from paths, adds the code beside them,
// and drops what a build is likely to make.
func (g *game) hashSources(hashes, paths map[string]string) error {
	places, err := g.sources.places()
	if err != nil {
		return err
	}
	maps.Copy(paths, g.codeBesideSources())
	if len(g.sources.build) > 0 {
		maps.Copy(paths, files.Named(g.folder, g.sources.build))
		maps.DeleteFunc(paths, func(_, path string) bool {
			_, inside := copies.Within(g.folder, path)
			return inside && copies.IsBinary(path)
		})
	}
	for _, file := range places.Blank() {
		hashes[file.Name] = fmt.Sprintf("%x", sha256.Sum256(file.Data))
		maps.DeleteFunc(paths, func(_, path string) bool { return sameFile(path, g.path(file.Name)) })
	}
	return nil
}

var codeFile = regexp.MustCompile(`(?i)^[^.].*\.([ch](pp|xx)?|cc|hh|inc|rs|go|java|kt|scala|cs|swift|zig|nim|hs|ml|ts|[cm]?js|pyx?|rb|lua|jl|php|pl)$|^(GNU)?makefile$|^CMakeLists\.txt$|^Cargo\.toml$`)

// codeBesideSources looks in the config's folder and in those of the sources.
func (g *game) codeBesideSources() map[string]string {
	paths := map[string]string{}
	for _, source := range append([]string{"."}, g.sources.names...) {
		entries, _ := os.ReadDir(g.path(path.Dir(source)))
		for _, entry := range entries {
			if name := path.Join(path.Dir(source), entry.Name()); codeFile.MatchString(entry.Name()) && isFile(g.path(name)) {
				paths[name] = g.path(name)
			}
		}
	}
	return paths
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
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
			if content, err = files.Hash(g.workPath(words[0])); err != nil {
				return "", err
			}
		}
		fmt.Fprintf(hash, "%q %s\n", instance.name, content)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
