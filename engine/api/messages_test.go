//go:build !core

package api

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestMarginalsOfAnEdgeList(t *testing.T) {
	want := (1 + math.Pow(math.Tanh(0.5), 2)) / 2 // two edges away from a spin that is up
	for method, tolerance := range map[string]float64{"auto": 1e-12, "bp": 1e-12, "glauber": 0.03} {
		r := must[MarginalsResult](t, askJSON("marginals", `{"temperature": 2, "observed": "a=1", "method": "`+method+`"}`).withFile("a b\nb c\n"))
		if got := r.Marginals[slices.Index(r.IDs, "c")][1]; math.Abs(got-want) > tolerance || r.Exact != (method != "glauber") {
			t.Errorf("%s gave %v (exact: %v), want %v", method, got, r.Exact, want)
		}
	}
}

func TestMarginalsOfTinyModels(t *testing.T) {
	for _, method := range []string{"exact", "bp", "glauber"} {
		request := `{"compare": true, "temperature": 2, "method": "` + method + `"}`
		if r := must[MarginalsResult](t, askJSON("marginals", request).withFile("MARKOV 0 0")); len(r.Marginals) != 0 {
			t.Errorf("%s: no variables gave %v", method, r.Marginals)
		}
		if r := must[MarginalsResult](t, askJSON("marginals", request).withFile("MARKOV 1 2 1 1 0 2 1 9")); math.Abs(r.Marginals[0][1]-0.75) > 0.02 {
			t.Errorf("%s: one variable gave %v", method, r.Marginals)
		}
		for _, impossible := range []string{"MARKOV 1 2 1 1 0 2 0 0", "MARKOV 1 2 1 0 1 0", "MARKOV 2 2 2 1 2 0 1 4 0 0 0 0"} {
			if _, err := try[any](t.Context(), askJSON("marginals", `{"method": "`+method+`"}`).withFile(impossible)); err == nil {
				t.Errorf("%s found marginals for %s", method, impossible)
			}
		}
	}
}

func TestTheUnrolledTreeMatchesTheTrace(t *testing.T) {
	const model = `{"lattice": 3, "field": 0.3, "opposed": 0.3`
	trace := must[BeliefsResult](t, askJSON("beliefs", model+`}`))
	tree := must[UnrollResult](t, askJSON("unroll", model+`, "root": "4", "depth": 3}`))
	if belief := trace.Rounds[3].Beliefs[trace.StateStart[4]]; math.Abs(float64(belief)-tree.Marginal[0]) > 1e-6 {
		t.Errorf("the belief is %v, and the tree's marginal %v", belief, tree.Marginal)
	}
	for node := 1; node < len(tree.Parent); node++ {
		arrow := slices.Index(trace.Arrows.Message, tree.Message[node])
		if trace.Arrows.From[arrow] != tree.Variable[node] || trace.Arrows.To[arrow] != tree.Variable[tree.Parent[node]] {
			t.Fatalf("node %d sends the message of another edge", node)
		}
	}
	if tree.X[0] != 0.5 || !slices.IsSorted(tree.X[17:]) {
		t.Errorf("the tree lies at %v", tree.X)
	}
}

func TestGlauberContinuesFromAState(t *testing.T) {
	const down = `{"lattice": 3, "state": [0,0,0,0,0,0,0,0,0], "observed": "4=1", "step": 7, `
	cold := must[GlauberResult](t, askJSON("glauber", down+`"temperature": 0.01}`))
	pulled := must[GlauberResult](t, askJSON("glauber", down+`"field": 50, "sweeps": 20}`))
	if !bytes.Equal(cold.State, []byte{0, 0, 0, 0, 1, 0, 0, 0, 0}) || cold.Step != 8 || *pulled.Magnetization != 1 {
		t.Errorf("cold: %+v; in a strong field: %+v", cold, pulled)
	}
}

func TestGlauberIsTheSameInAnyPieces(t *testing.T) {
	next := func(from *GlauberResult, fields, text string) *GlauberResult {
		state := strings.Join(strings.Fields(fmt.Sprintf("%d", from.State)), ",")
		return must[GlauberResult](t, askJSON("glauber", fmt.Sprintf(`{"state": %s, "step": %d, %s}`, state, from.Step, fields)).withFile(text))
	}
	whole, pieces := next(&GlauberResult{}, `"lattice": 8, "sweeps": 3`, ""), &GlauberResult{}
	for _, sweeps := range []string{"0", "1", "2"} {
		pieces = next(pieces, `"lattice": 8, "sweeps": `+sweeps, "")
	}
	if !bytes.Equal(whole.State, pieces.State) || whole.Step != pieces.Step {
		t.Errorf("three sweeps at once gave %+v, and in pieces %+v", whole, pieces)
	}
	for _, text := range []string{"a b\nb c\n", "MARKOV 3 2 3 4 0"} {
		before, changes := next(&GlauberResult{}, `"sweeps": 0`, text), 0
		for range 30 {
			after := next(before, `"sweeps": 0, "updates": 1`, text)
			for v := range after.State {
				if after.State[v] != before.State[v] {
					if changes++; v != *after.Redrawn {
						t.Errorf("variable %d changed, but %d was redrawn", v, *after.Redrawn)
					}
				}
			}
			before = after
		}
		if changes == 0 {
			t.Errorf("nothing changed in %q", text)
		}
	}
}

func TestEliminationOfASquare(t *testing.T) {
	const square = "MARKOV 4 2 2 2 3 4 2 0 1 2 1 2 2 2 3 2 3 0 4 1 1 1 1 4 1 1 1 1 6 1 1 1 1 1 1 6 1 1 1 1 1 1"
	r := must[EliminateResult](t, askJSON("eliminate", `{}`).withFile(square))
	if len(r.Cliques) != 4 || r.Width != 2 || len(r.Cliques[3]) != 1 || math.Abs(r.Log10Z-math.Log10(24)) > 1e-12 {
		t.Errorf("got %+v", r)
	}
	if m := must[MeasureResult](t, askJSON("measure", `{"diagram": true}`).withFile(square)); m.Edges != 4 || !slices.Equal(m.States, []int32{2, 2, 2, 3}) || len(m.Diagram.X) != 4 {
		t.Errorf("got %+v", m)
	}
}

func TestDecodeStatuses(t *testing.T) {
	const repeatThrice = "3 2\n2 2\n1 2 1\n2 2\n1\n1 2\n2\n1 2\n2 3\n"
	for request, want := range map[string]string{
		`{"hit": [2], "noise": 0.1`:             "decoded",
		`{"hit": [1,2], "noise": 0.1`:           "wrong",
		`{"hit": [1,2], "channel": "erasure"`:   "decoded",
		`{"hit": [1,2,3], "channel": "erasure"`: "failed",
		`{"noise": 0, "channel": "gaussian"`:    "decoded",
	} {
		r := must[DecodeResult](t, askJSON("decode", request+`, "picture": [1,0], "trace": true}`).withFile(repeatThrice))
		if r.Status != want || r.Words != 2 || len(r.Frames) != r.Rounds+1 || len(r.Frames[0].ToBit) != 4 {
			t.Errorf("%s gave %+v, want %s", request, r, want)
		}
	}
}

func TestErasuresFollowThePrediction(t *testing.T) {
	r := must[DecodeResult](t, askJSON("decode", `{"channel": "erasure", "noise": 0.46}`))
	for round, wrong := range r.History.Wrong {
		if share := float64(wrong) / float64(r.Bits); math.Abs(share-r.Predicted[round]) > 0.04 {
			t.Errorf("round %d leaves %v erased, but %v is predicted", round, share, r.Predicted[round])
		}
	}
}

func TestSatSolvesWhatCNFWrites(t *testing.T) {
	formula := must[CNFResult](t, askJSON("cnf", `{"variables": 30, "density": 3, "diagram": true}`))
	r := must[SatResult](t, askJSON("sat", `{}`).withFile(formula.Text))
	satisfied := map[int32]bool{}
	for e, literal := range formula.Literals {
		if r.Assignment[formula.Diagram.From[e]] == int(literal) {
			satisfied[formula.Diagram.To[e]] = true
		}
	}
	if r.Status != "satisfied" || len(satisfied) != 90 {
		t.Errorf("%s, with %d clauses satisfied", r.Status, len(satisfied))
	}
	if r := must[SatResult](t, askJSON("sat", `{}`).withFile("p cnf 1 2\n1 0\n-1 0\n")); r.Status != "unknown" || len(r.Assignment) != 0 {
		t.Errorf("a contradiction gave %+v", r)
	}
	trace := must[SurveysResult](t, askJSON("surveys", `{"method": "bp"}`).withFile("p cnf 3 1\n1 2 3 0\n"))
	if last := trace.Sweeps[len(trace.Sweeps)-1]; !trace.Converged || math.Abs(float64(last.Biases[0])-4./7) > 1e-6 {
		t.Errorf("one clause gave %+v", last)
	}
}

func TestMessagePassingRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{"marginals", `{"lattice": 40, "method": "exact"}`, "too large"},
		{"marginals", `{"lattice": 4, "network": "karate"}`, "only one"},
		{"marginals", `{"lattice": 4, "observed": "3"}`, "id=state"},
		{"marginals", `{"lattice": 4, "observed": "3=1,3=0"}`, "two states"},
		{"glauber", `{"lattice": 3, "state": [0,1]}`, "9 variables"},
		{"magnetization", `{"lattice": 3, "temperatures": [0]}`, "from 0.01"},
		{"decode", `{"bits": 101}`, "try 96 bits"},
		{"decode", `{"noise": 0.7}`, "from 0 to 0.5"},
		{"decode", `{"bits": 12, "hit": [13]}`, "from 1 to 12"},
		{"satcurve", `{"densities": [-1]}`, "from 0"},
	} {
		if _, err := try[any](t.Context(), askJSON(c[0], c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %s gave %v, want %s", c[0], c[1], err, c[2])
		}
	}
}
