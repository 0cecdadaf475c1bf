package source

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/heurtune/heurtune/configs/textfile"
)

// reading is one way to take a file's bytes as text. Changes are spliced into
// the bytes themselves, so nothing else passes through a decoder.
type reading struct {
	text string
	// wide is the byte order of UTF-16, or nil if offsets in text are the file's.
	wide binary.AppendByteOrder
}

// readings returns two for a legacy encoding, since the second byte of a GBK,
// Big5 or Shift JIS character may look like a backslash or a bracket.
func readings(data []byte) []reading {
	switch {
	case textfile.UTF16(data) != nil && (data[0] == 0xfe || data[0] == 0):
		return []reading{{decodeUTF16(data, binary.BigEndian), binary.BigEndian}}
	case textfile.UTF16(data) != nil:
		return []reading{{decodeUTF16(data, binary.LittleEndian), binary.LittleEndian}}
	case utf8.Valid(data):
		return []reading{{text: string(data)}}
	}
	return []reading{{text: string(data)}, {text: string(maskSecondBytes(data))}}
}

// maskSecondBytes takes every byte outside ASCII as the first of a pair.
func maskSecondBytes(data []byte) []byte {
	const lowestSecondByte, notASCII = 0x40, 0xff
	masked := slices.Clone(data)
	for i := len(data) - len(bytes.TrimPrefix(data, []byte("\ufeff"))); i+1 < len(data); i++ {
		if data[i] >= utf8.RuneSelf && data[i+1] >= lowestSecondByte {
			masked[i], masked[i+1] = notASCII, notASCII
			i++
		}
	}
	return masked
}

func decodeUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func (r reading) encode(text string) (data []byte) {
	if r.wide == nil {
		return []byte(text)
	}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = r.wide.AppendUint16(data, unit)
	}
	return data
}

// waysToRead returns one reading of each file, and then another if any file has one.
func waysToRead(files []File) [][]reading {
	first, last := make([]reading, len(files)), make([]reading, len(files))
	for i, file := range files {
		all := readings(file.Data)
		first[i], last[i] = all[0], all[len(all)-1]
	}
	if slices.Equal(first, last) {
		return [][]reading{first}
	}
	return [][]reading{first, last}
}
