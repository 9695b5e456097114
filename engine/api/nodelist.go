//go:build !core

package api

import (
	"context"
	"fmt"
	"strings"
)

var _ = define(Operation{Name: "nodelist", Help: "read a pasted list of nodes", PageOnly: true}, readNodeList)

// NodeListRequest holds ids or labels, separated by line ends, commas, semicolons or spaces.
type NodeListRequest struct {
	OnGraph
	Text string `json:"text"`
}

// NodeListResult holds the distinct nodes.
type NodeListResult struct {
	Nodes NodeList `json:"nodes"`
}

// nodeListSplits cut a text ever finer, for as long as a piece names no node.
var nodeListSplits = []func(string) []string{
	func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	},
	func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return r == '\t' || r == ';' })
	},
	func(text string) []string {
		cells, _ := splitRow(text) // lazy quotes never fail
		return cells
	},
	strings.Fields,
}

func readNodeList(_ context.Context, job *Job, req *NodeListRequest) (*NodeListResult, error) {
	g, _, err := req.graph(job)
	if err != nil {
		return nil, err
	}
	named := map[string][]string{}
	for v, id := range g.IDs {
		name := strings.ToLower(g.Name(int32(v)))
		named[name] = append(named[name], id)
	}
	var ids []string
	var take func(text string, depth int) error
	take = func(text string, depth int) error {
		text = strings.TrimSpace(text)
		_, isID := g.Find(text)
		switch matches := named[strings.ToLower(text)]; {
		case isID:
			ids = append(ids, text)
		case len(matches) == 1:
			ids = append(ids, matches[0])
		case len(matches) > 1:
			return fmt.Errorf("%q names %d nodes; use an id, such as %q", text, len(matches), matches[0])
		case depth == len(nodeListSplits):
			return fmt.Errorf("the network has no node %.60q", text)
		default:
			for _, piece := range nodeListSplits[depth](text) {
				if err := take(piece, depth+1); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if err := take(req.Text, 0); err != nil {
		return nil, err
	}
	nodes, err := g.FindAll(ids)
	return &NodeListResult{g.IDsOf(nodes)}, err
}
