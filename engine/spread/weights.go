package spread

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
)

// slack is how far past 1 a sum of weights may be through rounding alone.
const slack = 1e-9

// DegreeWeights gives every arc into v the weight 1/in-degree(v), which is valid
// for both models.
func DegreeWeights(g *graph.Graph) []float64 {
	weight, in := make([]float64, g.Arcs()), g.In()
	for v := range int32(g.Nodes()) {
		_, arcs := in.Of(v)
		w := 1 / float64(len(arcs))
		for _, arc := range arcs {
			weight[arc] = w
		}
	}
	return weight
}

// UniformWeights gives every arc the weight p.
func UniformWeights(g *graph.Graph, model Model, p float64) ([]float64, error) {
	if !(p >= 0 && p <= 1) {
		return nil, fmt.Errorf("the weight %v is not a probability: it must be between 0 and 1", p)
	}
	weight := slices.Repeat([]float64{p}, g.Arcs())
	if model == LT {
		if over := overweight(g, weight); over != nil {
			worst := slices.MaxFunc(over, func(a, b int32) int { return g.In().Degree(a) - g.In().Degree(b) })
			return nil, fmt.Errorf("%s; use at most %.4g, weights by degree, or independent cascade",
				describeOverweight(g, weight, worst), math.Floor(1e4/float64(g.In().Degree(worst)))/1e4)
		}
	}
	return weight, nil
}

// A Scale is a rule that turns a file's weights into probabilities.
type Scale string

// The rules for a weight w.
const (
	Auto    Scale = "auto"    // None if all weights are probabilities, else Largest
	None    Scale = "none"    // w itself
	Largest Scale = "largest" // w over the largest weight
	Share   Scale = "share"   // w over the sum of the weights into the same node
	PerTry  Scale = "tries"   // 1 - (1-chance)^w: each unit is one try
)

// FileWeights turns the graph's own weights into valid ones, and returns notes on
// all that it changed. Under linear threshold, the weights into a node that would
// sum past 1 are scaled down to sum to 1, unless the scale is None.
func FileWeights(g *graph.Graph, model Model, scale Scale, chance float64) (weight []float64, notes []string, err error) {
	if g.Weight == nil {
		return nil, nil, errors.New("this network has no weights of its own; use weights by degree, or one number")
	}
	largest, top := 0, 0.0
	for e, w := range g.Weight {
		if !(w >= 0) || math.IsInf(w, 0) {
			return nil, nil, fmt.Errorf("%s, which no rule turns into a probability; use weights by degree, or one number", describeEdge(g, e))
		}
		if w > top {
			largest, top = e, w
		}
	}
	weight = make([]float64, g.Arcs())
	for arc := range weight {
		weight[arc] = g.Weight[g.EdgeOf(int32(arc))]
	}
	switch {
	case scale == None && top > 1:
		return nil, nil, fmt.Errorf("%s, which is not a probability; choose a scale (largest, share or tries)", describeEdge(g, largest))
	case scale == Auto && top > 1, scale == Largest && top > 0:
		for arc := range weight {
			weight[arc] /= top
		}
		note := fmt.Sprintf("Each weight was divided by the largest, %g.", top)
		if top > 1 {
			note = fmt.Sprintf("The weights are not probabilities (%s). %s", describeEdge(g, largest), note)
		}
		notes = append(notes, note)
	case scale == Share:
		for v := range int32(g.Nodes()) {
			normalize(g, weight, v)
		}
		notes = append(notes, "Each weight was divided by the sum of the weights into the same node.")
	case scale == PerTry:
		for arc, w := range weight {
			weight[arc] = 1 - numeric.Pow(1-chance, w)
		}
		notes = append(notes, fmt.Sprintf("Each unit of weight is one try with chance %g.", chance))
	case model == IC && top == 1 && slices.Min(g.Weight) == 1:
		notes = append(notes, "Every weight in the file is 1, so every try succeeds. Weights by degree may be what you want.")
	}
	if model != LT {
		return weight, notes, nil
	}
	over := overweight(g, weight)
	if over == nil {
		return weight, notes, nil
	}
	problem := describeOverweight(g, weight, over[0])
	if scale == None {
		return nil, nil, errors.New(problem)
	}
	for _, v := range over {
		normalize(g, weight, v)
	}
	others := ""
	if len(over) > 1 {
		others = fmt.Sprintf(", as were those of %d more", len(over)-1)
	}
	return weight, append(notes, fmt.Sprintf("T%s. They were rescaled to sum to 1%s.", problem[1:], others)), nil
}

func inWeight(g *graph.Graph, weight []float64, v int32) float64 {
	_, arcs := g.In().Of(v)
	sum := 0.0
	for _, arc := range arcs {
		sum += weight[arc]
	}
	return sum
}

// normalize scales the weights into v to sum to 1, unless they are all 0.
func normalize(g *graph.Graph, weight []float64, v int32) {
	if sum := inWeight(g, weight, v); sum > 0 {
		_, arcs := g.In().Of(v)
		for _, arc := range arcs {
			weight[arc] /= sum
		}
	}
}

// overweight returns the nodes whose incoming weights sum past 1.
func overweight(g *graph.Graph, weight []float64) (nodes []int32) {
	for v := range int32(g.Nodes()) {
		if inWeight(g, weight, v) > 1+slack {
			nodes = append(nodes, v)
		}
	}
	return nodes
}

func describeOverweight(g *graph.Graph, weight []float64, v int32) string {
	return fmt.Sprintf("the weights into node %q sum to %.6g, and linear threshold allows at most 1", g.IDs[v], inWeight(g, weight, v))
}

func describeEdge(g *graph.Graph, e int) string {
	return fmt.Sprintf("the edge from %q to %q weighs %g", g.IDs[g.From[e]], g.IDs[g.To[e]], g.Weight[e])
}
