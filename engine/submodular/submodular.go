// Package submodular maximises a monotone submodular function under a limit on
// the number or the cost of the chosen items.
//
// A function is given as an [Oracle], which holds a growing set and tells what
// one more item would add to it. [Greedy], [Lazy], [Stochastic], [CostAware] and
// [Exhaustive] choose a set; [Score] values one that was chosen elsewhere; and
// [Bound] proves how far any set can be from the best.
//
// Every method resets the oracle first and leaves it holding the set returned.
// Ties go to the lowest item. The methods run on any set function, but the
// guarantees, the bounds and the agreement of Lazy with Greedy need a monotone
// submodular one: the caller decides whether to show them.
package submodular

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/parallel"
)

// An Oracle is a set function f, with f(∅) = 0, together with a current set S.
// It is called from one goroutine.
type Oracle interface {
	// Items returns n. The items are 0 to n-1.
	Items() int
	// Gain returns f(S ∪ {x}) − f(S) for an x outside S, and never NaN. It must
	// give the same answer whenever S and x are the same.
	Gain(x int32) float64
	// Add puts x, which is outside S, into S.
	Add(x int32)
	// Reset empties S.
	Reset()
}

// An Undoer is an Oracle that can take back its latest Add, any number of times.
// It spares Exhaustive from rebuilding sets.
type Undoer interface {
	Oracle
	Undo()
}

// A Capped oracle can tell cheaply a value that no set of the given items exceeds, at
// best what they give together. nil stands for all items.
type Capped interface {
	Ceiling(among []int32) float64
}

// A Problem says which sets are allowed, and who hears of the search.
type Problem struct {
	// K is the most items that a set may hold. It is ignored if Costs is set.
	K int
	// Costs, if not nil, holds a positive cost for each item, and a set may cost
	// at most Budget.
	Costs  []float64
	Budget float64
	// Among, if not nil, lists the distinct items that may be chosen, in any order.
	Among []int32
	// StopAtZero ends a greedy search once no item gains anything. Otherwise it
	// goes on until nothing more fits.
	StopAtZero bool

	// Progress and OnStep may be nil. OnStep hears the result so far after each
	// greedy choice, while the oracle holds that set. It must not change either.
	Progress parallel.Progress
	OnStep   func(Result)
}

// A Result is a chosen set, in the order of choice.
type Result struct {
	Items []int32
	Gains []float64 // what each item added to those before it
	Value float64   // f(Items), the sum of the gains
	Cost  float64   // the total cost, or the number of items

	Evaluations int   // calls of Gain in all
	Effort      []int // calls of Gain made by the time each item was chosen

	// Guarantee is the share of the optimum that the method is sure to reach on a
	// monotone submodular function: 1 for Exhaustive, and 0 if there is none.
	Guarantee float64
	// Partial tells that the context ended first. Items is then what had been
	// chosen so far, and Guarantee is 0.
	Partial bool
}

// Guarantee returns 1 − (1 − 1/k)^k, the share of the optimum that k greedy steps
// reach (Nemhauser, Wolsey and Fisher 1978, "An analysis of approximations for
// maximizing submodular set functions"). It falls to 1 − 1/e as k grows.
func Guarantee(k int) float64 {
	if k <= 1 {
		return 1
	}
	return 1 - math.Pow(1-1/float64(k), float64(k))
}

// Score values the given distinct items, adding them in order.
func Score(f Oracle, items []int32) Result {
	s := begin(context.Background(), f, Problem{K: len(items), Among: items})
	for _, x := range items {
		s.take(x, s.gain(x))
	}
	return s.Result
}

// AllGains returns what each item would add to the distinct items of set, which
// themselves get 0. It leaves f holding set.
func AllGains(f Oracle, set []int32) []float64 {
	hold(f, set)
	inside := make([]bool, f.Items())
	for _, x := range set {
		inside[x] = true
	}
	gains := make([]float64, len(inside))
	for x := range gains {
		if !inside[x] {
			gains[x] = f.Gain(int32(x))
		}
	}
	return gains
}

// slack lets costs such as 0.1 + 0.2 fit a budget of 0.3.
const slack = 1 + 1e-12

func (p *Problem) cost(x int32) float64 {
	if p.Costs == nil {
		return 1
	}
	return p.Costs[x]
}

func (p *Problem) budget() float64 {
	if p.Costs == nil {
		return float64(p.K)
	}
	return p.Budget
}

// fits tells whether x may join a set that has cost spent so far.
func (p *Problem) fits(x int32, spent float64) bool {
	return spent+p.cost(x) <= p.budget()*slack
}

// candidates returns, in rising order, the allowed items that fit on their own.
func (p *Problem) candidates(n int) []int32 {
	items := slices.Sorted(slices.Values(p.Among))
	if p.Among == nil {
		items = make([]int32, n)
		for x := range items {
			items[x] = int32(x)
		}
	}
	return slices.DeleteFunc(items, func(x int32) bool { return !p.fits(x, 0) })
}

// A search is the bookkeeping that all methods share.
type search struct {
	Problem
	Result
	f     Oracle
	ended <-chan struct{}
}

func begin(ctx context.Context, f Oracle, p Problem) *search {
	f.Reset()
	return &search{Problem: p, f: f, ended: ctx.Done(), Result: Result{Items: []int32{}, Gains: []float64{}, Effort: []int{}}}
}

func (s *search) gain(x int32) float64 {
	s.Evaluations++
	return s.f.Gain(x)
}

// cancelled tells whether the context has ended, and marks the result if so.
func (s *search) cancelled() bool {
	if s.ended == nil {
		return false
	}
	select {
	case <-s.ended:
		s.Partial = true
	default:
	}
	return s.Partial
}

func (s *search) take(x int32, gain float64) {
	s.f.Add(x)
	s.Items = append(s.Items, x)
	s.Gains = append(s.Gains, gain)
	s.Effort = append(s.Effort, s.Evaluations)
	s.Value += gain
	s.Cost += s.cost(x)
	if s.OnStep != nil {
		s.OnStep(s.Result)
	}
}

// reportSpent tells to what share of the budget the search has come.
func (s *search) reportSpent(to parallel.Progress) {
	if to != nil {
		to(min(1, s.Cost/s.budget()))
	}
}

// finish returns the result, with the guarantee if the search ran to its end.
func (s *search) finish(guarantee float64) Result {
	if !s.Partial {
		s.Guarantee = guarantee
		s.Progress.Report(1, 1)
	}
	return s.Result
}
