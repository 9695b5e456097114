//go:build !core

package api

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestCamerasScoreTheirOwnChoice(t *testing.T) {
	for _, floor := range []string{"spacing=2 k=3", "spacing=2 angle=120 budget=5 plan=offices"} {
		r := maximisingRun[CamerasResult](t, "cameras", floor, "")
		slices.Reverse(r.Chosen)
		again := maximisingRun[CamerasResult](t, "cameras", floor+" method=none mine="+strings.Join(r.Chosen, ","), "")
		if again.Yours.Value != r.Value || !again.Yours.Allowed || r.UpperBound < r.Value || r.Certified < r.Guarantee {
			t.Errorf("%s: %+v scores %+v", floor, r.Maximised, again.Yours)
		}
	}
}

func TestFollowTheFourOutbreaks(t *testing.T) {
	const stories = "story,node,time\na,0,0\na,1,1\na,2,2\na,3,3\nb,3,0\nb,2,1\nc,4,0\nc,2,3\nd,1,0\nd,0,2\n"
	r := maximisingRun[SensorsFollowResult](t, "follow", "k=2 horizon=5 objective=time mine=0,3,4", stories)
	if !slices.Equal(r.Chosen, NodeList{"1", "2"}) || r.Value != 3.75 || r.UpperBound != 4.5 || r.Report.Time.Mean != 1.25 || r.Yours.Value != 4.5 || r.Yours.Allowed {
		t.Errorf("got %+v", r)
	}
	if r := maximisingRun[SensorsFollowResult](t, "follow", "k=1 holdout=0.25", stories); r.Outbreaks != 3 || r.Fresh != 1 || len(r.Sample) != 1 {
		t.Errorf("with a holdout: %+v", r)
	}
}

func TestSensorsAreJudgedOnFreshOutbreaks(t *testing.T) {
	r := maximisingRun[SensorsResult](t, "sensors", "network=net3 model=ic weights=0.3 outbreaks=10 k=10 immunized=10,15", "")
	if r.Value != 1 || !r.Optimal || r.Report.Caught.Mean >= 1 || r.Items != 95 || slices.Contains(r.Chosen, "10") {
		t.Errorf("ten sensors for ten outbreaks: %+v, %+v", r.Maximised, r.Report)
	}
}

func TestExemplarsOfALine(t *testing.T) {
	const line = "x\n3\n4\n6\n9\n12\n13\n"
	r := maximisingRun[ExemplarsResult](t, "exemplars", "k=2 phantom=origin method=exhaustive mine=4,2 assign=true", line)
	if !slices.Equal(r.Chosen, NodeList{"5", "2"}) || !r.Optimal || r.Loss != 2.5 || *r.YourLoss != 5 ||
		math.Abs(r.Yours.Value-425.0/6) > 1e-9 || !slices.Equal(r.Nearest, []int32{1, 1, 1, 0, 0, 0}) {
		t.Errorf("got %+v", r)
	}
	if r := maximisingRun[ExemplarsResult](t, "exemplars", "points=1,1", ""); r.Loss != 0 || !r.Optimal || r.K != 1 {
		t.Errorf("one point: %+v", r)
	}
}

func TestGreediGivesTheSameFromSeparateMachines(t *testing.T) {
	const cluster = "size=200 k=5 machines=3 sees=own "
	var first []*GreediPicks
	for _, machine := range []string{"1", "2", "3"} {
		first = append(first, maximisingRun[GreediPicks](t, "greediMachine", cluster+"machine="+machine, ""))
	}
	sent, _ := json.Marshal(first)
	whole, merged := maximisingRun[GreediResult](t, "greedi", cluster+"sweep=1,3", ""), maximisingRun[GreediResult](t, "greedi", cluster+"sweep=1,3 first="+string(sent), "")
	if !reflect.DeepEqual(whole, merged) || whole.Guarantee != 0 || whole.Sweep[0].Ratio != 1 || whole.Sweep[1] != whole.GreediTrial {
		t.Errorf("in one call %+v, and in four %+v", whole, merged)
	}
}

func TestProofDecidesSetCover(t *testing.T) {
	for fields, want := range map[string]bool{"k=2": true, "k=1": false, "sets=a:a,b;b:c k=2": true} {
		if r := maximisingRun[GreedyProofResult](t, "proof", "instance=cover "+fields, ""); *r.Covered != want {
			t.Errorf("%s: %+v", fields, r)
		}
	}
}

func TestCouplingOfTheWorkedExample(t *testing.T) {
	const arcs, fields = "a d 0.2\nb d 0.3\nc d 0.4\nd e 0.5\n", "directed=true a=a,b b=a,c theta=d,0.8,e,0.6 "
	for rule, holds := range map[string]bool{"antisense": true, "ordinary": false} {
		r := maximisingRun[CouplingResult](t, "coupling", fields+"rule="+rule, arcs)
		if r.Holds != holds || (r.Many.Broken == 0) != holds || math.Abs(r.Many.D.Mean-4.35) > 4*r.Many.D.Stderr {
			t.Errorf("%s: %+v, %+v", rule, r.Frames, r.Many)
		}
	}
}

func TestCouplingFindsTheWorstPartner(t *testing.T) {
	const arcs, fields = "a d 0.2\nb d 0.3\nc d 0.4\nd e 0.5\n", "directed=true a=a,b rule=ordinary runs=500 "
	found := maximisingRun[CouplingResult](t, "coupling", fields+"partner=1 aim=deficits", arcs)
	for _, b := range []string{"a", "b", "c", "d", "e"} {
		if r := maximisingRun[CouplingResult](t, "coupling", fields+"b="+b, arcs); r.Many.Deficits > found.Many.Deficits || !found.Optimal {
			t.Errorf("%s trails in %d runs, and %v in %d", b, r.Many.Deficits, found.B, found.Many.Deficits)
		}
	}
	if r := maximisingRun[CouplingResult](t, "coupling", "network=florentine a=Strozzi partner=9 runs=40", ""); r.Optimal || len(r.B) > 9 || r.Many.Surplus.Mean < 2 {
		t.Errorf("too many sets to try: %v, %+v", r.B, r.Many)
	}
}

func TestRaceScoresMineAsItScoresAMethod(t *testing.T) {
	const fields = "network=karate costs=degree budget=20 runs=200 timed=false "
	entry := maximisingRun[RaceResult](t, "race", fields+"methods=degree", "").Methods[0]
	r := maximisingRun[RaceResult](t, "race", fields+"methods=none mine="+strings.Join(entry.Seeds, ","), "")
	if r.Yours.Estimate != entry.Estimate || !r.Yours.Allowed || len(r.Methods) > 0 {
		t.Errorf("%+v scores %+v", entry, r.Yours)
	}
	if r := maximisingRun[RaceResult](t, "race", fields+"methods=none mine=0,33", ""); r.Yours.Spent != 33 || r.Yours.Allowed {
		t.Errorf("the two hubs: %+v", r.Yours)
	}
}

func TestMaximisingRefusals(t *testing.T) {
	for request, want := range map[string]string{
		"cameras k=4 method=exhaustive":                          "873,373,285 sets",
		"cameras k=2 budget=4":                                   "not both",
		"cameras budget=4 method=stochastic":                     "nothing of costs",
		"cameras mine=3,4":                                       "x:y",
		"cameras mine=30:4":                                      "off the floor",
		"cameras walls=1,2,3":                                    "four",
		"sensors network=karate costs=degree":                    "need a budget",
		"sensors network=karate costs=price budget=3":            `"price"`,
		"sensors network=karate k=35":                            "only 34",
		"exemplars cloud=none":                                   "no points",
		"exemplars mine=601":                                     `no point "601"`,
		"greedi size=3 machines=4":                               "cannot share",
		"greedi sweep=0":                                         "from 1 to",
		`greedi machines=1 k=1 first=[{"picks":[600]}]`:          "does not hold",
		"proof k=11":                                             "up to 10",
		"coupling network=karate a=1 b=2 model=sir":              "no threshold model",
		"coupling network=karate a=1 b=2 theta=3,0":              "above 0",
		"coupling network=karate a=1 b=nobody model=lt":          `"nobody"`,
		"coupling network=karate a=1 b=2 partner=1":              "not both",
		"allocation example=trap cap=1 units=Left=2 strict=true": "its cap is 1",
		"follow k=1":                                             "give a file",
		"exemplars size=10000 method=exhaustive k=9":             "about 2.7 × 10^30 sets",
	} {
		op, fields, _ := strings.Cut(request, " ")
		if _, err := try[any](t.Context(), ask(op+" "+fields)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", request, err, want)
		}
	}
}

func maximisingRun[Result any](t *testing.T, name, fields, file string) *Result {
	t.Helper()
	return must[Result](t, ask(name+" "+fields).withFile(file))
}
