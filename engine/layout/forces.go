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

	// Pushes come from where the nodes stood when the tree was built, so they can be found in any order.
	const block = 256
	var t tree
	pushes := make([]point, n)
	push := func(_, b int) {
		for i := b * block; i < min(n, (b+1)*block); i++ {
			pushes[i] = t.push(t.bodies[i].at)
		}
	}
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		t.build(p.at)
		parallel.Each(ctx, (n+block-1)/block, push)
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

// A tree groups far nodes so that they push as one (Barnes and Hut 1986). Its cells
// are in depth-first order, and each knows where to go on if it is not opened.
type tree struct {
	bodies  []body
	cells   []cell
	opening float64
}

type body struct {
	at   point
	node int32
}

type cell struct {
	centre point
	mass   float64
	near   float64 // within this squared distance, the cell is opened
	skip   int
}

func (t *tree) build(at []point) {
	if t.bodies == nil {
		t.bodies = make([]body, len(at))
		for v := range t.bodies {
			t.bodies[v].node = int32(v)
		}
		if t.opening = 0.6; len(at) <= 500 {
			t.opening = 3
		}
	}
	for i, b := range t.bodies {
		t.bodies[i].at = at[b.node]
	}
	t.cells = t.cells[:0]
	t.add(t.bodies)
}

// add appends a cell for the bodies, and splits them across their longer side.
func (t *tree) add(bodies []body) {
	lo, hi, sum := bodies[0].at, bodies[0].at, point{}
	for _, b := range bodies {
		sum = sum.plus(b.at)
		// The built-in min and max, which mind NaN and signed zeros, are calls in WebAssembly.
		if b.at.x < lo.x {
			lo.x = b.at.x
		} else if b.at.x > hi.x {
			hi.x = b.at.x
		}
		if b.at.y < lo.y {
			lo.y = b.at.y
		} else if b.at.y > hi.y {
			hi.y = b.at.y
		}
	}
	size, centre, self := hi.minus(lo), sum.times(1/float64(len(bodies))), len(t.cells)
	t.cells = append(t.cells, cell{centre: centre, mass: float64(len(bodies))})
	left := 0
	for i, b := range bodies {
		if size.x >= size.y && b.at.x < centre.x || size.x < size.y && b.at.y < centre.y {
			bodies[i], bodies[left] = bodies[left], b
			left++
		}
	}
	if left > 0 && left < len(bodies) {
		t.cells[self].near = t.opening * size.squared()
		t.add(bodies[:left])
		t.add(bodies[left:])
	}
	t.cells[self].skip = len(t.cells)
}

// push returns the repulsion at a point.
func (t *tree) push(at point) (force point) {
	cells := t.cells
	for i := 0; i < len(cells); {
		c := &cells[i]
		d := at.minus(c.centre)
		d2 := d.squared()
		if d2 < c.near {
			i++
			continue
		}
		force, i = force.plus(d.times(c.mass/(d2+1e-9))), c.skip
	}
	return force
}
