package graphio

import (
	"errors"
	"slices"
	"strings"
)

// previewRows and previewColumns bound the part of a table that a [Reading] shows.
const (
	previewRows    = 8
	previewColumns = 40
)

// readTable reads any of the formats that are rows of cells.
func (b *builder) readTable(t *Table, file File) error {
	format := b.opt.Format
	if format == "" {
		format = b.guessShape(t, file)
	}
	if format == "adjlist" && b.opt.Header == nil {
		t.dropHeader()
	}
	b.Notes, b.doubts = append(t.Notes, b.Notes...), append(t.doubts, b.doubts...)
	b.stated = t.statedDirection()
	b.Chosen.Format, b.Chosen.Separator, b.Chosen.Sheet, b.Sheets = format, separatorWord(t.separator), t.sheet, t.sheets
	b.Chosen.Header = new(t.Header != nil && !t.commented)
	b.showTable(t)
	switch {
	case len(t.head) == 0:
		if err := t.body(func(Row) error { return nil }); err != nil {
			return err
		}
		if from, _ := t.namedEnds(); from >= 0 {
			return nil // a node table may follow
		}
		return t.errEmpty()
	case format == "matrix":
		return b.readMatrix(t)
	case format == "adjlist":
		return b.readAdjacencyList(t, file.extension() == "sif")
	case format == "edgelist" || format == "contacts":
		return b.readEdges(t, format == "contacts")
	}
	return errors.New("a workbook holds an edgelist, contacts, an adjlist or a matrix")
}

func (b *builder) showTable(t *Table) {
	b.Rows = []Row{}
	width := len(t.Header)
	for _, row := range t.head[:min(len(t.head), previewRows)] {
		width = max(width, row.width())
		row.Cells = row.Cells[:min(row.width(), previewColumns)]
		b.Rows = append(b.Rows, row)
	}
	b.Columns = make([]string, min(width, previewColumns))
	copy(b.Columns, t.Header)
}

// The ids of a two-mode network whose sides may share ids start with these.
const leftSide, rightSide = "a", "b"

// An edgeReader turns the rows of a table into records.
type edgeReader struct {
	*builder
	edgeColumns
	table         *Table
	twoMode       bool
	fromName      string // in the header
	lone, headers examples
}

func (b *builder) readEdges(t *Table, contacts bool) error {
	first := t.head[0]
	if t.Header == nil && strings.HasPrefix(first.Cells[0], "(") && !strings.Contains(first.Cells[0], ")") {
		return errorAt(first.Line, "the brackets would become part of the ids; remove them, or put each id in quotes")
	}
	columns, err := b.findColumns(t, contacts)
	if err != nil {
		return err
	}
	r := &edgeReader{builder: b, edgeColumns: columns, table: t, fromName: Row{Cells: t.Header}.Cell(columns.from)}
	if r.twoMode = len(t.comments) > 0 && strings.HasPrefix(t.comments[0], "bip "); b.opt.TwoMode != nil {
		r.twoMode = *b.opt.TwoMode
	}
	if b.Chosen.TwoMode = &r.twoMode; r.twoMode {
		b.note("The two columns are different kinds of node, so their ids start with %q and %q.", leftSide, rightSide)
	}
	b.records.From, b.records.To = make([]int32, 0, t.rowsAtMost), make([]int32, 0, t.rowsAtMost)
	if r.weight >= 0 {
		b.records.Weight = make([]float64, 0, t.rowsAtMost)
	}

	// Whether the first row is counts is known only once the others are read.
	sizes := r.sizesIn(first)
	if sizes != nil {
		t.firstLine++
	}
	if err := t.body(r.readRow); err != nil {
		return err
	}
	if sizes != nil {
		if err := r.settleFirstRow(first, sizes); err != nil {
			return err
		}
	}
	if r.headers.count > 0 {
		b.note("Skipped the header where it is repeated: %s.", r.headers)
	}
	if r.lone.count > 0 {
		b.doubt("Read a row with one end as a node with no edge: %s.", r.lone)
	}
	return nil
}

func (r *edgeReader) readRow(row Row) error {
	from, to := row.Cell(r.from), row.Cell(r.to)
	if from == "" || to == "" || row.width() != r.width {
		if isEdge, err := r.readOddRow(row, from, to); !isEdge {
			return err
		}
	}
	if from == r.fromName && slices.Equal(row.Cells, r.table.Header) {
		r.headers.addLine(row.Line)
		return nil
	}
	if r.twoMode {
		from, to = leftSide+from, rightSide+to
	}
	if err := r.link(r.nodes.add(from), r.nodes.add(to), row.Line); err != nil {
		return err
	}
	if r.direction >= 0 {
		r.direct(directionOf(row.Cell(r.direction)))
	}
	if r.values >= 0 {
		return r.readPythonValues(row.Cell(r.values), row.Line)
	}
	if r.weight < 0 || row.Cell(r.weight) == "" {
		return nil
	}
	w, err := r.table.number(row, r.weight)
	if err != nil {
		return err
	}
	return r.weigh(w, row.Line)
}

// readOddRow deals with a row that is too long or too short, and reports whether it is still an edge.
func (r *edgeReader) readOddRow(row Row, from, to string) (isEdge bool, err error) {
	t := r.table
	if t.separator == '\t' && row.width() == 1 && t.Header == nil || t.commented && row.width() == 1 {
		// One line of a tab-separated list was typed with spaces.
		if words := strings.Fields(row.Cells[0]); len(words) == r.width && len(words) > 1 && allNumbers(words) {
			return false, r.readRow(Row{Line: row.Line, Cells: words})
		}
	}
	switch {
	case from != "" && to != "":
		if row.width() < r.width || r.opt.ToColumn != "" && t.Header == nil {
			return true, nil
		}
		if t.separator == spaces {
			return false, errorAt(row.Line, "the row has %d cells where %d are expected; put quotes around names with spaces, or set format to adjlist", row.width(), r.width)
		}
		err := t.checkWidth(row, r.width)
		return err == nil, err
	case isTotal(row, r.width):
		r.note("Skipped the totals on line %d.", row.Line)
	case from == "" && to == "" && t.separator == 0: // a remark beside the table
	case from == "" && to == "" || row.Cell(r.weight) != "":
		empty := r.from
		if from != "" {
			empty = r.to
		}
		return false, errorAt(row.Line, "%s is empty, so the edge lacks an end", t.describe(empty))
	case len(r.records.From) > 0 && row.width() == 1 && strings.ContainsAny(from, ",;\t"):
		return false, errorAt(row.Line, "%s is not split by a %s, as the other rows are", quote(from), separatorWord(t.separator))
	default:
		r.lone.addLine(row.Line)
		if r.twoMode && from != "" {
			from = leftSide + from
		} else if r.twoMode {
			to = rightSide + to
		}
		r.nodes.add(from + to)
	}
	return false, nil
}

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
	if len(sizes) == 3 && sizes[0] != sizes[1] || sizes[0] == 0 || !isNumber(t.head[1].Cells[0]) && len(sizes) > 1 && sizes[1] == 0 {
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

// readPythonValues takes the last record's values from a dictionary as networkx prints it.
func (b *builder) readPythonValues(text string, line int) error {
	if text == "" {
		return nil
	}
	if !strings.HasPrefix(text, "{") || !strings.HasSuffix(text, "}") {
		return errorAt(line, "%s is not a dictionary such as {'weight': 2}", quote(text))
	}
	depth, start, inQuotes := 0, 1, byte(0)
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case inQuotes != 0:
			if c == inQuotes {
				inQuotes = 0
			}
		case c == '\'' || c == '"':
			inQuotes = c
		case c == '{' || c == '[' || c == '(':
			depth++
		case depth == 1 && (c == ',' || c == '}'):
			name, value, _ := strings.Cut(text[start:at], ":")
			if _, inner, wrapped := strings.Cut(value, "("); wrapped && strings.HasPrefix(value, " np.") {
				value = strings.TrimSuffix(inner, ")") // np.float64(0.5)
			}
			if err := b.edgeValue(strings.Trim(name, ` '"`), strings.Trim(value, ` '"`), line); err != nil {
				return err
			}
			start = at + 1
		case c == '}' || c == ']' || c == ')':
			depth--
		}
	}
	return nil
}

// readAdjacencyList reads rows of a node and its neighbours. In Cytoscape's SIF, the kind
// of tie stands between them.
func (b *builder) readAdjacencyList(t *Table, sif bool) error {
	colons := t.hasColons()
	multiline := len(t.head) > 1 && slices.ContainsFunc(t.head, func(r Row) bool { return strings.HasPrefix(r.Cell(1), "{") })
	var u int32
	return t.body(func(row Row) error {
		node, neighbours := row.Cells[0], row.Cells[1:]
		switch {
		case multiline && strings.HasPrefix(row.Cell(1), "{"): // networkx: "node degree", then "neighbour {values}"
			if len(b.nodes.ids) == 0 || node == "" {
				return errorAt(row.Line, "a neighbour comes before its node")
			}
			if err := b.link(u, b.nodes.add(node), row.Line); err != nil {
				return err
			}
			return b.readPythonValues(row.Cells[1], row.Line)
		case multiline:
			neighbours = nil
		case colons:
			var first string
			node, first, _ = strings.Cut(node, ":")
			node, neighbours = strings.TrimSpace(node), append([]string{strings.TrimSpace(first)}, neighbours...)
		case sif && len(neighbours) > 0:
			neighbours = neighbours[1:]
		}
		if node == "" {
			return errorAt(row.Line, "the row does not start with a node")
		}
		u = b.nodes.add(node)
		for _, id := range neighbours {
			if id == "" {
				continue
			}
			if err := b.link(u, b.nodes.add(id), row.Line); err != nil {
				return err
			}
		}
		return nil
	})
}
