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
	table                    *Table
	twoMode                  bool
	fromName                 string // in the header
	lastFrom                 string
	lastNode                 int32
	lone, headers, unweighed examples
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
	b.expectLines(t.text, r.weight >= 0)

	// Whether the first row is counts is known only once the others are read.
	sizes := r.sizesIn(first)
	if sizes != nil {
		t.firstLine++
	}
	if err := r.readBody(); err != nil {
		return err
	}
	if sizes != nil {
		if err := r.settleFirstRow(first, sizes); err != nil {
			return err
		}
	}
	return r.review()
}

// readBody reads all the rows of edges.
func (r *edgeReader) readBody() error {
	t, weighted := r.table, r.weight == 2 && r.width == 3
	if t.text == "" || r.from != 0 || r.to != 1 || r.twoMode || !weighted && (r.width != 2 || r.weight >= 0) {
		return t.body(r.readRow)
	}
	s := t.scanner(t.text)
	for s.at < len(s.text) && s.line < t.firstLine {
		if err := s.scanRow(); err != nil {
			return &lineError{s.line, err}
		}
	}
	take := func(b *block, line int) (bool, error) {
		if b.grouped && t.decimalMark(r.weight) == ',' {
			return false, nil
		}
		r.nodes.addNumbers(b.from, b.to)
		return true, r.linkBlock(b, line, weighted)
	}
	return numberedReader{weighted: weighted, limit: r.nodes.smallLimit, take: take, readRow: r.readRow}.read(s)
}

// review refuses or reports what only the whole table shows.
func (r *edgeReader) review() error {
	t := r.table
	if len(r.records.From) == 0 && r.lone.count > 0 {
		return errorAt(r.lone.lines[0], "no row has both ends of an edge, in %s and %s", t.describe(r.from), t.describe(r.to))
	}
	// A missing count is 1, but nothing tells a missing probability.
	if r.unweighed.count > 0 && slices.ContainsFunc(r.records.Weight, func(w float64) bool { return w > 0 && w < 1 }) {
		return errorAt(r.unweighed.lines[0], "%s is empty; fill in the weight, or set weightColumn to none", t.describe(r.weight))
	}
	if r.headers.count > 0 {
		r.note("Skipped the header where it is repeated: %s.", r.headers)
	}
	if r.lone.count > 0 {
		r.doubt("Read a row with one end as a node with no edge: %s.", r.lone)
	}
	for _, id := range []string{"NA", "NaN", "nan", "NULL", "null", "#N/A"} {
		if r.nodes.has(id) {
			r.doubt("There is a node named %q. If that stands for a missing value, empty those cells.", id)
		}
	}
	for _, row := range t.head {
		for _, id := range []string{row.Cell(r.from), row.Cell(r.to)} {
			if whole, cut := strings.CutSuffix(id, ".0"); cut && r.nodes.has(whole) {
				r.doubt("Ids are text, so %s and %s are different nodes.", quote(whole), quote(id))
				return nil
			}
		}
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
	if from == r.fromName && slices.Equal(row.Cells, r.table.Header) && (row.Cells[0] == "" || !allNumbers(row.Cells)) {
		r.headers.addLine(row.Line)
		return nil
	}
	if r.twoMode {
		from, to = leftSide+from, rightSide+to
	}
	if from != r.lastFrom { // most files list a node's edges together
		r.lastFrom, r.lastNode = from, r.nodes.add(from)
	}
	if err := r.link(r.lastNode, r.nodes.add(to), row.Line); err != nil {
		return err
	}
	if r.direction >= 0 {
		r.direct(directionOf(row.Cell(r.direction)))
	}
	if r.values >= 0 {
		return r.readPythonValues(row.Cell(r.values), row.Line)
	}
	if r.weight < 0 {
		return nil
	}
	if row.Cell(r.weight) == "" {
		r.unweighed.addLine(row.Line)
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
