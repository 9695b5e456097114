// Package sat looks for solutions of formulas in conjunctive normal form, by simple
// rules, local search and message passing. No method here proves that there is none.
package sat

import (
	"fmt"
	"slices"

	"cascadelab/engine/rng"
)

// Limits on a formula.
const (
	MaxVariables = 2_000_000
	MaxLiterals  = 30_000_000 // and as many clauses
)

// A Literal is 2v for variable v, counted from 0, and 2v+1 for its negation.
type Literal int32

// LiteralOf reads a signed number as DIMACS writes it.
func LiteralOf(signed int) Literal {
	if signed < 0 {
		return Literal(-2*signed - 1)
	}
	return Literal(2*signed - 2)
}

// Signed returns the literal as DIMACS writes it.
func (l Literal) Signed() int32 { return (l.Variable() + 1) * (1 - 2*int32(l&1)) }

// Variable returns the literal's variable.
func (l Literal) Variable() int32 { return int32(l >> 1) }

// A Formula is a list of clauses. Edges, the literals in clauses, are numbered clause by clause.
type Formula struct {
	Variables int
	Start     []int32 // clause a owns the edges from Start[a] to Start[a+1]
	Literals  []Literal
}

// New returns a formula with no clause.
func New(variables int) *Formula { return &Formula{Variables: variables, Start: []int32{0}} }

// Add appends a clause.
func (f *Formula) Add(clause ...Literal) {
	f.Literals = append(f.Literals, clause...)
	f.Start = append(f.Start, int32(len(f.Literals)))
}

// Clauses returns the number of clauses.
func (f *Formula) Clauses() int { return len(f.Start) - 1 }

// Clause returns the literals of clause a.
func (f *Formula) Clause(a int32) []Literal { return f.Literals[f.Start[a]:f.Start[a+1]] }

// Violated counts the clauses with no true literal, given the true literal of each variable.
func (f *Formula) Violated(assignment []Literal) (count int) {
	for a := range int32(f.Clauses()) {
		if !slices.ContainsFunc(f.Clause(a), func(l Literal) bool { return assignment[l.Variable()] == l }) {
			count++
		}
	}
	return count
}

// Tidy returns an equivalent formula in which no clause has a variable twice, as all
// the methods need: repeated literals are merged, and clauses that always hold dropped.
func (f *Formula) Tidy() *Formula {
	tidy, seen := New(f.Variables), make([]int32, 2*f.Variables)
	var clause []Literal
	for a := range int32(f.Clauses()) {
		always := false
		clause = clause[:0]
		for _, l := range f.Clause(a) {
			if always = always || seen[l^1] == a+1; seen[l] != a+1 {
				seen[l], clause = a+1, append(clause, l)
			}
		}
		if !always {
			tidy.Add(clause...)
		}
	}
	return tidy
}

// occurrences lists the clauses of each literal.
type occurrences struct{ start, clauses []int32 }

func (o occurrences) of(l Literal) []int32 { return o.clauses[o.start[l]:o.start[l+1]] }

func (f *Formula) occurrences() occurrences {
	o := occurrences{make([]int32, 2*f.Variables+1), make([]int32, len(f.Literals))}
	for _, l := range f.Literals {
		o.start[l]++
	}
	for l := range 2 * f.Variables {
		o.start[l+1] += o.start[l]
	}
	for a := int32(f.Clauses()) - 1; a >= 0; a-- {
		for _, l := range f.Clause(a) {
			o.start[l]--
			o.clauses[o.start[l]] = a
		}
	}
	return o
}

// Random returns a 3-SAT formula with density·n clauses, rounded, each on three distinct
// variables with fair signs. If planted, only clauses that a hidden assignment satisfies
// are drawn. Under one key, a denser formula extends a sparser one.
func Random(n int, density float64, planted bool, key rng.Key) (*Formula, error) {
	clauses := int(float64(density*float64(n)) + 0.5)
	if n < 3 || 3*clauses > MaxLiterals {
		return nil, fmt.Errorf("a random formula needs at least 3 variables and at most %d clauses, not %d and %d", MaxLiterals/3, n, clauses)
	}
	f, random, hidden := New(n), key.Stream(), key.For("planted")
	holds := func(l Literal) bool { return Literal(hidden.Bits(int(l.Variable()))&1) == l&1 }
	for f.Clauses() < clauses {
		var c [3]Literal
		for k := range c {
			c[k] = Literal(rng.Below(random.Uint64(), 2*n))
		}
		if c[0]^c[1] > 1 && c[0]^c[2] > 1 && c[1]^c[2] > 1 && (!planted || slices.ContainsFunc(c[:], holds)) {
			f.Add(c[:]...)
		}
	}
	return f, nil
}
