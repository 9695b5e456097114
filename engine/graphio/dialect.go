package graphio

import (
	"slices"
	"strings"
)

// separators are the words for what may stand between cells, likeliest to be meant first.
var separators = []struct {
	word string
	char byte
}{{"tab", '\t'}, {"semicolon", ';'}, {"comma", ','}, {"bar", '|'}, {"space", spaces}}

func separatorWord(char byte) string {
	for _, s := range separators {
		if s.char == char {
			return s.word
		}
	}
	return ""
}

// The guesses about a table rest on its first rows.
const (
	sampleRows  = 200
	sampleCells = 1 << 16
)

// sample returns copies of the first rows. A fault ends it early, and is met again by
// whoever reads all the rows.
func (rows rowSource) sample() (head []Row) {
	cells := 0
	_ = rows(func(row Row) error {
		head = append(head, Row{Line: row.Line, Cells: slices.Clone(row.Cells)})
		if cells += len(row.Cells); len(head) == sampleRows || cells > sampleCells && len(head) > 2 {
			return errEnough
		}
		return nil
	})
	return head
}

// usual returns the commonest value of a measure, the latest of equals, and its count.
func usual(rows []Row, measure func(Row) int) (value, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		m := measure(row)
		if counts[m]++; counts[m] >= count {
			value, count = m, counts[m]
		}
	}
	return value, count
}

func (r Row) width() int { return len(r.Cells) }

// findDialect works out how text is split, unless a separator is named. It returns the
// text without Excel's "sep=" line.
func findDialect(text, named string) (dialect, string) {
	var d dialect
	line := firstLine(text)
	if hint := strings.Trim(line, `" `); len(hint) >= 5 && strings.EqualFold(hint[:4], "sep=") && hint[4] < 0x80 {
		d.separator, text = hint[4], text[len(line):]
	}
	for _, s := range separators {
		if s.word == named {
			d.separator = s.char
		}
	}
	if d.separator == 0 {
		d.separator = guessSeparator(text)
	}
	// Where nodes are numbers, "#1,2" is an edge that was commented out.
	head := d.rows(text).sample()
	d.hashNames = len(head) < 2 || slices.ContainsFunc(head[1:], func(r Row) bool { return !isNumber(r.Cells[0]) })
	return d, text
}

// guessSeparator returns the character that splits most rows alike. Names may hold
// spaces, so spaces are the last resort.
func guessSeparator(text string) byte {
	best, bestScore := byte(spaces), 0
	var bestRows []Row
	for _, s := range separators[:len(separators)-1] {
		if strings.IndexByte(text[:min(len(text), 1<<20)], s.char) < 0 {
			continue
		}
		rows := dialect{s.char, true}.rows(text).sample()
		split := slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.width() < 2 })
		_, alike := usual(split, Row.width)
		if score := len(split) + alike; score > bestScore && (2*len(split) > len(rows) || unsplitAreNames(rows)) {
			best, bestScore, bestRows = s.char, score, split
		}
	}
	if best != spaces && spacesFitBetter(dialect{separator: spaces}.rows(text).sample(), bestRows, best) {
		return spaces
	}
	return best
}

// unsplitAreNames reports whether the rows of one cell would not be split by spaces
// either, or stand above all the others.
func unsplitAreNames(rows []Row) bool {
	first := slices.IndexFunc(rows, func(r Row) bool { return r.width() > 1 })
	return first >= 0 && first < maxTitleRows && first < len(rows)-1 &&
		!slices.ContainsFunc(rows[first:], func(r Row) bool {
			return r.width() == 1 && strings.ContainsAny(r.Cells[0], " \t") && !strings.Contains(r.Cells[0], ": ")
		})
}

// spacesFitBetter recognises rows that hold a separator and yet are split by spaces:
// "a b {'x': 1, 'y': 2}", "a b 0,5", "1 2<tab>3" and columns lined up with tabs.
func spacesFitBetter(bySpaces, byOther []Row, other byte) bool {
	if len(bySpaces) > 1 && len(byOther) > 1 && other != '\t' && bySpaces[0].width() == 1 &&
		bySpaces[0].Line == byOther[0].Line && byOther[0].width() == byOther[1].width() {
		return false // a header that only the other splits
	}
	if len(bySpaces) > 1 {
		bySpaces = bySpaces[1:] // it may be a header
	}
	width, alike := usual(bySpaces, Row.width)
	if width < 2 || alike < len(bySpaces) {
		return false
	}
	everyCell := func(test func(string) bool) bool {
		return !slices.ContainsFunc(bySpaces, func(r Row) bool {
			return slices.ContainsFunc(r.Cells, func(cell string) bool { return !test(cell) })
		})
	}
	otherWidth, otherAlike := usual(byOther, Row.width)
	if other == '\t' {
		return width > otherWidth && everyCell(isNumber) ||
			otherAlike < len(byOther) && !slices.ContainsFunc(byOther, func(r Row) bool { return r.filled() != width })
	}
	return width >= 3 && everyCell(func(cell string) bool {
		return strings.IndexByte(cell, other) < 0 || isNumber(cell) || cell[0] == '{'
	})
}

// leadingComments returns the remarks above the first row, without their marks.
func leadingComments(text string) (comments []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && !(dialect{}).isComment(line) || len(comments) == sampleRows {
			break
		}
		if line = strings.TrimLeft(line, "#%/ \t"); line != "" {
			comments = append(comments, line)
		}
	}
	return comments
}
