package netinfer

import (
	"container/heap"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"cascadelab/engine/cascades"
	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

// A Planting says how to make cascades on a known network. Each starts at a random node.
// Each arc passes it on with the same chance, after a random delay of mean 1.
type Planting struct {
	Count  int
	Chance float64
	// Delay is exponential, rayleigh or powerlaw.
	Delay string
	// Horizon is how long each cascade is watched.
	Horizon float64
	// Change, if positive, puts all cascades on one clock from 0 to [Clock], and moves
	// that share of the edges to other nodes at half time.
	Change float64
	Key    rng.Key
}

// Clock is the time over which cascades start on a network that changes.
const Clock = 100

// maxPlanted is the most infections that are made.
const maxPlanted = 2_000_000

// Plant returns cascades of at least two nodes, and the arcs that carried them.
func Plant(ctx context.Context, g *graph.Graph, p Planting) (*cascades.Set, []cascades.Arc, error) {
	if g.Edges() == 0 {
		return nil, nil, errors.New("the network has no edge to carry a cascade")
	}
	later := g
	if p.Change > 0 {
		later = moved(g, p.Change, p.Key.For("change").Stream())
	}
	set, random, infected := cascades.New(g.IDs), p.Key.Stream(), make([]bool, g.Nodes())
	var infections []cascades.Infection
	for tries := 0; set.Count() < p.Count && ctx.Err() == nil; tries++ {
		if tries > 1000*(set.Count()+100) {
			return nil, nil, errors.New("hardly any cascade gets past its first node; raise the chance or the horizon")
		}
		start := 0.0
		if p.Change > 0 {
			start = Clock * float64(set.Count()) / float64(p.Count)
		}
		infections = infections[:0]
		for queue := (&arrivals{{Node: int32(random.IntN(g.Nodes())), Time: start}}); queue.Len() > 0; {
			at, _ := heap.Pop(queue).(cascades.Infection)
			if infected[at.Node] {
				continue
			}
			infected[at.Node], infections = true, append(infections, at)
			heads, _ := g.Out().Of(at.Node)
			if at.Time >= Clock/2 {
				heads, _ = later.Out().Of(at.Node)
			}
			for _, v := range heads {
				if random.Float64() >= p.Chance {
					continue
				}
				if t := at.Time + p.delay(random); t <= start+p.Horizon && (p.Change == 0 || t < Clock) {
					heap.Push(queue, cascades.Infection{Node: v, Time: t})
				}
			}
		}
		for _, at := range infections {
			infected[at.Node] = false
		}
		if len(infections) > 1 {
			set.Add(strconv.Itoa(set.Count()), infections)
		}
		if len(set.Node) > maxPlanted {
			return nil, nil, fmt.Errorf("the cascades would hold more than %d infections; lower the chance or their number", maxPlanted)
		}
	}
	return set, arcsOf(g, later), ctx.Err()
}

func (p Planting) delay(random *rng.Stream) float64 {
	x := -math.Log(1 - random.Float64())
	switch p.Delay {
	case "rayleigh":
		return 2 * math.Sqrt(x/math.Pi)
	case "powerlaw":
		return numeric.Exp(x/2) / 2
	}
	return x
}

// moved returns g with a share of its edges carried to other nodes by one permutation.
func moved(g *graph.Graph, share float64, random *rng.Stream) *graph.Graph {
	place := make([]int, g.Nodes())
	for v := range place {
		place[v] = v
	}
	rng.Shuffle(random, place)
	var r graph.Records
	for e, u := range g.From {
		if v := g.To[e]; random.Float64() < share {
			r.Add(place[u], place[v])
		} else {
			r.Add(int(u), int(v))
		}
	}
	return graph.New(g.IDs, g.Directed, r)
}

// arcsOf lists the arcs of a network before and after half time.
func arcsOf(before, after *graph.Graph) (arcs []cascades.Arc) {
	for i, g := range []*graph.Graph{before, after} {
		for a := range int32(g.Arcs()) {
			u, v := g.Ends(a)
			arc := cascades.Arc{From: g.IDs[u], To: g.IDs[v]}
			_, early := before.FindArc(u, v)
			if _, late := after.FindArc(u, v); early != late {
				arc.Times, arc.Rates = []float64{0, Clock / 2}, []float64{float64(1 - i), float64(i)}
			}
			if i == 0 || !early {
				arcs = append(arcs, arc)
			}
		}
	}
	return arcs
}

// arrivals is a heap of infections on their way, earliest first.
type arrivals []cascades.Infection

func (a arrivals) Len() int           { return len(a) }
func (a arrivals) Less(i, j int) bool { return a[i].Time < a[j].Time }
func (a arrivals) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }

func (a *arrivals) Push(x any) {
	at, _ := x.(cascades.Infection)
	*a = append(*a, at)
}

func (a *arrivals) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}
