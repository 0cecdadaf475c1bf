// Package datafile reads each data format of a weights file into a document's
// tree, and spells names and numbers for those formats.
package datafile

import (
	"errors"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

// Parse reads text in the format that the file's name stands for, or else in
// the one that it looks like. The result is a Map, or Empty.
func Parse(fileName, text string) (*document.Node, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the file is empty")
	}
	format, text := document.Detect(fileName, text)
	switch format {
	case document.CSV:
		return parseCSV(text)
	case document.Env:
		return parseEnv(text)
	}
	root, err := document.Parse(format, text)
	if err == nil && root.Kind != document.Map && root.Kind != document.Empty {
		err = errors.New(`expected names with their values, such as {"empty": 270}`)
	}
	return root, err
}
