//go:build !core

package api

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"cascadelab/engine/exercise"
	"cascadelab/engine/graphio"
	"cascadelab/engine/sheet"
)

var _ = define(Operation{Name: "mark", Help: "score hand-ins again, on the exercises' frozen draws"}, mark)

// MarkRequest holds exercises and the hand-ins for them.
type MarkRequest struct {
	OnSet
	HandIns []File `json:"handIns" arg:"2" help:"a file with one hand-in code or many, among any other text"`
}

// MarkResult has a row for every hand-in.
type MarkResult struct {
	ID string `json:"id"`
	exercise.Marks
	// Skipped lists the lines without a code, in files that have some.
	Skipped []string `json:"skipped"`
	// Gradebook is the rows as a table of text.
	Gradebook sheet.Table `json:"gradebook"`
}

// Table returns the gradebook alone, so that the CSV can be imported as it is. Skipped lines are rows of it.
func (r *MarkResult) Table() any { return sheet.Sheet{Tables: []sheet.Table{r.Gradebook}} }

func mark(ctx context.Context, job *Job, req *MarkRequest) (*MarkResult, error) {
	set, err := req.set()
	if err != nil {
		return nil, err
	}
	files := req.HandIns
	if req.File != nil && (req.Link != "" || req.Set != "") { // then the first file is a hand-in too
		files = append([]File{*req.File}, files...)
	}
	var entries []exercise.Entry
	result := &MarkResult{ID: set.ID(), Skipped: []string{}}
	for _, file := range files {
		text, err := markText(file)
		if err != nil {
			entries = append(entries, exercise.Entry{Source: file.Name, Err: err})
			continue
		}
		found, skipped := exercise.Scan(file.Name, text)
		entries, result.Skipped = append(entries, found...), append(result.Skipped, skipped...)
	}
	marks, err := exerciseEngine(ctx, job, "Marking").Mark(set, entries)
	if err != nil {
		return nil, err
	}
	result.Marks, result.Gradebook = *marks, marks.Gradebook()
	if n := len(result.Skipped); n > 0 {
		row := make([]string, len(result.Gradebook.Header))
		row[len(row)-3] = "no code"
		row[len(row)-2] = fmt.Sprintf("lines without a code (%d): %s", n, strings.Join(result.Skipped[:min(n, 20)], "; "))
		result.Gradebook.Rows = append(result.Gradebook.Rows, row)
	}
	return result, nil
}

// markMaxText is the most bytes in a file of hand-ins.
const markMaxText = 16 << 20

// markText returns a file's text; of a workbook, such as a form's export, a line for each row.
func markText(file File) (string, error) {
	if len(file.Data) > markMaxText {
		return "", fmt.Errorf("it is larger than %d MB", markMaxText>>20)
	}
	if !bytes.HasPrefix(file.Data, []byte("PK\x03\x04")) {
		text, err := graphio.Text(file)
		if err != nil && bytes.Contains(file.Data, []byte("CL1.")) { // codes are ASCII, whatever the text around them is
			return strings.ToValidUTF8(string(file.Data), "?"), nil
		}
		return text, err
	}
	table, err := graphio.ReadTable(file, graphio.TableOptions{})
	if err != nil {
		return "", err
	}
	lines := []string{strings.Join(table.Header, ",")}
	for _, row := range table.Rows {
		lines = append(lines, strings.Join(row.Cells, ","))
	}
	return strings.Join(lines, "\n"), nil
}
