package bounds

import (
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/spread"
)

// A region is M on the nodes that the seeds can reach, numbered from 0 in
// breadth-first order. Dropping the others keeps I - M invertible under linear threshold.
type region struct {
	nodes   []int32
	a       []float64
	missed  []float64 // the chance that every seed's try fails, were they independent
	c       []float64
	start   []int32 // node i's incoming arcs are at positions start[i] to start[i+1]
	tail    []int32
	weights []float64
}

func newRegion(net *spread.Network, seeds []int32) *region {
	const unreached, seeded = -1, -2
	nodes, b, in := net.Reachable(seeds)[len(seeds):], net.Alone(), net.Graph.In()
	place := slices.Repeat([]int32{unreached}, net.Graph.Nodes())
	for _, v := range seeds {
		place[v] = seeded
	}
	arcs := 0
	for i, v := range nodes {
		place[v] = int32(i)
		arcs += in.Degree(v)
	}
	n, back := len(nodes), reversed(net.Graph, b)
	r := &region{
		nodes: nodes, a: make([]float64, n), missed: slices.Repeat([]float64{1}, n), c: make([]float64, n),
		start: make([]int32, n+1), tail: make([]int32, 0, arcs), weights: make([]float64, 0, arcs),
	}
	for i, v := range nodes {
		tails, entering := in.Of(v)
		for j, u := range tails {
			switch w := b[entering[j]]; {
			case place[u] == seeded:
				r.a[i] += w
				r.missed[i] *= 1 - w
			case place[u] != unreached:
				r.tail, r.weights = append(r.tail, place[u]), append(r.weights, w)
				r.c[i] += float64(w * back[entering[j]])
			}
		}
		r.start[i+1] = int32(len(r.tail))
	}
	return r
}

func (r *region) ones() []float64 { return slices.Repeat([]float64{1}, len(r.nodes)) }

// inflow returns (Mᵀx)(i).
func (r *region) inflow(x []float64, i int) (total float64) {
	weights := r.weights[r.start[i]:r.start[i+1]]
	for j, u := range r.tail[r.start[i]:r.start[i+1]] {
		total += float64(weights[j] * x[u])
	}
	return total
}

// step returns Mᵀx.
func (r *region) step(x []float64) []float64 {
	next := make([]float64, len(x))
	for i := range next {
		next[i] = r.inflow(x, i)
	}
	return next
}

// rounds returns each node's chance of becoming active in rounds 1, 2 and 3 of linear
// threshold: a, g, and Mᵀg less the walks that step away from a node and straight back.
func (r *region) rounds() [3][]float64 {
	g := r.step(r.a)
	h := r.step(g)
	for i := range h {
		h[i] = max(0, h[i]-float64(r.a[i]*r.c[i]))
	}
	return [3][]float64{r.a, g, h}
}

func (r *region) largestOutWeight() float64 {
	out := make([]float64, len(r.nodes)+1)
	for j, u := range r.tail {
		out[u] += r.weights[j]
	}
	return slices.Max(out)
}

// walks is the update x ← min(1, a + Mᵀx), a union bound over a node's in-neighbours.
func (r *region) walks(x []float64, i int) float64 { return min(1, r.a[i]+r.inflow(x, i)) }

// product is the update x(v) ← 1 - Π_u (1 - b(u,v) x(u)), with the seeds held at 1.
// It bounds independent cascade because the tries' failures are positively correlated.
func (r *region) product(x []float64, i int) float64 {
	missed := r.missed[i]
	for j := r.start[i]; j < r.start[i+1]; j++ {
		missed *= 1 - float64(r.weights[j]*x[r.tail[j]])
	}
	return 1 - missed
}

// descend applies an update in place until x settles, and reports whether it did. If x
// bounds the chances from above, it still does after any number of updates; starting
// from below would give no bound until the limit.
func (r *region) descend(x []float64, update func(x []float64, i int) float64) bool {
	tolerance := 1e-12
	if len(x) > 200 {
		tolerance = 1e-7 // which halves the passes where they take time
	}
	for range max(100, 2_000_000/(1+len(x)+len(r.tail))) {
		change := 0.0
		for i, old := range x {
			if now := update(x, i); now < old {
				x[i] = now
				change += old - now
			}
		}
		if change <= tolerance*float64(len(x)) {
			return true
		}
	}
	return false
}

// maxTruncatedWork bounds nodes times arcs for [Truncated].
const maxTruncatedWork = 200_000

// Truncated returns UBt, the weight of all walks from the seeds that have no more arcs
// than there are other nodes. It is an upper bound for every submodular model, and can
// be below UB only on a small network. It is +Inf on a large one.
func Truncated(net *spread.Network, seeds []int32) float64 {
	steps := len(net.Open()) - len(seeds)
	if !net.Submodular() || steps*(steps+net.Graph.Arcs()) > maxTruncatedWork {
		return math.Inf(1)
	}
	r := newRegion(net, seeds)
	total, x := float64(len(seeds)), r.a
	for range steps {
		total, x = total+numeric.Sum(x), r.step(x)
	}
	return total
}

// spectral returns |A| + √(ρ|A|(n-|A|)/(1-ρ)), where ρ < 1 is the spectral radius of
// (H + Hᵀ)/2 and H(u,v) = -ln(1 - b(u,v)) for v outside A (Lemonnier, Scaman and
// Vayatis 2014, "Tight bounds for influence in diffusion networks"). For ρ it takes
// the upper bound max (Hx)/x, which holds for any positive x, along a power iteration.
func spectral(net *spread.Network, seeds []int32) float64 {
	g := net.Graph
	seeded, half := indicator(g.Nodes(), seeds), make([]float64, g.Edges())
	for arc, w := range net.Weight {
		if _, v := g.Ends(int32(arc)); seeded[v] == 0 {
			half[g.EdgeOf(int32(arc))] -= math.Log1p(-w) / 2
		}
	}
	x, y := slices.Repeat([]float64{1}, g.Nodes()), make([]float64, g.Nodes())
	rho := math.Inf(1)
	for range 40 {
		clear(y)
		for e, h := range half {
			u, v := g.From[e], g.To[e]
			y[u] += float64(h * x[v])
			y[v] += float64(h * x[u])
		}
		largest, xy, xx := 0.0, 0.0, 0.0
		for v := range x {
			largest, xy, xx = max(largest, y[v]/x[v]), xy+float64(x[v]*y[v]), xx+float64(x[v]*x[v])
			x[v] = x[v]/4 + y[v] // the shift keeps x positive, and stops it swinging
		}
		if rho = min(rho, largest); xy >= xx {
			return math.Inf(1) // the Rayleigh quotient shows that ρ ≥ 1
		}
	}
	if rho >= 1 {
		return math.Inf(1)
	}
	k, n := float64(len(seeds)), float64(len(net.Open()))
	return k + math.Sqrt(rho*k*(n-k)/(1-rho))
}
