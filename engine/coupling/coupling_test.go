package coupling

import (
	"math"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// example couples {a, b} with {a, c}, where a, b and c point at d, and d at e.
func example(t *testing.T, ordinary bool) *Coupling {
	t.Helper()
	g := graph.New(strings.Split("abcde", ""), true, graph.Records{From: []int32{0, 1, 2, 3}, To: []int32{3, 3, 3, 4}})
	c, err := New(spread.NewNetwork(g, spread.LT, []float64{0.2, 0.3, 0.4, 0.5}), []int32{0, 1}, []int32{0, 2}, ordinary, 1)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func thresholds(d, e float64) func(int32) float64 {
	return func(v int32) float64 { return []float64{1, 1, 1, d, e}[v] }
}

// story replays a trace's changes into one line per frame.
func story(t *Trace) (lines []string) {
	var sets [Panels][5]string
	for frame := range t.Frames {
		for i, at := range t.Changes.Frame {
			if v := t.Changes.Node[i]; int(at) == frame && t.Changes.Active[i] == 1 {
				sets[t.Changes.Panel[i]][v] = string('a' + v)
			}
		}
		var words []string
		for _, set := range sets {
			words = append(words, strings.Join(set[:], ""))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

func TestWorkedExample(t *testing.T) {
	start := []string{"a a a a", "ab a a ab", "ab ac a abc"}
	antisense := example(t, false).Record(thresholds(0.8, 0.6))
	if got := story(antisense); !slices.Equal(got, append(start, "ab acd a abcd", "ab acde a abcde")) {
		t.Errorf("antisense: %q", got)
	}
	ordinary := example(t, true).Record(thresholds(0.8, 0.6))
	if got := story(ordinary); !slices.Equal(got, append(start, "ab ac a abcd")) {
		t.Errorf("ordinary: %q", got)
	}
	if got := ordinary.Frames[3].Broken; !slices.Equal(got, (Join | Newcomers | Gains | Sizes).Names()) {
		t.Errorf("the ordinary rule breaks %q", got)
	}
}

// The weights are tenths, so the midpoints of a 10 by 10 grid of thresholds give the exact laws.
func TestExactSpreadsOfTheExample(t *testing.T) {
	for _, ordinary := range []bool{false, true} {
		c, hundredths := example(t, ordinary), [Panels]int{}
		for cell := range 100 {
			sizes, broken := c.Play(thresholds(float64(cell/10)/10+0.05, float64(cell%10)/10+0.05))
			if !ordinary && broken != 0 {
				t.Errorf("cell %d breaks %q", cell, broken.Names())
			}
			for panel, size := range sizes {
				hundredths[panel] += size
			}
		}
		if hundredths != [Panels]int{275, 290, 130, 435} {
			t.Errorf("ordinary %t: the spreads are %v hundredths", ordinary, hundredths)
		}
	}
}

func TestLawsAndInvariantsUnderEveryModel(t *testing.T) {
	const n = 8
	a, b := []int32{0, 1, 2}, []int32{3, 0, 4}
	rule := spread.Rule{Saturation: 0.6, Fatigue: 1, Listens: 2, Thresholds: []float64{2, 2, 2, 2, 2, 3, 4, 0}}
	for i, name := range []string{"ic", "lt", "triggering", "decreasing", "threshold concave", "threshold capped", "cascade convex", "granovetter"} {
		var arcs graph.Records
		for pair := range n * n {
			if rng.New(i, "arcs").Unit(pair) <= 0.6 {
				arcs.Add(pair/n, pair%n)
			}
		}
		g := graph.New(graph.Numbered(n), true, arcs)
		model, activation, _ := strings.Cut(name, " ")
		rule.Activation = spread.Activation(activation)
		net := spread.NewNetwork(g, spread.LT, spread.DegreeWeights(g)).Under(spread.Model(model), rule)
		c, _ := New(net, a, b, false, i)
		s := c.Many(t.Context(), 3000, nil)
		if !net.Model.Fixed() && (s.Broken == 0) != net.Submodular() {
			t.Errorf("%s: %d runs broke an invariant", name, s.Broken)
		}
		for panel, got := range []numeric.Estimate{s.A, s.B, s.C, s.D} {
			want, err := spread.Exact(t.Context(), net, [][]int32{a, b, {0}, {0, 1, 2, 3, 4}}[panel], nil)
			if err != nil || math.Abs(got.Mean-want.Mean) > 4*got.Stderr+1e-9 {
				t.Errorf("%s, panel %d: %+v, want %+v, %v", name, panel, got, want, err)
			}
		}
	}
}

// On the path a–c–b, where c needs both ends, 1 + 1 < 0 + 3.
func TestFixedThresholdsDefeatTheCoupling(t *testing.T) {
	g := graph.New(graph.Numbered(3), false, graph.Records{From: []int32{0, 1}, To: []int32{2, 2}})
	net := spread.NewNetwork(g, spread.LT, spread.DegreeWeights(g)).Under(spread.Watts, spread.Rule{Thresholds: []float64{1, 1, 1}})
	c, _ := New(net, []int32{0}, []int32{1}, false, 1)
	if s := c.Many(t.Context(), 3, nil); s.Surplus.Mean != -1 || s.Deficits != 3 || !slices.Equal(s.Escapes, []int{0, 1, 2}) {
		t.Errorf("got %+v", s)
	}
}
