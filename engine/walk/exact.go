package walk

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/spectral"
)

// The most nodes for which hitting times are solved exactly: on request, and by default.
const (
	MaxExact     = 2000
	UsuallyExact = 1000
)

// CheckExact refuses a graph past [MaxExact].
func CheckExact(nodes int) error {
	if nodes > MaxExact {
		return fmt.Errorf("exact hitting times are limited to %d nodes, and this network has %d", MaxExact, nodes)
	}
	return nil
}

// HittingTimes returns the expected steps from each node to a summit or a lift: h = 0 there, and
// h = 1 + Ph elsewhere. It returns nil if some time is beyond 10^30.
//
// Nodes are eliminated without a subtraction (Grassmann, Taksar and Heyman 1985,
// "Regenerative analysis and steady state distributions for Markov chains"), so the times
// stay accurate when a peak all but traps the walk. Taking nodes of low degree first
// keeps the cost far below its O(n³) on most networks.
func (c *Chain) HittingTimes(ctx context.Context) ([]float64, error) {
	if err := CheckExact(len(c.Height)); err != nil {
		return nil, err
	}
	g := c.Graph
	heights, top := c.reached()
	order := c.where(func(i int) bool { return heights[i] < top })
	slices.SortStableFunc(order, func(a, b int32) int { return int(g.Start[a+1] - g.Start[a] - g.Start[b+1] + g.Start[b]) })
	n := len(order)
	place := slices.Repeat([]int{n}, len(c.Height)) // all summits share column n
	for r, i := range order {
		place[i] = r
	}
	rows := make([][]float64, n) // column n+1 holds the expected duration of a step
	for r, i := range order {
		rows[r] = make([]float64, n+2)
		rows[r][n+1] = 1
		for p := g.Start[i]; p < g.Start[i+1]; p++ {
			rows[r][place[g.Column[p]]] += c.move[p]
		}
	}
	var used []int
	for r, pivot := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		leave := 0.0
		for _, x := range pivot[r+1 : n+1] {
			leave += x
		}
		used = used[:0]
		for j := r + 1; j < n+2; j++ {
			if pivot[j] != 0 {
				pivot[j] /= leave
				used = append(used, j)
			}
		}
		for _, row := range rows[r+1:] {
			if x := row[r]; x != 0 {
				for _, j := range used {
					row[j] += float64(x * pivot[j])
				}
			}
		}
	}
	solved, times := make([]float64, n), make([]float64, len(c.Height))
	for r := n - 1; r >= 0; r-- {
		solved[r] = rows[r][n+1] + spectral.Dot(rows[r][r+1:n], solved[r+1:])
		if !(solved[r] <= 1e30) {
			return nil, nil
		}
		times[order[r]] = solved[r]
	}
	return times, nil
}

// A Start is a node, or [Anywhere].
type Start int32

// Anywhere starts a walk at a uniformly random node.
const Anywhere Start = -1

// Law returns the chance of starting at each of n nodes.
func (s Start) Law(n int) []float64 {
	if s == Anywhere {
		return slices.Repeat([]float64{1 / float64(n)}, n)
	}
	law := make([]float64, n)
	law[s] = 1
	return law
}

// Laws are exact curves, with a value for each of a rising list of steps.
type Laws struct {
	Missed   []float64 // the chance that no summit has been seen
	Distance []float64 // total variation from the target
	Lazy     []float64 // the same for the lazy walk (I + P)/2
}

// Laws follows the walk's whole distribution, at O(edges) a step.
func (c *Chain) Laws(ctx context.Context, start Start, steps []int) (Laws, error) {
	n, summits := len(c.Height), append(c.Summits(), c.Lifts...)
	law, lazy, lost, next := start.Law(n), start.Law(n), start.Law(n), make([]float64, n)
	distance := func(a, b []float64) (sum float64) {
		for i, x := range a {
			sum += math.Abs(x - b[i])
		}
		return sum
	}
	var out Laws
	for t := 0; len(steps) > 0 && ctx.Err() == nil; t++ {
		for _, i := range summits {
			lost[i] = 0
		}
		if t == steps[0] {
			steps = steps[1:]
			clear(next)
			out.Missed = append(out.Missed, distance(lost, next))
			out.Distance = append(out.Distance, distance(law, c.Target)/2)
			out.Lazy = append(out.Lazy, distance(lazy, c.Target)/2)
		}
		c.Push(law, next)
		law, next = next, law
		c.Push(lost, next)
		lost, next = next, lost
		c.Push(lazy, next)
		for i, x := range next {
			lazy[i] = (lazy[i] + x) / 2
		}
	}
	return out, ctx.Err()
}
