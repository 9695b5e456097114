package structure

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
)

// Embed makes each node a point of length 1, with a coordinate from each eigenvector
// (Ng, Jordan and Weiss 2001, "On spectral clustering: analysis and an algorithm").
func Embed(vectors [][]float64) [][]float64 {
	points := make([][]float64, len(vectors[0]))
	for v := range points {
		point := make([]float64, len(vectors))
		for i, vector := range vectors {
			point[i] = vector[v]
		}
		length := max(1e-300, math.Sqrt(spectral.Dot(point, point)))
		for i := range point {
			point[i] /= length
		}
		points[v] = point
	}
	return points
}

// KMeans splits points of length 1 into k parts by Lloyd's algorithm, from ten k-means++
// starts. It returns each point's part in the first rounds of the best start, and last its
// final one.
func KMeans(ctx context.Context, points [][]float64, k int, key rng.Key, progress parallel.Progress) ([][]int32, error) {
	const starts = 10
	rounds, fits := make([][][]int32, starts), make([]float64, starts)
	progress.Each(ctx, starts, func(_, start int) {
		rounds[start], fits[start] = lloyd(ctx, points, spreadCentres(points, k, key.At(start)))
	})
	return rounds[slices.Index(fits, slices.Max(fits))], ctx.Err()
}

// spreadCentres draws each centre in proportion to its squared distance from the earlier ones.
func spreadCentres(points [][]float64, k int, key rng.Key) (centres [][]float64) {
	gaps := slices.Repeat([]float64{4}, len(points))
	for c := range k {
		total, pick := 0.0, 0
		for _, gap := range gaps {
			total += gap
		}
		for left := float64(key.Unit(c) * total); pick < len(points)-1 && left > gaps[pick]; pick++ {
			left -= gaps[pick]
		}
		centres = append(centres, slices.Clone(points[pick]))
		for v, point := range points {
			gaps[v] = min(gaps[v], max(0, 2-2*spectral.Dot(point, points[pick])))
		}
	}
	return centres
}

// lloyd also returns the fit, which is a constant less half the sum of squared distances.
func lloyd(ctx context.Context, points, centres [][]float64) (rounds [][]int32, fit float64) {
	const maxRounds, maxKept = 100, 16
	for range maxRounds {
		parts, sizes, halves := make([]int32, len(points)), make([]float64, len(centres)), make([]float64, len(centres))
		for c, centre := range centres {
			halves[c] = spectral.Dot(centre, centre) / 2
		}
		fit = 0
		for v, point := range points {
			best := math.Inf(-1)
			for c, centre := range centres {
				if closeness := spectral.Dot(point, centre) - halves[c]; closeness > best {
					parts[v], best = int32(c), closeness
				}
			}
			fit += best
			sizes[parts[v]]++
		}
		if len(rounds) > 0 && slices.Equal(parts, rounds[len(rounds)-1]) || ctx.Err() != nil {
			break
		}
		rounds = append(rounds[:min(len(rounds), maxKept-1)], parts)
		for c, size := range sizes {
			if size > 0 {
				clear(centres[c])
			}
		}
		for v, c := range parts {
			spectral.AddScaled(centres[c], 1/sizes[c], points[v])
		}
	}
	return rounds, fit
}
