package reach

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

const samples = 40000

// sampleHub draws samples from a hub whose arcs have the given weights. It returns how
// often each leaf was found, and how many samples stopped.
func sampleHub(weights []float64, rule Rule, stops []int32) (found []int, stopped int) {
	var r graph.Records
	for leaf := range weights {
		r.Add(len(weights), leaf)
	}
	g := graph.New(graph.Numbered(len(weights)+1), true, r)
	table := NewTable(g.Out(), weights, rule)
	search := table.Acquire()
	if stops != nil {
		var s Stops
		s.Set(table, stops, g.In(), weights)
		search.StopAt(&s)
	}
	var block Block
	search.Sample(rng.New(1, "test"), slices.Repeat([]int32{int32(len(weights))}, samples), KeepWhole, &block)
	found = make([]int, len(weights)+1)
	for _, e := range block.Entries {
		found[e.Node()]++
	}
	return found, block.Stopped
}

func isLikely(count int, p float64) bool {
	return math.Abs(float64(count)-samples*p) <= 4.5*math.Sqrt(samples*p*(1-p))
}

func TestArcsAreLiveWithTheirWeights(t *testing.T) {
	for name, c := range map[string]struct {
		rule    Rule
		weights []float64
	}{
		"equal":             {Each, slices.Repeat([]float64{0.3}, 5)},
		"unequal":           {Each, []float64{0, 0.001, 0.2, 0.999, 1, 0.5}},
		"many throws":       {Each, slices.Repeat([]float64{0.95}, 100)},
		"sure and unlikely": {Each, []float64{1, 0.01, 1, 0.01}},
		"one sure arc":      {Each, []float64{1}},
		"one of equals":     {One, slices.Repeat([]float64{0.25}, 4)},
		"one of unequals":   {One, []float64{0.1, 0, 0.6, 0.3}},
		"perhaps not even":  {One, []float64{0.1, 0.1}},
	} {
		found, _ := sampleHub(c.weights, c.rule, nil)
		for leaf, p := range c.weights {
			if !isLikely(found[leaf], p) {
				t.Errorf("%s: the arc of weight %v was live in %d of %d samples", name, p, found[leaf], samples)
			}
		}
	}
}

func TestStopsEndSamplesWithTheRightChance(t *testing.T) {
	weights := []float64{0.2, 0.3, 0.4}
	if found, stopped := sampleHub(weights, Each, []int32{0, 1}); !isLikely(stopped, 1-0.8*0.7) || !isLikely(found[2], 0.8*0.7*0.4) || found[0] > 0 {
		t.Errorf("each: %d stopped, found %v", stopped, found)
	}
	if found, stopped := sampleHub(weights, One, []int32{0, 1}); !isLikely(stopped, 0.5) || !isLikely(found[2], 0.4) || found[0] > 0 {
		t.Errorf("one: %d stopped, found %v", stopped, found)
	}
}

func TestPoissonTables(t *testing.T) {
	for _, rate := range []float64{1e-9, 0.3, 7, 2500} {
		law := poisson(rate)
		for i, got := range law.cumulative {
			if want := (distuv.Poisson{Lambda: rate}).CDF(float64(law.least + i)); math.Abs(got-want) > 1e-9 {
				t.Fatalf("rate %v: P(at most %d) is %v, want %v", rate, law.least+i, got, want)
			}
		}
	}
}
