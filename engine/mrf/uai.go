package mrf

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/words"
)

// Limits on a UAI file.
const (
	MaxVariables = 1_000_000
	MaxScope     = 32
	maxAllStates = 1 << 24
)

// IsUAI reports whether a text starts as a UAI model does.
func IsUAI(text string) bool {
	r := words.NewReader("", text[:min(len(text), 1<<16)])
	return isKind(r.Next()) && strings.Trim(r.Next(), "0123456789") == ""
}

func isKind(word string) bool {
	return strings.EqualFold(word, "MARKOV") || strings.EqualFold(word, "BAYES")
}

// ReadUAI reads a Markov or Bayesian network in the format of the UAI competitions.
// Factors on the same variables are multiplied into one, so that they make no cycle.
func ReadUAI(name, text string) (*Model, error) {
	r := words.NewReader(name, text)
	if kind := r.Next(); kind == "" {
		r.Failf("the file is empty")
	} else if !isKind(kind) {
		r.Failf("found %.40q, but a UAI model starts with MARKOV or BAYES", kind)
	}
	m, states := &Model{}, 0
	for n := r.Int("the number of variables", 0, MaxVariables); n > 0 && r.Err() == nil; n-- {
		q := r.Int("a variable's number of states", 1, MaxStates)
		if states += q; states > maxAllStates {
			r.Failf("the variables have more than %d states in all", maxAllStates)
		}
		m.Unary = append(m.Unary, make([]float64, q))
	}
	var scopes [][]int32
	for n := r.Int("the number of factors", 0, math.MaxInt32); n > 0 && r.Err() == nil; n-- {
		scope := make([]int32, r.Int("a factor's number of variables", 0, min(MaxScope, m.Variables())))
		for i := range scope {
			if scope[i] = int32(r.Int("a variable", 0, m.Variables()-1)); slices.Contains(scope[:i], scope[i]) {
				r.Failf("variable %d is twice in one factor", scope[i])
			}
		}
		scopes = append(scopes, scope)
	}
	known := map[string]int{}
	for i, scope := range scopes {
		f := Factor{scope, m.readTable(r, i, scope)}
		if r.Err() != nil {
			break
		}
		m.multiply(f, known)
	}
	if r.End(); r.Err() != nil {
		return nil, r.Err()
	}
	return m, nil
}

func (m *Model) readTable(r *words.Reader, factor int, scope []int32) []float64 {
	want := 1.0
	for _, v := range scope {
		want *= float64(m.States(v))
	}
	size := r.Int("the size of a table", 1, math.MaxInt32)
	if float64(size) != want {
		r.Failf("the table of factor %d has %d entries, but its variables have %.0f joint states", factor, size, want)
	}
	logs := make([]float64, 0, min(size, r.Left()))
	for len(logs) < size && r.Err() == nil {
		fraction, exponent := math.Frexp(r.Weight("a table entry")) // math.Log is wrong for subnormals on amd64
		logs = append(logs, math.Log(2*fraction)+float64(float64(exponent-1)*math.Ln2))
	}
	return logs
}

// multiply adds a factor of any size. known maps sets of variables to their factor.
func (m *Model) multiply(f Factor, known map[string]int) {
	switch len(f.Scope) {
	case 0:
		m.Offset += f.Log[0]
	case 1:
		for s, x := range f.Log {
			m.Unary[f.Scope[0]][s] += x
		}
	default:
		key := fmt.Sprint(slices.Sorted(slices.Values(f.Scope)))
		if at, ok := known[key]; ok {
			old := m.Factors[at]
			m.project(old.Scope, f.Scope, func(i, j int) { old.Log[i] += f.Log[j] })
		} else {
			known[key], m.Factors = len(m.Factors), append(m.Factors, f)
		}
	}
}
