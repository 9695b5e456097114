//go:build !core

package api

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/exercise"
	"cascadelab/engine/graphio"
)

// The scores are worked out by hand, or by another operation.
func TestChallengeScores(t *testing.T) {
	entropy := func(p float64) float64 { return -p*math.Log2(p) - (1-p)*math.Log2(1-p) }
	const triangles = "0 1\n1 2\n0 2\n2 3\n3 4\n4 5\n3 5\n"
	for _, c := range []struct {
		call   request
		chosen string
		score  float64
	}{
		// On a path of five with its top at one end, the vanilla walk needs 3, 4 and 3 steps from the inner nodes.
		{ask("lifts method=vanilla values=0,0,0,0,1 mine=a").withFile("a b\nb c\nc d\nd e\n"), "a", 2},
		{ask("lifts method=vanilla values=0,0,0,0,1 k=1").withFile("a b\nb c\nc d\nd e\n"), "b", 1},
		// A spin at distance d from one that is held up has the mean tanh(J)^d.
		{ask("sway temperature=2 k=1").withFile("a b\nb c\n"), "b", 0.5 + math.Tanh(0.5)},
		// Of three bits that must be equal, the outer one is mended in the second round and the middle one in the first.
		{ask("harm k=2").withFile("3 2\n2 2\n1 2 1\n2 2\n1\n1 2\n2\n1 2\n2 3\n"), "1,2", 3},
		{ask("harm k=3 rounds=9").withFile("3 2\n2 2\n1 2 1\n2 2\n1\n1 2\n2\n1 2\n2 3\n"), "1,2,3", 30},
		{ask("witnesses k=1", "tree", "(a:0.5,(b:0.1,c:0.3):0.1);"), "b", 1 - entropy((1-math.Exp(-0.2))/2)},
		{ask("rogues k=1", "first", "((a,b),c,(d,(e,f)));", "second", "((a,(b,f)),c,(d,e));"), "f", 6},
		{ask("side k=3 mine=0,1,2").withFile(triangles), "0,1,2", 1.0 / 7},
		{ask("side k=2").withFile(triangles), "0,1", 0.5},
		{ask("panel k=2").withFile("a,b,c\n0,0,0\n0,0,1\n1,1,0\n1,1,1\n"), "a,c", 2},
	} {
		var r struct {
			Chosen []string
			Score  float64
		}
		call, err := c.call.call()
		if err != nil {
			t.Fatal(err)
		}
		result, err := call.Run(t.Context(), &Session{}, nil)
		if err == nil {
			err = json.Unmarshal([]byte(exerciseJSON(result)), &r)
		}
		if err != nil {
			t.Errorf("%s: %v", c.call.line, err)
		}
		if strings.Join(r.Chosen, ",") != c.chosen || math.Abs(r.Score-c.score) > 1e-9 {
			t.Errorf("%s chose %v for %v, want %s for %v", c.call.line, r.Chosen, r.Score, c.chosen, c.score)
		}
	}
}

func TestWitnessesAgreeWithEveryPatternOfTheLeaves(t *testing.T) {
	const tree = "((a:0.3,b:0.3):0.3,(c:0.3,d:0.3):0.3);"
	p := (1 - math.Exp(-0.3)) / 2
	right := 0.0
	for pattern := range 1 << 7 { // the root is +1, and bit v says that node v of a complete tree is not
		chance, leaves := float64(1-pattern&1), make([]int32, 4)
		for v := 1; v < 7; v++ {
			chance *= []float64{1 - p, p}[(pattern>>v^pattern>>((v-1)/2))&1]
		}
		for i := range 3 {
			leaves[i] = int32(1 - 2*(pattern>>(3+i)&1))
		}
		guess, _ := guessRoot(t.Context(), nil, &RootRequest{P: p, Leaves: leaves})
		right += chance * float64(1+guess.Guesses[2].Guess) / 2
	}
	if r := must[WitnessesResult](t, ask("witnesses mine=a,b,c", "tree", tree)); math.Abs(r.Right-right) > 1e-12 {
		t.Errorf("the guess is right with the chance %v, want %v", r.Right, right)
	}
}

func TestMendCountsTheClausesOfItsAssignment(t *testing.T) {
	r := must[MendResult](t, ask("mend variables=12 density=4 rng=2"))
	violated, text := 0, must[CNFResult](t, ask("cnf variables=12 density=4 rng=2 diagram=true"))
	for clause := range slices.Chunk(text.Literals, 3) {
		if !slices.ContainsFunc(clause, func(l int32) bool { return (r.Values[max(l, -l)-1] == 1) == (l > 0) }) {
			violated++
		}
	}
	if r.After != violated || r.Score != r.Before-violated || !r.Optimal {
		t.Errorf("%d clauses are violated, and the result is %+v", violated, r)
	}
}

func TestLiftsShortenTheRace(t *testing.T) {
	lifts := must[LiftsResult](t, ask("lifts network=karate k=2"))
	race := must[WalksResult](t, ask("walks network=karate method=exponential runs=2000 steps=1", "lifts", strings.Join(lifts.Chosen, ","))).Walks[0]
	if *race.Exact != lifts.Score || math.Abs(race.Simulated.Mean-lifts.Score) > 4*race.Simulated.Stderr {
		t.Errorf("the lifts promise %v steps, and the race takes %v and %+v", lifts.Score, *race.Exact, race.Simulated)
	}
}

// Each goal that these labs offer is set on an author's own data, and two students are marked on it.
func TestChallengeGoalsOnOwnData(t *testing.T) {
	const network = "a,b\nb,c\nc,a\nc,d\nd,e\ne,f\nf,d\nf,g\n"
	for _, c := range []struct {
		lab, goal, state string
		files            map[string]string
		best, worse      string
	}{
		{"walks", "lifts", `{"heights": "degree", "hills": ["g", "g", "g"], "rider": "vanilla"}`, nil, `["c"]`, `["f"]`},
		{"gibbs", "sway", `{"example": "", "observed": ["d=0"]}`, nil, `["c"]`, `["g"]`},
		{"gibbs", "sway", `{"example": "", "temperature": 1}`, map[string]string{"model": "MARKOV 3 2 2 2 2 2 0 1 2 1 2 4 2 1 1 2 4 2 1 1 2"}, `["1"]`, `["2"]`},
		{"ldpc", "lose", `{}`, map[string]string{"code": "3 1\n1 2\n1 1 0\n2\n1\n1\n0\n1 2\n"}, `["3"]`, `["1"]`},
		{"ldpc", "flip", `{"symmetric": 0.2}`, map[string]string{"code": "4 2\n2 2\n1 2 1 0\n2 2\n1\n1 2\n2\n0\n1 2\n2 3\n"}, `["4"]`, `["2"]`},
		{"sat", "mend", `{}`, map[string]string{"formula": "p cnf 2 5\n1 0\n1 0\n-1 0\n2 0\n-2 0\n"}, `["1"]`, `["2"]`},
		{"trees", "witnesses", `{}`, map[string]string{"tree": "(x:0.5,(y:0.1,z:0.3):0.1);"}, `["y"]`, `["x"]`},
		{"trees", "witnesses", `{}`, map[string]string{"alignment": ">x\nAAAAAAAAAAAA\n>y\nAAAAAAAAAACC\n>z\nCAAAAAAAAAAA\n"}, `["x"]`, `["y"]`},
		{"trees", "rogues", `{"first": "((a,b),c,(d,(e,f)));"}`, map[string]string{"second": "((a,(b,f)),c,(d,e));"}, `["f"]`, `["c"]`},
		{"structure", "side", `{}`, nil, "", ""},
		{"structure", "level", `{"damping": 0.5}`, nil, "", `["f"]`},
		{"structure", "panel", `{"field": "trap"}`, map[string]string{"samples": "p,q\n0,0\n0,1\n0,0\n1,1\n"}, `["q"]`, `["p"]`},
	} {
		t.Run(c.lab+"/"+c.goal, func(t *testing.T) {
			var lesson lessonFile
			readStrictly(t, "../../web/labs/"+c.lab+"/lesson.json", &lesson)
			files, budget := map[string]any{}, 1.0
			for key, text := range c.files {
				files[c.lab+"."+key] = map[string]any{"name": key + ".txt", "data": text}
			}
			if c.goal == "side" {
				budget, c.best, c.worse = 3, `["a","b","c"]`, `["f","g"]`
			}
			w, err := exercise.Scene{"files": files}.Whole(c.lab)
			if err != nil || lesson.Goals[c.goal].Title == "" {
				t.Fatalf("the goal is not offered, or %v", err)
			}
			w.Scenario.Labs[c.lab], w.Scenario.Network.Source = []byte(c.state), ""
			w.Graph, _ = graphio.Read(File{Name: "own.csv", Data: []byte(network)}, nil, graphio.Options{})
			link, _ := w.Link()
			draft := exercise.Draft{Goals: lesson.Goals, Exercises: []exercise.DraftExercise{{Wording: exercise.Wording{Title: "a", Prompt: "b"}, Link: link, Goal: c.goal, Budget: budget}}}
			set, err := exerciseEngine(t.Context(), &Job{Session: &Session{}}, "").Make(&draft, exercise.DefaultEffort)
			if err != nil {
				t.Fatal(err)
			}
			reference := set.Exercises[0].References[0]
			if c.best == "" {
				c.best = exerciseJSON(reference.Answer)
			}
			codes := courseCode(t, set.ID(), "A", "["+c.best+"]") + "\n" + courseCode(t, set.ID(), "B", "["+c.worse+"]")
			r, err := courseMark(t, set, File{Data: []byte(codes)})
			if err != nil || !reference.Optimal || *r.Rows[0].Mark != 100 || *r.Rows[1].Mark >= exercise.PassMark {
				t.Errorf("the reference is %s, and the marks are %s (error %v)", exerciseJSON(reference), exerciseJSON(r.Rows), err)
			}
		})
	}
}
