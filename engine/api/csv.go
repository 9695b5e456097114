package api

import (
	"context"

	"cascadelab/engine/sheet"
)

var _ = define(Operation{Name: "csv", Help: "write tables and facts as CSV that is safe in a spreadsheet", PageOnly: true}, writeCSV)

// CSVResult is the text of a CSV file.
type CSVResult struct {
	Text string `json:"text"`
}

func writeCSV(_ context.Context, _ *Job, s *sheet.Sheet) (*CSVResult, error) {
	return &CSVResult{string(s.CSV())}, nil
}
