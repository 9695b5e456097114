package mrf

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/numeric"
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
	// Logarithms, from each factor and to it. Those of slot i begin at start[i].
	in, out []float64
	start   []int32
	places  [][]int32 // where each variable's slots begin
	// pairs holds the weights of each factor on two variables of two states, or zeros if it is another or too uneven.
	pairs [][4]float64
}

// Tolerance is the change below which messages count as converged.
const Tolerance = 1e-9

// NewPropagation starts from uniform messages. damping is the share of its old logarithm
// that a message keeps in each round.
func NewPropagation(m *Model, damping float64) *Propagation {
	p := &Propagation{model: m, damping: damping, start: []int32{0}, pairs: make([][4]float64, len(m.Factors))}
	degree, size := make([]int, m.Variables()), int32(0)
	for i, f := range m.Factors {
		for _, v := range f.Scope {
			size += int32(m.States(v))
			p.start = append(p.start, size)
			degree[v]++
		}
		if top := slices.Max(f.Log); len(f.Log) == 4 && len(f.Scope) == 2 && m.States(f.Scope[0]) == 2 && slices.Min(f.Log) > top-100 {
			for j, x := range f.Log {
				p.pairs[i][j] = numeric.Exp(x - top)
			}
		}
	}
	p.in, p.out, p.places = make([]float64, size), make([]float64, size), make([][]int32, len(degree))
	all, slot := make([]int32, len(p.start)), 0
	for v, d := range degree {
		p.places[v], all = all[:0:d], all[d:]
	}
	for _, f := range m.Factors {
		for _, v := range f.Scope {
			p.places[v], slot = append(p.places[v], p.start[slot]), slot+1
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
	for v, places := range p.places {
		for s, sum := range p.model.Unary[v] {
			for _, at := range places {
				p.out[int(at)+s] = sum
				sum += p.in[int(at)+s]
			}
			sum = 0
			for k := len(places) - 1; k >= 0; k-- {
				p.out[int(places[k])+s] += sum
				sum += p.in[int(places[k])+s]
			}
		}
	}
	p.Rounds, p.Change = p.Rounds+1, 0
	var terms, fresh []float64
	var out [][]float64
	start := p.start
	for i, f := range p.model.Factors {
		out = out[:0]
		for k := range f.Scope {
			out = append(out, p.out[start[k]:start[k+1]])
		}
		for target := range out {
			if fresh = fresh[:0]; p.pairs[i][0] > 0 {
				fresh = append(fresh, 0, passOn(&p.pairs[i], target, out[1-target]))
			} else {
				terms = f.gather(out, target, terms)
				for row := range slices.Chunk(terms, len(terms)/len(out[target])) {
					fresh = append(fresh, normalize(row))
				}
			}
			if err := p.replace(p.in[start[target]:start[target+1]], fresh); err != nil {
				return err
			}
		}
		start = start[len(out):]
	}
	return nil
}

// passOn returns the log odds on state 1 that a pair's factor sends to one end, given what it
// heard from the other. It takes one exponential and one logarithm. NaN means that nothing is possible.
func passOn(weights *[4]float64, target int, heard []float64) float64 {
	first, second := 1.0, 1.0
	if odds := heard[1] - heard[0]; odds > 0 {
		first = numeric.Exp(-odds)
	} else {
		second = numeric.Exp(odds)
	}
	return math.Log((float64(weights[2-target]*first) + float64(weights[3]*second)) / (float64(weights[0]*first) + float64(weights[1+target]*second)))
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
	if !(top > logZero) {
		return ErrImpossible
	}
	for s, x := range fresh {
		if x -= top; x < floor && x != logZero {
			x = floor
		}
		if change := math.Abs(x - message[s]); change > p.Change { // false for the NaN between two zero weights
			p.Change = min(1, change)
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
	beliefs := make([][]float64, len(p.places))
	for v, places := range p.places {
		beliefs[v] = slices.Clone(p.model.Unary[v])
		for _, at := range places {
			for s := range beliefs[v] {
				beliefs[v][s] += p.in[int(at)+s]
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
	messages := make([][]float64, len(p.start)-1)
	for i := range messages {
		messages[i] = slices.Clone(p.in[p.start[i]:p.start[i+1]])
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
