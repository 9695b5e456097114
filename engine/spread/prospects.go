package spread

import (
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
)

// Prospects guess at the spread of each node from the weights alone.
type Prospects struct {
	// Of is the expected number of live walks of up to three arcs from each node.
	Of []float32
	// Best lists the open nodes with the highest prospects, at most 1,024, highest first.
	Best []int32
}

func (net *Network) prospect() Prospects {
	out, walks := net.Graph.Out(), slices.Clone(net.OutWeight())
	for v := range walks {
		walks[v]++
	}
	shorter := make([]float32, len(walks))
	for range 2 {
		shorter, walks = walks, shorter
		for u := range int32(len(walks)) {
			heads, arcs := out.Of(u)
			sum := 1.0
			for i, v := range heads {
				sum += float64(net.Weight[arcs[i]] * float64(shorter[v]))
			}
			walks[u] = float32(sum)
		}
	}
	top := make(numeric.Largest, min(len(net.Open()), 1024))
	for _, v := range net.Open() {
		top.Offer(int(math.Float32bits(walks[v]))*graph.MaxNodes + int(v))
	}
	slices.Sort(top)
	p := Prospects{Of: walks}
	for _, key := range slices.Backward(top) {
		p.Best = append(p.Best, int32(key%graph.MaxNodes))
	}
	return p
}
