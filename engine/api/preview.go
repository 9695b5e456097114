package api

import (
	"context"
	"errors"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
)

var _ = define(Operation{Name: "preview", Help: "show how a file is understood: format, columns, direction, weights and what is dropped"}, preview)

// PreviewResult tells how a file was understood. If it could not be read, Problem says why,
// and the rest tells how far the reader came.
type PreviewResult struct {
	Problem string `json:"problem,omitempty"`

	Format          string `json:"format,omitempty"`
	Separator       string `json:"separator,omitempty"`
	Sheet           string `json:"sheet,omitempty"`
	Header          *bool  `json:"header,omitempty"`
	FromColumn      string `json:"fromColumn,omitempty"`
	ToColumn        string `json:"toColumn,omitempty"`
	WeightColumn    string `json:"weightColumn,omitempty"`
	TwoMode         *bool  `json:"twoMode,omitempty"`
	Directed        bool   `json:"directed"`
	DirectionStated bool   `json:"directionStated"`

	Nodes       int            `json:"nodes"`
	Edges       int            `json:"edges"`
	SelfLoops   int            `json:"selfLoops"`
	LoopLines   []int          `json:"loopLines,omitempty"` // the first few
	Duplicates  int            `json:"duplicates"`
	RepeatLines []int          `json:"repeatLines,omitempty"` // the first few
	Weight      *PreviewWeight `json:"weight,omitempty"`
	Labelled    bool           `json:"labelled"`
	Positioned  bool           `json:"positioned"`
	Attributes  []string       `json:"attributes,omitempty"`

	Sheets     []string      `json:"sheets,omitempty"`
	Columns    []string      `json:"columns,omitempty"` // of a table; otherwise the edges' numeric attributes
	Rows       []PreviewRow  `json:"rows,omitempty"`
	FirstEdges []PreviewEdge `json:"firstEdges,omitempty"`

	Notes  []string `json:"notes"`
	Doubts []string `json:"doubts" table:"-"` // the guesses that may well be wrong; each starts a note
}

// PreviewWeight is the range of a file's weights.
type PreviewWeight struct {
	Least         float64 `json:"least"`
	Most          float64 `json:"most"`
	Probabilities bool    `json:"probabilities"` // all are from 0 to 1
}

// A PreviewRow is a row of a table, as it was split.
type PreviewRow struct {
	Line  int      `json:"line"`
	Cells []string `json:"cells"`
}

// A PreviewEdge is an edge by the names of its ends.
type PreviewEdge struct {
	From   string   `json:"from"`
	To     string   `json:"to"`
	Weight *float64 `json:"weight,omitempty"`
}

func preview(_ context.Context, job *Job, req *OnGraph) (*PreviewResult, error) {
	if req.File == nil {
		return nil, errors.New("give the file to preview")
	}
	job.Report(Progress{Stage: "Reading"})
	reading, problem := graphio.Inspect(*req.File, req.NodeTable, req.Options)
	if errors.Is(problem, graphio.ErrNotInCore) {
		return nil, problem
	}
	chosen := reading.Chosen
	r := &PreviewResult{
		Format: chosen.Format, Separator: chosen.Separator, Sheet: chosen.Sheet, Header: chosen.Header,
		FromColumn: chosen.FromColumn, ToColumn: chosen.ToColumn, WeightColumn: chosen.WeightColumn, TwoMode: chosen.TwoMode,
		DirectionStated: reading.DirectionStated, LoopLines: reading.LoopLines, RepeatLines: reading.RepeatLines,
		Sheets: reading.Sheets, Columns: reading.Columns, Notes: []string{}, Doubts: append([]string{}, reading.Doubts...),
	}
	for _, row := range reading.Rows {
		r.Rows = append(r.Rows, PreviewRow{row.Line, row.Cells})
	}
	if problem != nil {
		r.Problem = problem.Error()
	} else {
		r.describe(reading.Graph)
	}
	return r, nil
}

func (r *PreviewResult) describe(g *graph.Graph) {
	r.Nodes, r.Edges, r.SelfLoops, r.Duplicates = g.Nodes(), g.Edges(), g.Origin.SelfLoops, g.Origin.Duplicates
	r.Directed, r.Labelled, r.Positioned, r.Notes = g.Directed, g.Labels != nil, g.X != nil, append(r.Notes, g.Origin.Notes...)
	for _, a := range g.Attributes {
		r.Attributes = append(r.Attributes, a.Name)
	}
	if len(g.Weight) > 0 {
		least, most := slices.Min(g.Weight), slices.Max(g.Weight)
		r.Weight = &PreviewWeight{least, most, least >= 0 && most <= 1}
	}
	for e := range min(g.Edges(), 5) {
		edge := PreviewEdge{From: g.Name(g.From[e]), To: g.Name(g.To[e])}
		if g.Weight != nil {
			edge.Weight = &g.Weight[e]
		}
		r.FirstEdges = append(r.FirstEdges, edge)
	}
}
