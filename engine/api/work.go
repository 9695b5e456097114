//go:build !core

package api

import (
	"fmt"

	"cascadelab/engine/graph"
)

// maxWork is the most steps of arithmetic that a request may be sure to take: many hours' worth.
const maxWork = 1e13

// checkWork refuses fields that are each in range but together out of reach. The
// product of the factors is the steps that they ask for, and advice names what to lower.
func checkWork(advice string, factors ...int) error {
	work := 1.0
	for _, factor := range factors {
		work *= float64(factor)
	}
	if work > maxWork {
		return fmt.Errorf("together the settings ask for about %.1e steps, and the limit is %.0e: use fewer %s", work, maxWork, advice)
	}
	return nil
}

// passOver returns the steps of one pass over a graph.
func passOver(g *graph.Graph) int { return g.Nodes() + 2*g.Edges() }
