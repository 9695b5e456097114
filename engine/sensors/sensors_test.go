package sensors

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"cascadelab/engine/cascades"
	"cascadelab/engine/catalog"
	"cascadelab/engine/graph"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// The figures of this worked example come from enumerating its subsets.
func TestFourOutbreaks(t *testing.T) {
	set := cascades.New(graph.Numbered(5))
	for c, outbreak := range [][][2]int{{{0, 0}, {1, 1}, {2, 2}, {3, 3}}, {{3, 0}, {2, 1}}, {{4, 0}, {2, 3}, {1, 6}}, {{1, 0}, {0, 2}}} {
		var infections []cascades.Infection
		for _, x := range outbreak {
			infections = append(infections, cascades.Infection{Node: int32(x[0]), Time: float64(100*c + x[1])})
		}
		set.Add(strconv.Itoa(c), infections) // each starts at another time, and one runs past the horizon
	}
	for objective, want := range map[Objective]struct {
		alone, bounds []float64
		picks         []int32
		value         float64
	}{
		Likelihood: {[]float64{0.5, 0.5, 0.75, 0.5, 0.25}, []float64{1.25, 1.25, 1}, []int32{2, 0}, 1},
		Time:       {[]float64{2, 2.25, 2.25, 1.75, 1.25}, []float64{4.5, 5, 4.75}, []int32{1, 2}, 3.75},
		Population: {[]float64{0.75, 0.75, 0.25, 0.25, 0.25}, []float64{1.5, 1.25, 1.5}, []int32{0, 1}, 1},
	} {
		f, p := Watch{set, 5}.Table(objective).Oracle(), submodular.Problem{K: 2}
		alone := submodular.AllGains(f, nil)
		s, _ := submodular.Solve(t.Context(), f, submodular.Plan{Problem: p, Method: "lazy"})
		best, _ := submodular.Exhaustive(t.Context(), f, p, 100)
		if !slices.Equal(alone, want.alone) || !slices.Equal(s.Items, want.picks) || !slices.Equal(s.Bounds.Prefix, want.bounds) || s.Value != want.value || best.Value != want.value {
			t.Errorf("%s: alone %v, greedy %+v, optimum %v", objective, alone, s, best.Value)
		}
	}
}

func water(t *testing.T, model spread.Model) *spread.Network {
	t.Helper()
	g, err := catalog.Open("net3")
	if err != nil {
		t.Fatal(err)
	}
	return spread.NewNetwork(g, spread.LT, spread.DegreeWeights(g)).Under(model, spread.Rule{Activation: spread.Concave, Recovery: 0.3})
}

func TestSimulatedOutbreaksAreTheTracedRuns(t *testing.T) {
	for _, model := range []spread.Model{spread.IC, spread.LT, spread.GeneralThreshold, spread.SIR} {
		net := water(t, model)
		set := Simulate(t.Context(), net, 3, 10, 40, nil)
		for c := range set.Count() {
			nodes, times := set.Of(c)
			got := slices.Repeat([]int32{-1}, set.Nodes())
			for i, v := range nodes {
				got[v] = int32(times[i])
			}
			if want := spread.NewCascade(net, 3).Trace(10+c, nodes[:1]).Round; !slices.Equal(got, want) {
				t.Fatalf("%s, outbreak %d: rounds %v, want %v", model, c, got, want)
			}
		}
	}
}

func TestValueIsThePenaltyAvoided(t *testing.T) {
	w, sensors := Watch{Simulate(t.Context(), water(t, spread.GeneralThreshold), 1, 0, 300, nil), 6}, []int32{5, 40, 41, 70}
	none, some := w.Judge(nil), w.Judge(sensors)
	for objective, want := range map[Objective]float64{
		Likelihood: some.Caught.Mean, Time: none.Time.Mean - some.Time.Mean, Population: none.Affected.Mean - some.Affected.Mean,
	} {
		if got := submodular.Score(w.Table(objective).Oracle(), sensors).Value; got == 0 || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: the table gives %v and the catches %v", objective, got, want)
		}
	}
}
