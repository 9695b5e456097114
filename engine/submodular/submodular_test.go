package submodular

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"testing"

	"cascadelab/engine/rng"
)

// cameras is a worked example: five cameras over the cells 1 to 9.
func cameras() Undoer {
	t := NewTable(10)
	for _, cells := range [][]int32{{1, 2, 3, 5, 6}, {1, 2, 3, 4}, {5, 6, 7, 8}, {8, 9}, {1}} {
		t.Append(cells, nil)
	}
	return t.Oracle()
}

func expect(t *testing.T, name string, r Result, value float64, items ...int32) {
	t.Helper()
	if !slices.Equal(r.Items, items) || math.Abs(r.Value-value) > 1e-9 {
		t.Errorf("%s: got %v worth %v, want %v worth %v", name, r.Items, r.Value, items, value)
	}
}

func TestCamerasExample(t *testing.T) {
	ctx, f, p := t.Context(), cameras(), Problem{K: 2}
	plain, lazy := Greedy(ctx, f, p), Lazy(ctx, f, p)
	expect(t, "greedy", plain, 7, 0, 2)
	expect(t, "lazy", lazy, 7, 0, 2)
	if plain.Evaluations != 9 || lazy.Evaluations != 7 || !slices.Equal(lazy.Gains, []float64{5, 2}) || lazy.Guarantee != 0.75 {
		t.Errorf("greedy %+v, lazy %+v", plain, lazy)
	}
	best, _ := Exhaustive(ctx, f, p, MaxSubsets)
	expect(t, "exhaustive", best, 8, 1, 2)
	if b := Bound(ctx, f, p, lazy.Items); !slices.Equal(b.Prefix, []float64{9, 9, 9}) {
		t.Errorf("bounds %v", b.Prefix)
	}

	const runs = 20000
	sum := 0.0
	for run := range runs {
		sum += Stochastic(ctx, f, p, 0.5, rng.New(run, "test")).Value
	}
	if mean := sum / runs; SampleSize(5, 2, 0.5) != 2 || math.Abs(mean-6.9) > 0.03 {
		t.Errorf("stochastic greedy averages %v, want 6.9", mean)
	}
}

func TestCamerasWithCosts(t *testing.T) {
	ctx, f, p := t.Context(), cameras(), Problem{Costs: []float64{4, 2, 2, 1, 1}, Budget: 4}
	expect(t, "by gain", Lazy(ctx, f, p), 5, 0)
	expect(t, "cost-aware", CostAware(ctx, f, p), 8, 1, 2)
	if b := Bound(ctx, f, p, []int32{0}); !slices.Equal(b.Prefix, []float64{8, 9.5}) {
		t.Errorf("bounds at {0}: %v", b.Prefix)
	}
	if b := Bound(ctx, f, p, []int32{1, 2}); b.Prefix[2] != 9 || b.Certified(8) != 1 {
		t.Errorf("bounds at {1, 2}: %+v", b)
	}
}

// randomTable returns a table and its function, computed plainly on bit sets.
func randomTable(s *rng.Stream, n int) (*Table, func(set uint) float64) {
	const clients = 12
	table, dense := NewTable(clients), make([][clients]float64, n)
	for x := range dense {
		var served []int32
		var benefits []float64
		for j := range int32(clients) {
			if s.IntN(3) == 0 {
				dense[x][j] = float64(1 + s.IntN(4))
				served, benefits = append(served, j), append(benefits, dense[x][j])
			}
		}
		table.Append(served, benefits)
	}
	return table, func(set uint) (value float64) {
		for j := range clients {
			best := 0.0
			for x := range dense {
				best = max(best, dense[x][j]*float64(set>>x&1))
			}
			value += best
		}
		return value
	}
}

func mask(items []int32) (set uint) {
	for _, x := range items {
		set |= 1 << x
	}
	return set
}

func TestAgainstEnumeration(t *testing.T) {
	const n = 8
	ctx := t.Context()
	for trial := range 400 {
		s := rng.New(trial, "test").Stream()
		table, value := randomTable(s, n)
		p := Problem{K: s.IntN(n + 2)}
		if trial%2 == 1 {
			p.Budget = float64(s.IntN(12))
			for range n {
				p.Costs = append(p.Costs, float64(1+s.IntN(5)))
			}
		}
		allowed := uint(1<<n - 1)
		if trial%3 == 0 {
			p.Among = []int32{6, 1, 4, 3, 0}
			allowed = mask(p.Among)
		}
		feasible := func(set uint) bool {
			cost := 0.0
			for rest := set; rest != 0; rest &= rest - 1 {
				cost += p.cost(int32(bits.TrailingZeros(rest)))
			}
			return set&^allowed == 0 && cost <= p.budget()
		}
		optimum := 0.0
		for set := range uint(1 << n) {
			if feasible(set) {
				optimum = max(optimum, value(set))
			}
		}

		f := table.Oracle()
		check := func(name string, f Oracle, r Result) Result {
			set := mask(r.Items)
			if !feasible(set) || bits.OnesCount(set) != len(r.Items) || r.Value != value(set) || r.Value < r.Guarantee*optimum {
				t.Fatalf("trial %d, %s: %+v against an optimum of %v", trial, name, r, optimum)
			}
			if x := bits.TrailingZeros(^set); x < n && f.Gain(int32(x)) != value(set|1<<x)-r.Value {
				t.Fatalf("trial %d, %s: the oracle does not hold the result", trial, name)
			}
			return r
		}
		plain, lazy := check("greedy", f, Greedy(ctx, f, p)), check("lazy", f, Lazy(ctx, f, p))
		if !slices.Equal(plain.Items, lazy.Items) || lazy.Evaluations > plain.Evaluations {
			t.Fatalf("trial %d: greedy %+v, lazy %+v", trial, plain, lazy)
		}
		check("cost-aware", f, CostAware(ctx, f, p))
		whole := FromFunc(n, func(set []int32) float64 { return value(mask(set)) })
		for _, g := range []Oracle{f, whole, struct{ Oracle }{f}} {
			best, err := Exhaustive(ctx, g, p, MaxSubsets)
			if check("exhaustive", g, best); err != nil || best.Value != optimum {
				t.Fatalf("trial %d: exhaustive gives %v, %v; want %v", trial, best.Value, err, optimum)
			}
		}
		b := Bound(ctx, f, p, lazy.Items)
		if b.Least < optimum-1e-9 || b.Certified(lazy.Value) < lazy.Guarantee-1e-9 {
			t.Fatalf("trial %d: bounds %+v against an optimum of %v", trial, b, optimum)
		}
		if p.Costs == nil {
			check("stochastic", f, Stochastic(ctx, f, p, 0.3, rng.New(trial, "sample")))
		}
	}
}

func TestExhaustiveRefusesWithTheCount(t *testing.T) {
	ones := slices.Repeat([]float64{1}, 100)
	for _, c := range []struct {
		n    int
		p    Problem
		want string
	}{
		{52, Problem{K: 5}, "trying every set of 5 out of 52 means 2,598,960 sets; the limit is 2,000,000"},
		{100, Problem{K: 50}, "trying every set of 50 out of 100 means about 1.0 × 10^29 sets; the limit is 2,000,000"},
		{100, Problem{Costs: ones, Budget: 100}, "trying every set within the budget means up to 1.3 × 10^30 sets of at most 100 out of 100; the limit is 2,000,000"},
	} {
		_, err := Exhaustive(t.Context(), FromFunc(c.n, nil), c.p, MaxSubsets)
		if refusal := (*TooManyError)(nil); !errors.As(err, &refusal) || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestCancelledSearchKeepsItsPrefix(t *testing.T) {
	for _, method := range []func(context.Context, Oracle, Problem) Result{Greedy, Lazy} {
		ctx, cancel := context.WithCancel(t.Context())
		r := method(ctx, cameras(), Problem{K: 3, OnStep: func(Result) { cancel() }})
		if expect(t, "cancelled", r, 5, 0); !r.Partial || r.Guarantee != 0 {
			t.Errorf("%+v is not marked partial", r)
		}
	}
}

func TestStopAtZero(t *testing.T) {
	p := Problem{K: 5, StopAtZero: true}
	expect(t, "greedy", Greedy(t.Context(), cameras(), p), 9, 0, 2, 1, 3)
	expect(t, "lazy", Lazy(t.Context(), cameras(), p), 9, 0, 2, 1, 3)
}

func TestImproveEndsWhereNoSwapHelps(t *testing.T) {
	for trial := range 40 {
		const n = 10
		s := rng.New(trial, "swaps").Stream()
		table, value := randomTable(s, n)
		p := Problem{K: 1 + trial%4}
		if trial%3 == 0 {
			p.Budget = 6
			for range n {
				p.Costs = append(p.Costs, float64(1+s.IntN(4)))
			}
		}
		f := table.Oracle()
		start := Score(f, []int32{int32(trial % n)})
		r, set := Improve(t.Context(), f, p, start, MaxSubsets), uint(0)
		for _, x := range r.Items {
			set |= 1 << x
		}
		if r.Value < start.Value || math.Abs(r.Value-value(set)) > 1e-9 || r.Cost > p.budget() {
			t.Fatalf("trial %d: from %+v to %+v", trial, start, r)
		}
		for _, out := range r.Items {
			for in := range int32(n) {
				if other := set&^(1<<out) | 1<<in; p.fits(in, r.Cost-p.cost(out)) && value(other) > r.Value+1e-9 {
					t.Fatalf("trial %d: %v gains by taking %d for %d", trial, r.Items, in, out)
				}
			}
		}
	}
}
