package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// DefaultEffort is how many answers the search for a reference may score on a network of a hundred nodes and edges.
const DefaultEffort = 2000

// Solve finds the reference answer. It takes the goal's optimiser or its best option; for a
// set of nodes or edges it then searches on the very draws that will score the students,
// with about effort trials. The search is a proof only if it has tried every set.
func (p *Problem) Solve(effort int) (Reference, error) {
	s := search{Problem: p}
	if q := p.Goal.Reference; q != nil {
		result, answer, err := p.Ask(q, nil)
		if err != nil {
			return Reference{}, err
		}
		if p.Goal.Kind == Number || p.Goal.Score == nil {
			return Reference{Answer: answer}, p.Goal.checkTruth(answer)
		}
		if answer, err = p.tidy(answer); err != nil {
			return Reference{}, err
		}
		if s.try(answer); s.best.Score == nil {
			return Reference{}, fmt.Errorf("the optimiser's answer has no score: %w", s.err)
		}
		if proved, _ := At(result, q.Proved); proved == true {
			s.best.Optimal = true
			return s.best, nil
		}
	}
	for _, option := range p.Goal.Options {
		s.try(option.Value)
	}
	if p.Goal.Of != "" && p.Goal.Kind == Choose {
		s.sets(effort)
	}
	if s.best.Score == nil || s.stopped() {
		return Reference{}, cmp.Or(s.err, errors.New("the network is too large to find a reference answer for this goal and budget"))
	}
	return s.best, nil
}

func (g *Goal) checkTruth(answer any) error {
	if _, ok := answer.(float64); g.Kind == Number && !ok {
		return fmt.Errorf("the right answer, %.80s, is no number", jsonOf(answer))
	}
	if g.Kind == Option && g.option(answer) < 0 {
		return fmt.Errorf("the right answer, %.80s, is none of the options", jsonOf(answer))
	}
	return nil
}

type search struct {
	*Problem
	best Reference
	err  error // of the last answer that had no score
}

func (s *search) stopped() bool { return errors.Is(s.err, ErrStopped) }

// try keeps an answer if it is the best so far, and reports whether it is.
func (s *search) try(answer any) bool {
	if s.stopped() {
		return false
	}
	o := s.score(answer)
	if o.err != nil {
		s.err = o.err
	} else if s.best.Score == nil || s.better(o.score, *s.best.Score) {
		s.best = Reference{Answer: answer, Score: &o.score}
		return true
	}
	return false
}

// sets searches the sets of nodes or edges within the budget. Unlike package subset, it makes
// whole rounds of swaps or none, since a trial here is a whole operation and the author is waiting.
func (s *search) sets(effort int) {
	g := s.Whole.Graph
	n := g.Nodes()
	if s.Goal.Of == "edges" {
		n = g.Edges()
	}
	affordable := func(effort int) int { return effort / max(1, s.Goal.Score.Cost) * 200 / (g.Nodes() + g.Edges() + 100) }
	k, trials := min(int(s.Budget), n), affordable(effort)
	all := 0.0
	for size := 1; size <= k; size++ {
		all += math.Round(math.Exp(numeric.LogChoose(n, size)))
	}
	if all <= float64(trials) {
		s.extend(nil, n, k)
		s.best.Optimal = true
		return
	}
	if step := 1 + n*k/(affordable(10*DefaultEffort)+1); s.best.Score == nil && step <= maxStep {
		s.greedy(n, k, step)
	}
	for improved := s.best.Score != nil; improved && 2*trials >= n*k; trials -= n * k {
		improved = s.swap(n)
	}
}

// extend tries every set of up to k items that begins with the chosen.
func (s *search) extend(chosen []int, n, k int) {
	first := 0
	if len(chosen) > 0 {
		first = chosen[len(chosen)-1] + 1
	}
	for i := first; i < n && len(chosen) < k; i++ {
		next := append(slices.Clone(chosen), i)
		s.try(s.named(next))
		s.extend(next, n, k)
	}
}

// maxStep is the most that greedy thins the items out before its answer is no fair reference.
const maxStep = 8

// greedy adds the best of every step-th item, k times.
func (s *search) greedy(n, k, step int) {
	var chosen []int
	for round := range k {
		s.best = Reference{}
		for i := round % step; i < n; i += step {
			if !slices.Contains(chosen, i) {
				s.try(s.named(append(chosen, i)))
			}
		}
		longer, err := s.indices(s.best.Answer)
		if err != nil { // no item can be added
			s.try(s.named(chosen))
			return
		}
		chosen = longer
	}
}

// swap replaces each item of the best set in turn by the best other, and reports whether that helped.
func (s *search) swap(n int) (improved bool) {
	chosen, _ := s.indices(s.best.Answer) // it is tidy
	for place := range chosen {
		for i := range n {
			if slices.Contains(chosen, i) {
				continue
			}
			next := slices.Clone(chosen)
			if next[place] = i; s.try(s.named(next)) {
				chosen, improved = next, true
			}
		}
	}
	return improved
}
