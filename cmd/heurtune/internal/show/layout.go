package show

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// terminalWidth returns 0 unless w is a terminal that can redraw a line.
func terminalWidth(w io.Writer) int {
	file, ok := w.(interface{ Fd() uintptr })
	if !ok || os.Getenv("TERM") == "dumb" || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// pageWidth is unlimited in a pipe, so that a line stays one line for grep.
func pageWidth(w io.Writer) int {
	if width := terminalWidth(w); width > 0 {
		return width
	}
	return math.MaxInt32
}

// Paragraph writes text, wrapped at spaces on a terminal.
func Paragraph(w io.Writer, text string) {
	fmt.Fprintln(w, strings.Join(wrap(text, pageWidth(w)), "\n"))
}

// Table writes rows of equal length in aligned columns. The last column wraps.
// With more than two columns, the first row must be their titles.
func Table(w io.Writer, rows [][]string) {
	for _, line := range layOut(rows, pageWidth(w)) {
		fmt.Fprintln(w, line)
	}
}

const hangingIndent = 4

func layOut(rows [][]string, width int) (lines []string) {
	const gap, narrowest = 2, 20
	last := len(rows[0]) - 1
	widths := make([]int, last+1)
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	heads := -gap
	for _, columnWidth := range widths[:last] {
		heads += columnWidth + gap
	}
	if last > 1 && heads+gap+min(narrowest, widths[last]) > width {
		return stack(rows, width)
	}
	for _, row := range rows {
		head := ""
		for i, cell := range row[:last] {
			head += cell + strings.Repeat(" ", widths[i]+gap-uniseg.StringWidth(cell))
		}
		indent := uniseg.StringWidth(head)
		if width-indent < min(narrowest, widths[last]) { // no room beside, so it goes below
			lines = append(lines, strings.TrimRight(head, " "))
			head, indent = strings.Repeat(" ", hangingIndent), hangingIndent
			if row[last] == "" {
				continue
			}
		}
		for _, part := range wrap(row[last], width-indent) {
			lines = append(lines, strings.TrimRight(head+part, " "))
			head = strings.Repeat(" ", indent)
		}
	}
	return lines
}

// stack is for columns that do not fit side by side: each row's first cell is a
// heading, and the others follow with their titles.
func stack(rows [][]string, width int) (lines []string) {
	for _, row := range rows[1:] {
		var facts []string
		for i := 1; i < len(row); i++ {
			if row[i] != "" {
				facts = append(facts, rows[0][i]+": "+row[i])
			}
		}
		lines = append(lines, row[0])
		for _, part := range wrap(strings.Join(facts, "; "), width-hangingIndent) {
			lines = append(lines, strings.Repeat(" ", hangingIndent)+part)
		}
	}
	return lines
}

func wrap(text string, width int) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		switch line := &lines[len(lines)-1]; {
		case *line == "":
			*line = word
		case uniseg.StringWidth(*line+" "+word) <= width:
			*line += " " + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}
