package api

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
)

// splitRow reads one CSV row, without the spaces around its cells or its empty cells.
func splitRow(text string) ([]string, error) {
	r := csv.NewReader(strings.NewReader(text))
	r.TrimLeadingSpace, r.LazyQuotes, r.FieldsPerRecord = true, true, -1
	rows, err := r.ReadAll()
	var cells []string
	for _, row := range rows {
		for _, cell := range row {
			if cell = strings.TrimSpace(cell); cell != "" {
				cells = append(cells, cell)
			}
		}
	}
	return cells, err
}

// A NodeList names nodes by id: one CSV row as text, or an array of strings or numbers.
type NodeList []string

// TypeScript returns the type that the page sees.
func (NodeList) TypeScript() string { return "string[]" }

// UnmarshalText appends the cells of a CSV row.
func (l *NodeList) UnmarshalText(text []byte) error {
	cells, err := splitRow(string(text))
	*l = append(*l, cells...)
	return err
}

// UnmarshalJSON reads an array, keeping numbers as they were written.
func (l *NodeList) UnmarshalJSON(raw []byte) error {
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil {
		return errors.New("it must be a list of node ids")
	}
	*l = make(NodeList, len(items))
	for i, item := range items {
		if json.Unmarshal(item, &(*l)[i]) != nil {
			(*l)[i] = string(item)
		}
	}
	return nil
}

// find returns the distinct nodes of the list. An error names the field.
func (l NodeList) find(g *graph.Graph, field string) ([]int32, error) {
	nodes, err := g.FindAll(l)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	return nodes, nil
}

// An EdgeList names edges by their ends: a CSV row of from,to,from,to,... as text,
// or an array of [from, to] pairs.
type EdgeList [][2]string

// TypeScript returns the type that the page sees.
func (EdgeList) TypeScript() string { return "[string, string][]" }

// UnmarshalText appends the pairs of a CSV row.
func (l *EdgeList) UnmarshalText(text []byte) error {
	ends, err := splitRow(string(text))
	if err != nil {
		return err
	}
	return l.appendPairs(ends)
}

// UnmarshalJSON reads an array of pairs, or a flat array of ends.
func (l *EdgeList) UnmarshalJSON(raw []byte) error {
	var pairs []NodeList
	if json.Unmarshal(raw, &pairs) != nil {
		pairs = make([]NodeList, 1)
		if err := pairs[0].UnmarshalJSON(raw); err != nil {
			return errors.New("it must be a list of [from, to] pairs")
		}
	}
	*l = EdgeList{}
	for _, pair := range pairs {
		if err := l.appendPairs(pair); err != nil {
			return err
		}
	}
	return nil
}

func (l *EdgeList) appendPairs(ends []string) error {
	if len(ends)%2 == 1 {
		return fmt.Errorf("%q has no other end: write edges as from,to,from,to", ends[len(ends)-1])
	}
	for i := 0; i < len(ends); i += 2 {
		*l = append(*l, [2]string{ends[i], ends[i+1]})
	}
	return nil
}

// find returns the edges of the list. An error names the field.
func (l EdgeList) find(g *graph.Graph, field string) ([]int32, error) {
	edges := make([]int32, len(l))
	for i, pair := range l {
		ends, err := NodeList(pair[:]).find(g, field)
		if err != nil {
			return nil, err
		}
		arc, ok := g.FindArc(ends[0], ends[len(ends)-1])
		if !ok {
			return nil, fmt.Errorf("%s: the network has no edge from %q to %q", field, pair[0], pair[1])
		}
		edges[i] = g.EdgeOf(arc)
	}
	return edges, nil
}

// An Amount is a number, or a share of some whole if it is written with a per cent sign.
type Amount struct {
	Value   float64
	Percent bool
}

// TypeScript returns the type that the page sees.
func (Amount) TypeScript() string { return "number | string" }

// UnmarshalText reads "12" or "5%".
func (a *Amount) UnmarshalText(text []byte) (err error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(string(text)), "%")
	a.Percent = percent
	a.Value, err = parseNumber(strings.TrimSpace(number))
	return err
}

func (a Amount) String() string {
	text := strconv.FormatFloat(a.Value, 'g', -1, 64)
	if a.Percent {
		return text + "%"
	}
	return text
}

// Of returns the amount, given the whole that a share refers to.
func (a Amount) Of(whole float64) float64 {
	if a.Percent {
		return a.Value * whole / 100
	}
	return a.Value
}

// nodeCount returns the amount as a number of nodes from 1 to n. A share is rounded,
// but never to nothing, and the notes say to what.
func (a Amount) nodeCount(field string, n int) (count int, notes []string, err error) {
	x := a.Of(float64(n))
	if a.Percent && x > 0 && a.Value <= 100 {
		x = max(1, math.Round(x))
		notes = []string{fmt.Sprintf("%s of %d nodes was taken as %s = %.0f.", a, n, field, x)}
	}
	if x < 1 || x > float64(n) || x != math.Trunc(x) {
		return 0, nil, fmt.Errorf("%s is %s, but must be a whole number from 1 to %d, the nodes that can be chosen", field, a, n)
	}
	return int(x), notes, nil
}

// Weights say where arcs get their weights: "degree", "file", or one number for all.
type Weights string

// TypeScript returns the type that the page sees.
func (Weights) TypeScript() string { return `"degree" | "file" | number` }

// UnmarshalText reads one of the two words or a probability.
func (w *Weights) UnmarshalText(text []byte) error {
	*w = Weights(strings.ToLower(strings.TrimSpace(string(text))))
	if *w == "degree" || *w == "file" {
		return nil
	}
	p, err := parseNumber(string(*w))
	if err != nil || p < 0 || p > 1 {
		return fmt.Errorf("%q is not degree, file or a probability from 0 to 1", text)
	}
	*w = Weights(strconv.FormatFloat(p, 'g', -1, 64))
	return nil
}

// MarshalJSON writes a number as a number.
func (w Weights) MarshalJSON() ([]byte, error) {
	if _, ok := w.number(); ok {
		return []byte(w), nil
	}
	return json.Marshal(string(w))
}

// on returns the weights, or if none were given the default for g.
func (w Weights) on(g *graph.Graph) Weights {
	switch {
	case w != "":
		return w
	case g.Weight != nil:
		return "file"
	}
	return "degree"
}

func (w Weights) number() (float64, bool) {
	p, err := strconv.ParseFloat(string(w), 64)
	return p, err == nil
}
