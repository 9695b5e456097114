// Package layout places a graph's nodes in the plane.
//
// Each component starts from pivot MDS, which gets the overall shape right, is
// relaxed by forces, and is then packed beside the largest. The work is
// capped, so a huge graph gets a rougher picture rather than a long wait.
//
// Links to generated networks rely on these positions, so they are frozen.
package layout

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

type point struct{ x, y float64 }

func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) times(s float64) point { return point{float64(p.x * s), float64(p.y * s)} }
func (p point) squared() float64      { return float64(p.x*p.x) + float64(p.y*p.y) }

// A part is one component, with its nodes renumbered from 0.
type part struct {
	nodes  []int32 // in the graph
	start  []int32
	others []int32
	at     []point
	radius float64
}

func (p *part) neighbours(v int) []int32 { return p.others[p.start[v]:p.start[v+1]] }

// margin is the room around a part.
const margin = 0.45

// forceWork is the number of node moves that a whole layout may take.
const forceWork = 750_000

// Arrange returns a position for every node, in units of about one node's spacing.
// Direction and weights are ignored.
func Arrange(ctx context.Context, g *graph.Graph, key rng.Key, progress parallel.Progress) (x, y []float32) {
	parts := split(g)
	n := g.Nodes()
	steps := min(400, forceWork/(n+g.Edges()/50+1))
	done := 0
	for i, p := range parts {
		size := len(p.nodes)
		p.at = make([]point, size)
		if size > 1 && ctx.Err() == nil {
			p.scale(key.At(i), n+g.Edges())
			p.relax(ctx, min(steps, 10*size), progress.Part(float64(done)/float64(n), float64(done+size)/float64(n)))
		}
		p.normalize()
		p.openCore()
		done += size
	}
	pack(parts)
	x, y = make([]float32, n), make([]float32, n)
	for _, p := range parts {
		for i, v := range p.nodes {
			x[v], y[v] = float32(p.at[i].x), float32(p.at[i].y)
		}
	}
	return x, y
}

// split returns the components, largest first.
func split(g *graph.Graph) []*part {
	component, sizes := g.Components()
	parts := make([]*part, len(sizes))
	for c, size := range sizes {
		parts[c] = &part{nodes: make([]int32, 0, size), start: make([]int32, 1, size+1)}
	}
	local := make([]int32, g.Nodes())
	for v, c := range component {
		local[v] = int32(len(parts[c].nodes))
		parts[c].nodes = append(parts[c].nodes, int32(v))
	}
	sides := []*graph.Adjacency{g.Out()}
	if g.Directed {
		sides = append(sides, g.In())
	}
	for _, p := range parts {
		arcs := 0
		for _, v := range p.nodes {
			for _, side := range sides {
				arcs += side.Degree(v)
			}
		}
		p.others = make([]int32, 0, arcs)
		for _, v := range p.nodes {
			for _, side := range sides {
				for _, u := range side.Node[side.Start[v]:side.Start[v+1]] {
					p.others = append(p.others, local[u])
				}
			}
			p.start = append(p.start, int32(len(p.others)))
		}
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(len(b.nodes), len(a.nodes)) })
	return parts
}

// normalize centres the part, turns its long axis level, gives it an area in
// proportion to its nodes, and draws in the stragglers of a large one.
func (p *part) normalize() {
	n := float64(len(p.at))
	var centre point
	for _, at := range p.at {
		centre = centre.plus(at.times(1 / n))
	}
	var xx, xy, yy float64
	for i, at := range p.at {
		at = at.minus(centre)
		p.at[i], xx, xy, yy = at, xx+float64(at.x*at.x), xy+float64(at.x*at.y), yy+float64(at.y*at.y)
	}
	axis := point{1, 0}
	if lead := (point{xx - yy + math.Sqrt(point{xx - yy, 2 * xy}.squared()), 2 * xy}); lead.squared() > 0 {
		axis = lead.times(1 / math.Sqrt(lead.squared()))
	}
	typical := 0.55 * math.Sqrt(n-1) // the root mean square distance from the centre
	scale := typical / max(math.Sqrt((xx+yy)/n), 1e-12)
	p.radius = 0
	for i, at := range p.at {
		at = at.times(scale)
		at = at.times(axis.x).plus(point{at.y, -at.x}.times(axis.y))
		r := math.Sqrt(at.squared())
		if edge := float64(1.5 * typical); n > smallPart && r > edge {
			drawnIn := edge + float64(0.3*typical*math.Log1p((r-edge)/(0.3*typical)))
			at, r = at.times(drawnIn/r), drawnIn
		}
		p.at[i], p.radius = at, max(p.radius, r)
	}
	p.radius += margin
}

// openCore evens out the density of a large part with hubs, which forces leave as a
// tight ball in a thin haze. Each node moves along its ray, most of the way to where
// its rank by distance would put it in an even disc.
func (p *part) openCore() {
	n, hub := len(p.at), 0
	for v := range n {
		hub = max(hub, len(p.neighbours(v)))
	}
	if n <= smallPart || hub*n < 6*len(p.others) {
		return
	}
	order := make([]int32, n)
	for v := range order {
		order[v] = int32(v)
	}
	slices.SortFunc(order, func(u, v int32) int { return cmp.Or(cmp.Compare(p.at[u].squared(), p.at[v].squared()), int(u-v)) })
	const share = 0.7
	for rank, v := range order {
		even := (p.radius - margin) * math.Sqrt(float64(rank+1)/float64(n))
		p.at[v] = p.at[v].times(1 - share + share*even/max(math.Sqrt(p.at[v].squared()), 1e-12))
	}
}
