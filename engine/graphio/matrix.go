package graphio

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
)

// readMatrix reads an adjacency matrix, with or without names above and beside it. A row
// holds the arcs that leave its node. If rows and columns are different things, such as
// people and events, the network has both.
func (b *builder) readMatrix(t *Table) error {
	if t.Header == nil && b.opt.Header == nil && t.isLabelledMatrix() {
		t.Header, t.head, t.firstLine = t.head[0].Cells, t.head[1:], t.head[0].Line+1
		b.Chosen.Header = new(true)
		b.showTable(t)
	}
	skip := 0
	if t.hasIndex() || !mostlyNumbers(t.head, 0) || t.isLabelledMatrix() {
		skip = 1
	}
	if skip == 1 && t.Header != nil {
		b.trimMargins(t)
	}
	// The records name rows and columns by position, until all rows are known.
	var rowIDs []string
	width := len(t.Header)
	err := t.body(func(row Row) error {
		if t.Header != nil {
			if err := t.checkWidth(row, width); err != nil {
				return err
			}
		} else if width = max(width, row.width()); t.separator == spaces && row.width() != t.head[0].width() {
			return errorAt(row.Line, "the row has %d cells, and the first has %d", row.width(), t.head[0].width())
		}
		id := strconv.Itoa(len(rowIDs))
		if skip == 1 {
			if id = row.Cells[0]; id == "" {
				return errorAt(row.Line, "the row has no name")
			}
		}
		rowIDs, row.Cells = append(rowIDs, id), row.Cells[:min(row.width(), width)]
		return b.readEntries(t, row, skip, int32(len(rowIDs)-1))
	})
	if err != nil {
		return err
	}
	rows, columns, err := b.matrixNodes(t, rowIDs, skip, width-skip)
	if err != nil {
		return err
	}
	for i, row := range b.records.From {
		b.records.From[i], b.records.To[i] = rows[row], columns[b.records.To[i]]
	}
	b.dropUnitWeights()
	if !*b.Chosen.TwoMode && b.opt.Directed == nil && b.stated == unstated && !b.isSymmetric() {
		b.doubt("The matrix is not symmetric. If its rows point to its columns, set directed to true.")
	}
	return nil
}

// trimMargins hides what stands around a named matrix: a last row of totals, and last
// columns of totals or remarks.
func (b *builder) trimMargins(t *Table) {
	full, width, totals := len(t.Header), len(t.Header), 0
	for ; width > 2; width-- {
		name := t.Header[width-1]
		if !meansTotal(name) && (distinctValues(t.head, width-1) == 0 || mostlyNumbers(t.head, width-1) || valuesOf(t.head, 0)[name]) {
			break
		}
		b.note("Skipped %s, which is no node.", t.describe(width-1))
	}
	body := t.body
	t.Header = t.Header[:width]
	t.body = func(visit func(Row) error) error {
		return body(func(row Row) error {
			if meansTotal(row.Cells[0]) {
				if totals < row.Line {
					totals = row.Line
					b.note("Skipped the totals on line %d.", row.Line)
				}
				return nil
			}
			if row.width() <= full {
				row.Cells = row.Cells[:min(row.width(), width)]
			}
			return visit(row)
		})
	}
}

// readEntries adds a record for each cell of a row that is not zero.
func (b *builder) readEntries(t *Table, row Row, skip int, i int32) error {
	for j, cell := range row.Cells[skip:] {
		if cell == "0" || IsMissing(cell) {
			continue
		}
		w, err := t.number(row, skip+j)
		if err == nil {
			err = b.entry(i, int32(j), w, row.Line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) entry(u, v int32, w float64, line int) error {
	if w == 0 {
		return nil
	}
	if err := b.link(u, v, line); err != nil || !b.wantsWeights() {
		return err
	}
	return b.weigh(w, line)
}

// dropUnitWeights makes a matrix of zeros and ones unweighted.
func (b *builder) dropUnitWeights() {
	if !slices.ContainsFunc(b.records.Weight, func(w float64) bool { return w != 1 }) {
		b.records.Weight = nil
	}
}

// isSymmetric reports whether the records mirror each other, or all lie in one triangle.
// Mirrored records cancel in a sum of hashes.
func (b *builder) isSymmetric() bool {
	var sum uint64
	above, below := false, false
	for i, u := range b.records.From {
		v := b.records.To[i]
		hash := (uint64(min(u, v))<<32 | uint64(max(u, v))) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
		if b.records.Weight != nil {
			hash *= uint64(int64(min(max(b.records.Weight[i], -1e9), 1e9)*1e6))<<1 | 1
		}
		if u < v {
			sum, above = sum+hash, true
		} else if u > v {
			sum, below = sum-hash, true
		}
	}
	return sum == 0 || !above || !below
}

// matrixNodes returns the node of each row and of each column.
func (b *builder) matrixNodes(t *Table, rowIDs []string, skip, width int) (rows, columns []int32, err error) {
	columnIDs := graph.Numbered(width)
	if t.Header != nil {
		columnIDs = t.Header[skip:]
	}
	if rowIDs == nil {
		return nil, nil, t.errEmpty()
	}
	if width == 0 || slices.Contains(columnIDs, "") {
		return nil, nil, errors.New("a column of the matrix has no name")
	}
	square := len(rowIDs) == width
	inColumns := map[string]bool{}
	for _, id := range columnIDs {
		inColumns[id] = true
	}
	shared := 0
	for _, id := range rowIDs {
		if inColumns[id] {
			shared++
		}
	}
	_, counted := wholeNumber(rowIDs[0])
	twoMode := false
	switch {
	case skip == 1 && t.Header != nil && 2*shared > len(rowIDs) && (square || !counted):
		if !square || shared < width {
			b.doubt("The matrix has %s and %s, and only %d names are in both.", count(len(rowIDs), "row"), count(width, "column"), shared)
		}
	case square && t.Header != nil && counted && (skip == 0 || !strings.HasSuffix(columnIDs[0], rowIDs[0])):
		rowIDs = columnIDs
	case square && (t.Header == nil || strings.HasSuffix(bare(columnIDs[0]), bare(rowIDs[0]))):
		columnIDs = rowIDs // R turns "1" into "X1", and "red oak" into "red.oak"
	default:
		twoMode = true
	}
	if b.opt.TwoMode != nil {
		if !*b.opt.TwoMode && twoMode && !square {
			return nil, nil, fmt.Errorf("the matrix has %s and %s, so it is not square", count(len(rowIDs), "row"), count(width, "column"))
		} else if twoMode && !*b.opt.TwoMode {
			columnIDs = rowIDs
		}
		twoMode = *b.opt.TwoMode
	} else if twoMode {
		b.doubt("The matrix's %s and %s were read as two kinds of node.", count(len(rowIDs), "row"), count(width, "column"))
	}
	b.Chosen.TwoMode = &twoMode
	add := func(ids []string, side string) (nodes []int32, err error) {
		if !twoMode || shared == 0 && !slices.Equal(rowIDs, columnIDs) {
			side = ""
		}
		seen := map[string]bool{}
		for _, id := range ids {
			if seen[id] {
				return nil, fmt.Errorf("the matrix names %s twice", quote(id))
			}
			seen[id], nodes = true, append(nodes, b.nodes.add(side+id))
		}
		return nodes, nil
	}
	if rows, err = add(rowIDs, leftSide); err == nil {
		columns, err = add(columnIDs, rightSide)
	}
	return rows, columns, err
}
