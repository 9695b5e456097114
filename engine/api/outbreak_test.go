//go:build !core

package api

import (
	"math"
	"slices"
	"strings"
	"testing"
)

const outbreakPath = "0 1\n1 2\n2 3\n3 4\n4 5\n"

func TestGraphTestPicksAValidMethod(t *testing.T) {
	ring := []string{"file", outbreakPath + "5 0\n", "infected", "0,1,2"}
	for _, rival := range []string{"empty", "complete", "star"} {
		if r := must[GraphTestResult](t, askTexts("graphtest", append(ring, "rival", rival)...)); r.Statistic != 2 || r.P != 0.3 || r.Method != "exact" {
			t.Errorf("against %s: %+v", rival, r)
		}
	}
	// On the path, at β = 10, two edges within have probability 0.805.
	if r := must[GraphTestResult](t, askTexts("graphtest", append(ring, "null", outbreakPath)...)); r.P < 0.805 || r.Method != "simulation" || r.Beta == nil {
		t.Errorf("against the path: %+v", r)
	}
}

func TestGraphTestFindsTheCarrier(t *testing.T) {
	for _, on := range []string{"null", "alternative"} {
		pair := []string{"network", "grid", "rival", "shuffled"}
		s := must[SnapshotResult](t, askTexts("snapshot", append(pair, "on", on, "beta", "30", "silent", "10")...))
		r := must[GraphTestResult](t, askTexts("graphtest", append(pair, "infected", strings.Join(s.Infected, ","), "censored", strings.Join(s.Censored, ","), "runs", "199")...))
		if len(s.Infected) != 35 || len(s.Censored) != 10 || r.Rejected != (on == "alternative") {
			t.Errorf("on the %s, p = %v", on, r.P)
		}
	}
}

func TestPathwaysByDefault(t *testing.T) {
	r := must[PathwaysResult](t, ask("pathways", "file", outbreakPath+"5 6\n6 7\n", "marked", "0,1,3,7"))
	if r.Weight != 8 || math.Abs(r.Bits-25.592837) > 1e-6 || !r.Optimal || len(r.Parts) != 2 || !slices.Equal(r.Parts[0].Connectors, NodeList{"2"}) || r.Naive.Weight != 12 {
		t.Errorf("got %+v", r)
	}
	played := must[TraceResult](t, ask("trace", "network", "karate", "seeds", "0,33", "run", "3"))
	marks := must[MarksResult](t, ask("marks", "network", "karate", "seeds", "0,33", "run", "3", "count", "5"))
	if len(marks.Marked) != 5 || slices.ContainsFunc(marks.Marked, func(id string) bool { return !slices.Contains(played.Steps.Node, id) }) {
		t.Errorf("%v are not five of %v", marks.Marked, played.Steps.Node)
	}
}

func TestPlantedNetworkIsInferred(t *testing.T) {
	planted := must[PlantResult](t, ask("plant", "network", "florentine", "change", "0.01"))
	files := []string{"file", planted.Cascades, "truth", planted.Truth}
	r := must[InferResult](t, askTexts("infer", append(files, "edges", "30", "holdout", "true", "trace", "true")...))
	if len(r.Edges) != 30 || r.Accuracy.Precision < 0.95 || r.Prediction.Hits.Mean < 0.8 || len(r.Trace.Rounds) != 21 {
		t.Errorf("got %+v and %+v", r.Accuracy, r.Prediction)
	}
	if r := must[InferOnlineResult](t, askTexts("inferonline", append(files, "windows", "3")...)); *r.BreakEven < 0.9 || len(r.Windows[2].Influential) != 3 {
		t.Errorf("got %+v", r)
	}
}

func TestOwnLinksAreScoredAsNetInfScoresItsOwn(t *testing.T) {
	const made = " network=florentine count=30 method=netinf edges=12"
	gains, found := 0.0, must[InferResult](t, ask("infer"+made))
	for _, e := range found.Edges {
		gains += e.Score / (64 * math.Ln10)
	}
	theirs := must[InferLinksResult](t, ask("inferlinks"+made))
	mine := must[InferLinksResult](t, ask("inferlinks network=florentine count=30 by=truth", "links", append(theirs.Links, theirs.Links[0])))
	if math.Abs(theirs.Score-gains) > 1e-9 || mine.Explained != theirs.Score || int(mine.Score) != found.Accuracy.Correct {
		t.Errorf("NetInf gained %v with %d true links; they score %v, and as mine %+v", gains, found.Accuracy.Correct, theirs.Score, mine)
	}
}

func TestFollowersAreCounted(t *testing.T) {
	r := must[FollowersResult](t, ask("followers node=a", "file", "cascade,node,time\n1,a,0\n1,b,1\n1,c,3\n2,c,0\n2,a,1\n2,d,1\n2,b,4\n"))
	if want := []InferFollower{{"b", 2, 2, 2}, {"c", 1, 0, 3}}; r.Cases != 2 || !slices.Equal(r.Followers, want) {
		t.Errorf("got %+v", r)
	}
}

// The karate club's largest cliques have five members.
func TestTellingCasesAreAClique(t *testing.T) {
	if r := must[ContrastResult](t, ask("contrast network=karate k=5")); r.Lead != 10 || r.Null != 0 {
		t.Errorf("got %+v", r)
	}
	if r := must[ContrastResult](t, ask("contrast network=karate rival=star infected=33,32,30,0")); r.Alternative != 3 || r.Null != 3 {
		t.Errorf("got %+v", r)
	}
}

func TestCutsGoWhereMostPass(t *testing.T) {
	r := must[CutsResult](t, ask("cuts model=ic weights=1 seeds=1 k=5", "file", outbreakPath))
	if want := (EdgeList{{"1", "2"}, {"0", "1"}}); !slices.Equal(r.Edges, want) {
		t.Errorf("got %v", r.Edges)
	}
}

func TestInferFromAlmostNothing(t *testing.T) {
	for _, text := range []string{"cascade,node,time\na,x,1\n", "cascade,node,date\na,x,2024-01-01\na,y,2024-01-03\n", "cascade,node,time\na,x,0\na,y,1e-300\na,z,1e99\n"} {
		must[InferScoresResult](t, ask("inferscores", "file", text))
		must[InferOnlineResult](t, ask("inferonline", "file", text, "trace", "true"))
		if r := must[InferResult](t, ask("infer", "file", text, "trace", "true", "edges", "9")); len(r.Notes) == 0 {
			t.Errorf("%q has no note on its %d edges", text, len(r.Edges))
		}
	}
}

func TestOutbreakErrorsNameTheCause(t *testing.T) {
	for want, call := range map[string][]string{
		`"9"`:                             {"graphtest", "file", outbreakPath, "infected", "0,9"},
		`both infected and censored: "1"`: {"graphtest", "file", outbreakPath, "infected", "0,1", "censored", "1,2"},
		`only the null graph has "x"`:     {"graphtest", "file", outbreakPath, "infected", "0", "null", outbreakPath + "5 x\n"},
		"would not give a valid p-value":  {"graphtest", "file", outbreakPath, "infected", "0", "rival", "ring", "method", "permutation"},
		"infected: name":                  {"graphtest", "file", outbreakPath},
		`"y"`:                             {"pathways", "file", outbreakPath, "marked", "0,y"},
		`node "1" is marked`:              {"connect", "file", outbreakPath, "marked", "1,3", "connectors", "1"},
		"the marks touch already":         {"connect", "file", outbreakPath, "marked", "1,2", "budget", "1"},
		`have no node "z"`:                {"inferlinks", "network", "ring", "links", "1,z"},
		"without the true network":        {"inferlinks", "file", "cascade,node,time\na,x,1\n", "by", "truth"},
		"line 4":                          {"infer", "file", "0,0\n1,1\n\n0,0,1\n"},
		"none of the cascades' nodes":     {"infer", "file", "cascade,node,time\na,x,1\n", "truth", outbreakPath},
		"more than 200 windows":           {"inferonline", "file", "cascade,node,time\na,x,0\na,y,500\n", "window", "1"},
	} {
		if _, err := try[any](t.Context(), askTexts(call[0], call[1:]...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", call, err, want)
		}
	}
}

func TestPastedNodes(t *testing.T) {
	file := "from,to\n\"Lee, Ann\",Bo Li\nBo Li,7\n7,8\n"
	r := must[NodeListResult](t, ask("nodelist", "file", file, "text", "Lee, Ann\r\n\r\n7 8; bo li,7,\n"))
	if !slices.Equal(r.Nodes, NodeList{"Lee, Ann", "7", "8", "Bo Li"}) {
		t.Errorf("got %q", r.Nodes)
	}
	if _, err := try[any](t.Context(), ask("nodelist", "file", file, "text", "7, Cy")); err == nil || !strings.Contains(err.Error(), `"Cy"`) {
		t.Errorf("got %v", err)
	}
}
