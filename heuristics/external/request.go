package external

import (
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// formatRequest takes the names of the weights from quoteASCII.
func formatRequest(id int64, keys [][]byte, weights []float64, seeds []uint64) []byte {
	line := make([]byte, 0, 64+48*len(weights)+12*len(seeds))
	line = strconv.AppendInt(append(line, `{"id": `...), id, 10)
	line = append(line, `, "weights": {`...)
	for i, value := range weights {
		line = append(append(separate(line, i), keys[i]...), ": "...)
		line = append(line, formatValue(value)...)
	}
	line = append(line, `}, "seeds": [`...)
	for i, seed := range seeds {
		line = strconv.AppendUint(separate(line, i), seed, 10)
	}
	return append(line, "]}\n"...)
}

func separate(line []byte, index int) []byte {
	if index == 0 {
		return line
	}
	return append(line, ", "...)
}

// quoteASCII returns a JSON string that reads the same in every code page.
// Python on Windows, for one, does not decode its stdin as UTF-8.
func quoteASCII(text string) (ascii []byte) {
	quoted, _ := json.Marshal(text) // a string cannot fail
	for _, unit := range utf16.Encode([]rune(string(quoted))) {
		if unit < utf8.RuneSelf {
			ascii = append(ascii, byte(unit))
		} else {
			ascii = fmt.Appendf(ascii, `\u%04x`, unit)
		}
	}
	return ascii
}
