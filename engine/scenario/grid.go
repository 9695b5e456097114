package scenario

import (
	"math"
	"slices"

	"cascadelab/engine/graph"
)

// A grid holds the positions in a link. Its step is 10 to this power, so that they read well in JSON.
type grid int

// The grid has at least cellsAcross steps across the drawing, and cellsPerEdge along most edges,
// so that rounding shows neither in the whole picture nor in a cluster that is zoomed into.
const (
	cellsAcross  = 1000
	cellsPerEdge = 20
)

// gridFor returns the coarsest grid that is fine enough for g, which has positions.
func gridFor(g *graph.Graph) grid {
	span := func(values []float32) float64 { return float64(slices.Max(values)) - float64(slices.Min(values)) }
	step := max(span(g.X), span(g.Y)) / cellsAcross
	var lengths []float64
	for e, u := range g.From {
		dx, dy := float64(g.X[u])-float64(g.X[g.To[e]]), float64(g.Y[u])-float64(g.Y[g.To[e]])
		if length := max(math.Abs(dx), math.Abs(dy)); length > 0 {
			lengths = append(lengths, length)
		}
	}
	if slices.Sort(lengths); len(lengths) > 0 {
		step = min(step, lengths[len(lengths)/10]/cellsPerEdge)
	}
	if step == 0 {
		step = 1
	}
	farthest := float64(max(slices.Max(g.X), slices.Max(g.Y), -slices.Min(g.X), -slices.Min(g.Y)))
	step = max(step, farthest/1e9) // finer than a float32, and cells still fit an integer
	power := 38
	for math.Pow10(power) > step {
		power--
	}
	return grid(power)
}

func (g grid) cell(x float32) int64 { return int64(math.Round(float64(x) / math.Pow10(int(g)))) }

func (g grid) position(cell int64) float32 { return float32(float64(cell) * math.Pow10(int(g))) }
