//go:build !core

package api

import (
	"maps"
	"math"
	"strings"
	"testing"
)

const (
	allocatePlain     = "source,customer,p\n0,0,.5\n0,1,.5\n1,2,.5\n1,3,.5\n2,1,.6\n2,2,.6\n"
	allocateScenarios = "source,customer,p,scenario\na,x,.5,one\nc,x,.2,one\nb,x,.5,two\nc,x,.2,two\n"
	allocateIntervals = "source,customer,p,low\na,x,.9,.1\nb,x,.5,.4\n"
)

func TestAllocateFollowsTheTable(t *testing.T) {
	session := new(Session) // shared, so that a table kept from the call before would show
	for _, c := range []struct {
		table, robust string
		fields        []string
		units         map[string]int
		value         float64
	}{
		{allocatePlain, "none", []string{"budget", "2"}, map[string]int{"0": 1, "1": 1}, 2},
		{allocatePlain, "none", []string{"budget", "0"}, map[string]int{}, 0},
		{allocatePlain, "none", []string{"budget", "99", "cap", "1"}, map[string]int{"0": 1, "1": 1, "2": 1}, 2.6},
		{allocatePlain, "intervals", []string{"budget", "1", "drop", "0.5"}, map[string]int{"2": 1}, 0.6},
		{allocatePlain, "adversary", []string{"budget", "2", "gamma", "1"}, map[string]int{"0": 1, "1": 1}, 1.5},
		{allocatePlain, "none", []string{"budget", "1"}, map[string]int{"2": 1}, 1.2},
		{allocateScenarios, "scenarios", []string{"budget", "1"}, map[string]int{"c": 1}, 0.2},
		{allocateScenarios, "none", []string{"budget", "1", "robust", "none", "nominal", "TWO"}, map[string]int{"b": 1}, 0.5},
		{allocateIntervals, "intervals", []string{"budget", "1"}, map[string]int{"b": 1}, 0.4},
	} {
		req := askTexts("allocate", c.fields...).withFile(c.table)
		req.session = session
		r, err := try[AllocateResult](t.Context(), req)
		if err != nil || r.Robust != c.robust || !maps.Equal(r.Units, c.units) || r.Value != c.value || r.UpperBound != c.value || !r.Optimal {
			t.Errorf("%v: got %+v, %v", c.fields, r, err)
		}
	}
}

func TestAllocateShowsThePriceOfRobustness(t *testing.T) {
	r, err := try[AllocateResult](t.Context(), askTexts("allocate", "budget", "1").withFile(allocateIntervals))
	if err != nil {
		t.Fatal(err)
	}
	if plain, robust := r.Price[0], r.Price[1]; plain.Nominal != 0.9 || plain.Worst != 0.1 || robust.Nominal != 0.5 || robust.Worst != 0.4 {
		t.Errorf("got %+v", r.Price)
	}
}

func TestAllocateOnANetwork(t *testing.T) {
	// The largest degree is 17.
	r, err := try[AllocateResult](t.Context(), ask("allocate", "network", "karate", "weights", "0.1", "budget", "1"))
	if err != nil || math.Abs(r.Value-1.7) > 1e-9 {
		t.Errorf("got %+v, %v", r, err)
	}
	m, err := try[MarketResult](t.Context(), ask("market", "network", "southern-women"))
	if err != nil || len(m.Sources) != 18 || m.Customers != 14 || len(m.Links.P) != 89 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestAllocationJudgesAPlan(t *testing.T) {
	const table = "source,customer,p\n0,0,.9\n1,0,.9\n0,1,.2\n"
	r, err := try[AllocationResult](t.Context(), askTexts("allocation", "units", "0=1,1", "gamma", "2", "budget", "1").withFile(table))
	if err != nil || r.Nominal != 1.19 || r.Value != 0.2 || r.Feasible || len(r.Reply.Spoiled) != 2 || r.Reply.Spoiled[1] != (SpoiledEdge{"1", "0", 0.9, 0}) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAllocateNamesBadFields(t *testing.T) {
	for cause, fields := range map[string][]string{
		"budget is -1":         {"budget", "-1"},
		"needs gamma":          {"robust", "adversary"},
		"column named low":     {"robust", "intervals"},
		`no scenario "x"`:      {"nominal", "x"},
		"only one of":          {"example", "coin"},
		`units: there is no s`: {"units", "z=1"},
		`"0" has -1`:           {"units", "0=-1"},
	} {
		if _, err := try[AllocationResult](t.Context(), askTexts("allocation", fields...).withFile(allocatePlain)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v gives %v", fields, err)
		}
	}
}
