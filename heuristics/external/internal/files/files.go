// Package files finds and hashes the files that a program's behaviour depends on.
package files

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

// Resolve returns the path of a name that starts at folder.
func Resolve(folder, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// Named returns paths by the names that a command uses.
func Named(folder string, command []string) map[string]string {
	paths := map[string]string{}
	for i, arg := range command {
		_, value, _ := strings.Cut(arg, "=")
		names := []string{arg, value}
		if i > 0 && command[i-1] == "-m" { // Python's way of naming a file
			module := strings.ReplaceAll(arg, ".", "/")
			names = append(names, module+".py", module+"/__main__.py")
		}
		for _, name := range names {
			if info, err := os.Stat(Resolve(folder, name)); err == nil && info.Mode().IsRegular() {
				paths[name] = Resolve(folder, name)
			}
		}
	}
	return paths
}

// AddProgram counts a program on the PATH only if nothing else does: beside a
// script it is an interpreter, whose updates should not end a run.
func AddProgram(paths map[string]string, folder, program string, alone bool) {
	if path, err := child.Find(program, folder); err == nil && (alone || strings.HasPrefix(path, Resolve(folder, program))) {
		paths[program] = path
	}
}

// HashAll returns the hash of each path, under the same name.
func HashAll(paths map[string]string) (hashes map[string]string, err error) {
	hashes = map[string]string{}
	for name, path := range paths {
		if hashes[name], err = Hash(path); err != nil {
			return nil, err
		}
	}
	return hashes, nil
}

// Hash returns a file's SHA-256 in hexadecimal.
func Hash(path string) (string, error) {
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
