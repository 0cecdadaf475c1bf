// Package textfile reads text as editors really save it, and writes files
// whole or not at all.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// MaxSize is the most bytes that a config, weights or position file may have.
const MaxSize = 4 << 20

// Read returns a file's text as [ReadFrom] does. Errors name the file.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := ReadFrom(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// ReadBytes returns the very bytes of a regular file, in whatever encoding.
func ReadBytes(path string) ([]byte, error) {
	switch entry, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !entry.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", path)
	case entry.Size() > MaxSize:
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", path, MaxSize>>20)
	}
	return os.ReadFile(path)
}

// ReadFrom returns UTF-8 or UTF-16 text as UTF-8, with no byte order mark and
// with "\n" for each line end.
func ReadFrom(source io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(source, MaxSize+1))
	if err != nil {
		return "", err
	}
	if len(data) > MaxSize {
		return "", fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)
	}
	if wide := UTF16(data); wide != nil {
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	}
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("not UTF-8 or UTF-16 text: save it as UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimLeft(string(data), "\ufeff")), nil
}

// UTF16 returns the encoding of data if it starts as UTF-16 does, else nil.
// The encoding treats a byte order mark as text, so a round trip keeps it.
func UTF16(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
