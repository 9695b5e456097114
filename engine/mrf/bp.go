package mrf

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/parallel"
)

// Propagation is sum-product belief propagation with all messages updated at once,
// from uniform ones (Kschischang, Frey and Loeliger 2001, "Factor graphs and the
// sum-product algorithm"). On an edge uv,
//
//	m_{u→v}(b) ∝ Σ_a ψ_u(a)·ψ_uv(a,b)·∏_{w≠v} m_{w→u}(a).
//
// A message goes from a factor to one of its variables. Messages are numbered in the
// order of the factors and their scopes. A round is linear in the size of the tables.
type Propagation struct {
	Rounds int
	Change float64 // the most that the last round moved the logarithm of a message

	model   *Model
	damping float64
	slots   [][]slot
	// Logarithms, for each slot: from the factor, and to it.
	in, out [][]float64
}

// Tolerance is the change below which messages count as converged.
const Tolerance = 1e-9

// NewPropagation starts from uniform messages. damping is the share of its old logarithm
// that a message keeps in each round.
func NewPropagation(m *Model, damping float64) *Propagation {
	p := &Propagation{model: m, damping: damping, slots: m.slots()}
	for _, f := range m.Factors {
		for _, v := range f.Scope {
			q := m.States(v)
			both := make([]float64, 2*q)
			p.in, p.out = append(p.in, both[:q]), append(p.out, both[q:])
		}
	}
	return p
}

// Converged reports whether the last round left the messages as they were.
func (p *Propagation) Converged() bool { return p.Rounds > 0 && p.Change < Tolerance }

// Run makes rounds until the messages converge, or there have been limit in all.
func (p *Propagation) Run(ctx context.Context, limit int, progress parallel.Progress) error {
	for p.Rounds < limit && !p.Converged() && ctx.Err() == nil {
		if err := p.Step(); err != nil {
			return err
		}
		progress.Report(p.Rounds, limit)
	}
	return ctx.Err()
}

// Step makes one round. It returns [ErrImpossible] if the messages prove that.
func (p *Propagation) Step() error {
	// Sums from both ends leave each message out without subtracting infinities.
	for v, slots := range p.slots {
		for s, sum := range p.model.Unary[v] {
			for _, at := range slots {
				p.out[at.number][s] = sum
				sum += p.in[at.number][s]
			}
			sum = 0
			for _, at := range slices.Backward(slots) {
				p.out[at.number][s] += sum
				sum += p.in[at.number][s]
			}
		}
	}
	p.Rounds, p.Change = p.Rounds+1, 0
	var terms, fresh []float64
	first := 0
	for _, f := range p.model.Factors {
		out := p.out[first : first+len(f.Scope)]
		for target := range out {
			terms = f.gather(out, target, terms)
			fresh = fresh[:0]
			for row := range slices.Chunk(terms, len(terms)/len(out[target])) {
				fresh = append(fresh, normalize(row))
			}
			if err := p.replace(p.in[first+target], fresh); err != nil {
				return err
			}
		}
		first += len(out)
	}
	return nil
}

// gather returns the factor's entries times the messages from all variables but the
// target, grouped by the target's state. It reuses terms.
func (f Factor) gather(out [][]float64, target int, terms []float64) []float64 {
	terms = slices.Grow(terms[:0], len(f.Log))[:len(f.Log)]
	for i, x := range f.Log {
		row, column, columns := 0, 0, 1
		for k := len(out) - 1; k >= 0; k-- {
			q := len(out[k])
			s := i % q
			if i /= q; k == target {
				row = s
			} else {
				x, column, columns = x+out[k][s], column+s*columns, columns*q
			}
		}
		terms[row*columns+column] = x
	}
	return terms
}

// replace moves a message to its fresh value.
func (p *Propagation) replace(message, fresh []float64) error {
	// Around cycles of hard constraints a weight can shrink without end. The floor keeps
	// it from becoming a false zero.
	const floor = -1e12
	top := slices.Max(fresh)
	if top == logZero {
		return ErrImpossible
	}
	for s, x := range fresh {
		if x != logZero {
			x = max(x-top, floor)
		}
		if x != message[s] {
			p.Change = max(p.Change, min(1, math.Abs(x-message[s])))
		}
		if p.damping > 0 && x != logZero {
			x = float64(p.damping*message[s]) + float64((1-p.damping)*x)
		}
		message[s] = x
	}
	return nil
}

// Beliefs returns each variable's estimated marginal, or [ErrImpossible].
func (p *Propagation) Beliefs() ([][]float64, error) {
	if p.model.Offset == logZero {
		return nil, ErrImpossible
	}
	beliefs := make([][]float64, len(p.slots))
	for v, slots := range p.slots {
		beliefs[v] = slices.Clone(p.model.Unary[v])
		for _, at := range slots {
			for s, x := range p.in[at.number] {
				beliefs[v][s] += x
			}
		}
		if normalize(beliefs[v]) == logZero {
			return nil, ErrImpossible
		}
	}
	return beliefs, nil
}

// Messages returns every message as probabilities.
func (p *Propagation) Messages() [][]float64 {
	messages := make([][]float64, len(p.in))
	for i, logs := range p.in {
		messages[i] = slices.Clone(logs)
		normalize(messages[i])
	}
	return messages
}

// Arrows lists, for each message, every other variable of its factor as a sender.
func (m *Model) Arrows() (from, to, message []int32) {
	from, to, message = []int32{}, []int32{}, []int32{}
	number := int32(0)
	for _, f := range m.Factors {
		for _, v := range f.Scope {
			for _, u := range f.Scope {
				if u != v {
					from, to, message = append(from, u), append(to, v), append(message, number)
				}
			}
			number++
		}
	}
	return from, to, message
}
