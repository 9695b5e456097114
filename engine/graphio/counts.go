package graphio

import "strings"

// sizesIn returns the numbers of a first row that may be "n", "n m" or "n n m", or nil.
func (r *edgeReader) sizesIn(row Row) (sizes []int) {
	t := r.table
	if t.Header != nil && !t.commented || r.opt.Header != nil || r.twoMode || r.from != 0 || row.width() > 3 || len(t.head) < 2 {
		return nil
	}
	for _, cell := range row.Cells {
		n, ok := wholeNumber(cell)
		if !ok {
			return nil
		}
		sizes = append(sizes, n)
	}
	if len(sizes) == 3 && sizes[0] != sizes[1] || sizes[0] == 0 {
		return nil
	}
	return sizes
}

// settleFirstRow takes the first row as counts if they fit the other rows, and else as an edge.
func (r *edgeReader) settleFirstRow(row Row, sizes []int) error {
	n, m, rows := sizes[0], sizes[len(sizes)-1], len(r.records.From)
	lowest, highest, numbered := n, 0, true
	for _, id := range r.nodes.ids {
		v, ok := wholeNumber(id)
		lowest, highest, numbered = min(lowest, v), max(highest, v), numbered && ok
	}
	base := min(lowest, 1)
	exact := n == len(r.nodes.ids)
	inRange := numbered && highest < n+base
	unlike := len(sizes) != r.table.head[1].width() || !numbered // it does not look like the edges
	many := rows >= 100

	var isCounts, sure bool
	switch {
	case len(sizes) == 1:
		isCounts, sure = exact || inRange || n == rows, exact
		inRange = inRange && n != rows
	case m == rows:
		isCounts, sure = exact && (inRange || many || unlike) || inRange && (rows >= 20 || unlike), many || unlike
	case m == 2*rows || 2*m == rows:
		isCounts, sure = exact && (many || unlike), true
	default: // perhaps the file was cut short
		isCounts, inRange = inRange && many && (unlike || m > 2*highest), false
	}
	if !isCounts {
		if err := r.readRow(row); err != nil {
			return err
		}
		if len(r.records.From) > rows {
			r.moveLastRecordFirst()
		}
		return nil
	}
	r.Chosen.Header, r.Rows = new(true), r.Rows[1:]
	text := strings.Join(row.Cells, " ")
	if sure {
		r.note("Line %d (%s) holds counts, and is no edge.", row.Line, text)
	} else {
		r.doubt("Line %d (%s) was taken as counts, and %s follow. If it is an edge, set header to false.", row.Line, text, count(rows, "edge"))
	}
	if inRange && !exact {
		r.note("Added %s without edges to make up the count.", count(n-len(r.nodes.ids), "node"))
		return r.numberNodes("", base, n, row.Line)
	}
	return nil
}

func (b *builder) moveLastRecordFirst() {
	r := &b.records
	if len(r.Weight) > 0 {
		r.Weight = padded(r.Weight, len(r.From))
	}
	rotate(r.From)
	rotate(r.To)
	rotate(r.Weight)
	rotate(b.lines)
	for i, record := range b.undirected {
		b.undirected[i] = (record + 1) % int32(len(r.From))
	}
}

func rotate[T any](column []T) {
	if len(column) > 0 {
		last := column[len(column)-1]
		copy(column[1:], column)
		column[0] = last
	}
}
