package spread

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/numeric"
)

// The expected fractions were found by enumerating live arcs in rational arithmetic.
func TestFourNodes(t *testing.T) {
	const a, b, c, d = 0, 1, 2, 3
	sets := [][]int32{{a}, {b}, {c}, {a, b}, {a, c}, {b, c}, {a, d}}
	for model, want := range map[Model]struct{ spreads, sizes []float64 }{
		IC: {[]float64{161. / 64, 29. / 16, 1.5, 105. / 32, 25. / 8, 11. / 4, 49. / 16}, []float64{0, 1. / 4, 7. / 32, 19. / 64, 15. / 64}},
		LT: {[]float64{43. / 16, 15. / 8, 1.5, 29. / 8, 13. / 4, 3, 25. / 8}, []float64{0, 1. / 4, 3. / 16, 3. / 16, 3. / 8}},
	} {
		net := arcs(4, model, a, b, .5, a, c, .5, b, c, .25, b, d, .5, c, d, .5)
		for i, seeds := range sets {
			near(t, string(model), exact(t, net, seeds...).Mean, want.spreads[i], 0)
		}
		if got := exact(t, net, a).Sizes; !slices.Equal(got, want.sizes) {
			t.Errorf("%s: sizes have chances %v, want %v", model, got, want.sizes)
		}
		near(t, "capped count", exact(t, net.For(Goal{Cap: 2}), a).Mean, 7./4, 0)
		near(t, "no seeds", exact(t, net).Mean, 0, 0)
	}
}

func TestSubmodularityCanHoldWithEquality(t *testing.T) {
	net := arcs(5, LT, 0, 3, .2, 1, 3, .3, 2, 3, .4, 3, 4, .5)
	for want, seeds := range map[float64][]int32{11. / 4: {0, 1}, 29. / 10: {0, 2}, 13. / 10: {0}, 87. / 20: {0, 1, 2}} {
		near(t, "spread", exact(t, net, seeds...).Mean, want, 1e-12)
	}
}

func TestUnanimityIsNotSubmodular(t *testing.T) {
	g := generate.Star(3)
	net := NewNetwork(g, IC, DegreeWeights(g)).Under(Watts, Rule{Thresholds: []float64{1, 1, 1}})
	for i, seeds := range [][]int32{{}, {1}, {2}, {1, 2}} {
		near(t, "spread", exact(t, net, seeds...).Mean, []float64{0, 1, 1, 3}[i], 0)
	}
}

func TestGranovettersCrowd(t *testing.T) {
	g, ladder := generate.Complete(100), make([]float64, 100)
	for v := range ladder {
		ladder[v] = float64(v)
	}
	crowd := NewNetwork(g, IC, DegreeWeights(g))
	near(t, "riot", exact(t, crowd.Under(Granovetter, Rule{Thresholds: ladder})).Mean, 100, 0)
	ladder[1] = 2
	near(t, "no riot", exact(t, crowd.Under(Granovetter, Rule{Thresholds: ladder})).Mean, 1, 0)
}

func TestSharesCompareAsWholeNumbers(t *testing.T) {
	g := generate.Star(26) // 0.28 · 25 is 7.000000000000001 in floating point
	net := NewNetwork(g, IC, DegreeWeights(g)).Under(Watts, Rule{Thresholds: slices.Repeat([]float64{0.28}, 26)})
	near(t, "needed", net.Needs(0), 7, 0)
	lonely := arcs(2, IC).Under(Watts, Rule{Thresholds: []float64{0, 0}})
	near(t, "isolated nodes", exact(t, lonely).Mean, 0, 0)
}

func TestExactMatchesEnumeration(t *testing.T) {
	for _, m := range variants {
		for trial := range 6 {
			net := m.on(5, trial).For(Goal{Values: []float64{1, 0, 2.5, 4, 1}, Cap: 6})
			seeds := []int32{0, 2}[:1+trial/3]
			final, _ := enumerate(net, seeds)
			got, want := exact(t, net, seeds...), Distribution{Sizes: make([]float64, 6), Chances: make([]float64, 5)}
			for set, p := range final {
				value := 0.0
				for v := range 5 {
					want.Chances[v] += p * float64(set>>v&1)
					value += net.Goal.Values[v] * float64(set>>v&1)
				}
				want.Mean += p * min(value, 6)
				want.Sizes[bits.OnesCount(set)] += p
			}
			near(t, m.name+" mean", got.Mean, want.Mean, 1e-9)
			for v := range 5 {
				near(t, m.name+" chance", got.Chances[v], want.Chances[v], 1e-9)
				near(t, m.name+" size", got.Sizes[v+1], want.Sizes[v+1], 1e-9)
			}
		}
	}
}

// On a complete graph the recursion cancels the most. Under LT with weight b, the
// chance of a path of j arcs to any of them sums to Σ_j (n-1)!/(n-1-j)! · b^j.
func TestExactKeepsItsDigits(t *testing.T) {
	const n, b = 15, 0.05
	g := generate.Complete(n)
	want, paths := 0.0, 1.0
	for j := range n {
		want, paths = want+paths, paths*float64(n-1-j)*b
	}
	weight := slices.Repeat([]float64{b}, g.Arcs())
	near(t, "LT", exact(t, NewNetwork(g, LT, weight), 0).Mean, want, 1e-9)
	ic := NewNetwork(g, IC, weight)
	near(t, "SIR with sure recovery", exact(t, ic.Under(SIR, Rule{Recovery: 1}), 0).Mean, exact(t, ic, 0).Mean, 1e-9)
}

func TestExactRefusesAboveItsLimit(t *testing.T) {
	g := generate.Tree(MaxExact+2, 1)
	net := NewNetwork(g, IC, slices.Repeat([]float64{0.5}, g.Arcs()))
	if _, err := Exact(t.Context(), net, []int32{0}, nil); err == nil || !strings.Contains(err.Error(), "19 other nodes") {
		t.Errorf("error %v does not give the count", err)
	}
	near(t, "a path at the limit", exact(t, net.Without([]int32{MaxExact + 1}, nil), 0).Mean, 2-numeric.Pow(0.5, MaxExact), 1e-11)
}

func TestSubmodularModelsAreSo(t *testing.T) {
	for _, m := range variants {
		excess := math.Inf(-1)
		for trial := range 4 {
			net := m.on(6, trial)
			for x := int32(1); x < 4; x++ {
				excess = max(excess, exact(t, net, 0, x, 4).Mean+exact(t, net, 0).Mean-exact(t, net, 0, x).Mean-exact(t, net, 0, 4).Mean)
			}
		}
		if m.on(6, 0).Submodular() && excess > 1e-9 {
			t.Errorf("%s: a gain grew by %v", m.name, excess)
		}
	}
}

func TestConversion(t *testing.T) {
	third := 1. / 3
	net := arcs(4, IC, 1, 0, third, 2, 0, third, 3, 0, third)
	for _, c := range []struct {
		net         *Network
		active, try []float64
	}{
		// min(|X|, 2)/2 is submodular, and yet its tries grow more likely.
		{net.Under(GeneralCascade, Rule{Activation: Capped, Saturation: 2 * third}), []float64{.5, 1}, []float64{.5, 1}},
		{net, []float64{third, 5. / 9, 19. / 27}, []float64{third, third, third}},
		{net.Under(LT, Rule{}), []float64{third, 2 * third, 1}, []float64{third, .5, 1}},
		{net.Under(Decreasing, Rule{Fatigue: 1}), []float64{third, .5, .6}, []float64{third, .25, .2}},
		{net.Under(SIR, Rule{Recovery: .5}), []float64{.5, .75, .875}, []float64{.5, .5, .5}},
	} {
		_, active, try := c.net.Conversion(0)
		if len(active) != len(c.active) {
			t.Fatalf("%s: %v, want %v", c.net.Model, active, c.active)
		}
		for i := range active {
			near(t, string(c.net.Model)+" f", active[i], c.active[i], 1e-12)
			near(t, string(c.net.Model)+" p", try[i], c.try[i], 1e-12)
		}
		near(t, string(c.net.Model)+" alone", c.net.Alone()[0], c.active[0], 1e-12)
	}
}
