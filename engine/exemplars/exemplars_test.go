package exemplars

import (
	"math"
	"slices"
	"testing"

	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

// line is a worked example; every figure comes from enumerating its subsets.
var line = &Points{Dim: 1, Coord: []float64{3, 4, 6, 9, 12, 13}}

func TestLineExample(t *testing.T) {
	f, p := NewOracle(line, Origin, line.All()), submodular.Problem{K: 2}
	if r := submodular.Lazy(t.Context(), f, p); !slices.Equal(r.Items, []int32{3, 1}) || !near(r.Value, 425.0/6) {
		t.Errorf("greedy: %+v", r)
	}
	if r, _ := submodular.Exhaustive(t.Context(), f, p, 100); !slices.Equal(r.Items, []int32{1, 4}) || !near(r.Value, 220.0/3) {
		t.Errorf("optimum: %+v", r)
	}
}

func TestGreediExample(t *testing.T) {
	for _, c := range []struct {
		parts, picks   [][]int32
		local          [2]float64
		pooled         []int32
		winner         int
		pool, achieved float64
	}{
		{line.Share("order", 2, 0), [][]int32{{2, 0}, {3, 4}}, [2]float64{60, 70}, []int32{3, 0}, -1, 70, 70},
		{[][]int32{{0, 2, 4}, {1, 3, 5}}, [][]int32{{4, 0}, {3, 1}}, [2]float64{72.5, 425.0 / 6}, []int32{3, 1}, 0, 425.0 / 6, 72.5},
	} {
		cluster := Cluster{Points: line, Phantom: Origin, K: 2, Parts: c.parts}
		for i, r := range cluster.PickAll(t.Context(), nil) {
			if !slices.Equal(r.Items, c.picks[i]) || !near(r.Value, c.local[i]) {
				t.Errorf("split %v, machine %d: %+v", c.parts, i, r)
			}
		}
		m := submodular.Merge(t.Context(), NewOracle(line, Origin, line.All()), c.picks, submodular.Problem{K: 2})
		if !slices.Equal(m.Pooled.Items, c.pooled) || !near(m.Pooled.Value, c.pool) || m.Winner != c.winner || !near(m.Best.Value, c.achieved) {
			t.Errorf("split %v: %+v", c.parts, m)
		}
	}
}

// randomCloud has many equal points and equal gains if it is coarse.
func randomCloud(s *rng.Stream, n, dim int, coarse bool) *Points {
	p := &Points{Dim: dim}
	for range n * dim {
		x := 1000 + 8*s.Float64()
		if coarse {
			x = math.Floor(x)
		}
		p.Coord = append(p.Coord, x)
	}
	return p
}

func TestTreeMatchesThePlainSum(t *testing.T) {
	for trial := range 24 {
		s := rng.New(trial, "cloud").Stream()
		p := randomCloud(s, 1+s.IntN(250), 1+trial%4, trial%8 < 4)
		phantom := []Phantom{Far, Centre, Origin}[trial%3]
		low, high, z := p.describe(p.All())
		if phantom == Origin {
			clear(z)
		}
		loss := func(set []int32) (sum float64) {
			for _, j := range p.All() {
				least := distance(p.At(j), z)
				if phantom == Far {
					least = distance(low, high)
				}
				for _, x := range set {
					least = min(least, distance(p.At(j), p.At(x)))
				}
				sum += least
			}
			return sum / float64(p.Len())
		}
		f, problem := NewOracle(p, phantom, p.All()), submodular.Problem{K: 6}
		plain, lazy := submodular.Greedy(t.Context(), f, problem), submodular.Lazy(t.Context(), f, problem)
		if !slices.Equal(plain.Items, lazy.Items) || !near(f.Baseline(), loss(nil)) || !near(lazy.Value, loss(nil)-loss(lazy.Items)) {
			t.Fatalf("trial %d: greedy %+v, lazy %+v", trial, plain, lazy)
		}
		set := lazy.Items[:min(trial%5, p.Len())]
		before := loss(set)
		for x, gain := range submodular.AllGains(f, set) {
			if want := before - loss(append(slices.Clone(set), int32(x))); !near(gain, want) {
				t.Fatalf("trial %d: point %d gains %v, want %v", trial, x, gain, want)
			}
		}
		if _, got := p.Assign(lazy.Items); phantom == Far && !near(got, loss(lazy.Items)) {
			t.Fatalf("trial %d: the loss is %v, want %v", trial, got, loss(lazy.Items))
		}
	}
}

func TestFlatKeepsTheDistancesOfATiltedPlane(t *testing.T) {
	flat, tilted := Cloud("blobs", 50, 1), &Points{Dim: 3}
	for _, i := range flat.All() {
		at := flat.At(i)
		tilted.Coord = append(tilted.Coord, 0.6*at[0]+5, at[1], 0.8*at[0])
	}
	places := tilted.Flat(true)
	for i := 1; i < flat.Len(); i++ {
		got := math.Hypot(float64(places[2*i]-places[0]), float64(places[2*i+1]-places[1]))
		if want := math.Sqrt(distance(flat.At(0), flat.At(int32(i)))); math.Abs(got-want) > 1e-3 {
			t.Fatalf("point %d is drawn %v from the first, want %v", i, got, want)
		}
	}
}

func BenchmarkFiftyOfTenThousand(b *testing.B) {
	for _, shape := range []string{"blobs", "uniform"} {
		b.Run(shape, func(b *testing.B) {
			p := Cloud(shape, 10000, 1)
			for b.Loop() {
				plan := submodular.Plan{Problem: submodular.Problem{K: 50}, Method: "lazy"}
				s, _ := submodular.Solve(b.Context(), NewOracle(p, Far, p.All()), plan)
				b.ReportMetric(float64(s.Evaluations), "gains")
				b.ReportMetric(float64(s.Bounds.Evaluations), "boundGains")
			}
		})
	}
}
