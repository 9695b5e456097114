package immunize

import (
	"math"
	"math/bits"
	"testing"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

var models = []spread.Model{spread.IC, spread.LT}

type arc struct {
	from, to int
	weight   float64
}

func network(model spread.Model, n int, arcs ...arc) *spread.Network {
	var records graph.Records
	for _, a := range arcs {
		records.AddWeighted(a.from, a.to, a.weight)
	}
	g := graph.New(graph.Numbered(n), true, records)
	return spread.NewNetwork(g, model, g.Weight)
}

// randomNetwork has up to m two-way links, with weights that suit both models.
func randomNetwork(model spread.Model, n, m, seed int) *spread.Network {
	random := rng.New(seed, "network").Stream()
	var records graph.Records
	for range m {
		records.Add(random.IntN(n), random.IntN(n))
	}
	g := graph.New(graph.Numbered(n), false, records)
	weight := spread.DegreeWeights(g)
	for arc := range weight {
		weight[arc] *= 0.4 + 0.55*random.Float64()
	}
	return spread.NewNetwork(g, model, weight)
}

func problem(net *spread.Network, unit Unit, budget float64, k int) *Problem {
	return &Problem{Net: net, Unit: unit, Budget: budget, Threat: Worst, K: k, Key: rng.New(1, "test")}
}

func exact(t *testing.T, net *spread.Network, seeds ...int32) float64 {
	t.Helper()
	d, err := spread.Exact(t.Context(), net, seeds, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d.Mean
}

func subsets(nodes []int32, k int) (all [][]int32) {
	for mask := range uint(1) << len(nodes) {
		if bits.OnesCount(mask) != k {
			continue
		}
		var subset []int32
		for i, v := range nodes {
			if mask>>i&1 == 1 {
				subset = append(subset, v)
			}
		}
		all = append(all, subset)
	}
	return all
}

// exactWorst tries every attack on the plan, without sampling.
func exactWorst(t *testing.T, p *Problem, plan Plan) (worst float64) {
	t.Helper()
	net := p.Apply(plan)
	for _, seeds := range subsets(net.Open(), p.K) {
		worst = max(worst, exact(t, net, seeds...))
	}
	return worst
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}
