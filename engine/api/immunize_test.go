//go:build !core

package api

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
)

const immunizeKarate = "network=karate weights=degree k=2 "

func TestImmunizePlanGetsTheSameVerdictFromAttack(t *testing.T) {
	for _, unit := range []string{"arcs", "doses", "nodes"} {
		r := immunizeRun[ImmunizeResult](t, "immunize", "budget=10% unit="+unit)
		list, _ := json.Marshal(map[string]any{"arcs": r.Arcs, "doses": r.Doses}[unit])
		if unit == "nodes" {
			list = []byte(strings.Join(r.Nodes, ","))
		}
		again := immunizeRun[AttackResult](t, "attack", unit+"="+string(list))
		if r.After > 0.7*r.Before || again.After != r.After || !slices.Equal(again.Attack, r.Attack) || math.Abs(again.Spent-r.Budget) > 1e-9 {
			t.Errorf("%s: from %v to %+v, and again %+v", unit, r.Before, r.ImmunizeOutcome, again.ImmunizeOutcome)
		}
	}
}

func TestImmunizeObviousBudgets(t *testing.T) {
	if r := immunizeRun[ImmunizeResult](t, "immunize", "budget=0"); r.After != r.Before || r.Arcs == nil || len(r.Arcs) > 0 {
		t.Errorf("with nothing: %+v", r)
	}
	for unit, want := range map[string]float64{"arcs": 2, "doses": 2, "nodes": 0} {
		if r := immunizeRun[ImmunizeResult](t, "immunize", "budget=1000 unit="+unit); r.After != want || r.Spent != r.Total || len(r.Notes) == 0 {
			t.Errorf("with all the %s: %+v", unit, r.ImmunizeOutcome)
		}
	}
	if r := immunizeRun[ImmunizeResult](t, "immunize", "budget=33 unit=nodes against=random"); r.After != 1 {
		t.Errorf("with one node left: %+v", r.ImmunizeOutcome)
	}
}

func TestImmunizeNamesBadInput(t *testing.T) {
	for request, want := range map[string]string{
		"immunize budget=-1":                           "budget is -1",
		"immunize budget=2.5 unit=nodes":               "whole number",
		"immunize weights=1.5":                         "probability",
		"immunize k=35":                                "k is 35",
		"immunize against=known":                       "seeds",
		"immunize against=worst seeds=1":               "against is worst",
		`attack arcs=[{"from":0,"to":33}]`:             `from "0" to "33" is not in`,
		`attack arcs=[{"from":0,"to":1,"amount":0.9}]`: "is 0.9, but must be from 0 to 0.111",
		`attack doses=[{"node":"0","share":-1}]`:       `share of node "0"`,
		"attack nodes=nobody":                          `"nobody"`,
		"attack nodes=1 unit=arcs":                     "one unit",
		"attack nodes=1 seeds=1":                       "known seed",
		"defences methods=magic":                       `"magic"`,
		`quarantine seeds=0 moves=[["1","2","3"]]`:     "moves: round 1",
	} {
		name, fields, _ := strings.Cut(request, " ")
		if _, err := try[any](t.Context(), ask(name+" "+immunizeKarate+fields)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", request, err, want)
		}
	}
}

func TestImmunizeBuysYourPlanInOrder(t *testing.T) {
	r := immunizeRun[AttackResult](t, "attack", `drawing=true budget=1 doses=[{"node":0,"share":0.25},{"node":0,"share":0.25},{"node":33},{"node":2}]`)
	if r.Spent != 1 || r.Asked != 2.5 || r.Shares[0] != 0.5 || r.Shares[2] != 0 || r.Histogram == nil {
		t.Errorf("got %+v", r)
	}
	var spent []float64
	for _, row := range immunizeRun[DefencesResult](t, "defences", "budget=6 steps=3 nodes=0,33,2 methods=you,Degree runs=200").Defences {
		spent = append(spent, row.Spent)
	}
	if !slices.Equal(spent, []float64{0, 0, 2, 2, 3, 4, 6}) {
		t.Errorf("the rows spend %v", spent)
	}
}

func TestImmunizeJudgesThePlanSoFarWhenStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := try[ImmunizeResult](ctx, request{line: "immunize " + immunizeKarate + "drawing=true", listen: func(p Progress) {
		if p.Partial != nil && p.Done > 0.1 {
			p.Partial()
			stop()
		}
	}})
	if err != nil || !r.Partial || r.After < 2 || r.After > r.Before {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestImmunizeOutbreakSharesItsLuck(t *testing.T) {
	r := immunizeRun[OutbreakResult](t, "outbreak", "nodes=0,33 run=3")
	if !slices.Equal(r.Start, immunizeRun[AttackResult](t, "attack", "nodes=0,33").Attack) {
		t.Errorf("it starts at %v", r.Start)
	}
	for v, round := range r.After.Round {
		if round >= 0 && r.Before.Round[v] < 0 {
			t.Errorf("only the plan got node %d infected", v)
		}
	}
}

func TestImmunizeCopyingGreedyIsADraw(t *testing.T) {
	const game = "budget=2 perRound=1 run=2 "
	var r *QuarantineResult
	for moves := []NodeList{}; r == nil || !r.Over; moves = append(moves, NodeList{}) {
		text, _ := json.Marshal(moves)
		r = immunizeRun[QuarantineResult](t, "quarantine", game+"moves="+string(text))
	}
	if r.You.Infected != *r.Unchecked {
		t.Errorf("doing nothing left %d of %d infected", r.You.Infected, *r.Unchecked)
	}
	moves, _ := json.Marshal(r.Greedy.Moves)
	r = immunizeRun[QuarantineResult](t, "quarantine", game+"nodes="+strings.Join(r.Greedy.Vaccinated, ",")+" moves="+string(moves))
	if !r.Over || r.You.Infected != r.Greedy.Infected {
		t.Errorf("got %+v against %+v", r.You, r.Greedy)
	}
}

func immunizeRun[Result any](t *testing.T, name, fields string) *Result {
	t.Helper()
	return must[Result](t, ask(name+" "+immunizeKarate+fields))
}
