package pathways

import (
	"math"
	"slices"
	"testing"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// On a path of 40 nodes a name costs log 40 bits, and a step 1.
func TestConnectorsOnAPath(t *testing.T) {
	var ends []int
	for v := range 39 {
		ends = append(ends, v, v+1)
	}
	p, name := problem(t, 40, ends, 5, 7, 20, 24), math.Log2(40)
	for _, c := range []struct {
		budget int
		want   []int32
		weight float64
	}{{1, []int32{6}, 3*name + 2}, {3, []int32{6}, 3*name + 2}, {4, []int32{6, 21, 22, 23}, 2*name + 6}} {
		got, err := p.Connect(t.Context(), c.budget)
		if weight := p.Weight(p.Through(got)); err != nil || !slices.Equal(got, c.want) || math.Abs(weight-c.weight) > Tolerance {
			t.Errorf("a budget of %d buys %v, of weight %v (%v)", c.budget, got, weight, err)
		}
	}
	if stray := p.Connectors(p.Through([]int32{21, 22, 30})); len(stray) > 0 {
		t.Errorf("%v lead to no mark, and were kept", stray)
	}
}

func TestAmpleConnectorsReachTheLeastWeight(t *testing.T) {
	for trial := range 30 {
		random := rng.New(trial, "connectors").Stream()
		var r graph.Records
		for range 70 {
			r.Add(random.IntN(60), random.IntN(60))
		}
		p := mustNew(t, graph.New(graph.Numbered(60), false, r), []int32{0, 1, 2, 3, 4, 5})
		exact := solve(t, p, Exact)
		chosen, _ := p.Connect(t.Context(), 60)
		least, through, greedy := p.Weight(exact), p.Weight(p.Through(p.Connectors(exact))), p.Weight(p.Through(chosen))
		if math.Abs(through-least) > Tolerance || math.Abs(greedy-least) > Tolerance {
			t.Errorf("trial %d: the least weight is %v, through its connectors %v, and by choice %v", trial, least, through, greedy)
		}
	}
}
