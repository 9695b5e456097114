package edit

import (
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graph"
)

// MaxMeasured is the number of nodes past which distances are not kept for all pairs.
const MaxMeasured = 1000

// noPath is the distance between nodes that no path joins. No sum that holds it is shorter.
const noPath = MaxMeasured

// Closeness is counted in whole units of 1/closenessUnit, so that equal gains are equal in any order.
const closenessUnit = 1 << 40

// closeness is 1/d for a pair d steps apart, and 0 where there is no path.
var closeness = func() (table [noPath + 1]int64) {
	for d := 1; d < noPath; d++ {
		table[d] = closenessUnit / int64(d)
	}
	return table
}()

// Distances hold the number of steps from each node to each other, along arcs and without weights.
type Distances struct {
	g     *graph.Graph
	steps []uint16 // by rows

	sources, targets []int32 // scratch
}

// Measure finds all distances, in O(nm).
func Measure(g *graph.Graph) (*Distances, error) {
	n := g.Nodes()
	if n > MaxMeasured {
		return nil, fmt.Errorf("shortcuts are weighed over all pairs of nodes, so they take a network of at most %d nodes, and this one has %d", MaxMeasured, n)
	}
	d := &Distances{g: g, steps: slices.Repeat([]uint16{noPath}, n*n)}
	queue := make([]int32, 0, n)
	for source := range int32(n) {
		row := d.row(source)
		queue, row[source] = append(queue[:0], source), 0
		for head := 0; head < len(queue) && len(queue) < n; head++ {
			others, _ := g.Out().Of(queue[head])
			for _, v := range others {
				if row[v] == noPath {
					row[v], queue = row[queue[head]]+1, append(queue, v)
				}
			}
		}
	}
	return d, nil
}

func (d *Distances) row(v int32) []uint16 {
	n := d.g.Nodes()
	return d.steps[int(v)*n:][:n]
}

// With returns the distances once some edges are added, in O(n²) for each.
func (d *Distances) With(links ...Link) *Distances {
	next := &Distances{g: d.g, steps: slices.Clone(d.steps)}
	for _, link := range links {
		next.findHelped(link)
		fromHead := slices.Clone(next.row(link[1]))
		for _, s := range next.sources {
			row := next.row(s)
			via := row[link[0]] + 1
			for _, t := range next.targets {
				if row[t] = min(row[t], via+fromHead[t]); !d.g.Directed {
					next.row(t)[s] = row[t]
				}
			}
		}
	}
	return next
}

// findHelped lists the nodes that a link brings closer to its head, and those that it brings
// closer from its tail. Any pair that it helps has one of each.
func (d *Distances) findHelped(link Link) {
	d.sources, d.targets = d.sources[:0], d.targets[:0]
	fromTail, fromHead := d.row(link[0]), d.row(link[1])
	for v := range int32(len(fromTail)) {
		if row := d.row(v); row[link[0]]+1 < row[link[1]] {
			d.sources = append(d.sources, v)
		}
		if fromHead[v]+1 < fromTail[v] {
			d.targets = append(d.targets, v)
		}
	}
}

// gain returns the closeness that one more link would add.
func (d *Distances) gain(link Link) (sum int64) {
	d.findHelped(link)
	fromHead := d.row(link[1])
	for _, s := range d.sources {
		row := d.row(s)
		via := row[link[0]] + 1
		for _, t := range d.targets {
			if steps := via + fromHead[t]; steps < row[t] {
				sum += closeness[steps] - closeness[row[t]]
			}
		}
	}
	return sum
}

// A Change tells what some new edges do. Pairs are ordered if the graph is directed.
type Change struct {
	// Gain is the rise in the sum of 1/distance over all pairs, which divided by their number is the
	// efficiency of Latora and Marchiori 2001, "Efficient behavior of small-world networks".
	Gain float64 `json:"gain"`
	// Closer counts the pairs with a shorter path, and Joined those of them that had none.
	Closer int `json:"closer"`
	Joined int `json:"joined"`
}

// Since compares the distances with earlier ones.
func (d *Distances) Since(before *Distances) (c Change) {
	var sum int64
	for i, was := range before.steps {
		if now := d.steps[i]; now < was {
			sum, c.Closer = sum+closeness[now]-closeness[was], c.Closer+1
			if was == noPath {
				c.Joined++
			}
		}
	}
	if !d.g.Directed {
		sum, c.Closer, c.Joined = sum/2, c.Closer/2, c.Joined/2
	}
	c.Gain = math.Round(1e4*(float64(sum)/closenessUnit)) / 1e4
	return c
}

// Mean returns the mean distance of the pairs that a path joins, or 0 if there are none.
func (d *Distances) Mean() float64 {
	sum, pairs := 0, 0
	for _, steps := range d.steps {
		if steps > 0 && steps < noPath {
			sum, pairs = sum+int(steps), pairs+1
		}
	}
	return float64(sum) / float64(max(pairs, 1))
}
