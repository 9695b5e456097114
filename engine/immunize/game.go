package immunize

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// MaxRounds is the number of moves after which an outbreak runs to its end unchecked.
const MaxRounds = 200

// A Game is one outbreak, before each round of which a player may quarantine a few
// healthy nodes. Its luck is that of a [spread.Cascade], so all players meet the same.
type Game struct {
	Net      *spread.Network // after vaccination
	Seeds    []int32
	PerRound int
	RNG, Run int
}

// A Position is a game after some moves, with nothing of its future.
type Position struct {
	Moves [][]int32
	// Trace ends with the round after the last move.
	Trace *spread.Trace
	// Threatened lists the healthy nodes that the next round may reach.
	Threatened []int32
	Infected   int

	net *spread.Network
}

// Over reports whether the outbreak has ended.
func (p *Position) Over() bool { return len(p.Threatened) == 0 }

// Play checks the moves, and returns the position after them.
//
// A node that was healthy until its quarantine passed nothing on, so the run is the
// same as if it had been immune all along, and is replayed that way.
func (g *Game) Play(moves [][]int32) (*Position, error) {
	ids := g.Net.Graph.IDs
	pos := g.position(nil)
	for i, move := range moves {
		switch {
		case pos.Over():
			return nil, fmt.Errorf("the outbreak ended before round %d", i+1)
		case len(move) > g.PerRound:
			return nil, fmt.Errorf("round %d quarantines %d nodes, but %d are allowed", i+1, len(move), g.PerRound)
		}
		for _, v := range move {
			if pos.Trace.Round[v] >= 0 {
				return nil, fmt.Errorf("node %q is infected by round %d, so it is too late to quarantine it", ids[v], i+1)
			}
			if pos.net.Immune[v] {
				return nil, fmt.Errorf("node %q is already protected in round %d", ids[v], i+1)
			}
		}
		pos = g.position(moves[:i+1])
	}
	return pos, nil
}

func (g *Game) position(moves [][]int32) *Position {
	pos := &Position{Moves: moves, net: g.Net.Without(slices.Concat(moves...), nil)}
	t, now := spread.NewCascade(pos.net, g.RNG).Trace(g.Run, g.Seeds), int32(len(moves))
	if now == MaxRounds {
		now = math.MaxInt32 - 2
	}
	for v, round := range t.Round {
		if round > now {
			t.Round[v], t.Cause[v] = -1, -1
		} else if round >= 0 {
			pos.Infected++
		}
	}
	tries := &t.Tries
	seen, _ := slices.BinarySearch(tries.Round, now+1)
	next, _ := slices.BinarySearch(tries.Round, now+2)
	for i := seen; i < next; i++ {
		if tries.Outcome[i] != spread.Blocked {
			pos.Threatened = append(pos.Threatened, tries.To[i])
		}
	}
	slices.Sort(pos.Threatened)
	pos.Threatened = slices.Compact(pos.Threatened)
	// Tries from before a node's quarantine failed by themselves.
	since := make([]int32, len(t.Round))
	for i, move := range moves {
		for _, v := range move {
			since[v] = int32(i + 1)
		}
	}
	for i, v := range tries.To[:seen] {
		if tries.Round[i] < since[v] {
			tries.Outcome[i] = spread.Failed
		}
	}
	// Thresholds would give the future away, and pressures mean little without them.
	*tries = spread.Tries{Round: tries.Round[:seen], From: tries.From[:seen], To: tries.To[:seen], Weight: tries.Weight[:seen], Outcome: tries.Outcome[:seen]}
	t.Active, t.Threshold = t.Active[:min(len(t.Active), int(now)+1)], nil
	pos.Trace = t
	return pos
}

// Greedy plays until the game or ctx ends. In each round it simulates what may yet happen,
// without seeing the game's luck, and quarantines the nodes that would save most.
func (g *Game) Greedy(ctx context.Context, key rng.Key) *Position {
	graph := g.Net.Graph
	forest, grove := newForest(graph), newGrove(graph.Nodes())
	pos := g.position(nil)
	for !pos.Over() && ctx.Err() == nil {
		front, healthy, weight := pos.future()
		forest.weigh(g.Net.Model, weight)
		grove.reset()
		forest.work = 0
		for run := 0; run < 8 || run < 2000 && forest.work < 200_000; run++ {
			grove.add(forest.grow(front, key.At(len(pos.Moves)).At(run)))
		}
		pos = g.position(append(pos.Moves, grove.choose(healthy, g.PerRound)))
	}
	return pos
}

// future returns the rest of the outbreak as a new one: its seeds, the healthy nodes,
// and its weights. A threshold that withstood the pressure s is uniform on (s, 1], so
// under linear threshold the weights into such a node grow by 1/(1 - s).
func (p *Position) future() (front, healthy []int32, weight []float64) {
	graph, round, now := p.net.Graph, p.Trace.Round, int32(len(p.Moves))
	weight = make([]float64, graph.Arcs())
	for _, v := range p.net.Open() {
		if round[v] >= 0 {
			if round[v] == now {
				front = append(front, v)
			}
			continue
		}
		healthy = append(healthy, v)
		tails, arcs := graph.In().Of(v)
		room := 1.0
		for i, u := range tails {
			if spent := round[u] >= 0 && round[u] < now; !spent {
				weight[arcs[i]] = p.net.Weight[arcs[i]]
			} else if p.net.Model == spread.LT {
				room -= p.net.Weight[arcs[i]]
			}
		}
		for _, arc := range arcs {
			weight[arc] /= max(room, crumb)
		}
	}
	return front, healthy, weight
}
