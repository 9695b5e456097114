package layout

import (
	"context"
	"math"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
)

// relax moves the nodes under springs and repulsion (after Fruchterman and Reingold
// 1991, and Hu 2005, "Efficient, high-quality force-directed graph drawing"). An edge
// of length d pulls with d², every pair pushes with 1/d, and each step moves a node a
// set distance, which shrinks, along its force. Springs are weaker between nodes of
// high degree, so that dense cores open up.
func (p *part) relax(ctx context.Context, steps int, progress parallel.Progress) {
	if steps < 4 { // too few to do more good than harm
		return
	}
	n := len(p.at)
	loose := make([]float64, n)
	for v := range loose {
		loose[v] = 1 / math.Sqrt(math.Sqrt(float64(len(p.neighbours(v)))))
	}
	// At rest, the springs' sum of d³ equals the number of pairs. Start at that size.
	energy := 0.0
	for v, at := range p.at {
		for _, u := range p.neighbours(v) {
			d2 := at.minus(p.at[u]).squared()
			energy += float64(d2 * math.Sqrt(d2) * loose[v] * loose[u])
		}
	}
	scale := numeric.Pow(float64(n)*float64(n-1)/energy, 1.0/3)
	for v, at := range p.at {
		p.at[v] = at.times(scale)
	}
	spacing := scale
	move := 0.12 * spacing * math.Sqrt(float64(n))
	cooling := numeric.Pow(max(0.02*spacing/move, 0.3/float64(steps)), 1/float64(steps))

	t, pushes := newTree(n), make([]point, n)
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		t.repel(p.at, pushes)
		for i, b := range t.bodies {
			v := int(b.node)
			at, force := p.at[v], pushes[i]
			for _, u := range p.neighbours(v) {
				d := p.at[u].minus(at)
				force = force.plus(d.times(math.Sqrt(d.squared()) * loose[v] * loose[u]))
			}
			p.at[v] = at.plus(force.times(move / (math.Sqrt(force.squared()) + 1e-12)))
		}
		move *= cooling
		progress.Report(step+1, steps)
	}
}
