package tilegame

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

var (
	plainMarks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", `"`, "", "│", "|", "┃", "|", "║", "|")
	comment    = regexp.MustCompile(`#.*`)
	// rule is a line that only frames a drawn board.
	rule = regexp.MustCompile(`(?m)^[ \t|+:]*[-=─-╿]{3}[-=─-╿+|: \t]*$`)
	// caption is what the play command prints beside a board and its hint.
	caption = regexp.MustCompile(`\b(board|score[: ]+\d+|move[: \d]+(up|down|left|right|null)|game over after \d+ moves)\b`)
)

// tidy removes everything but the tiles, the labels and their separators.
func tidy(text string) string {
	text = plainMarks.Replace(strings.ToLower(width.Fold.String(text)))
	for _, ignored := range []*regexp.Regexp{comment, rule, caption} {
		text = ignored.ReplaceAllString(text, "")
	}
	return text
}

// field is one cell of a table, in which a blank one is empty.
const field = ` *([^,;|\s[]*) *`

var (
	rowBreak  = regexp.MustCompile(`[/;\n\]]`)
	lineBreak = regexp.MustCompile(`\n`)
	word      = regexp.MustCompile(`[^\s\p{Z},|\[\](){}':=/;]+`)
	csvRow    = regexp.MustCompile(`^` + field + strings.Repeat(`[,;\t]`+field, 3) + `$`)
	framedRow = regexp.MustCompile(`^\s*\|` + strings.Repeat(field+`\|`, 4) + `\s*$`)
)

// cutList splits the text after a label into the label's list and any rows that
// follow. The list ends with its line, or before a board on the same line.
func cutList(text string) (list, rest string) {
	list, rest, _ = strings.Cut(text, "\n")
	parts := rowBreak.Split(strings.TrimRight(list, " /;"), -1)
	if first := len(parts) - 4; first > 0 && len(splitCells(parts[first])) > 1 {
		return strings.Join(parts[:first], " "), strings.Join(append(parts[first:], rest), "\n")
	}
	return list, rest
}

// splitRows returns the cells of each row that has any.
func splitRows(text string) [][]string {
	breaks := rowBreak
	if lines := strings.Split(strings.TrimSpace(text), "\n"); len(lines) >= 4 && strings.Count(text, ";") > 4 {
		breaks = lineBreak // a spreadsheet's semicolons part cells, not rows
	}
	lines, table := breaks.Split(text, -1), framedRow
	if isCSV(lines) {
		table = csvRow
	}
	var rows [][]string
	for _, line := range lines {
		if cells := splitCells(fillBlanks(line, table)); cells != nil {
			rows = append(rows, cells)
		}
	}
	if len(rows) == 1 && len(rows[0]) == 16 {
		return slices.Collect(slices.Chunk(rows[0], 4))
	}
	return rows
}

// isCSV reports whether every row has four fields. Otherwise a stray comma
// would pass a short row off as one with a blank cell.
func isCSV(lines []string) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return word.MatchString(line) && !csvRow.MatchString(line) })
}

// fillBlanks writes a dot in each blank field, if the line is a row of the table.
func fillBlanks(line string, table *regexp.Regexp) string {
	match := table.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	fields := match[1:]
	for i := range fields {
		fields[i] = cmp.Or(fields[i], ".")
	}
	return strings.Join(fields, " ")
}

func splitCells(line string) (cells []string) {
	for _, item := range word.FindAllString(line, -1) {
		if strings.Trim(item, ".") == "" {
			cells = append(cells, strings.Split(item, "")...)
		} else {
			cells = append(cells, item)
		}
	}
	return cells
}
