//go:build !core

package api

import (
	"math"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/seeding"
)

// onOpen asks with g as the open graph.
func onOpen(g *graph.Graph, line string) request {
	return request{line: line, session: &Session{graph: g}}
}

// attributedPath is 0 - 1 - 2 - 3 with thresholds, costs and values.
func attributedPath() *graph.Graph {
	g := generate.Tree(4, 1).Clone()
	g.Attributes = []graph.Attribute{
		{Name: "Threshold", Values: []float64{1, math.NaN(), 2, 1}},
		{Name: "cost", Values: []float64{1, 5, 5, 1}},
		{Name: "worth", Values: []float64{10, math.NaN(), 1, 2}},
	}
	return g
}

func TestEveryModelServesEveryOperation(t *testing.T) {
	g := generate.PreferentialAttachment(16, 1, 1)
	models, _ := table["spread"].Field("model")
	for _, model := range models.Options {
		with := " model=" + model + " seeds=0,5 immunized=9"
		exact := must[SpreadResult](t, onOpen(g, "spread exact=true"+with)).Mean
		if r := must[SpreadResult](t, onOpen(g, "spread runs=2000"+with)); math.Abs(r.Mean-exact) > 4.5*r.Stderr || string(r.Model) != model {
			t.Errorf("%s: simulated %+v, exactly %v", model, r.Estimate, exact)
		}
		if r := must[BoundsResult](t, onOpen(g, "bounds"+with)); r.Lower > exact+1e-9 || r.Upper < exact-1e-9 || (r.LB2 != nil) != (model == "lt") {
			t.Errorf("%s: %v is not within %+v", model, exact, r)
		}
		r := must[CompareResult](t, onOpen(g, "compare methods=degree runs=1000"+with))
		if you := r.Strategies[0]; math.Abs(you.Mean-exact) > 4.5*you.Stderr {
			t.Errorf("%s: compared %+v, exactly %v", model, you.Estimate, exact)
		}
		if r := must[TraceResult](t, onOpen(g, "trace"+with)); r.Reached < 2 || slices.Contains(r.Steps.Node, "9") {
			t.Errorf("%s: traced %v", model, r.Steps)
		}
		if r := must[SeedsResult](t, onOpen(generate.Star(6), "seeds k=1 threshold=1 strength=0.5 model="+model)); r.Seeds[0] != "0" || r.Method == "best" {
			t.Errorf("%s: %s chose %v on a star", model, r.Method, r.Seeds)
		}
	}
}

func TestMethodOptionsAreTheSeedingMethods(t *testing.T) {
	for _, op := range []string{"seeds", "sweep"} {
		if field, _ := table[op].Field("method"); !slices.Equal(field.Options, seeding.Methods) {
			t.Errorf("%s offers %v", op, field.Options)
		}
	}
}

func TestNodeAttributes(t *testing.T) {
	g := attributedPath()
	for line, want := range map[string]float64{
		"model=granovetter seeds=0":                            1,
		"model=granovetter seeds=0 threshold=1":                2,
		"model=granovetter seeds=0,3 threshold=1":              4,
		"model=granovetter threshold=5,0,5,5":                  2,
		"model=ic weights=0.5 seeds=0 exact=true values=worth": 10.5,
		"model=ic weights=1 seeds=0 values=WORTH cap=12":       12,
	} {
		if got := must[SpreadResult](t, onOpen(g, "spread "+line)).Mean; got != want {
			t.Errorf("%s: %v, want %v", line, got, want)
		}
	}
	r := must[SeedsResult](t, onOpen(g, "seeds model=ic weights=0.3 budget=5"))
	if slices.Sort(r.Seeds); !slices.Equal(r.Seeds, NodeList{"0", "3"}) || *r.Spent != 2 || r.K != 2 {
		t.Errorf("with costs: %+v", r)
	}
}

func TestDiffusionErrorsNameTheirCause(t *testing.T) {
	for line, want := range map[string]string{
		"spread seeds=0 model=watts":                      `node "2" is 2`,
		"spread seeds=0 model=granovetter threshold=0.3":  "whole number",
		"spread seeds=0 model=granovetter threshold=1,2":  "each of the 4",
		"spread seeds=0 values=age":                       "Threshold, cost, worth",
		"spread seeds=0 model=triggering weights=0.6":     "at most 0.5",
		"seeds costs=worth budget=3":                      `node "1" has no worth`,
		"seeds costs=cost":                                "need a budget",
		"seeds budget=0.5":                                "cheapest node costs 1",
		"seeds budget=5 k=2":                              "not both",
		"seeds method=rr model=decreasing":                "live arcs",
		"compare methods=guess":                           `"guess"`,
		"race methods=lb2 model=ic":                       "lt only",
		"sweep parameter=recovery":                        "choose from budget, cap, k, strength, weights",
		"sweep parameter=k seeds=0":                       "changes nothing",
		"sweep parameter=cap":                             "give the range",
		"sweep parameter=strength to=2":                   "from 0 to 1",
		"sweep parameter=weights model=ic seeds=0 at=0,7": "at weights = 7",
		"model node=x":                                    `no node "x"`,
	} {
		if _, err := try[any](t.Context(), onOpen(attributedPath(), line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", line, err, want)
		}
	}
}

func TestDiffusionOnTinyNetworks(t *testing.T) {
	models, _ := table["spread"].Field("model")
	for n := range 3 {
		g := graph.New(graph.Numbered(n), false, graph.Records{})
		for _, model := range models.Options {
			for _, line := range []string{"model", "counterexample", "gains", "bounds seeds=", "race timed=false", "sweep parameter=k", "compare"} {
				if _, err := try[any](t.Context(), onOpen(g, line+" model="+model)); err != nil && n > 0 && line != "bounds seeds=" {
					t.Errorf("%s under %s on %d nodes: %v", line, model, n, err)
				}
			}
		}
	}
}

func TestRaceSharesItsBestBound(t *testing.T) {
	r := must[RaceResult](t, onOpen(generate.PreferentialAttachment(12, 2, 1), "race k=3 model=ic methods=random,exhaustive,lb2,celf,greedy"))
	random, best, celf, greedy := r.Methods[0], r.Methods[1], r.Methods[2], r.Methods[3]
	if best.Certified != 1 || random.Certified != seeding.Share(random.Mean, best.Mean) || r.Runs != 0 || r.Refused[0].Method != "lb2" {
		t.Errorf("%+v", r)
	}
	if celf.Mean != greedy.Mean || *celf.Evaluations >= *greedy.Evaluations || celf.Milliseconds == nil {
		t.Errorf("celf %+v, greedy %+v", celf, greedy)
	}
}

func TestSweeps(t *testing.T) {
	star := must[SweepResult](t, onOpen(generate.Star(41), "sweep parameter=weights model=ic seeds=0 steps=6"))
	for i, p := range star.Points {
		if p.Value != float64(i)/5 || math.Abs(p.Mean-(1+40*p.Value)) > 4*p.Stderr+1e-9 {
			t.Errorf("a star: %+v", p)
		}
	}
	window := must[SweepResult](t, onOpen(nil, "sweep network=erdos-renyi,nodes=1000 model=watts parameter=degree at=0.5,3,8 method=random k=1 runs=100")).Points
	if window[0].Mean > 10 || window[1].Mean < 500 || window[2].Mean > 10 {
		t.Errorf("the cascade window: %+v", window)
	}
}
