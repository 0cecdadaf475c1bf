package configs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics/option"
)

// source is a config's text and where it is from.
type source struct {
	label  string // for messages
	name   string // the run's default name
	folder string // where its relative paths start
	format document.Format
	text   string
	preset bool
}

// open finds a file, or else a preset.
func open(reference string) (source, error) {
	info, err := os.Stat(reference)
	if err == nil && !info.IsDir() {
		return openFile(reference, info.Mode().IsRegular())
	}
	var names []string
	for _, preset := range Presets() {
		if strings.EqualFold(preset.Name, reference) {
			return source{label: "preset " + preset.Name, name: preset.Name, folder: ".", format: document.YAML, text: preset.Text, preset: true}, nil
		}
		names = append(names, preset.Name)
	}
	switch {
	case err == nil:
		return source{}, &Error{Source: reference, Problem: "is a folder, not a config file or a preset; " + option.Suggest(stem(reference), names)}
	case errors.Is(err, fs.ErrNotExist):
		return source{}, &Error{Source: reference, Problem: "no such config file or preset; " + option.Suggest(stem(reference), names)}
	}
	return source{}, unreadable(reference, err)
}

func openFile(path string, regular bool) (source, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return source{}, unreadable(path, err)
	}
	file := sourceOf(path, text)
	if !regular { // a pipe has no folder worth the name
		file.folder = "."
	}
	return file, nil
}

func sourceOf(path, text string) source {
	return source{label: path, name: safeName(stem(path)), folder: filepath.Dir(path), format: document.FormatOf(path, text), text: text}
}

// unreadable names the path once, though err names it too.
func unreadable(path string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return &Error{Source: path, Problem: err.Error()}
}

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
