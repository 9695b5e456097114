package sat

import "cascadelab/engine/rng"

// A Board is a full assignment on which a few flips are tried.
type Board struct {
	// Value holds the true literal of each variable.
	Value    []Literal
	Violated int

	formula *Formula
	in      occurrences
	support []int32 // each clause's true literals
}

// NewBoard gives each variable of a tidy formula a value by a draw of its own.
func NewBoard(f *Formula, key rng.Key) *Board {
	b := &Board{make([]Literal, f.Variables), f.Clauses(), f, f.occurrences(), make([]int32, f.Clauses())}
	for v := range b.Value {
		b.Value[v] = Literal(2*v) | Literal(key.Bits(v)&1)
		b.count(b.Value[v], 1)
	}
	return b
}

// count adds a literal to the support of its clauses, or takes it away.
func (b *Board) count(l Literal, change int32) {
	for _, a := range b.in.of(l) {
		if b.support[a] == 0 {
			b.Violated--
		}
		if b.support[a] += change; b.support[a] == 0 {
			b.Violated++
		}
	}
}

// Flip flips some distinct variables.
func (b *Board) Flip(variables ...int32) {
	for _, v := range variables {
		b.count(b.Value[v], -1)
		b.Value[v] ^= 1
		b.count(b.Value[v], 1)
	}
}

// Gain returns the clauses that flipping some distinct variables would mend, less those that it would break.
func (b *Board) Gain(variables ...int32) int {
	before := b.Violated
	b.Flip(variables...)
	defer b.Flip(variables...)
	return before - b.Violated
}

// States returns [Holds] or [Fails] for each variable and for each clause. An edge has the state
// that flipping its variable would give its clause, or [Open] if that would change nothing.
func (b *Board) States() (variables, clauses, edges []byte) {
	variables, clauses = make([]byte, len(b.Value)), make([]byte, len(b.support))
	for v, l := range b.Value {
		variables[v] = Holds + byte(l&1)
	}
	for a, count := range b.support {
		clauses[a] = Fails - byte(min(1, count))
		for _, l := range b.formula.Clause(int32(a)) {
			switch {
			case count == 0:
				edges = append(edges, Holds)
			case count == 1 && b.Value[l.Variable()] == l:
				edges = append(edges, Fails)
			default:
				edges = append(edges, Open)
			}
		}
	}
	return variables, clauses, edges
}
