package spread

import (
	"context"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

func TestKeyedRunsMatchTheSlowReference(t *testing.T) {
	for _, m := range variants {
		if m.model == Triggering || m.model == SIR {
			continue // their draws are not thresholds; TestLaws covers them
		}
		for trial := range 12 {
			net, seeds := m.on(8, trial), []int32{0, 2}
			c := NewCascade(net, trial)
			for run := range 20 {
				if got, want := c.Trace(run, seeds).Round, slowRounds(net, seeds, trial, run); !slices.Equal(got, want) {
					t.Fatalf("%s, trial %d, run %d: rounds %v, want %v", m.name, trial, run, got, want)
				}
			}
		}
	}
}

func TestTraceTellsTheRunThatFinishPlays(t *testing.T) {
	for _, m := range variants {
		for trial := range 12 {
			net := m.on(8, trial)
			c := NewCascade(net, 3)
			for run := range 10 {
				trace := c.Trace(run, []int32{0, 2})
				traced := slices.Sorted(slices.Values(c.Active()))
				c.Begin(run)
				c.Seed(2)
				c.Finish()
				c.Seed(0) // seeds may come late
				if c.Finish(); !slices.Equal(traced, slices.Sorted(slices.Values(c.Active()))) || trace.Active[len(trace.Active)-1] != len(traced) {
					t.Fatalf("%s: traced %v, played %v", m.name, traced, c.Active())
				}
				checkTries(t, m.name, net, trace)
			}
		}
	}
}

func checkTries(t *testing.T, name string, net *Network, trace *Trace) {
	t.Helper()
	tries := trace.Tries
	for i, outcome := range tries.Outcome {
		u, v, round := tries.From[i], tries.To[i], tries.Round[i]
		last := trace.Round[u] + 1
		if net.Model == SIR {
			last = trace.Recovered[u]
		}
		passed := outcome == Caused || outcome == Joined
		switch {
		case round <= trace.Round[u] || round > last || int(round) >= len(trace.Active),
			(outcome == Blocked) != net.Immune[v],
			(outcome == Caused) != (trace.Cause[v] == u && trace.Round[v] == round),
			passed && trace.Round[v] != round,
			!(tries.Weight[i] >= 0 && tries.Weight[i] <= 1),
			tries.Pressure != nil && outcome != Blocked && passed != (tries.Pressure[i] >= trace.Threshold[v]):
			t.Fatalf("%s: try %d of %+v is inconsistent", name, i, trace)
		}
	}
}

// Simulate and Trace must both have the law of the Markov chain, round by round.
func TestLaws(t *testing.T) {
	const runs, traces = 20000, 1500
	for _, m := range variants {
		for trial := range 3 {
			net, seeds := m.on(5, trial), []int32{0}
			_, curve := enumerate(net, seeds)
			want := exact(t, net, seeds...)
			totals := Simulate(t.Context(), net, seeds, runs, rng.New(trial, "test"), nil)
			for v, p := range want.Chances {
				near(t, m.name+" chance", float64(totals.Hits[v])/runs, p, 4.5*math.Sqrt(p*(1-p)/runs)+1e-9)
				p = want.Sizes[v+1]
				near(t, m.name+" size", float64(totals.Sizes[v+1])/runs, p, 4.5*math.Sqrt(p*(1-p)/runs)+1e-9)
			}
			c, traced := NewCascade(net, trial), make([]numeric.Tally, 4)
			for run := range traces {
				active := c.Trace(run, seeds).Active
				for round := range traced {
					traced[round].Add(float64(active[min(round, len(active)-1)]))
				}
			}
			active := 0
			for round := range traced {
				if round < len(totals.Rounds) {
					active += totals.Rounds[round]
				}
				e := traced[round].Estimate()
				near(t, m.name+" traced curve", e.Mean, curve[round], 4.5*e.Stderr+1e-9)
				near(t, m.name+" curve", float64(active)/runs, curve[round], 4.5*e.Stderr*math.Sqrt(1.*traces/runs)+1e-9)
			}
		}
	}
}

// A try of the cascade models must succeed as often as the chance shown for it.
func TestShownChancesAreTrue(t *testing.T) {
	for _, m := range variants {
		if m.model != GeneralCascade && m.model != Decreasing {
			continue
		}
		c := NewCascade(m.on(8, 1), 1)
		var surprise numeric.Tally
		for run := range 3000 {
			trace := c.Trace(run, []int32{0, 2})
			for i, outcome := range trace.Tries.Outcome {
				if outcome != Joined {
					surprise.Add(float64(outcome) - float64(trace.Tries.Weight[i]))
				}
			}
		}
		near(t, m.name, surprise.Estimate().Mean, 0, 4*surprise.Estimate().Stderr)
	}
}

func TestGoalsAndWorlds(t *testing.T) {
	for _, m := range variants {
		net := m.on(7, 2).For(Goal{Values: []float64{1, 3, 0.5, 2, 1, 4, 1}, Cap: 7})
		one, both := exact(t, net, 0).Mean, exact(t, net, 0, 2).Mean
		e := Simulate(t.Context(), net, []int32{0, 2}, 4000, 1, nil).Worth().Estimate()
		near(t, m.name+" simulated", e.Mean, both, 4.5*e.Stderr+1e-9)
		scores, _ := Compare(t.Context(), net, [][]int32{{0}, {0, 2}}, 4000, 1, nil)
		near(t, m.name+" prefix", scores[1].ByBudget[0].Mean, one, 4.5*scores[0].Stderr+1e-9)
		near(t, m.name+" lead", scores[1].Lead.Mean, both-one, 4.5*scores[1].Lead.Stderr+1e-9)

		w := NewWorlds(net, 4000, 1)
		first := w.Gain(0)
		w.Gain(1)
		w.Add(0)
		second := w.Gain(2)
		w.Gain(1)
		near(t, m.name+" a gain asked again", w.Gain(2), second, 0)
		near(t, m.name+" worlds", w.Base+first+w.Gain(2), both, 4.5*e.Stderr+1e-9)
		near(t, m.name+" gain of a seed", w.Gain(0), 0, 0)
		w.Reset()
		w.Add(0)
		near(t, m.name+" after a reset", w.Gain(2), second, 0)
	}
}

// Links and marks rely on these runs.
func TestKeyedDrawsAreFrozen(t *testing.T) {
	g := generate.Grid(6, 6)
	want := map[string][]int{
		"ic":         {4, 2, 2, 14, 11, 5},
		"lt":         {3, 7, 3, 8, 10, 8},
		"triggering": {30, 32, 25, 31, 2, 27},
		"concave":    {20, 36, 14, 19, 31, 32},
		"capped":     {28, 36, 16, 19, 22, 36},
		"convex":     {2, 4, 2, 2, 3, 2},
		"cascade":    {20, 36, 14, 19, 31, 32},
		"decreasing": {3, 6, 3, 7, 10, 5},
		"sir":        {18, 33, 31, 28, 20, 27},
	}
	for _, m := range variants[:9] {
		c := NewCascade(NewNetwork(g, IC, DegreeWeights(g)).Under(m.model, m.rule), 1)
		var got []int
		for run := range 6 {
			c.Begin(run)
			c.Seed(0)
			c.Seed(21)
			got = append(got, c.Finish())
		}
		if !slices.Equal(got, want[m.name]) {
			t.Errorf("%s reached %v, want %v", m.name, got, want[m.name])
		}
	}
}

func TestResultsDoNotDependOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, m := range variants {
		for _, goal := range []Goal{{}, {Values: []float64{.1, .2, .3, .7, 1.1, 1.3, 1.7, 1.9}}} {
			net := m.on(8, 1).For(goal)
			with := func(cores int) []any {
				runtime.GOMAXPROCS(cores)
				scores, _ := Compare(t.Context(), net, [][]int32{{0, 1}, {2}}, 300, 1, nil)
				return []any{Simulate(t.Context(), net, []int32{0}, 1001, 5, nil), scores, NewWorlds(net, 1000, 5).Gain(0)}
			}
			if !reflect.DeepEqual(with(1), with(5)) {
				t.Errorf("%s differs between 1 core and 5", m.name)
			}
		}
	}
}

func TestCancelledWorkStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, m := range variants[:3] {
		net := m.on(8, 1)
		if runs := Simulate(ctx, net, []int32{0}, 1000, 1, nil).Size().Count(); runs != 0 {
			t.Errorf("%s made %d runs", m.name, runs)
		}
		if _, err := Exact(ctx, net, []int32{0}, nil); err == nil {
			t.Errorf("%s: Exact gave no error", m.name)
		}
	}
}
