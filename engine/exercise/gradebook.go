package exercise

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/sheet"
)

// Gradebook returns one row for each hand-in, and a last one for the skipped lines if there are any.
// It has a column for each exercise if there are several, and one of mail addresses if any was found.
func (m *Marks) Gradebook(skipped []string) sheet.Table {
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	t := sheet.Table{Name: "marks", Header: []string{"name", "mark"}, Rows: [][]string{}}
	columns := len(m.Exercises)
	if columns == 1 {
		columns = 0
	}
	for i := range columns {
		t.Header = append(t.Header, fmt.Sprintf("exercise %d", i+1))
	}
	t.Header = append(t.Header, "status", "reason", "source")
	if slices.ContainsFunc(m.Rows, func(r Row) bool { return r.Email != "" }) {
		t.Header = append(t.Header, "email")
	}
	rows := m.Rows
	if n := len(skipped); n > 0 {
		reason := fmt.Sprintf("lines without a code (%d): %s", n, strings.Join(skipped[:min(n, 20)], "; "))
		rows = append(slices.Clip(rows), Row{Status: "no code", Reason: reason})
	}
	for _, row := range rows {
		cells := make([]string, 2+columns)
		if cells[0] = row.Name; row.Mark != nil {
			cells[1] = number(*row.Mark)
			for i := range columns {
				cells[2+i] = number(row.Results[i].Mark)
			}
		}
		t.Rows = append(t.Rows, append(cells, row.Status, row.Reason, row.Source, row.Email)[:len(t.Header)])
	}
	return t
}
