package graphio

import (
	"errors"
	"slices"
)

// StreamTable is [ReadTable] for tables of millions of rows, which the caller visits
// with [Table.Each]. If the first rows show no index and no empty column, the table is
// not held in memory and is not bound by [MaxCells]; Rows then has only those first rows.
func StreamTable(file File, opt TableOptions) (*Table, error) {
	t, err := openTableFile(file, opt)
	if err != nil {
		return nil, err
	}
	width := t.namedWidth()
	ragged := func(row Row) bool { return row.width() != width || t.Header == nil && row.filled() != width }
	if len(t.head) < sampleRows/2 || t.hasIndex() || t.Header != nil && ragged(Row{Cells: t.Header}) ||
		slices.Contains(t.Header, "") || ragged(t.head[0]) {
		return t, inFile(t.Name, t.load())
	}
	t.Rows = t.head
	return t, nil
}

// Each visits the rows in order, until visit fails. A row's cells are valid during the
// call, and it may lack empty ones at its end.
func (t *Table) Each(visit func(Row) error) error {
	if t.all == nil { // it has been loaded
		return heldRows(t.Rows)(visit)
	}
	width := t.Width()
	var failed error
	err := t.body(func(row Row) error {
		if row.width() > width && t.Header != nil {
			if err := t.checkWidth(row, width); err != nil {
				return err
			}
		}
		if (row.width() < width || row.Cell(0) == "" || row.Cell(1) == "") && isTotal(row, width) {
			t.note("Skipped the totals on line %d.", row.Line)
			return nil
		}
		if failed = visit(row); failed != nil {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return failed
	}
	return inFile(t.Name, err)
}
