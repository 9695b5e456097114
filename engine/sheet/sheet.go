// Package sheet lays a result out as facts and tables, for a terminal or a spreadsheet.
package sheet

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
)

// A Sheet is a list of named facts, followed by tables.
type Sheet struct {
	Facts  [][2]string `json:"facts"`
	Tables []Table     `json:"tables"`
}

// A Table has a header and rows of the same length.
type Table struct {
	Name   string     `json:"name"`
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
}

// CSV writes the tables and then the facts, with an empty line between the parts.
// It is safe to open in a spreadsheet: see [Defuse].
func (s Sheet) CSV() []byte {
	var out bytes.Buffer
	part := func(header []string, rows [][]string) {
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		w := csv.NewWriter(&out)
		for _, row := range append([][]string{header}, rows...) {
			cells := make([]string, len(row))
			for i, cell := range row {
				cells[i] = Defuse(cell)
			}
			_ = w.Write(cells) // a buffer cannot fail
		}
		w.Flush()
	}
	for _, t := range s.Tables {
		part(t.Header, t.Rows)
	}
	if len(s.Facts) > 0 {
		rows := make([][]string, len(s.Facts))
		for i := range s.Facts {
			rows[i] = s.Facts[i][:]
		}
		part([]string{"field", "value"}, rows)
	}
	return out.Bytes()
}

// Defuse puts an apostrophe before text that a spreadsheet would run as a formula.
func Defuse(cell string) string {
	start := strings.TrimLeft(cell, " ")
	if start == "" || !strings.ContainsAny(start[:1], "=+-@\t\r\n") {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil && !strings.ContainsAny(cell, "iInNxX") {
		return cell
	}
	return "'" + cell
}

// Row joins cells as one CSV row, the form that a list has on the command line.
func Row(cells []string) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	_ = w.Write(cells) // a builder cannot fail
	w.Flush()
	return strings.TrimSuffix(out.String(), "\n")
}
