package graphio

import (
	"errors"
	"fmt"
	"slices"
)

// idNames are the bare names that mean a node's id, the surest first.
var idNames = []string{"id", "nodeid", "node", "vertex", "key", "name", "label"}

var errNodeTable = errors.New("it looks like a table of nodes; give the table of edges with it, or set fromColumn and toColumn")

// nodeSheet returns the workbook's other sheet that lists nodes, or "".
func (t *Table) nodeSheet() string {
	for _, name := range t.sheets {
		if name != t.sheet && slices.Contains([]string{"nodes", "node", "nodelist", "vertices"}, bare(name)) {
			return name
		}
	}
	return ""
}

// namesEnds reports whether a file is a table whose header names the ends of edges.
func (b *builder) namesEnds(file File) bool {
	t, err := openTableFile(file, b.tableOptions())
	if err != nil {
		return false
	}
	from, _ := t.namedEnds()
	return from >= 0
}

// readNodeTable adds the nodes, labels and numbers of a table with one row per node.
func (b *builder) readNodeTable(file File, sheet string) error {
	names := slices.Concat(idNames, labelNames, []string{"x", "y", "latitude", "longitude", "threshold"})
	t, err := openTableFile(file, TableOptions{Names: names, Sheet: sheet, Decimal: b.opt.Decimal})
	if err != nil {
		return err
	}
	if t.Header != nil && len(t.head) == 0 {
		return nil
	}
	if t.hasIndex() && !isNumber(t.head[0].Cells[0]) || t.hasIndex() && t.Column(idNames...) < 0 {
		t.Header[0] = "id" // pandas' index, or R's row names, are the ids
	}
	if err := t.load(); err != nil {
		return inFile(t.Name, err)
	}
	key, matches := b.keyColumn(t)
	if matches == 0 && len(b.nodes.ids) > 0 {
		return fmt.Errorf("%s: no column holds ids that the edges use, such as %s", t.Name, quote(b.nodes.ids[0]))
	}
	if sheet != "" {
		b.note("Read the nodes from the sheet %s.", quote(sheet))
	}
	for _, note := range t.Notes {
		b.note("In %s: %s", t.Name, note)
	}
	nodes := make([]int32, len(t.Rows))
	listed := b.declared != nil
	for i, row := range t.Rows {
		id, err := t.Text(row, key)
		if err != nil {
			return err
		}
		nodes[i] = b.nodes.add(id)
	}
	if !listed {
		b.declared = nodes
	}
	labelled := b.labels != nil || t.Column(labelNames...) >= 0
	for c := range t.Width() {
		name := (Row{Cells: t.Header}).Cell(c)
		if name == "" {
			name = t.describe(c)
		}
		switch {
		case c == key:
		case numericColumn(t.Rows, c) && b.column(name).labelRank == 0:
			if err := b.readNodeNumbers(t, c, b.column(name), nodes); err != nil {
				return err
			}
		case !labelled && distinctValues(t.Rows, c) == len(t.Rows) && !mostlyNumbers(t.Rows, c):
			labelled = true
			b.note("The labels are %s of %s.", t.describe(c), t.Name)
			for i, row := range t.Rows {
				b.label(nodes[i], row.Cells[c], guessedLabel)
			}
		default:
			b.readNodeTexts(t, c, name, nodes)
		}
	}
	return nil
}

func (b *builder) readNodeNumbers(t *Table, c int, into *nodeColumn, nodes []int32) error {
	for i, row := range t.Rows {
		if IsMissing(row.Cells[c]) {
			continue
		}
		x, err := t.Number(row, c)
		if err != nil {
			return err
		}
		b.nodeNumber(nodes[i], into, x)
	}
	return nil
}

func (b *builder) readNodeTexts(t *Table, c int, name string, nodes []int32) {
	warn := b.column(name).labelRank == 0 && mostlyNumbers(t.Rows, c)
	for i, row := range t.Rows {
		if cell := row.Cells[c]; warn && !isNumber(cell) && !IsMissing(cell) {
			b.doubt("Dropped %s of %s: %s on line %d is not a number.", t.describe(c), t.Name, quote(cell), row.Line)
			warn = false
		}
		b.nodeValue(nodes[i], name, row.Cells[c])
	}
}

// keyColumn returns the column that names most of the network's nodes, and how many it names.
func (b *builder) keyColumn(t *Table) (key, matches int) {
	named := func(c int) int {
		seen := map[string]bool{}
		for _, row := range t.Rows {
			if b.nodes.has(row.Cells[c]) {
				seen[row.Cells[c]] = true
			}
		}
		return len(seen)
	}
	key = max(0, t.Column(idNames...))
	matches = named(key)
	for c := 0; c < t.Width() && matches < min(len(t.Rows), len(b.nodes.ids)); c++ {
		// A column of small numbers names some numbered nodes by chance.
		if n := named(c); n > 2*matches || n > matches && !mostlyNumbers(t.Rows, c) {
			key, matches = c, n
		}
	}
	return key, matches
}

func distinctValues(rows []Row, column int) int { return len(valuesOf(rows, column)) }

func valuesOf(rows []Row, column int) map[string]bool {
	values := map[string]bool{}
	for _, row := range rows {
		if cell := row.Cell(column); cell != "" {
			values[cell] = true
		}
	}
	return values
}

// mostlyNumbers reports whether at least half of a column's values are numbers.
func mostlyNumbers(rows []Row, column int) bool {
	numbers, words := 0, 0
	for _, row := range rows {
		if cell := row.Cell(column); isNumber(cell) {
			numbers++
		} else if !IsMissing(cell) {
			words++
		}
	}
	return numbers > 0 && numbers >= words
}
