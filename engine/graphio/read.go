// Package graphio reads networks from the files that people have.
package graphio

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
)

// A File is a named run of bytes from the user.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Options overrule what the reader would otherwise work out from the file.
type Options struct {
	Directed *bool `json:"directed" help:"read edges as one-way arcs (default: what the file says, else false)"`
}

// Read reads an edge list with two columns and an optional weight.
func Read(file File, _ *File, opt Options) (*graph.Graph, error) {
	data := file.Data
	if z, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if data, err = io.ReadAll(z); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	var rows [][]string
	directed := false
	for line := range strings.Lines(string(data)) {
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n,", r) })
		directed = directed || slices.Contains(cells, "Directed")
		cells = slices.DeleteFunc(cells, func(c string) bool { return c == "Directed" || c == "Undirected" })
		if len(cells) >= 2 && !strings.ContainsAny(line[:1], "#%") && !strings.EqualFold(cells[0], "source") {
			rows = append(rows, cells)
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s holds no edges", file.Name)
	}
	if rows[0][1] == strconv.Itoa(len(rows)-1) && len(rows) > 100 {
		rows = rows[1:]
	}
	var ids []string
	index := map[string]int{}
	node := func(id string) int {
		if _, ok := index[id]; !ok {
			index[id], ids = len(ids), append(ids, id)
		}
		return index[id]
	}
	var records graph.Records
	for _, row := range rows {
		records.Add(node(row[0]), node(row[1]))
		if len(rows[0]) > 2 {
			w, err := strconv.ParseFloat(row[len(row)-1], 64)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", file.Name, err)
			}
			records.Weight = append(records.Weight, w)
		}
	}
	if opt.Directed != nil {
		directed = *opt.Directed
	}
	return graph.New(ids, directed, records), nil
}
