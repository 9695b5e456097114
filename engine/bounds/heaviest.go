package bounds

import (
	"cascadelab/engine/graph"
	"cascadelab/engine/spread"
)

// Heaviest is a submodular oracle of the triggering lower bound: the sum over all
// nodes of the weight of the heaviest path from a seed. A gain is one search by
// Dijkstra's method, confined to the nodes that the new seed is closer to.
type Heaviest struct {
	out   *graph.Adjacency
	b     []float64
	floor float64
	best  []float64
	queue graph.Frontier // by the negative weight
	undo  []graph.Visit  // by the weight before
}

// NewHeaviest returns an oracle that leaves out the paths no heavier than floor, which
// keeps its searches local and the bound valid.
func NewHeaviest(net *spread.Network, floor float64) *Heaviest {
	return &Heaviest{out: net.Graph.Out(), b: net.Alone(), floor: floor, best: make([]float64, net.Graph.Nodes())}
}

// Items returns the number of nodes.
func (h *Heaviest) Items() int { return len(h.best) }

// Reset takes all seeds away.
func (h *Heaviest) Reset() { clear(h.best) }

// Add makes x a seed.
func (h *Heaviest) Add(x int32) { h.extend([]int32{x}, true) }

// Gain returns what seeding x would add to the bound.
func (h *Heaviest) Gain(x int32) float64 { return h.extend([]int32{x}, false) }

func (h *Heaviest) extend(seeds []int32, keep bool) (gain float64) {
	h.undo = h.undo[:0]
	offer := func(v int32, weight float64) {
		if weight > h.best[v] && weight > h.floor {
			h.undo = append(h.undo, graph.Visit{Node: v, Key: h.best[v]})
			gain += weight - h.best[v]
			h.best[v] = weight
			h.queue.Push(v, -weight)
		}
	}
	for _, v := range seeds {
		offer(v, 1)
	}
	for len(h.queue) > 0 {
		if top := h.queue.Pop(); -top.Key == h.best[top.Node] {
			heads, arcs := h.out.Of(top.Node)
			for i, v := range heads {
				offer(v, float64(-top.Key*h.b[arcs[i]]))
			}
		}
	}
	for i := len(h.undo) - 1; i >= 0 && !keep; i-- {
		h.best[h.undo[i].Node] = h.undo[i].Key
	}
	return gain
}
