package influence

import (
	"math/bits"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// An oracle knows the exact spread of any seeds, from every live-arc graph of a tiny
// network. It shares no code with the samplers.
type oracle struct {
	net    *spread.Network
	worlds []world
	known  map[uint64]float64
}

type world struct {
	chance float64
	reach  []uint64 // from each node
}

func newOracle(net *spread.Network) *oracle {
	o := &oracle{net: net, known: map[uint64]float64{}}
	g := net.Graph
	var decide func(arc int32, chance float64, live []int32)
	decide = func(arc int32, chance float64, live []int32) {
		if chance < 1e-15 {
			return
		}
		if int(arc) == g.Arcs() {
			o.worlds = append(o.worlds, world{chance, closure(g, live)})
			return
		}
		p := net.Weight[arc]
		if net.Model == spread.LT { // given that no earlier arc into the same node is the live one
			_, head := g.Ends(arc)
			left := 1.0
			for earlier := range arc {
				if _, other := g.Ends(earlier); other == head {
					if left -= net.Weight[earlier]; slices.Contains(live, earlier) {
						p = 0
					}
				}
			}
			p = min(1, p/max(left, 1e-15))
		}
		decide(arc+1, chance*p, append(slices.Clip(live), arc))
		decide(arc+1, chance*(1-p), live)
	}
	decide(0, 1, nil)
	return o
}

func closure(g *graph.Graph, live []int32) []uint64 {
	reach := make([]uint64, g.Nodes())
	for v := range reach {
		reach[v] = 1 << v
	}
	for range live {
		for _, arc := range live {
			u, v := g.Ends(arc)
			reach[u] |= reach[v]
		}
	}
	return reach
}

func (o *oracle) spread(seeds []int32) float64 {
	set := uint64(0)
	for _, v := range seeds {
		set |= 1 << v
	}
	if _, ok := o.known[set]; !ok {
		o.known[set] = 0
		for _, w := range o.worlds {
			reached := uint64(0)
			for _, v := range seeds {
				reached |= w.reach[v]
			}
			o.known[set] += w.chance * float64(bits.OnesCount64(reached))
		}
	}
	return o.known[set]
}

func (o *oracle) best(k int) float64 {
	best := 0.0
	eachSubset(o.net.Open(), k, nil, func(seeds []int32) { best = max(best, o.spread(seeds)) })
	return best
}

func eachSubset(nodes []int32, k int, chosen []int32, visit func([]int32)) {
	if k == 0 {
		visit(chosen)
	}
	for i := 0; k > 0 && i < len(nodes); i++ {
		eachSubset(nodes[i+1:], k-1, append(chosen, nodes[i]), visit)
	}
}

// randomNetwork has the given number of arcs, with unequal weights that suit both models.
func randomNetwork(model spread.Model, n, arcs, seed int) *spread.Network {
	draws := rng.New(seed, "network").Stream()
	var r graph.Records
	for range arcs {
		r.Add(draws.IntN(n*2/3), draws.IntN(n))
	}
	g := graph.New(graph.Numbered(n), true, r)
	weight := spread.DegreeWeights(g)
	for arc := range weight {
		weight[arc] *= 0.3 + 0.7*draws.Float64()
	}
	return spread.NewNetwork(g, model, weight)
}

// stars are disjoint, each with its hub first and arcs of weight p to its leaves.
func stars(model spread.Model, p float64, sizes ...int) *spread.Network {
	var r graph.Records
	hub := 0
	for _, size := range sizes {
		for leaf := 1; leaf < size; leaf++ {
			r.Add(hub, hub+leaf)
		}
		hub += size
	}
	g := graph.New(graph.Numbered(hub), true, r)
	return spread.NewNetwork(g, model, slices.Repeat([]float64{p}, g.Arcs()))
}
