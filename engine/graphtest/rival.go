package graphtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// maxComplete is the most nodes for which a complete rival is built.
const maxComplete = 2000

// Rival returns a null graph on g's nodes, in g's order and with g's positions where they suit it:
//
//	empty, complete
//	star      centred on the node of highest degree
//	ring      through the nodes in order
//	shuffled  g's shape with the nodes in random places
//	rewired   g after as many tries at swapping the ends of two edges as a third of
//	          its edges, so that the degrees and about half of the edges stay
func Rival(g *graph.Graph, kind string, key rng.Key) (*graph.Graph, error) {
	n, random := g.Nodes(), key.Stream()
	var r graph.Records
	x, y := g.X, g.Y
	switch kind {
	case "complete":
		if n > maxComplete {
			return nil, fmt.Errorf("a complete rival may have %d nodes, not %d; an empty one gives the same test", maxComplete, n)
		}
		for v := range n {
			for u := range v {
				r.Add(u, v)
			}
		}
	case "star":
		hub := int32(0)
		for v := range int32(n) {
			if g.Out().Degree(v) > g.Out().Degree(hub) {
				hub = v
			}
		}
		for v := range n {
			r.Add(int(hub), v)
		}
	case "ring":
		for v := range n {
			r.Add(v, (v+1)%n)
		}
		x, y = nil, nil
	case "shuffled":
		place := nodesBut(n, nil)
		rng.Shuffle(random, place)
		for e, u := range g.From {
			r.Add(int(place[u]), int(place[g.To[e]]))
		}
		x, y = slices.Clone(x), slices.Clone(y)
		for v := range x {
			x[place[v]], y[place[v]] = g.X[v], g.Y[v]
		}
	case "rewired":
		r = rewire(g, random)
	}
	rival := graph.New(g.IDs, false, r)
	rival.X, rival.Y = x, y
	return rival, nil
}

func rewire(g *graph.Graph, random *rng.Stream) graph.Records {
	from, to := slices.Clone(g.From), slices.Clone(g.To)
	pair := func(u, v int32) [2]int32 { return [2]int32{min(u, v), max(u, v)} }
	taken := make(map[[2]int32]bool, len(from))
	for e, u := range from {
		taken[pair(u, to[e])] = true
	}
	for range (len(from) + 2) / 3 {
		e, f := random.IntN(len(from)), random.IntN(len(from))
		if random.IntN(2) == 0 {
			from[f], to[f] = to[f], from[f]
		}
		a, b := pair(from[e], to[f]), pair(from[f], to[e])
		if a[0] != a[1] && b[0] != b[1] && !taken[a] && !taken[b] {
			taken[a], taken[b], to[e], to[f] = true, true, to[f], to[e]
		}
	}
	return graph.Records{From: from, To: to}
}

// Align returns both graphs, undirected, on the same nodes in the alternative's order.
// A node that only one graph has is an error or, with pad, is isolated in the other.
func Align(null, alternative *graph.Graph, pad bool) (aligned, padded *graph.Graph, err error) {
	extra, missing := absent(null, alternative), absent(alternative, null)
	if !pad && len(extra)+len(missing) > 0 {
		var parts []string
		if len(extra) > 0 {
			parts = append(parts, "only the null graph has "+quote(extra))
		}
		if len(missing) > 0 {
			parts = append(parts, "only the alternative has "+quote(missing))
		}
		return nil, nil, fmt.Errorf("the graphs must have the same nodes, but %s; if those nodes just have no edges in the other graph, set pad", strings.Join(parts, ", and "))
	}
	if len(extra) > 0 {
		alternative = graph.New(slices.Concat(alternative.IDs, extra), false, graph.Records{From: slices.Clone(alternative.From), To: slices.Clone(alternative.To)})
	}
	place, err := alternative.FindAll(null.IDs)
	if err != nil {
		return nil, nil, err
	}
	var r graph.Records
	for e, u := range null.From {
		r.Add(int(place[u]), int(place[null.To[e]]))
	}
	return graph.New(alternative.IDs, false, r), alternative, nil
}

// absent lists the ids of g's nodes that other lacks.
func absent(g, other *graph.Graph) []string {
	return slices.DeleteFunc(slices.Clone(g.IDs), func(id string) bool {
		_, ok := other.Find(id)
		return ok
	})
}

// quote names the first few of some nodes, for a message.
func quote(ids []string) string {
	const few = 5
	var quoted []string
	for _, id := range ids[:min(few, len(ids))] {
		quoted = append(quoted, strconv.Quote(id))
	}
	if len(ids) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(ids)-few)
	}
	return strings.Join(quoted, ", ")
}
