package graphio

import (
	"slices"
	"strings"

	"cascadelab/engine/graph"
)

// A marketReader reads the Matrix Market exchange format (Boisvert, Pozo and Remington,
// "The Matrix Market exchange formats: initial design", 1996).
type marketReader struct {
	*builder
	dense, pattern, symmetric, skew bool

	rows, columns, entries int // as declared
	sized                  bool
	offset                 int // of the columns' nodes
	read                   int
	i, j                   int // the next cell of a dense matrix, from 0
}

func (b *builder) readMatrixMarket(text string) error {
	banner := wordsOf(firstLine(strings.TrimSpace(text)))
	has := func(word string) bool { return slices.Contains(banner, word) }
	if has("complex") {
		return errorAt(1, "complex numbers cannot be weights")
	}
	m := &marketReader{builder: b, dense: has("array"), pattern: has("pattern"), symmetric: has("symmetric") || has("hermitian"), skew: has("skew")}
	if b.stated = oneWay; m.symmetric {
		b.stated = bothWays
	}
	head, comments := dialect{separator: spaces}.rows(text).sample(), leadingComments(text)
	// Network Repository's copies may have the sizes in a comment.
	if len(comments) > 1 && len(head) > 0 && !m.dense {
		sizes := strings.Fields(comments[len(comments)-1])
		first := head[0]
		if len(sizes) == 3 && allNumbers(sizes) && (first.width() != 3 || !m.pattern && !strings.HasPrefix(text, "%%")) {
			if err := m.readSizes(Row{Line: first.Line - 1, Cells: sizes}); err != nil {
				return err
			}
		}
	}
	if err := m.readEntries(text); err != nil {
		return err
	}
	if m.read != m.entries {
		b.doubt("The file declares %d entries and holds %d, so it may be cut short.", m.entries, m.read)
	}
	if m.dense {
		b.dropUnitWeights()
	}
	return nil
}

// readEntries reads the sizes, unless they are known, and all that follows.
func (m *marketReader) readEntries(text string) error {
	s := dialect{separator: spaces}.scanner(text)
	for !m.sized && s.at < len(text) {
		if err := s.visitRows(s.at+1, m.readSizes); err != nil {
			return err
		}
	}
	if m.dense {
		return s.visitRows(len(text), m.readRow)
	}
	weighted := !m.pattern && m.wantsWeights()
	m.expectLines(text, weighted)
	take := func(b *block, line int) (bool, error) {
		if slices.Contains(b.weight, 0) || int(slices.Max(b.from)) > m.rows || int(slices.Max(b.to)) > m.columns {
			return false, nil
		}
		for i := range b.from {
			b.from[i], b.to[i] = b.from[i]-1, b.to[i]+int32(m.offset-1)
		}
		m.read += len(b.from)
		return true, m.linkBlock(b, line, weighted)
	}
	return numberedReader{weighted: !m.pattern, least: 1, limit: max(m.rows, m.columns) + 1, take: take, readRow: m.readRow}.read(s)
}

func (m *marketReader) readSizes(row Row) error {
	var ok [3]bool
	m.rows, ok[0] = wholeNumber(row.Cell(0))
	m.columns, ok[1] = wholeNumber(row.Cell(1))
	m.entries, ok[2] = wholeNumber(row.Cell(2))
	if !ok[0] || !ok[1] || ok[2] == m.dense {
		return errorAt(row.Line, "the numbers of rows, columns and entries are expected here")
	}
	if m.entries > graph.MaxEdges {
		return &lineError{row.Line, errTooBig}
	}
	if m.sized = true; m.dense {
		if m.entries = m.rows * m.columns; m.skew {
			m.entries, m.i = m.rows*(m.rows-1)/2, 1
		} else if m.symmetric {
			m.entries = m.rows * (m.rows + 1) / 2
		}
	}
	if m.rows == m.columns && (m.opt.TwoMode == nil || !*m.opt.TwoMode) {
		return m.numberNodes("", 1, m.rows, row.Line)
	}
	m.note("The matrix's rows and columns are different kinds of node, so their ids start with %q and %q.", leftSide, rightSide)
	m.offset, m.stated = m.rows, bothWays
	if err := m.numberNodes(leftSide, 1, m.rows, row.Line); err != nil {
		return err
	}
	return m.numberNodes(rightSide, 1, m.columns, row.Line)
}

func (m *marketReader) readRow(row Row) error {
	m.read++
	i, j, value := m.i+1, m.j+1, row.Cell(0)
	if !m.dense {
		i, _ = wholeNumber(row.Cell(0))
		j, _ = wholeNumber(row.Cell(1))
		value = row.Cell(2)
	} else if m.i++; m.i == m.rows { // by columns, and only the lower triangle if the rest follows from it
		if m.i, m.j = 0, m.j+1; m.skew {
			m.i = m.j + 1
		} else if m.symmetric {
			m.i = m.j
		}
	}
	if i < 1 || i > m.rows || j < 1 || j > m.columns {
		return errorAt(row.Line, "%s is no entry of a matrix of %d by %d", quote(strings.Join(row.Cells, " ")), m.rows, m.columns)
	}
	u, v := int32(i-1), int32(m.offset+j-1)
	if value == "" || m.pattern {
		return m.link(u, v, row.Line)
	}
	w, ok := plainNumber(value)
	if !ok {
		return errorAt(row.Line, "%s is not a number", quote(value))
	}
	return m.entry(u, v, w, row.Line)
}
