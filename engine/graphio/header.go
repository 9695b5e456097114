package graphio

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 30

// bare returns a column's name in lower case, with its letters and digits alone.
func bare(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// A headerSearch decides where a table starts, and whether with a header.
type headerSearch struct {
	head    []Row
	all     rowSource
	known   map[string]bool // bare names that a column is expected to have
	lastRow map[string]int  // the last row of head that holds each text
	rowsOf  map[string]int  // how often each text occurs in head
	ragged  bool            // cells are split by spaces, so a title has many
}

func newHeaderSearch(all rowSource, names []string, separator byte) *headerSearch {
	h := &headerSearch{
		head: all.sample(), all: all, ragged: separator == spaces,
		known: map[string]bool{}, lastRow: map[string]int{}, rowsOf: map[string]int{},
	}
	for _, name := range names {
		h.known[bare(name)] = true
	}
	for i, row := range h.head {
		for _, cell := range row.Cells {
			h.lastRow[cell] = i
			h.rowsOf[cell]++
		}
	}
	return h
}

// recurs reports whether a word of row i is found again further down, as data would be.
func (h *headerSearch) recurs(i int) bool {
	return slices.ContainsFunc(h.head[i].Cells, func(c string) bool { return c != "" && h.lastRow[c] > i && !isNumber(c) })
}

// knownNames counts the cells that are expected names of at least so many letters.
func (h *headerSearch) knownNames(cells []string, letters int) (n int) {
	for _, cell := range cells {
		if name := bare(cell); len(name) >= letters && h.known[name] {
			n++
		}
	}
	return n
}

func allNumbers(cells []string) bool {
	return !slices.ContainsFunc(cells, func(c string) bool { return c != "" && !isNumber(c) })
}

// titleRows returns the number of rows above the table.
func (h *headerSearch) titleRows() int {
	top := h.head[:min(len(h.head), maxTitleRows)]
	width, alike := usual(h.head, Row.filled)
	for i, row := range top {
		spaced := h.ragged && row.width() > width // names of several words do not line up with the columns
		if h.knownNames(row.Cells, min(i+1, 2)) >= 2 && (i == 0 || !h.recurs(i)) && !spaced {
			return i
		}
		if i > 0 && allNumbers(row.Cells) && row.filled() > 1 || h.recurs(i) && row.filled() > 1 {
			break
		}
	}
	titles := 0
	for i, row := range top[:len(top)-1] {
		filled, next := row.filled(), h.head[i+1]
		if width < 2 || filled == width || allNumbers(row.Cells) || h.recurs(i) || h.lacksCorner(i) {
			break
		}
		apart := next.Line > row.Line+1 && filled < width-1
		prose := h.ragged && 2*alike > len(h.head) && (next.Line > row.Line+1 || allNumbers(next.Cells) || h.knownNames(next.Cells, 1) > 1)
		if filled == 1 || apart || prose {
			titles = i + 1
		}
	}
	return titles
}

// lacksCorner reports whether row i names all columns but a first one of row names, as
// R's write.table does.
func (h *headerSearch) lacksCorner(i int) bool {
	names, body := h.head[i].Cells, h.head[i+1:]
	if len(body) == 0 || names[0] == "" {
		return false
	}
	counted, mirrored := !slices.ContainsFunc(names, isNumber), len(body) > 1
	last := 0
	for r, row := range body {
		n, whole := wholeNumber(row.Cells[0])
		counted = counted && whole && n > last
		mirrored = mirrored && r < len(names) && row.Cells[0] == names[r]
		if last = n; row.width() != len(names)+1 {
			return false
		}
	}
	return counted || mirrored && (len(body) == len(names) || len(body)*len(names) > sampleCells/2 || len(h.head) == sampleRows)
}

// isHeader guesses whether row i names the columns, and tells whether that is certain.
func (h *headerSearch) isHeader(i int) (header, sure bool) {
	row, body := h.head[i], h.head[i+1:]
	known := h.knownNames(row.Cells, 1)
	switch {
	case sameStem(row.Cell(0), row.Cell(1)) && !sharesStem(row, body) && !allNumbers(row.Cells[:2]) && known <= 2 && !h.wordAboveNumbers(i):
		return false, true // node1, node2 above node2, node3
	case h.knownNames(row.Cells, 2) >= 2, h.lacksCorner(i):
		return true, true
	case row.Cells[0] == "" && !slices.ContainsFunc(body, func(r Row) bool { return r.Cells[0] == "" }):
		return true, true // an index column has no name
	case allNumbers(row.Cells):
		return false, true
	}
	hasNumber := slices.ContainsFunc(row.Cells, isNumber)
	switch {
	case h.wordAboveNumbers(i) && (!hasNumber || known > 0 || row.width() > 3):
		return true, !hasNumber || known > 0
	case hasNumber || h.recurs(i) || strings.HasPrefix(row.Cells[row.width()-1], "{"):
		return false, true
	case h.knownNames(row.Cells, 2) > 0:
		return true, known > 1 || row.filled() == 1
	case h.recursAnywhere(row):
		return false, true
	case known > 1 || sharesStem(row, body):
		return true, false
	}
	return !h.ragged && h.interlinked(body), len(body) == 0
}

// wordAboveNumbers reports whether row i has a word in a column of numbers.
func (h *headerSearch) wordAboveNumbers(i int) bool {
	for c, cell := range h.head[i].Cells {
		if !IsMissing(cell) && !isNumber(cell) && numericColumn(h.head[i+1:], c) {
			return true
		}
	}
	return false
}

// numericColumn reports whether a column holds numbers, and otherwise only gaps.
func numericColumn(rows []Row, column int) bool {
	numbers := 0
	for _, row := range rows {
		if cell := row.Cell(column); isNumber(cell) {
			numbers++
		} else if !IsMissing(cell) {
			return false
		}
	}
	return numbers > 0
}

func (h *headerSearch) recursAnywhere(first Row) (found bool) {
	cells := map[string]bool{}
	for _, cell := range first.Cells {
		cells[cell] = cell != ""
	}
	_ = h.all(func(row Row) error { // faults are met by whoever reads the rows
		if found = row.Line > first.Line && slices.ContainsFunc(row.Cells, func(c string) bool { return cells[c] }); found {
			return errEnough
		}
		return nil
	})
	return found
}

// sharesStem recognises names such as person1, person2 above cells that are unlike them.
func sharesStem(row Row, body []Row) bool {
	if !sameStem(row.Cell(0), row.Cell(1)) {
		return false
	}
	a := bare(row.Cells[0])
	stem := strings.TrimRight(a[:len(a)-1], "0123456789")
	return !slices.ContainsFunc(body, func(r Row) bool {
		rest, ok := strings.CutPrefix(bare(r.Cells[0]), stem)
		return ok && (len(rest) == 1 || isNumber(rest))
	})
}

// sameStem reports whether two names differ in their last character alone.
func sameStem(a, b string) bool {
	a, b = bare(a), bare(b)
	return len(a) >= 3 && len(a) == len(b) && a[:len(a)-1] == b[:len(b)-1]
}

// interlinked reports whether nearly every row shares a text with another, so that a row
// that shares none stands out.
func (h *headerSearch) interlinked(body []Row) bool {
	linked := 0
	for _, row := range body {
		if slices.ContainsFunc(row.Cells, func(c string) bool { return c != "" && h.rowsOf[c] > 1 }) {
			linked++
		}
	}
	return len(body) > 1 && 10*linked >= 9*len(body)
}

// findHeader sets the table's header and body.
func (t *Table) findHeader(opt TableOptions) {
	h := newHeaderSearch(t.all, opt.Names, t.separator)
	if len(h.head) == 0 {
		t.body = t.all
		return
	}
	start := h.titleRows()
	first := h.head[start]
	if start > 0 {
		t.note("Skipped the text above the table, which starts on line %d.", first.Line)
	}
	header, sure := h.isHeader(start)
	if opt.Header != nil {
		header = *opt.Header
	} else if !sure {
		as := "data, not as a header"
		if header {
			as = "a header"
		}
		t.doubt("Line %d (%s) was taken as %s. If that is wrong, set header to %t.", first.Line, shorten(strings.Join(first.Cells, ", ")), as, !header)
	}
	t.head, t.firstLine = h.head[start:], first.Line
	if header {
		t.Header, t.head, t.firstLine = first.Cells, t.head[1:], first.Line+1
		if h.lacksCorner(start) {
			t.Header = append([]string{""}, t.Header...)
		}
	} else if len(t.comments) > 0 && opt.Header == nil {
		// numpy and SNAP name the columns in the last comment.
		names := dialect{separator: t.separator}.rows(t.comments[len(t.comments)-1]).sample()
		if len(names) == 1 && names[0].width() == first.width() && h.knownNames(names[0].Cells, 1) >= max(2, first.width()-1) {
			t.Header, t.commented = names[0].Cells, true
		}
	}
	t.body = func(visit func(Row) error) error {
		return t.all(func(row Row) error {
			if row.Line < t.firstLine {
				return nil
			}
			return visit(row)
		})
	}
}

// dropHeader makes the header, and any title, rows like the others.
func (t *Table) dropHeader() {
	t.Header, t.head, t.firstLine, t.report = nil, t.all.sample(), 0, report{}
}

// hasIndex reports whether the first column numbers or names the rows, as R and pandas do.
func (t *Table) hasIndex() bool {
	if len(t.Header) < 2 || !slices.ContainsFunc(t.head, func(r Row) bool { return r.Cells[0] != "" }) {
		return false
	}
	return slices.Contains([]string{"", "Unnamed: 0", "...1", "index"}, t.Header[0])
}

// isTotal recognises the row of sums that people put under a table.
func isTotal(row Row, width int) bool {
	if row.filled() >= width && row.width() >= width {
		return false
	}
	at := slices.IndexFunc(row.Cells, func(c string) bool { return c != "" })
	return meansTotal(row.Cells[at]) && allNumbers(row.Cells[at+1:])
}

func meansTotal(name string) bool {
	return len(name) < 20 && slices.Contains([]string{"total", "totals", "grandtotal", "sum"}, bare(name))
}

// A report collects what the user should know about a reading.
type report struct {
	// Notes tell what was guessed or skipped, in sentences for the user.
	Notes  []string
	doubts []string // the guesses that may well be wrong
}

func (r *report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *report) doubt(format string, args ...any) {
	r.note(format, args...)
	guess, _, _ := strings.Cut(format, " If ") // the advice names fields, and takes the last arguments
	r.doubts = append(r.doubts, fmt.Sprintf(guess, args[:strings.Count(guess, "%")]...))
}
