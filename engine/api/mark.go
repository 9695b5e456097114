//go:build !core

package api

import (
	"context"

	"cascadelab/engine/exercise"
	"cascadelab/engine/sheet"
)

var _ = define(Operation{Name: "mark", Help: "score hand-ins again, on the exercises' frozen draws"}, mark)

// MarkRequest holds exercises and the hand-ins for them.
type MarkRequest struct {
	OnSet
	HandIns []File `json:"handIns" arg:"2" help:"a file with one hand-in code or many: text, a form's CSV or xlsx export, a Word file, or a zip of such"`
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
		found, skipped := exercise.Collect(file)
		entries, result.Skipped = append(entries, found...), append(result.Skipped, skipped...)
	}
	marks, err := exerciseEngine(ctx, job, "Marking").Mark(set, entries)
	if err != nil {
		return nil, err
	}
	result.Marks, result.Gradebook = *marks, marks.Gradebook(result.Skipped)
	return result, nil
}
