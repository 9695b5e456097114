package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"cascadelab/engine/api"
	"cascadelab/engine/sheet"
)

// render returns the result in the chosen format: "json", "csv" or, by default, a table.
func render(result any, format string) ([]byte, error) {
	if format == "json" {
		text, err := json.Marshal(result)
		return append(text, '\n'), err
	}
	if document, ok := result.(api.Document); ok {
		return document.Content(), nil
	}
	if format == "csv" {
		return sheetOf(result, false).CSV(), nil
	}
	return table(sheetOf(result, true)), nil
}

// remark prints the notes that a document has no room for.
func remark(w io.Writer, result any) {
	if r, ok := result.(api.Remarker); ok {
		for _, note := range r.Remarks() {
			_, _ = fmt.Fprintln(w, "note:", printable(note))
		}
	}
}

func table(s sheet.Sheet) []byte {
	var out bytes.Buffer
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(cells []string) {
		for i, cell := range cells {
			cells[i] = printable(cell)
		}
		_, _ = fmt.Fprintln(w, strings.Join(cells, "\t")) // a buffer cannot fail
	}
	for _, fact := range s.Facts {
		row(fact[:])
	}
	for i, t := range s.Tables {
		if i > 0 || len(s.Facts) > 0 {
			row(nil)
			row([]string{t.Name + ":"})
		}
		for _, cells := range withoutBlankColumns(t) {
			row(cells)
		}
	}
	_ = w.Flush()
	return out.Bytes()
}

// withoutBlankColumns returns the header and the rows, less the columns that no row fills.
func withoutBlankColumns(t sheet.Table) [][]string {
	rows := append([][]string{t.Header}, t.Rows...)
	for column := len(t.Header) - 1; column >= 0 && len(t.Rows) > 0; column-- {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return column >= len(row) || row[column] != "" }) {
			for i, row := range rows {
				rows[i] = slices.Concat(row[:column], row[column+1:])
			}
		}
	}
	return rows
}

// printable keeps a file's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
