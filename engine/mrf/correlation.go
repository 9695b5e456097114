package mrf

import (
	"context"
	"math"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

// Order estimates the mean of the absolute magnetization.
func (is Ising) Order(ctx context.Context, opt Sampling) (numeric.Estimate, error) {
	estimates, err := opt.average(ctx, is.clusters(), 1, func(state []byte, sums []float64) bool {
		sums[0] += math.Abs(Magnetization(state))
		return true
	})
	if err != nil {
		return numeric.Estimate{}, err
	}
	return estimates[0], nil
}

// Correlations estimates E[x_u·x_v] over pairs of nodes at each distance from 1 to at
// most reach. On a tree without a field it is tanh(J)^distance.
func (is Ising) Correlations(ctx context.Context, reach int, opt Sampling) ([]numeric.Estimate, error) {
	pairs := pairsByDistance(ctx, is.Graph, reach, opt.Key.For("pairs").Stream())
	return opt.average(ctx, is.clusters(), len(pairs), func(state []byte, sums []float64) bool {
		for d, list := range pairs {
			differ := 0
			for _, pair := range list {
				differ += int(state[pair[0]] ^ state[pair[1]])
			}
			sums[d] += float64(len(list)-2*differ) / float64(len(list))
		}
		return true
	})
}

// TreeCorrelation returns tanh(J)^distance.
func TreeCorrelation(coupling float64, distance int) float64 {
	return numeric.Pow(1-2/(numeric.Exp(2*coupling)+1), float64(distance))
}

// pairsByDistance samples, around some random nodes, a few others at each distance.
func pairsByDistance(ctx context.Context, g *graph.Graph, reach int, random *rng.Stream) [][][2]int32 {
	const sources, perSource = 128, 4
	var pairs [][][2]int32
	order, seen := make([]int32, g.Nodes()), make([]int, g.Nodes())
	for v := range order {
		order[v] = int32(v)
	}
	rng.Shuffle(random, order)
	for i, source := range order[:min(sources, len(order))] {
		seen[source] = i + 1
		ring := []int32{source}
		for d := 0; d < reach && ctx.Err() == nil; d++ {
			var next []int32
			for _, u := range ring {
				neighbours, _ := g.Out().Of(u)
				for _, v := range neighbours {
					if seen[v] != i+1 {
						seen[v], next = i+1, append(next, v)
					}
				}
			}
			if ring = next; len(ring) == 0 {
				break
			}
			if d == len(pairs) {
				pairs = append(pairs, nil)
			}
			for range perSource {
				pairs[d] = append(pairs[d], [2]int32{source, ring[random.IntN(len(ring))]})
			}
		}
	}
	return pairs
}
