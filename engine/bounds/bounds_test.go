package bounds

import (
	"math"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

func directed(model spread.Model, n int, from, to []int32, weight ...float64) *spread.Network {
	g := graph.New(graph.Numbered(n), true, graph.Records{From: from, To: to, Weight: weight})
	return spread.NewNetwork(g, model, g.Weight)
}

func cycles(model spread.Model) *spread.Network {
	return directed(model, 5, []int32{0, 1, 2, 3, 0, 2, 3}, []int32{1, 2, 3, 4, 2, 1, 1}, .5, .5, .5, .5, .25, .25, .25)
}

func diamond(model spread.Model) *spread.Network {
	return directed(model, 4, []int32{0, 0, 1, 2}, []int32{1, 2, 3, 3}, .5, .5, .5, .5)
}

// random returns a dense network of 7 nodes whose incoming weights sum to less than 1.
func random(trial int) *spread.Network {
	s := rng.New(trial, "network").Stream()
	var r graph.Records
	for range 6 + s.IntN(16) {
		r.Add(s.IntN(7), s.IntN(7))
	}
	g := graph.New(graph.Numbered(7), trial%2 == 0, r)
	weight, most := spread.DegreeWeights(g), 0.2+0.79*s.Float64()
	for arc := range weight {
		weight[arc] *= most * min(1, 0.5+s.Float64())
	}
	return spread.NewNetwork(g, spread.LT, weight).Without([]int32{6}[:trial%3/2], nil)
}

func exact(t *testing.T, net *spread.Network, seeds ...int32) *spread.Distribution {
	t.Helper()
	d, err := spread.Exact(t.Context(), net, seeds, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func walks(t *testing.T, net *spread.Network) *Walks {
	t.Helper()
	w, err := NewWalks(t.Context(), net, nil)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func agree(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) < 1e-9 }) {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

// The expected fractions here and below come from rational arithmetic.
func TestCycles(t *testing.T) {
	lt, ic, seeds := cycles(spread.LT), cycles(spread.IC), []int32{0}
	b := Of(lt, seeds)
	agree(t, "LT", append(b.Short[:], b.Lower, exact(t, lt, 0).Mean, Truncated(lt, seeds), b.Walks, b.Upper),
		7./4, 35./16, 77./32, 77./32, 79./32, 341./128, 73./26, 73./26)
	b = Of(ic, seeds)
	agree(t, "IC", []float64{b.Lower, exact(t, ic, 0).Mean, math.Round(1e6 * b.Upper)}, 31./16, 591./256, 2405637)

	oracles := []submodular.Oracle{NewShort(lt, 1), NewShort(lt, 2), NewShort(lt, 3), walks(t, lt)}
	for x, want := range map[int32][]float64{
		1: {1, 15. / 16, 29. / 32, 105. / 208, 27. / 32},
		2: {3. / 2, 23. / 16, 39. / 32, 85. / 104, 37. / 32},
		3: {7. / 4, 7. / 4, 49. / 32, 243. / 182, 47. / 32},
		4: {1, 1, 15. / 16, 11. / 13, 7. / 8},
	} {
		var got []float64
		for _, f := range oracles {
			got = append(got, submodular.AllGains(f, seeds)[x])
		}
		agree(t, "gains", append(got, exact(t, lt, 0, x).Mean-79./32), want...)
	}
}

func TestDiamond(t *testing.T) {
	b := Of(diamond(spread.LT), []int32{0})
	agree(t, "LT", append(b.Short[:], exact(t, diamond(spread.LT), 0).Mean, b.Upper), 2, 2.5, 2.5, 2.5, 2.5)
	b = Of(diamond(spread.IC), []int32{0})
	agree(t, "IC, which is below LB2", []float64{b.Lower, exact(t, diamond(spread.IC), 0).Mean}, 9./4, 39./16)
}

func TestSingularMatrix(t *testing.T) {
	net := directed(spread.LT, 4, []int32{0, 2, 3}, []int32{1, 3, 2}, .5, 1, 1)
	agree(t, "UB", []float64{Of(net, []int32{0}).Upper, Of(net, nil).Upper}, 1.5, 0)
	w := walks(t, net)
	if got := submodular.Lazy(t.Context(), w, submodular.Problem{K: 2}); !w.Damped || math.Abs(got.Value-3.5) > 1e-4 {
		t.Errorf("greedy reached %v, damped %v; want 3.5, damped", got.Value, w.Damped)
	}
}

func TestBoundsHoldForEveryModel(t *testing.T) {
	rule := spread.Rule{Activation: spread.Concave, Fatigue: 2, Listens: 3, Recovery: 0.3, Thresholds: slices.Repeat([]float64{0.4}, 7)}
	applied := map[string]int{}
	for trial := range 150 {
		nets := []*spread.Network{random(trial).Under(spread.GeneralCascade, spread.Rule{Activation: spread.Convex})}
		for _, model := range []spread.Model{spread.LT, spread.IC, spread.Triggering, spread.GeneralThreshold, spread.Decreasing, spread.SIR, spread.Watts} {
			nets = append(nets, random(trial).Under(model, rule))
		}
		seeds := []int32{0, 3}[:1+trial%5/3]
		for _, net := range nets {
			b, d := Of(net, seeds), exact(t, net, seeds...)
			uppers := map[string]float64{"upper": b.Upper, "walks": b.Walks, "ratio": b.Ratio, "product": b.Product, "spectral": b.Spectral, "truncated": Truncated(net, seeds)}
			for name, upper := range uppers {
				if !(upper >= d.Mean-1e-9) || b.Lower > d.Mean+1e-9 {
					t.Fatalf("%s, trial %d: %v is not between %v and %s, %v", net.Model, trial, d.Mean, b.Lower, name, upper)
				}
				if !math.IsInf(upper, 1) {
					applied[name]++
				}
			}
			for v, p := range d.Chances {
				if p < b.Least[v]-1e-9 || p > b.Most[v]+1e-9 {
					t.Fatalf("%s, trial %d: node %d has chance %v, outside [%v, %v]", net.Model, trial, v, p, b.Least[v], b.Most[v])
				}
			}
		}
	}
	if applied["spectral"] < 50 || applied["ratio"] < 50 {
		t.Errorf("too few cases met the conditions: %v", applied)
	}
}

// pathWeight adds up the simple paths of at most the given length that leave u.
func pathWeight(net *spread.Network, u int32, avoid []int32, length int) float64 {
	total := 1.0
	heads, arcs := net.Graph.Out().Of(u)
	for i, v := range heads {
		if length > 0 && !slices.Contains(avoid, v) {
			total += net.Weight[arcs[i]] * pathWeight(net, v, append(slices.Clip(avoid), v), length-1)
		}
	}
	return total
}

func TestGainsAddUpToTheBounds(t *testing.T) {
	for trial := range 60 {
		net, order := random(trial), []int32{0, 1, 2, 3, 4, 5}
		rng.Shuffle(rng.New(trial, "order").Stream(), order)
		oracles := []submodular.Oracle{NewShort(net, 1), NewShort(net, 2), NewShort(net, 3), NewHeaviest(net, 0), walks(t, net)}
		for k := 1; k <= len(order); k++ {
			seeds := order[:k]
			var got []float64
			for _, f := range oracles {
				got = append(got, submodular.Score(f, seeds).Value)
			}
			b, paths := Of(net, seeds), make([]float64, 3)
			agree(t, "gains", got, append(b.Short[:], b.Heaviest, b.Walks)...)
			for _, u := range seeds {
				for m := range paths {
					paths[m] += pathWeight(net, u, seeds, m+1)
				}
			}
			agree(t, "paths", b.Short[:], paths...)
		}
	}
}

func TestHeaviestPathsMatchRelaxation(t *testing.T) {
	g := generate.PreferentialAttachment(300, 3, 1)
	net, want := spread.NewNetwork(g, spread.IC, spread.DegreeWeights(g)), indicator(300, []int32{5, 77})
	for range 20 {
		for arc, w := range net.Weight {
			u, v := g.Ends(int32(arc))
			want[v] = max(want[v], want[u]*w)
		}
	}
	agree(t, "heaviest paths", Of(net, []int32{5, 77}).Least, want...)
}

func TestWalksRefuseALargeNetwork(t *testing.T) {
	g := generate.Ring(MaxWalkNodes+1, 1)
	if _, err := NewWalks(t.Context(), spread.NewNetwork(g, spread.LT, spread.DegreeWeights(g)), nil); err == nil || !strings.Contains(err.Error(), "2001") {
		t.Errorf("error %v does not give the count", err)
	}
}
