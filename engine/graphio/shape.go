package graphio

import (
	"slices"
	"strings"
)

// guessShape tells which of the formats made of rows a table has.
func (b *builder) guessShape(t *Table, file File) string {
	from, _ := t.namedEnds()
	switch extension := file.extension(); {
	case b.opt.FromColumn != "" || b.opt.ToColumn != "" || len(t.head) == 0:
		return "edgelist"
	case t.isLabelledMatrix():
		return "matrix"
	case from >= 0:
		return "edgelist"
	case extension == "adjlist" || extension == "sif" || t.hasColons(),
		slices.ContainsFunc(t.comments, func(c string) bool { return strings.HasPrefix(c, "GMT ") }): // networkx's stamp
		return "adjlist"
	case t.isMatrix():
		return "matrix"
	case t.isRagged():
		b.doubt("The rows differ in length, so each was read as a node and its neighbours. If that is wrong, set format.")
		return "adjlist"
	}
	if contacts, sure := t.isContacts(file); contacts {
		tell := b.doubt
		if sure {
			tell = b.note
		}
		tell("Each row was read as a time and two nodes, and the times were dropped. If the first column holds nodes, set format to edgelist.")
		return "contacts"
	}
	return "edgelist"
}

// hasColons recognises rows typed as "ash: birch cedar".
func (t *Table) hasColons() bool {
	return len(t.head) > 0 && !slices.ContainsFunc(t.head, func(r Row) bool {
		return !strings.HasSuffix(r.Cells[0], ":") && (t.separator == '\t' || !strings.Contains(r.Cells[0], ": "))
	})
}

// isRagged recognises an adjacency list: one row per node, of many lengths, with
// neighbours that have rows of their own.
func (t *Table) isRagged() bool {
	if t.Header != nil && len(t.doubts) == 0 || distinctValues(t.head, 0) < len(t.head) {
		return false
	}
	nodes, widths, known, cells := valuesOf(t.head, 0), map[int]bool{}, 0, 0
	for _, row := range t.head {
		widths[row.width()] = true
		for _, cell := range row.Cells[1:] {
			_, whole := wholeNumber(cell)
			if cells++; nodes[cell] || whole {
				known++
			}
		}
	}
	return len(widths) >= 3 && 2*known >= cells
}

// holdsEntries reports whether all cells from a column on are numbers or gaps.
func holdsEntries(rows []Row, from int) bool {
	return !slices.ContainsFunc(rows, func(r Row) bool {
		return slices.ContainsFunc(r.Cells[min(from, r.width()):], func(c string) bool { return !isNumber(c) && !IsMissing(c) })
	})
}

// isLabelledMatrix recognises a matrix by rows that are named as its columns are.
func (t *Table) isLabelledMatrix() bool {
	names, rows := t.Header, t.head
	if names == nil { // numbered nodes, and something in the corner
		names, rows = rows[0].Cells, rows[1:]
		if isNumber(names[0]) {
			return false
		}
	}
	if len(rows) > 0 && meansTotal(rows[len(rows)-1].Cells[0]) {
		rows = rows[:len(rows)-1]
	}
	const strayRows = 3 // of units, remarks or means
	if len(names) < 3 || len(rows) >= len(names)+strayRows {
		return false
	}
	named, cells, words := 0, 0, 0
	for _, row := range rows {
		if slices.Contains(names[1:], row.Cells[0]) || slices.Contains(names[1:], "X"+row.Cells[0]) { // R's name for a number
			named++
		}
		for _, cell := range row.Cells[1:] {
			if cells++; !isNumber(cell) && !IsMissing(cell) {
				words++
			}
		}
	}
	if len(rows) >= len(names) || distinctValues(rows, 0) < len(rows) {
		return t.Header != nil && named >= 3 && named == len(names)-1 && distinctValues(rows, 0) >= named && 3*words <= cells
	}
	return named >= 2 && 2*named > len(rows) && 3*words <= cells && (t.Header != nil || len(names) > 3)
}

// isMatrix recognises a table of numbers that is square, or that is too wide to be edges.
func (t *Table) isMatrix() bool {
	width, alike := usual(t.head, Row.width)
	width = max(width, len(t.Header))
	named := t.hasIndex() || !mostlyNumbers(t.head, 0)
	skip := 0
	if named {
		skip = 1
	}
	n := width - skip
	if n < 2 || !holdsEntries(t.head, skip) || t.Header == nil && alike < len(t.head) || named && distinctValues(t.head, 0) < len(t.head) {
		return false
	}
	binary, zeroDiagonal, symmetric := true, true, len(t.head) == n
	for i, row := range t.head {
		for j, cell := range row.Cells[skip:] {
			x, _ := plainNumber(cell)
			binary = binary && (x == 0 || x == 1)
			zeroDiagonal = zeroDiagonal && (i != j || x == 0)
			symmetric = symmetric && j < n && cell == t.head[j].Cell(skip+i)
		}
	}
	switch {
	case t.Header != nil && named && !mostlyNumbers(t.head, 0):
		return n > 2 || binary // people by events
	case n > 3 && binary && len(t.head) > 1:
		return true
	case len(t.head) > n || n == 2:
		return false
	}
	rows := 0
	_ = t.body(func(Row) error { // faults are met by whoever reads the rows
		if rows++; rows > n {
			return errEnough
		}
		return nil
	})
	return rows == n && (binary || zeroDiagonal && symmetric || n > 3 && (zeroDiagonal || symmetric) || n > 5)
}

// contactRows is how many rows are weighed to tell "t i j" from "i j weight".
const contactRows = 5000

// isContacts recognises rows of a time and two nodes: the second and third columns share
// their values, and the first runs forwards.
func (t *Table) isContacts(file File) (contacts, sure bool) {
	if width, _ := usual(t.head, Row.width); t.Header != nil || width < 3 || !numericColumn(t.head, 0) {
		return false, false
	}
	var rows []Row
	sorted, ticks, last := true, true, 0.0
	err := t.body(func(row Row) error {
		time, _ := plainNumber(row.Cells[0])
		if row.Cell(1) == row.Cell(2) || strings.Contains(row.Cell(2), ".") && isNumber(row.Cell(2)) && !strings.Contains(row.Cell(1), ".") {
			return errEnough
		}
		sorted = sorted && time >= last
		ticks = ticks && (rows == nil || int(time-last)%20 == 0) // SocioPatterns' sensors report every 20 s
		last, rows = time, append(rows, Row{Cells: slices.Clone(row.Cells[:min(3, row.width())])})
		if len(rows) == contactRows {
			return errEnough
		}
		return nil
	})
	if err != nil && len(rows) < contactRows {
		return false, false
	}
	asEdges, asContacts := overlap(rows, 0, 1), overlap(rows, 1, 2)
	clock := holdsClockTimes(rows, 0) && !holdsClockTimes(rows, 1)
	hinted := sorted && (ticks && distinctValues(rows, 0) > 2 || strings.Contains(strings.ToLower(file.Name), "tij"))
	switch {
	case clock && asEdges == 0, hinted && asContacts > 2*asEdges:
		return true, true
	case !mostlyNumbers(rows, 1) && !mostlyNumbers(rows, 2):
		return asContacts > 0, true
	}
	return sorted && len(rows) >= 30 && asContacts > 0.4 && asContacts > 2*asEdges, false
}
