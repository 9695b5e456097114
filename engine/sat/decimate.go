package sat

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Trivial is the survey below which a clause asks for nothing.
const Trivial = 0.01

// decimate passes messages and fixes the most biased variables, again and again. It
// returns why it stopped early, or "". The clauses are shuffled once per round and not
// per sweep, so that a sweep reads memory in order.
func (s *search) decimate(ctx context.Context, method Method) string {
	p, all := s.partial, RandomMessages(s.Formula, method, s.random)
	for p.propagate(); p.going() && ctx.Err() == nil; {
		rest, edges := p.rest(s.random)
		eta := make([]float64, len(edges))
		for k, e := range edges {
			eta[k] = all[e]
		}
		passing := NewPassing(rest, method, s.Rho, eta)
		round := Round{Free: p.free, Clauses: p.left}
		for !round.Converged && round.Sweeps < s.Sweeps && ctx.Err() == nil {
			round.Sweeps, round.Converged = round.Sweeps+1, passing.Sweep() < Tolerance
			s.report("Passing messages", p.Variables-p.free, p.Variables)
		}
		for k, e := range edges {
			all[e] = eta[k]
		}
		round.Strongest = slices.Max(eta)
		s.Outcome.Sweeps += round.Sweeps
		p.trace.round(round, p, passing)

		switch {
		case !round.Converged:
			return "the messages did not converge"
		case method == Warnings:
			s.followWarnings(passing)
		case round.Strongest < Trivial:
			return "the messages vanished"
		default:
			ranked := p.byBias(passing)
			for _, l := range ranked[:min(len(ranked), s.batch())] {
				p.choose(l, Biased)
			}
		}
	}
	return ""
}

// batch returns how many variables a round fixes.
func (s *search) batch() int { return max(1, int(s.Fraction*float64(s.free))) }

// followWarnings sets every variable that its warnings push one way, or guesses if there is none.
func (s *search) followWarnings(passing Passing) {
	free := s.free
	for _, l := range s.byBias(passing) {
		if bias := passing.Bias(l.Variable()); bias[0] != bias[1] {
			s.choose(l, Biased)
		}
	}
	if s.free == free {
		for _, l := range s.guesses(s.random)[:s.batch()] {
			s.choose(l, Guessed)
		}
	}
}

// byBias returns the likelier literal of each free variable that is still in a clause,
// with the largest |true - false| first.
func (p *partial) byBias(passing Passing) []Literal {
	ranked, strength := make([]Literal, 0, p.free), make([]float64, 2*p.Variables)
	for l := Literal(0); int(l) < 2*p.Variables; l += 2 {
		if p.isFree(l) && p.live[l]+p.live[l+1] > 0 {
			bias, likelier := passing.Bias(l.Variable()), l
			if bias[1] > bias[0] {
				likelier++
			}
			ranked, strength[likelier] = append(ranked, likelier), math.Abs(bias[0]-bias[1])
		}
	}
	slices.SortFunc(ranked, func(a, b Literal) int { return cmp.Or(cmp.Compare(strength[b], strength[a]), int(a-b)) })
	return ranked
}
