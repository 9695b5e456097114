package coverage

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

func solve(t *testing.T, f submodular.Oracle, k int) (greedy, optimum submodular.Result) {
	t.Helper()
	p := submodular.Problem{K: k}
	optimum, err := submodular.Exhaustive(t.Context(), f, p, submodular.MaxSubsets)
	if err != nil {
		t.Fatal(err)
	}
	return submodular.Greedy(t.Context(), f, p), optimum
}

func TestTightInstanceMeetsTheGuarantee(t *testing.T) {
	for k, want := range map[int][2]float64{1: {1, 1}, 2: {6, 8}, 3: {57, 81}, 4: {700, 1024}, 5: {10505, 15625}, 10: {65132155990, 1e11}} {
		f := Tight(k).Oracle()
		greedy, optimum := solve(t, f, k)
		if got := [2]float64{greedy.Value, optimum.Value}; got != want || math.Abs(got[0]/got[1]-submodular.Guarantee(k)) > 1e-12 {
			t.Errorf("k = %d: greedy and the optimum reach %v, want %v", k, got, want)
		}
		for i, s := range Argue(f, greedy.Items, optimum, k) {
			if s.Gain != s.Needed || s.Offered != s.Gap || s.Left != s.Promised {
				t.Errorf("k = %d: step %d has slack: %+v", k, i, s)
			}
		}
	}
}

func TestEveryLineOfTheProofHolds(t *testing.T) {
	for trial := range 60 {
		f, k := Random(rng.New(trial, "test")).Oracle(), 1+trial%5
		greedy, optimum := solve(t, f, k)
		for i, s := range Argue(f, greedy.Items, optimum, k) {
			if s.Offered < s.Gap || s.Gain < s.Needed || s.Left > s.Promised+1e-9 {
				t.Fatalf("trial %d, step %d: %+v", trial, i, s)
			}
		}
	}
}

func TestSetCoverExample(t *testing.T) {
	s, _ := Parse("X: 1 2 3; Y: 4 5 6; Z: 1 2 4 5")
	greedy, optimum := solve(t, s.Influence(), 2)
	if !slices.Equal(greedy.Gains, []float64{5, 2}) || greedy.Items[0] != 2 || optimum.Value != 8 || !slices.Equal(optimum.Items, []int32{0, 1}) {
		t.Errorf("greedy %+v, optimum %+v", greedy, optimum)
	}
}

func TestReductionFindsExactlyTheCovers(t *testing.T) {
	covers := 0
	for trial := range 40 {
		draws, text := rng.New(trial, "sets").Stream(), ""
		for range 5 {
			for range 3 {
				text += string(rune('a'+draws.IntN(6))) + " "
			}
			text += ";"
		}
		s, _ := Parse(text)
		k := 2 + trial%2
		_, covered := solve(t, s.Oracle(), k)
		_, reached := solve(t, s.Influence(), k)
		n := float64(len(s.Elements))
		if (covered.Value == n) != (reached.Value == n+float64(k)) {
			t.Fatalf("%s: %d sets cover %v, and as many seeds reach %v", text, k, covered.Value, reached.Value)
		}
		if covered.Value == n {
			covers++
		}
	}
	if covers == 0 || covers == 40 {
		t.Errorf("%d of 40 systems have a cover, so one side went untested", covers)
	}
}

func TestParse(t *testing.T) {
	want, _ := Parse("X: 1 2; S2: 2 3")
	if got, err := Parse(" X = {1, 2, 2}\r\n\r\n2,3;"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	for _, bad := range []string{"", "X:", "X: 1; X: 2", "X: 1 Y: 2"} {
		if _, err := Parse(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("X: 1 2 3; Y = {4, 5}\n6")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Parse(text); err == nil {
			if all := submodular.Lazy(t.Context(), s.Oracle(), submodular.Problem{K: MaxSets}); all.Value != float64(len(s.Elements)) {
				t.Errorf("all sets cover %v of %d elements", all.Value, len(s.Elements))
			}
		}
	})
}
