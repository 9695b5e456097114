package sat

import (
	"math"

	"cascadelab/engine/rng"
)

// Tolerance is the change below which messages count as converged.
const Tolerance = 1e-3

// A Passing holds one message per edge, from the clause to the variable: the chance
// that the clause needs that variable to satisfy it.
type Passing interface {
	// Sweep updates every clause in turn, in O(edges), and returns the largest change.
	Sweep() float64
	// Bias returns the chances that a variable is true, false and unconstrained.
	Bias(v int32) [3]float64
}

// NewPassing returns the messages of a method that has them, working in place on eta.
func NewPassing(f *Formula, method Method, rho float64, eta []float64) Passing {
	if method == Warnings {
		w := &warnings{Formula: f, eta: eta, count: make([]int32, 2*f.Variables)}
		for e, l := range f.Literals {
			w.count[l] += int32(eta[e])
		}
		return w
	}
	if method == Beliefs {
		rho = 0
	}
	s := &surveys{Formula: f, rho: rho, eta: eta, calm: make([]float64, 2*f.Variables)}
	for a := range int32(f.Clauses()) {
		if k := len(f.Clause(a)); k > len(s.against) {
			s.against = make([]float64, k)
		}
	}
	s.before = make([]float64, len(s.against))
	s.refresh()
	return s
}

// RandomMessages returns a start for a method's messages.
func RandomMessages(f *Formula, method Method, random *rng.Stream) []float64 {
	eta := make([]float64, len(f.Literals))
	for e := range eta {
		if eta[e] = min(random.Float64(), sure); method == Warnings {
			eta[e] = math.Round(eta[e])
		}
	}
	return eta
}

const (
	sure = 1 - 1e-12 // the cap on a survey, so that it can be divided out of a product
	tiny = 1e-300    // keeps 0/0 away when products underflow
)

// surveys is the family SP(ρ) of Maneva, Mossel and Wainwright 2007, "A new look at
// survey propagation and its generalizations": belief propagation at ρ = 0 and survey
// propagation at ρ = 1. With s and u the products of 1 - η over j's other clauses of the
// same and of the opposite sign,
//
//	η_{a→i} = ∏_{j∈a, j≠i} s·(1 - ρu) / (s + u - ρ·s·u).
type surveys struct {
	*Formula
	rho             float64
	eta             []float64
	calm            []float64 // ∏(1 - η) over the clauses of each literal
	against, before []float64 // scratch, for one clause
	sweeps          int
}

// refresh recomputes the products, which gather rounding errors.
func (s *surveys) refresh() {
	for l := range s.calm {
		s.calm[l] = 1
	}
	for e, l := range s.Literals {
		s.calm[l] *= 1 - s.eta[e]
	}
}

func (s *surveys) Sweep() (change float64) {
	if s.sweeps++; s.sweeps%8 == 0 {
		s.refresh()
	}
	calm, rho := s.calm, s.rho
	for a := range s.Clauses() {
		clause := s.Literals[s.Start[a]:s.Start[a+1]]
		eta, against, before := s.eta[s.Start[a]:][:len(clause)], s.against[:len(clause)], s.before[:len(clause)]
		product := 1.0
		for k, l := range clause {
			same, opposite := calm[l]/(1-eta[k]), calm[l^1]
			weight := float64(same * (1 - float64(rho*opposite)))
			x := weight / (weight + opposite + tiny)
			calm[l], against[k], before[k] = same, x, product
			product *= x
		}
		product = 1
		for k := len(clause) - 1; k >= 0; k-- {
			fresh := float64(before[k] * product)
			product *= against[k]
			if fresh > sure {
				fresh = sure
			} else if fresh < 1e-30 { // also a negative rounding error
				fresh = 0
			}
			if moved := math.Abs(fresh - eta[k]); moved > change {
				change = moved
			}
			eta[k] = fresh
			calm[clause[k]] *= 1 - fresh
		}
	}
	return change
}

func (s *surveys) Bias(v int32) [3]float64 {
	plus, minus := min(1, s.calm[2*v])+tiny, min(1, s.calm[2*v+1])+tiny
	star := float64(s.rho * plus * minus)
	yes, no := minus-star, plus-star
	sum := yes + no + star
	return [3]float64{yes / sum, no / sum, star / sum}
}

// warnings is warning propagation (Braunstein, Mézard and Zecchina 2005, "Survey
// propagation: an algorithm for satisfiability"). A clause warns a variable when each of
// its others gets, from their other clauses, more warnings against it than for it.
type warnings struct {
	*Formula
	eta   []float64 // 0 or 1
	count []int32   // the warnings that ask for each literal
}

func (w *warnings) Sweep() (change float64) {
	for a := range int32(w.Clauses()) {
		clause, eta := w.Clause(a), w.eta[w.Start[a]:]
		willing, last := 0, 0 // the variables that are not pushed away from the clause
		for k, l := range clause {
			if w.count[l] -= int32(eta[k]); w.count[l^1] <= w.count[l] {
				willing, last = willing+1, k
			}
		}
		for k, l := range clause {
			fresh := 0.0
			if willing == 0 || willing == 1 && k == last {
				fresh = 1
				w.count[l]++
			}
			if fresh != eta[k] {
				eta[k], change = fresh, 1
			}
		}
	}
	return change
}

// Bias gives the shares of the warnings for each value, or all to the third if there is none.
func (w *warnings) Bias(v int32) [3]float64 {
	yes, no := float64(w.count[2*v]), float64(w.count[2*v+1])
	if yes+no == 0 {
		return [3]float64{0, 0, 1}
	}
	return [3]float64{yes / (yes + no), no / (yes + no), 0}
}
