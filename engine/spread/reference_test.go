package spread

import (
	"math"
	"slices"
	"testing"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// arcs builds a directed network from triples of tail, head and weight.
func arcs(n int, model Model, triples ...float64) *Network {
	var r graph.Records
	for i := 0; i < len(triples); i += 3 {
		r.AddWeighted(int(triples[i]), int(triples[i+1]), triples[i+2])
	}
	g := graph.New(graph.Numbered(n), true, r)
	return NewNetwork(g, model, g.Weight)
}

// A variant is a model with its parameters.
type variant struct {
	name  string
	model Model
	rule  Rule
}

var variants = []variant{
	{"ic", IC, Rule{}},
	{"lt", LT, Rule{}},
	{"triggering", Triggering, Rule{Listens: 2}},
	{"concave", GeneralThreshold, Rule{Activation: Concave}},
	{"capped", GeneralThreshold, Rule{Activation: Capped, Saturation: 0.6}},
	{"convex", GeneralThreshold, Rule{Activation: Convex}},
	{"cascade", GeneralCascade, Rule{Activation: Concave}},
	{"decreasing", Decreasing, Rule{Fatigue: 1}},
	{"sir", SIR, Rule{Recovery: 0.4}},
	{"granovetter", Granovetter, Rule{Thresholds: []float64{1, 2, 1, 0, 2, 1, 2, 1}}},
	{"watts", Watts, Rule{Thresholds: slices.Repeat([]float64{0.5}, 8)}},
}

// on returns a random network of n ≤ 8 nodes, with weights that suit every model. By
// turns it is directed, and has a node immunized and an edge cut.
func (m variant) on(n, trial int) *Network {
	s := rng.New(trial, "network").Stream()
	var r graph.Records
	for range 2 * n {
		r.Add(s.IntN(n), s.IntN(n))
	}
	r.Add(0, 1)
	g := graph.New(graph.Numbered(n), trial%2 == 0, r)
	weight := DegreeWeights(g)
	for arc := range weight {
		weight[arc] *= min(1, 0.3+s.Float64())
	}
	net := NewNetwork(g, IC, weight).Under(m.model, m.rule)
	if trial%3 == 2 {
		return net.Without([]int32{int32(n - 1)}, []int32{0})
	}
	return net
}

// activation is f_v written out from each model's definition.
func activation(net *Network, v int32, active func(int32) bool) float64 {
	sum, fails, odds, count := 0.0, 1.0, 0.0, 0.0
	tails, entering := net.Graph.In().Of(v)
	for i, u := range tails {
		if w := net.Weight[entering[i]]; active(u) && w > 0 {
			sum, fails, odds, count = sum+w, fails*(1-w), odds+w/(1-w), count+1
		}
	}
	rule, holds := net.Rule, map[bool]float64{true: 1}
	switch {
	case net.Immune[v]:
		return 0
	case net.Model == IC:
		return 1 - fails
	case net.Model == Triggering:
		return 1 - (1-sum)*(1-sum)
	case net.Model == Decreasing:
		return 1 - 1/(1+odds)
	case net.Model == Granovetter:
		return holds[count >= rule.Thresholds[v]]
	case net.Model == Watts:
		return holds[count > 0 && 2*count >= float64(len(tails))]
	case rule.Activation == Concave:
		return math.Sqrt(sum)
	case rule.Activation == Capped:
		return min(1, sum/rule.Saturation)
	case rule.Activation == Convex:
		return sum * sum
	}
	return sum
}

// enumerate follows the process as a Markov chain, round by round, and returns the
// chance of each final set and the mean number active after each round.
func enumerate(net *Network, seeds []int32) (final map[uint]float64, curve []float64) {
	// Under SIR, old holds the recovered; else those whose arcs have acted.
	type state struct{ active, old uint }
	n, start := net.Graph.Nodes(), uint(0)
	for _, v := range seeds {
		start |= 1 << v
	}
	in := func(set uint) func(int32) bool { return func(u int32) bool { return set>>u&1 == 1 } }
	coins, rounds := net.Under(IC, Rule{}), n+1
	if net.Model == SIR {
		rounds = 70
	}
	states := map[state]float64{{start, 0}: 1}
	for round := range rounds {
		next, mean := map[state]float64{}, 0.0
		for s, p := range states {
			var branch func(v int32, to state, p float64)
			branch = func(v int32, to state, p float64) {
				if p == 0 {
					return
				}
				if int(v) == n {
					next[to] += p
					return
				}
				moved, chance := to, 0.0
				switch {
				case in(s.active)(v) && net.Model == SIR:
					moved.old, chance = to.old|1<<v, net.Rule.Recovery
				case in(s.active)(v):
					moved.old, chance = to.old|1<<v, 1
				case net.Model == SIR:
					moved.active, chance = to.active|1<<v, activation(coins, v, in(s.active&^s.old))
				default:
					before := activation(net, v, in(s.old))
					if round == 0 {
						before = 0
					}
					moved.active, chance = to.active|1<<v, min(1, (activation(net, v, in(s.active))-before)/max(1-before, 1e-300))
				}
				branch(v+1, moved, p*chance)
				branch(v+1, to, p*(1-chance))
			}
			branch(0, s, p)
			for v := range int32(n) {
				if in(s.active)(v) {
					mean += p
				}
			}
		}
		states, curve = next, append(curve, mean)
	}
	final = map[uint]float64{}
	for s, p := range states {
		final[s.active] += p
	}
	return final, curve
}

// slowRounds plays one keyed run of a model with thresholds or independent coins, and
// returns the round in which each node became active, or -1.
func slowRounds(net *Network, seeds []int32, seed, run int) []int32 {
	luck := rng.New(seed, "cascade").At(run)
	rounds := slices.Repeat([]int32{-1}, net.Graph.Nodes())
	for _, v := range seeds {
		rounds[v] = 0
	}
	for round := int32(1); int(round) <= len(rounds); round++ {
		earlier := func(u int32) bool { return rounds[u] >= 0 && rounds[u] < round }
		for v := range int32(len(rounds)) {
			joins := luck.Unit(int(v)) <= activation(net, v, earlier)
			if net.Model == IC {
				joins = false
				tails, entering := net.Graph.In().Of(v)
				for i, u := range tails {
					joins = joins || earlier(u) && luck.Unit(int(entering[i])) <= net.Weight[entering[i]]
				}
			}
			if joins && rounds[v] < 0 {
				rounds[v] = round
			}
		}
	}
	return rounds
}

func exact(t *testing.T, net *Network, seeds ...int32) *Distribution {
	t.Helper()
	d, err := Exact(t.Context(), net, seeds, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %.3g", what, got, want, tolerance)
	}
}
