package walk

import (
	"context"
	"fmt"
	"math/bits"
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
// stay accurate when a peak all but traps the walk. The cost is the cube of the
// network's tangled core: O(n²) on a grid, but O(n³) with a small factor on a random network.
func (c *Chain) HittingTimes(ctx context.Context) ([]float64, error) {
	if err := CheckExact(len(c.Height)); err != nil {
		return nil, err
	}
	g := c.Graph
	heights, top := c.reached()
	order, later := eliminationOrder(g, c.where(func(i int) bool { return heights[i] < top }))
	n := len(order)
	place := slices.Repeat([]int{n}, len(c.Height)) // all summits share column n
	for r, i := range order {
		place[i] = r
	}
	rows := slices.Collect(slices.Chunk(make([]float64, n*(n+2)), n+2)) // column n+1 holds the expected duration of a step
	for r, i := range order {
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
		used = used[:0]
		leave := pivot[n]
		for _, i := range later[r] {
			used, leave = append(used, place[i]), leave+pivot[place[i]]
		}
		used = append(used, n, n+1)
		for _, j := range used {
			pivot[j] /= leave
		}
		for _, i := range later[r] {
			row := rows[place[i]]
			if x := row[r]; x != 0 && 3*len(used) > 2*(n-r) {
				spectral.AddScaled(row[r+1:], x, pivot[r+1:])
			} else if x != 0 {
				for _, j := range used {
					row[j] += float64(x * pivot[j])
				}
			}
		}
	}
	times := make([]float64, len(c.Height))
	for r := n - 1; r >= 0; r-- {
		time := rows[r][n+1]
		for _, i := range later[r] {
			time += float64(rows[r][place[i]] * times[i])
		}
		if !(time <= 1e30) {
			return nil, nil
		}
		times[order[r]] = time
	}
	return times, nil
}

// eliminationOrder takes the given nodes in turn, each time one with the fewest neighbours left,
// and joins its neighbours to each other. It also returns those neighbours.
func eliminationOrder(g *spectral.Matrix, nodes []int32) (order []int32, later [][]int32) {
	words := (g.Size() + 63) / 64
	near, degree := slices.Collect(slices.Chunk(make([]uint64, g.Size()*words), words)), make([]int, g.Size())
	left := make([]uint64, words)
	for _, i := range nodes {
		left[i>>6] |= 1 << (i & 63)
		neighbours, _ := g.Row(int(i))
		for _, j := range neighbours {
			near[i][j>>6] |= 1 << (j & 63)
		}
		near[i][i>>6] |= 1 << (i & 63)
		degree[i] = len(neighbours) + 1
	}
	for nodes = slices.Clone(nodes); len(nodes) > 0; {
		at := 0
		for k, i := range nodes {
			if degree[i] < degree[nodes[at]] {
				at = k
			}
		}
		i := nodes[at]
		nodes, left[i>>6] = slices.Delete(nodes, at, at+1), left[i>>6]&^(1<<(i&63))
		neighbours := make([]int32, 0, degree[i])
		for w, word := range near[i] {
			for word &= left[w]; word != 0; word &= word - 1 {
				neighbours = append(neighbours, int32(64*w+bits.TrailingZeros64(word)))
			}
		}
		for _, j := range neighbours {
			count, joined := 0, near[j]
			for w, word := range near[i] {
				joined[w] |= word
				count += bits.OnesCount64(joined[w] & left[w])
			}
			degree[j] = count
		}
		order, later = append(order, i), append(later, neighbours)
	}
	return order, later
}
