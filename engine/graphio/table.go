package graphio

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxCells is the number of cells past which a table is not held in memory. Edge lists
// and text matrices are read row by row, and are not bound by it.
const MaxCells = 30_000_000

// TableOptions guide [ReadTable]. The zero value leaves everything to be worked out.
type TableOptions struct {
	// Names are the names that the caller's columns may have, in any order. They help to
	// tell a header from a title or from data.
	Names []string
	// Header says whether the table starts with a row of names.
	Header *bool
	// Separator is comma, semicolon, tab, bar or space.
	Separator string
	// Decimal is point or comma, the mark in numbers that could be read either way.
	Decimal string
	// Sheet names a workbook's sheet. By default it is the one with most of the
	// Names in its header, or else the first that holds a table.
	Sheet string
}

// A Table is the content of a CSV, TSV, space-separated or xlsx file.
type Table struct {
	Name   string   // of the file, for messages
	Header []string // nil if the table has none
	Rows   []Row    // at least one; all have [Table.Width] cells
	report

	all, body rowSource // with and without the title and header
	head      []Row     // the first rows of the body
	firstLine int       // of the body
	dialect             // its separator is 0 in a workbook
	text      string
	comments  []string // above the table
	commented bool     // the header is one of the comments
	sheets    []string
	sheet     string
	decimal   byte         // the decimal mark, if it is known for all columns
	marks     map[int]byte // otherwise, what is known of each column's
}

// ReadTable reads a table as people and programs save it, gzipped or not:
//
//   - cells separated by commas, semicolons, tabs, bars or spaces, or an xlsx workbook;
//   - with quotes, padding, any line ends, a byte-order mark or Excel's "sep=" line;
//   - with or without a header, which may stand under a title;
//   - with comments (# or %), empty rows, empty columns or a row of totals, which are skipped;
//   - with R's or pandas' index column, which goes to [Row.Name] and is no column.
//
// A typical caller:
//
//	source, p := []string{"source", "channel"}, []string{"p", "probability"}
//	t, err := graphio.ReadTable(file, graphio.TableOptions{Names: slices.Concat(source, p)})
//	columns, err := t.Columns(source, p)
//	for _, row := range t.Rows {
//		name, err := t.Text(row, columns[0])
//		chance, err := t.Number(row, columns[1])
//		if chance > 1 {
//			return t.Errorf(row, "%v is not a probability", chance)
//		}
//	}
//
// Pass the table's Notes on to the user. Errors name the file, and the line if there is one.
func ReadTable(file File, opt TableOptions) (*Table, error) {
	t, err := openTableFile(file, opt)
	if err != nil {
		return nil, err
	}
	if err := t.load(); err != nil {
		return nil, inFile(t.Name, err)
	}
	return t, nil
}

func openTableFile(file File, opt TableOptions) (*Table, error) {
	file, unpacked, err := unpack(file)
	if err != nil {
		return nil, err
	}
	if hasMagic(file.Data, zipMagic) {
		t, err := openWorkbook(file, opt)
		return t, inFile(file.title(), err)
	}
	text, err := decode(file, unpacked)
	if err != nil {
		return nil, err
	}
	return openTable(file.title(), text, opt), nil
}

// openTable finds the layout of a text table, and leaves its rows unread.
func openTable(name, text string, opt TableOptions) *Table {
	d, text := findDialect(text, opt.Separator)
	t := &Table{Name: name, all: d.rows(text), dialect: d, text: text, comments: leadingComments(text), marks: map[int]byte{}}
	t.decimal = map[string]byte{"point": '.', "comma": ','}[opt.Decimal]
	t.findHeader(opt)
	return t
}

// checkWidth refuses a row that runs past the header: its cells may have shifted.
func (t *Table) checkWidth(row Row, width int) error {
	if row.width() <= width || t.separator == 0 {
		return nil
	}
	return errorAt(row.Line, "the row has %d cells where %d are expected; put quotes around any cell that holds a %s", row.width(), width, separatorWord(t.separator))
}

// namedWidth returns the number of columns, counting those past the header's end if most
// rows fill them.
func (t *Table) namedWidth() int {
	width, _ := usual(t.head, Row.width)
	if t.Header == nil || t.commented || t.separator == 0 {
		return max(width, len(t.Header))
	}
	return len(t.Header)
}

// load reads the rows into memory, without the columns that hold no data.
func (t *Table) load() error {
	var rows []Row
	used := make([]bool, len(t.Header))
	for c, name := range t.Header {
		used[c] = name != ""
	}
	width := t.namedWidth()
	err := t.body(func(row Row) error {
		if t.Header != nil {
			if err := t.checkWidth(row, width); err != nil {
				return err
			}
		}
		if isTotal(row, width) {
			t.note("Skipped the totals on line %d.", row.Line)
			return nil
		}
		used = append(used, make([]bool, max(0, row.width()-len(used)))...)
		for c, cell := range row.Cells {
			used[c] = used[c] || cell != ""
		}
		if rows = append(rows, Row{Line: row.Line, Cells: slices.Clone(row.Cells)}); len(rows)*len(used) > MaxCells {
			return errTooManyCells
		}
		return nil
	})
	if err != nil {
		return err
	}
	if rows == nil {
		return t.errEmpty()
	}
	indexed := t.hasIndex()
	keep := func(row Row) Row {
		if indexed {
			row.Name = row.Cells[0]
		}
		cells := row.Cells[:0]
		for c := range used {
			if used[c] && (c > 0 || !indexed) {
				cells = append(cells, row.Cell(c))
			}
		}
		row.Cells = cells
		return row
	}
	for i, row := range rows {
		rows[i] = keep(row)
	}
	if t.Header != nil {
		t.Header = keep(Row{Cells: t.Header}).Cells
	}
	t.Rows, t.all, t.head, t.body = rows, nil, nil, heldRows(rows)
	return nil
}

var errTooManyCells = fmt.Errorf("the table has more than %d cells, the most that can be read", MaxCells)

func (t *Table) errEmpty() error {
	if t.Header != nil {
		return errors.New("it has a header and no rows")
	}
	return errors.New("it is empty")
}

func heldRows(rows []Row) rowSource {
	return func(visit func(Row) error) error {
		for _, row := range rows {
			if err := visit(row); err != nil {
				return err
			}
		}
		return nil
	}
}

// Width returns the number of columns.
func (t *Table) Width() int { return t.Rows[0].width() }

// Column returns the column that has the earliest of the names, or -1. Letter case,
// spaces and punctuation do not count: "Node ID" is "node_id".
func (t *Table) Column(names ...string) int { return columnNamed(t.Header, names) }

func columnNamed(header, names []string) int {
	bared := make([]string, len(header))
	for c, name := range header {
		bared[c] = bare(name)
	}
	for _, name := range names {
		if c := slices.Index(bared, bare(name)); c >= 0 && bared[c] != "" {
			return c
		}
	}
	return -1
}

// Columns finds one column for each list of names. Those that the header does not name
// are the remaining columns in order, provided that there is no header or no column to
// spare. Otherwise the error says what is missing.
func (t *Table) Columns(wanted ...[]string) ([]int, error) {
	columns := make([]int, len(wanted))
	var titles []string
	for i, names := range wanted {
		if columns[i] = t.Column(names...); slices.Contains(columns[:i], columns[i]) {
			columns[i] = -1
		}
		titles = append(titles, names[0])
	}
	next := 0
	for i, c := range columns {
		switch {
		case c >= 0:
			continue
		case t.Header != nil && t.Width() != len(wanted):
			return nil, fmt.Errorf("%s has no column named %s; its columns are %s", t.Name, strings.Join(wanted[i], " or "), shorten(strings.Join(t.Header, ", ")))
		case t.Width() < len(wanted):
			return nil, fmt.Errorf("%s needs the %d columns %s, and has %d", t.Name, len(wanted), strings.Join(titles, ", "), t.Width())
		}
		for slices.Contains(columns, next) {
			next++
		}
		if columns[i] = next; t.Header != nil {
			t.note("Took %s as %s.", t.describe(next), titles[i])
		}
	}
	return columns, nil
}

// Text returns a cell that must not be empty. An error names the file, line and column.
func (t *Table) Text(row Row, column int) (string, error) {
	if row.Cell(column) == "" {
		return "", t.Errorf(row, "%s is empty", t.describe(column))
	}
	return row.Cells[column], nil
}

// Errorf returns an error that starts with the file's name and the row's line.
func (t *Table) Errorf(row Row, format string, args ...any) error {
	return inFile(t.Name, errorAt(row.Line, format, args...))
}

// describe returns what messages call a column.
func (t *Table) describe(column int) string {
	if name := (Row{Cells: t.Header}).Cell(column); name != "" {
		return "column " + quote(name)
	}
	return fmt.Sprintf("column %d", column+1)
}
