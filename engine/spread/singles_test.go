package spread

import (
	"slices"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/rng"
)

func TestSinglesCountedAtOnceAreThosePlayedOneByOne(t *testing.T) {
	g := generate.PreferentialAttachment(120, 2, rng.New(1, "graph"))
	for name, net := range map[string]*Network{
		"small cascades": NewNetwork(g, IC, slices.Repeat([]float64{0.05}, g.Arcs())),
		"large cascades": NewNetwork(g, IC, slices.Repeat([]float64{0.4}, g.Arcs())).Without([]int32{0, 7}, nil),
		"thresholds":     NewNetwork(g, LT, DegreeWeights(g)),
	} {
		atOnce, oneByOne := NewWorlds(net, 30, rng.New(1, "runs")), NewWorlds(net, 30, rng.New(1, "runs"))
		atOnce.CountSingles(t.Context())
		for v := range int32(g.Nodes()) {
			if got, want := atOnce.Gain(v), oneByOne.Gain(v); got != want {
				t.Fatalf("%s: node %d reaches %v, want %v", name, v, got, want)
			}
		}
	}
}
