package sat

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/rng"
	"cascadelab/internal/check"
	"cascadelab/internal/testfiles"
)

const twoClauses = "c an example\np cnf 5 2\n1 2 3 0\n-3 4 5 0\n"

var methods = []Method{Auto, PureLiteral, UnitClause, WalkSAT, Warnings, Beliefs, Surveys}

func options(method Method) Options {
	return Options{Method: method, Rho: 1, Noise: 0.567, Flips: 100_000, Sweeps: 200, Fraction: 0.01, Key: 1}
}

func settle(f *Formula, method Method, rho float64) (Passing, []float64) {
	eta := RandomMessages(f, method, rng.Key(1).Stream())
	passing := NewPassing(f, method, rho, eta)
	for range 20 {
		passing.Sweep()
	}
	return passing, eta
}

func TestSurveysOnTwoClauses(t *testing.T) {
	for rho, want := range map[float64][]float64{
		0:   {2. / 7, 1. / 4, 7. / 12, 5. / 12, 0, 1. / 2, 1. / 2, 0},
		0.5: {5. / 39, 1. / 9, 11. / 28, 17. / 56, 17. / 56, 5. / 14, 5. / 14, 2. / 7},
		1:   {0, 0, 0, 0, 1, 0, 0, 1},
	} {
		passing, eta := settle(check.Must(ReadDIMACS("", twoClauses)), Surveys, rho)
		x1, x3 := passing.Bias(0), passing.Bias(2)
		got := slices.Concat([]float64{eta[0], eta[2]}, x1[:], x3[:])
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("rho %v: got %v, want %v", rho, got, want)
		}
	}
}

// count returns the number of solutions, and in how many each variable is true.
func count(f *Formula) (solutions float64, yes []float64) {
	yes, value := make([]float64, f.Variables), make([]Literal, f.Variables)
	for x := range 1 << f.Variables {
		for v := range value {
			value[v] = Literal(2*v + x>>v&1)
		}
		if f.Violated(value) == 0 {
			solutions++
			for v, l := range value {
				yes[v] += float64(1 - l&1)
			}
		}
	}
	return solutions, yes
}

func TestMessagesAreExactOnTrees(t *testing.T) {
	for seed := range 100 {
		random, f := rng.Key(seed).Stream(), New(1)
		for range 5 {
			clause := []Literal{Literal(random.IntN(2 * f.Variables))}
			for range random.IntN(3) {
				clause = append(clause, Literal(2*f.Variables+random.IntN(2)))
				f.Variables++
			}
			f.Add(clause...)
		}
		solutions, yes := count(f)
		beliefs, _ := settle(f, Beliefs, 0)
		warned, _ := settle(f, Warnings, 0)
		opposed := false
		for v := range int32(f.Variables) {
			w, share := warned.Bias(v), yes[v]/solutions
			opposed = opposed || w[0] > 0 && w[1] > 0
			if solutions > 0 && (math.Abs(beliefs.Bias(v)[0]-share) > 1e-3 || (w[0] == 1) != (share == 1) || (w[1] == 1) != (share == 0)) {
				t.Errorf("seed %d: variable %d is true in %v, but has belief %v and warnings %v", seed, v, share, beliefs.Bias(v), w)
			}
		}
		if opposed != (solutions == 0) {
			t.Errorf("seed %d: %v solutions, opposite warnings %v", seed, solutions, opposed)
		}
	}
}

func TestTracesAgreeWithTheFormula(t *testing.T) {
	for seed := range 30 {
		f := check.Must(Random(10, 1+float64(seed)/5, false, rng.Key(seed)))
		solutions, _ := count(f)
		for _, method := range methods {
			opt := options(method)
			opt.Trace, opt.Flips = true, 500
			o := check.Must(Solve(t.Context(), f, opt))
			if found := o.Assignment != nil; found && solutions == 0 || !found && solutions > 0 && method == Auto {
				t.Errorf("seed %d, %s: %v solutions, but: %s", seed, method, solutions, o.Story)
			}
			for i, step := range o.Trace.Steps {
				if left := f.Clauses() - bytes.Count(step.Clauses, []byte{Holds}); left != step.Left {
					t.Fatalf("seed %d, %s: step %d counts %d clauses left, but shows %d", seed, method, i, step.Left, left)
				}
				if step.Clause >= 0 && (o.Trace.Steps[i-1].Clauses[step.Clause] < Fails || step.Clauses[step.Clause] != Holds) {
					t.Fatalf("seed %d, %s: step %d does not mend its clause", seed, method, i)
				}
			}
		}
	}
}

func TestMethodsFailPastTheirLimits(t *testing.T) {
	for _, c := range []struct {
		method     Method
		n          int
		easy, hard float64
	}{
		{PureLiteral, 5000, 1.5, 1.75}, {UnitClause, 2000, 1, 3}, {Warnings, 500, 1, 3.4},
		{WalkSAT, 500, 3.8, 4.6}, {Beliefs, 200, 3.4, 4.8}, {Surveys, 300, 3.6, 4.8},
	} {
		easy := check.Must(Measure(t.Context(), c.n, c.easy, false, 5, options(c.method), nil))
		hard := check.Must(Measure(t.Context(), c.n, c.hard, false, 5, options(c.method), nil))
		if easy.Solved < 4 || hard.Solved > 0 {
			t.Errorf("%s solved %d easy and %d hard formulas of 5", c.method, easy.Solved, hard.Solved)
		}
	}
	if p := check.Must(Measure(t.Context(), 500, 25, true, 5, options(Warnings), nil)); p.Solved < 5 {
		t.Errorf("warnings solved %d of 5 dense planted formulas", p.Solved)
	}
}

func TestSurveysDecimateAHardFormula(t *testing.T) {
	opt := options(Surveys)
	opt.Flips = 3_000_000
	o := check.Must(Solve(t.Context(), check.Must(Random(3000, 4.1, false, 1)), opt))
	if o.Assignment == nil || o.Fixed < 300 {
		t.Error(o.Story)
	}
}

func TestOddFormulas(t *testing.T) {
	for text, want := range map[string]bool{
		"p cnf 0 0": true, "p cnf 2 0": true, "p cnf 1 1 0": false, "p cnf 1 2 1 0 -1 0": false,
		"p cnf 2 3 1 1 0 2 -2 0 -1 2 2 0": true,
	} {
		for _, method := range methods {
			if o := check.Must(Solve(t.Context(), check.Must(ReadDIMACS("", text)), options(method))); (o.Assignment != nil) != want {
				t.Errorf("%q, %s: %s", text, method, o.Story)
			}
		}
	}
}

func TestSATLIB(t *testing.T) {
	for name, want := range map[string]bool{"uf20-01": true, "uf50-01": true, "uuf50-01": false} {
		f := check.Must(ReadDIMACS(name, string(testfiles.Shared(t, "inference/"+name+".cnf"))))
		if o := check.Must(Solve(t.Context(), f, options(Auto))); (o.Assignment != nil) != want {
			t.Errorf("%s: %s", name, o.Story)
		}
		if f.Variables == 20 {
			if n, yes := count(f); n != 8 || !slices.Equal(yes, []float64{7, 1, 1, 5, 0, 5, 0, 2, 3, 4, 1, 0, 6, 8, 8, 0, 8, 1, 1, 8}) {
				t.Errorf("%v solutions, true in %v", n, yes)
			}
		}
	}
}

func TestReadDIMACS(t *testing.T) {
	want := check.Must(ReadDIMACS("", twoClauses))
	for _, text := range []string{want.DIMACS(), "P  CNF 5\t2 \r\n 1 2\r\nc between\r\n3 0 -3 4 5", twoClauses + "%\n0\n\n", twoClauses + "0\n"} {
		if got, err := ReadDIMACS("", text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"c\n1 2 0":                 "line 2: expected the header",
		"p cnf 2 1\n\n1 3 0":       "line 3: found \"3\"",
		"p cnf 2 2\n1 2 0\n":       "line 2: the file ends after 1 of the 2",
		"p cnf 2 1\n1 2 0\n-1 0":   "line 3: there are more clauses",
		"p cnf 99999999999 1\n1 0": "line 1",
	} {
		if _, err := ReadDIMACS("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func FuzzReadDIMACS(f *testing.F) {
	f.Add(twoClauses)
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := ReadDIMACS("f", text)
		if err != nil || formula.Variables > 100 {
			return
		}
		for _, method := range methods {
			opt := options(method)
			opt.Flips, opt.Trace = 50, true
			if _, err := Solve(t.Context(), formula, opt); err != nil {
				t.Error(err)
			}
		}
	})
}
