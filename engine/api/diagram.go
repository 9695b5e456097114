//go:build !core

package api

import (
	"context"

	"cascadelab/engine/graph"
	"cascadelab/engine/layout"
	"cascadelab/engine/rng"
)

// A Diagram is a graph to draw that is not the open one.
type Diagram struct {
	IDs  []string  `json:"ids"`
	X    []float32 `json:"x"`
	Y    []float32 `json:"y"`
	From []int32   `json:"from"`
	To   []int32   `json:"to"`
}

func diagramOf(ctx context.Context, g *graph.Graph) *Diagram {
	x, y := g.X, g.Y
	if x == nil {
		x, y = layout.Arrange(ctx, g, rng.New(1, "layout"), nil)
	}
	return &Diagram{append([]string{}, g.IDs...), x, y, append([]int32{}, g.From...), append([]int32{}, g.To...)}
}

// sketchNodes is the most nodes that are sketched.
const sketchNodes = 500

// sketchOf returns the diagram of a small graph, and nil for a larger one.
func sketchOf(ctx context.Context, g *graph.Graph) *Diagram {
	if g.Nodes() > sketchNodes {
		return nil
	}
	return diagramOf(ctx, g)
}
