// Package mrf computes with Gibbs measures (Markov random fields): exactly by
// elimination, approximately by belief propagation, and by Glauber dynamics.
//
// Weights are kept as natural logarithms, with -Inf for a weight of zero.
package mrf

import (
	"errors"
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
)

// MaxStates is the most states that a variable can have, so that a state is a byte.
const MaxStates = 256

// ErrImpossible says that a model gives no state a positive weight.
var ErrImpossible = errors.New("every state of the model has weight zero, so it has no marginals")

var logZero = math.Inf(-1)

// A Model is the measure P(x) ∝ ∏ ψ_v(x_v) · ∏ ψ_f(x_f).
type Model struct {
	Unary   [][]float64 // ln ψ_v for each state of each variable
	Factors []Factor
	Offset  float64 // the logarithm of a constant factor
}

// A Factor weighs the joint states of two or more distinct variables.
type Factor struct {
	Scope []int32
	Log   []float64 // the last variable of the scope changes fastest
}

// Variables returns the number of variables.
func (m *Model) Variables() int { return len(m.Unary) }

// States returns the number of states of variable v.
func (m *Model) States(v int32) int { return len(m.Unary[v]) }

// Observe conditions the model on variable v being in the given state.
func (m *Model) Observe(v int32, state int) {
	for s := range m.Unary[v] {
		if s != state {
			m.Unary[v][s] = logZero
		}
	}
}

// Heat raises every weight to the power 1/temperature.
func (m *Model) Heat(temperature float64) {
	tables := slices.Clone(m.Unary)
	for _, f := range m.Factors {
		tables = append(tables, f.Log)
	}
	for _, table := range tables {
		for i := range table {
			table[i] /= temperature
		}
	}
	m.Offset /= temperature
}

// LogWeight returns the logarithm of a joint state's weight.
func (m *Model) LogWeight(state []byte) float64 {
	sum := m.Offset
	for v, s := range state {
		sum += m.Unary[v][s]
	}
	for _, f := range m.Factors {
		index := 0
		for _, v := range f.Scope {
			index = index*m.States(v) + int(state[v])
		}
		sum += f.Log[index]
	}
	return sum
}

// HasZeros reports whether some factor forbids a combination, which can trap Glauber dynamics.
func (m *Model) HasZeros() bool {
	return slices.ContainsFunc(m.Factors, func(f Factor) bool { return slices.Contains(f.Log, logZero) })
}

// Acyclic reports whether the factor graph is a forest, where belief propagation is exact.
func (m *Model) Acyclic() bool {
	g, links := m.Graph(), 0
	for _, f := range m.Factors {
		links += len(f.Scope) - 1
	}
	_, sizes := g.Components()
	return links == g.Nodes()-len(sizes)
}

// Graph joins the variables that share a factor.
func (m *Model) Graph() *graph.Graph {
	var records graph.Records
	for _, f := range m.Factors {
		for i, u := range f.Scope {
			for _, v := range f.Scope[i+1:] {
				records.Add(int(u), int(v))
			}
		}
	}
	return graph.New(graph.Numbered(m.Variables()), false, records)
}

// A slot is the place of one variable in one factor.
type slot struct {
	factor, position int32
	number           int32 // among all slots, in the order of the factors
}

// slots lists the slots of each variable.
func (m *Model) slots() [][]slot {
	of, number := make([][]slot, m.Variables()), int32(0)
	for f, factor := range m.Factors {
		for i, v := range factor.Scope {
			of[v] = append(of[v], slot{int32(f), int32(i), number})
			number++
		}
	}
	return of
}

// project calls visit(i, j) for each entry i of a table over scope, where j is the
// matching entry of a table over part, a subset of scope in any order.
func (m *Model) project(scope, part []int32, visit func(i, j int)) {
	stride, digit := make([]int, len(scope)), make([]int, len(scope))
	for k, step := len(part)-1, 1; k >= 0; k-- {
		stride[slices.Index(scope, part[k])] = step
		step *= m.States(part[k])
	}
	for i, j, k := 0, 0, 0; k >= 0; i++ {
		visit(i, j)
		for k = len(scope) - 1; k >= 0; k-- {
			j += stride[k]
			if digit[k]++; digit[k] < m.States(scope[k]) {
				break
			}
			j -= digit[k] * stride[k]
			digit[k] = 0
		}
	}
}

// normalize turns logarithms into probabilities in place, and returns the logarithm
// of their sum. If every weight is zero, so is every probability.
func normalize(logs []float64) float64 {
	top, sum := slices.Max(logs), 0.0
	if top == logZero {
		clear(logs)
		return logZero
	}
	for i, x := range logs {
		if logs[i] = 1; x != top {
			logs[i] = numeric.Exp(x - top)
		}
		sum += logs[i]
	}
	for i := range logs {
		logs[i] /= sum
	}
	return top + math.Log(sum)
}

// draw picks an index with the given probabilities, by u in [0, 1).
func draw(chances []float64, u float64) byte {
	pick := 0
	for s, p := range chances {
		if p > 0 {
			if pick, u = s, u-p; u < 0 {
				break
			}
		}
	}
	return byte(pick)
}

// Errors returns, for each variable, the total-variation distance between two lists of marginals.
func Errors(a, b [][]float64) []float64 {
	distances := make([]float64, len(a))
	for v := range a {
		for s := range a[v] {
			distances[v] += math.Abs(a[v][s]-b[v][s]) / 2
		}
	}
	return distances
}
