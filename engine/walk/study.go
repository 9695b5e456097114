package walk

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
)

// A Standing is how one walk fares on random smooth functions, by its exact expected
// hitting time from a uniform start.
type Standing struct {
	Smoothness int        `json:"smoothness"`
	Walk       string     `json:"walk"`
	Gamma      *float64   `json:"gamma,omitempty"`
	Median     float64    `json:"median"`
	Quartiles  [2]float64 `json:"quartiles"`
	// Wins counts the functions on which it is faster than the vanilla walk.
	Wins int `json:"wins"`
}

// Study ranks the vanilla walk, an exponential one for each γ and the Laplacian one on
// the same random functions from a basis.
func Study(ctx context.Context, g *spectral.Matrix, basis Basis, gammas []float64, functions int, key rng.Key) ([]Standing, error) {
	k := len(basis.Vectors)
	standings := []Standing{{Smoothness: k, Walk: "vanilla"}}
	for _, gamma := range gammas {
		standings = append(standings, Standing{Smoothness: k, Walk: "exponential", Gamma: &gamma})
	}
	standings = append(standings, Standing{Smoothness: k, Walk: "laplacian"})
	means, uniform := make([][]float64, len(standings)), Anywhere.Law(g.Size())
	for f := range functions {
		l := Landscape{Graph: g, Height: basis.Random(key.At(f))}
		chains := []*Chain{l.Vanilla()}
		for _, gamma := range gammas {
			chains = append(chains, l.Exponential(gamma))
		}
		for w, c := range append(chains, l.Laplacian(basis, true)) {
			times, err := c.HittingTimes(ctx)
			if err != nil {
				return nil, err
			}
			if times == nil {
				return nil, fmt.Errorf("the %s walk would need more than 10^30 steps; try a smaller gamma", standings[w].Walk)
			}
			if means[w] = append(means[w], spectral.Dot(times, uniform)); means[w][f] < means[0][f]*(1-1e-9) {
				standings[w].Wins++
			}
		}
	}
	for w, sample := range means {
		slices.Sort(sample)
		quantile := func(q float64) float64 {
			at := q * float64(functions-1)
			return (sample[int(at)] + sample[int(math.Ceil(at))]) / 2
		}
		standings[w].Median, standings[w].Quartiles = quantile(0.5), [2]float64{quantile(0.25), quantile(0.75)}
	}
	return standings, nil
}
