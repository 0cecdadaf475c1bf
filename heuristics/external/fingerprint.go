package external

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

// Fingerprint hashes the files that the command names, and irace's instances.
func (g *game) Fingerprint() (map[string]string, error) {
	hashes := map[string]string{}
	for name, path := range g.namedFiles() {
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

// namedFiles returns paths by the names that the command uses. A program on the
// PATH counts only if nothing else does: beside a script it is an interpreter,
// whose updates should not end a run.
func (g *game) namedFiles() map[string]string {
	files := map[string]string{}
	for i, arg := range g.command {
		_, value, _ := strings.Cut(arg, "=")
		names := []string{arg, value}
		if i > 0 && g.command[i-1] == "-m" { // Python's way of naming a file
			module := strings.ReplaceAll(arg, ".", "/")
			names = append(names, module+".py", module+"/__main__.py")
		}
		for _, name := range names {
			if isFile(g.path(name)) {
				files[name] = g.path(name)
			}
		}
	}
	program := g.command[0]
	if path, err := child.Find(program, g.folder); err == nil && (len(files) == 0 || strings.HasPrefix(path, g.path(program))) {
		files[program] = path
	}
	return files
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
