package exercise

import (
	"math"
	"slices"
	"testing"

	"cascadelab/engine/catalog"
	"cascadelab/engine/graph"
	"cascadelab/engine/scenario"
	"cascadelab/engine/spread"
)

func TestPaths(t *testing.T) {
	value := plain(map[string]any{"rows": []any{map[string]any{"id": "a"}, map[string]any{"id": "b"}}})
	for path, want := range map[string]string{
		"rows.0.id": `"a"`, "rows.-1.id": `"b"`, "rows.*.id": `["a","b"]`, "rows.length": "2", "rows.2": "null", "rows.-3": "null", "x": "null",
	} {
		if got, ok := At(value, path); jsonOf(got) != want || ok != (want != "null") {
			t.Errorf("%s gives %v, want %s", path, got, want)
		}
	}
}

func TestShare(t *testing.T) {
	for _, c := range [][3]float64{{5, 10, 50}, {10, 5, 50}, {-10, -5, 50}, {-1, 5, 0}, {3, 0, 0}, {9.99999, 10, 99.9}} {
		if got := share(c[0], c[1]); got != c[2] {
			t.Errorf("%v against %v earns %v, want %v", c[0], c[1], got, c[2])
		}
	}
}

func TestVariantsKeepWeightsAndCuts(t *testing.T) {
	g, _ := catalog.Open("karate")
	seen := map[string]bool{g.Fingerprint(): true}
	for variant := 1; variant < MaxVariants; variant++ {
		w := &scenario.Whole{Scenario: scenario.New(scenario.Network{Source: "karate"}), Graph: g}
		w.Scenario.Cut = [][2]string{{"1", "0"}}
		vary(w, variant)
		v := w.Graph
		if _, ok := v.FindArc(0, 1); !ok || seen[v.Fingerprint()] || v.Edges() < g.Edges()*6/10 {
			t.Errorf("variant %d has %d edges, lost its cut edge, or is like another", variant, v.Edges())
		}
		seen[v.Fingerprint()] = true
		for e, u := range v.From {
			if arc, ok := g.FindArc(u, v.To[e]); !ok || g.Weight[g.EdgeOf(arc)] != v.Weight[e] {
				t.Fatalf("variant %d changed edge %d", variant, e)
			}
		}
	}
	tree, _ := catalog.Open("tree,nodes=60")
	w := &scenario.Whole{Scenario: scenario.New(scenario.Network{}), Graph: tree}
	if vary(w, 1); w.Graph.Edges() != tree.Edges() {
		t.Error("a variant fell apart")
	}
	set := &Set{Variants: 8}
	if set.VariantOf("Student One") != set.VariantOf("  student   ONE ") {
		t.Error("case or spacing changed the variant")
	}
}

// On a star of 9 spokes at p = 1/2, the hub reaches 5.5 and a spoke 3.5, so a random seed reaches 3.7.
func TestOutbreaksOnAStar(t *testing.T) {
	g, _ := catalog.Open("star,nodes=10")
	weight, _ := spread.UniformWeights(g, "ic", 0.5)
	o := Outbreaks{Net: spread.NewNetwork(g, "ic", weight), RNG: 1, K: 1}
	if worst := o.Worst(t.Context()); !slices.Equal(worst, []int32{0}) {
		t.Errorf("the attacker takes %v", worst)
	}
	for want, seeds := range map[float64][]int32{5.5: {0}, 3.5: {1}, 3.7: nil} {
		o.Seeds = seeds
		if got := o.Size(t.Context(), 20_000); math.Abs(got.Mean-want) > 4*got.Stderr {
			t.Errorf("seeds %v reach %v, want %v", seeds, got.Mean, want)
		}
	}
}

// The score of a set is the sum of its ids, so the best is known.
func TestOptimalOnlyWhereEverySetWasTried(t *testing.T) {
	engine := Engine{Open: func(string) (*scenario.Whole, error) { return Scene{"network": "ring,nodes=12"}.Whole("") }}
	engine.On = func(g *graph.Graph) Runner {
		return func(_ string, request map[string]any) (any, error) {
			sum := 0.0
			for _, id := range leaves(request["nodes"]) {
				v, _ := g.Find(textOf(id))
				sum += float64(v)
			}
			return sum, nil
		}
	}
	e := &Exercise{Budget: 3, Goal: Goal{Kind: Choose, Of: "nodes", Score: &Query{Request: map[string]any{"nodes": "$answer"}}}}
	for effort, optimal := range map[int]bool{DefaultEffort: true, 50: false} {
		p, _ := engine.Problem(e, 0)
		if r, err := p.Solve(effort); err != nil || *r.Score != 9+10+11 || r.Optimal != optimal {
			t.Errorf("effort %d gives %s, %v", effort, jsonOf(r), err)
		}
	}
}

func FuzzParseSet(f *testing.F) {
	f.Add(`{"version":1,"exercises":[{"title":"a","prompt":"b","goal":{"kind":"number","reference":{"op":"x"}},"references":[{"answer":1}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		set, err := ParseSet([]byte(text))
		if err != nil {
			return
		}
		if again, err := SetIn(set.Carrier()); err != nil || again.ID() != set.ID() {
			t.Fatalf("the set changed on its way through a scenario: %v", err)
		}
	})
}

func TestAttackerIsPlainGreedyAndFrozen(t *testing.T) {
	g, _ := catalog.Open("karate")
	weight, _ := spread.UniformWeights(g, "ic", 0.3)
	o := Outbreaks{Net: spread.NewNetwork(g, "ic", weight), RNG: 1, K: 4}
	c, want := spread.NewCascade(o.Net, ^o.RNG), []int32{}
	for range o.K {
		reach := make([]int, g.Nodes())
		for v := range reach {
			for run := range attackRuns {
				c.Begin(run)
				for _, seed := range append(want, int32(v)) {
					c.Seed(seed)
				}
				reach[v] += c.Finish()
			}
		}
		want = append(want, int32(slices.Index(reach, slices.Max(reach))))
	}
	if got := o.Worst(t.Context()); !slices.Equal(got, want) {
		t.Errorf("the attacker takes %v, and plain greedy %v", got, want)
	}
	o.Net, o.K = spread.NewNetwork(g, "lt", spread.DegreeWeights(g)), 10
	if got, frozen := o.Worst(t.Context()), []int32{33, 0, 32, 1, 6, 24, 2, 29, 5, 3}; !slices.Equal(got, frozen) {
		t.Errorf("under thresholds the attacker takes %v, but marks rely on %v", got, frozen)
	}
}
