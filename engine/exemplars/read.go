package exemplars

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graphio"
)

var (
	nameColumns  = []string{"name", "id", "point", "point id", "label", "index", "row", "no"}
	classColumns = []string{"class", "cluster", "group", "category", "target", "species"}
)

// Read reads a table with one point to a row. Its coordinates are the wanted columns, by name
// or by number from 1, or else all columns of numbers that are no names or classes. A point
// is called by the first other column that tells all rows apart, or else by its row, from 1.
// Rows that lack a coordinate are left out, and the notes say so.
func Read(file graphio.File, wanted []string, opt graphio.TableOptions) (p *Points, notes []string, err error) {
	opt.Names = slices.Concat([]string{"x", "y", "z", "lat", "lon", "latitude", "longitude"}, nameColumns, classColumns, wanted)
	t, err := graphio.ReadTable(file, opt)
	if err != nil {
		return nil, nil, err
	}
	columns, err := coordinateColumns(t, wanted)
	if err != nil {
		return nil, nil, err
	}
	p, notes = &Points{Dim: len(columns)}, t.Notes
	for _, c := range columns {
		p.Axes = append(p.Axes, columnName(t, c))
	}
	if last := t.Rows[len(t.Rows)-1]; len(t.Rows) > 1 && slices.ContainsFunc(last.Cells, isSummary) {
		t.Rows, notes = t.Rows[:len(t.Rows)-1], append(notes, fmt.Sprintf("Line %d sums up the others, and was left out.", last.Line))
	}
	var kept []int
	firstGap := 0
	for i, row := range t.Rows {
		if slices.ContainsFunc(columns, func(c int) bool { return graphio.IsMissing(row.Cell(c)) }) {
			firstGap = cmp.Or(firstGap, row.Line)
			continue
		}
		for _, c := range columns {
			x, err := t.Number(row, c)
			if err != nil {
				return nil, nil, err
			}
			p.Coord = append(p.Coord, x)
		}
		kept = append(kept, i)
	}
	if p.Len() == 0 {
		return nil, nil, fmt.Errorf("%s: no row has all of %s; name fewer in columns", t.Name, strings.Join(p.Axes, ", "))
	}
	if firstGap > 0 {
		notes = append(notes, fmt.Sprintf("Rows that lack a coordinate were left out (rows: %d, the first on line %d).", len(t.Rows)-p.Len(), firstGap))
	}
	p.Labels = rowNames(t, kept, columns)
	return p, notes, nil
}

func isSummary(cell string) bool {
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "mean", "average"}, strings.ToLower(cell))
}

func columnName(t *graphio.Table, column int) string {
	if column < len(t.Header) && t.Header[column] != "" {
		return t.Header[column]
	}
	return strconv.Itoa(column + 1)
}

func coordinateColumns(t *graphio.Table, wanted []string) (columns []int, err error) {
	for _, name := range wanted {
		column := t.Column(name)
		if number, _ := strconv.Atoi(name); column < 0 && number <= t.Width() {
			column = number - 1
		}
		if column < 0 {
			return nil, fmt.Errorf("columns: %s has no column %q among its %d (%s)", t.Name, name, t.Width(), cmp.Or(strings.Join(t.Header, ", "), "it has no header"))
		}
		columns = append(columns, column)
	}
	if len(columns) > 0 {
		return columns, nil
	}
	named := map[int]bool{}
	for _, name := range slices.Concat(nameColumns, classColumns) {
		named[t.Column(name)] = true
	}
	for c := range t.Width() {
		if !named[c] && mostlyNumbers(t, c) {
			columns = append(columns, c)
		}
	}
	if len(columns) == 0 {
		return nil, fmt.Errorf("%s has no column of coordinates; give one point to a row, as x,y", t.Name)
	}
	return columns, nil
}

// mostlyNumbers tells a column of numbers with a slip in it, which must be reported, from a
// column of words or dates.
func mostlyNumbers(t *graphio.Table, column int) bool {
	lead := 0
	for _, row := range t.Rows {
		cell := row.Cell(column)
		if graphio.IsMissing(cell) {
			continue
		}
		// Number also refuses what is a number either way, such as 1,234.
		if _, err := t.Number(row, column); err == nil || strings.Trim(strings.TrimLeft(cell, "+-"), "0123456789.,") == "" {
			lead += 2
		} else {
			lead--
		}
		if lead > 1000 || lead < -1000 {
			break
		}
	}
	return lead > 0
}

func rowNames(t *graphio.Table, rows, coordinates []int) []string {
	names := make([]string, len(rows))
	distinct := func(nameOf func(graphio.Row) string) bool {
		seen := map[string]bool{"": true}
		for i, row := range rows {
			if names[i] = nameOf(t.Rows[row]); seen[names[i]] {
				return false
			}
			seen[names[i]] = true
		}
		return true
	}
	named := t.Column(nameColumns...)
	for c := range t.Width() {
		if !slices.Contains(coordinates, c) && (c == named || !mostlyNumbers(t, c)) && distinct(func(row graphio.Row) string { return row.Cell(c) }) {
			return names
		}
	}
	// An index column of words names its rows; one that only counts them does not.
	if _, err := strconv.Atoi(t.Rows[0].Name); err == nil || !distinct(func(row graphio.Row) string { return row.Name }) {
		for i, row := range rows {
			names[i] = strconv.Itoa(row + 1)
		}
	}
	return names
}
