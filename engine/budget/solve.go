package budget

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

// A Method is a way to choose a plan.
type Method string

// The methods. Saturate and Weights are greedy for a plain goal.
const (
	Best     Method = "best"     // all the others, each within a fixed amount of work, and local search
	Greedy   Method = "greedy"   // greedy for the mean of the scenarios
	Saturate Method = "saturate" // SATURATE, stopped at the budget
	Weights  Method = "weights"  // the best round of multiplicative weights
	Exact    Method = "exact"    // Best, with far more work for branch and bound
)

// A Problem is a market, a goal and a budget, and how to solve it.
type Problem struct {
	*Market
	Goal
	Budget float64 // not negative

	Method   Method
	Epsilon  float64 // SATURATE's tolerance, in (0, 1)
	Rounds   int     // of multiplicative weights, at least 2
	Key      rng.Key
	Progress parallel.Progress

	start []int // a feasible plan to do no worse than, or nil
	brief bool  // the plan is only wanted for comparison, so its stages get the least work
}

// A Solution is a whole plan within the budget, and the answers that relax that.
type Solution struct {
	Units []int
	Verdict
	// Bound is at least the value of every whole plan within the budget.
	Bound   float64
	Optimal bool
	// Guarantee is the share of the optimum that was certain beforehand, or 0.
	Guarantee float64

	// Abridged tells that Best left out SATURATE and multiplicative weights, for their cost.
	Abridged bool

	// Answers holds the plan itself and, for a robust goal, the other kinds that were found.
	Answers []Answer
	// Lottery is the randomised answer.
	Lottery []Draw
}

// A Kind of answer says which rule it bends.
type Kind string

// The kinds of answer.
const (
	Whole      Kind = "whole"      // whole units within the budget
	Randomised Kind = "randomised" // a lottery of such plans, against an adversary who cannot see the draw
	Fractional Kind = "fractional" // split units within the budget
	Overspent  Kind = "overspent"  // SATURATE's own answer, which may cost ln(m/ε) times the budget
)

// An Answer is a way to spend, and its worst case. A lottery's units are its mean.
type Answer struct {
	Kind         Kind
	Units        []float64
	Value, Spent float64
}

// Work is counted in visits to an edge, so that a result never depends on a clock.
const (
	callWork   = 8  // the overhead of a visit to a source, or of an exponential
	sortWork   = 30 // of sorting, for each item
	attackWork = 40 // of the adversary, for each edge
	// stageWork is what a stage may do for each scenario, up to ten.
	stageWork = 12_000_000
	// exactWork is what branch and bound may do when it is asked for by name.
	exactWork = 2_000_000_000
)

type solver struct {
	Problem
	ctx        context.Context
	limit      []int // the most units that a source can take, afford and use
	equalCosts bool
	slack      float64 // by which a sum of costs may pass the budget, for rounding

	// pool holds the goal's scenarios or, against an adversary, some of its replies.
	// The worst of the pool is then an upper bound on a plan's value.
	pool    []*Scenario
	weights []float64 // the mix of the pool that is thought to bind
	oldest  int

	best         []int
	value, bound float64

	candidates      []candidate
	draws           []Draw
	fractional      []float64
	fractionalValue float64
	overspent       []int

	work, until int
}

// Solve returns the best plan that it finds. If ctx ends, that is the best so far.
func Solve(ctx context.Context, problem Problem) Solution {
	s := newSolver(ctx, problem)
	switch {
	case s.Spent(s.Cap) <= s.Budget+s.slack:
		return s.obvious(s.Cap)
	case s.Spent(s.limit) <= s.Budget+s.slack:
		return s.obvious(s.limit)
	}
	stages := s.stages()
	for i, st := range stages {
		if i == 0 || ctx.Err() == nil {
			s.until = s.work + st.work
			st.run()
			s.Progress.Report(i+1, len(stages))
		}
	}
	return s.solution()
}

type stage struct {
	run  func()
	work int
}

func (s *solver) stages() []stage {
	const unlimited = math.MaxInt64 / 2
	work := stageWork * min(10, len(s.pool))
	if s.Gamma > 0 {
		work = 8 * stageWork
	} else if s.brief {
		work = stageWork
	}
	start, improve, relax, exact := stage{s.begin, 0}, stage{s.improve, work}, stage{s.relax, work}, stage{s.exact, work}
	if s.plain() && s.Budget > 200*slices.Max(s.Cost) { // among so many units, single moves hardly beat greedy
		improve.work /= 4
	}
	if s.Method == Exact {
		exact.work = exactWork
	}
	var stages []stage
	if s.Gamma > 0 { // the methods for scenarios need replies to work on
		stages = append(stages, stage{s.gatherReplies, work})
	}
	switch {
	case s.Method == Greedy || s.plain() && (s.Method == Saturate || s.Method == Weights):
		return []stage{start, {s.certify, 0}}
	case s.Method == Best && s.huge() && s.brief:
		return []stage{{s.beginWithMean, 0}}
	case s.Method == Best && s.huge():
		improve.work /= 2
		return []stage{{s.beginWithMean, 0}, relax, improve}
	case s.plain():
		return []stage{start, relax, improve, exact}
	case s.Method == Saturate:
		stages = append(stages, stage{s.saturate, unlimited}, stage{s.certify, 0})
	case s.Method == Weights:
		stages = append(stages, stage{s.multiplicativeWeights, unlimited}, stage{s.certify, 0})
	default:
		stages = append(stages, relax, stage{s.multiplicativeWeights, work / 2}, stage{s.eachAlone, work / 4},
			stage{s.saturate, work / 2}, improve, exact)
	}
	return append([]stage{start}, stages...)
}

func newSolver(ctx context.Context, problem Problem) *solver {
	s := &solver{Problem: problem, ctx: ctx, value: -1, fractionalValue: -1, bound: float64(len(problem.Customers))}
	s.pool, s.weights = slices.Clone(s.Goal.Scenarios), uniform(len(s.Goal.Scenarios))
	if len(s.Sources) == 0 {
		return s
	}
	cheapest := slices.Min(s.Cost)
	s.slack = min(1e-10*s.Budget, 1e-3*cheapest)
	if s.equalCosts = cheapest == slices.Max(s.Cost); s.equalCosts {
		s.Budget = math.Floor((s.Budget+s.slack)/cheapest) * cheapest
	}
	s.limit = make([]int, len(s.Sources))
	for source := range s.limit {
		s.limit[source] = int(min(float64(s.Cap[source]), (s.Budget+s.slack)/s.Cost[source], s.useful(source)))
	}
	return s
}

// useful returns the number of units past which a source has reached each of its
// customers in every case, to within rounding.
func (s *solver) useful(source int) float64 {
	weakest := 2.0
	see := func(chances []float64) {
		for _, p := range chances {
			if p > 0 && p < weakest {
				weakest = p
			}
		}
	}
	for _, sc := range s.pool {
		see(sc.P[sc.Start[source]:sc.Start[source+1]])
		if s.Gamma > 0 {
			see(sc.Low[sc.Start[source]:sc.Start[source+1]])
		}
	}
	if weakest > 1 {
		return 0
	}
	return math.Ceil(38 / rateOf(weakest))
}

// begin offers the first plans. For a robust goal, a given one takes greedy's place.
func (s *solver) begin() {
	if s.start == nil || s.plain() {
		s.greedy()
	}
	if s.start != nil {
		p := s.newPlan(s.start)
		s.keep(p)
		s.offer(p)
	}
}

// huge reports whether one greedy run on several scenarios would take more than a stage
// may. The lazy queue weighs each source some 25 times.
func (s *solver) huge() bool {
	scenarios := len(s.Goal.Scenarios)
	if s.Gamma > 0 {
		scenarios += fewestReplies
	}
	edges := 0
	for _, sc := range s.Goal.Scenarios {
		edges = max(edges, len(sc.P))
	}
	return scenarios > 1 && float64(scenarios*edges)*min(25, s.Budget/slices.Min(s.Cost)) > 8*stageWork
}

// beginWithMean offers the greedy plan for the mean chances, which is near greedy's for
// the mean value at the cost of one scenario.
func (s *solver) beginWithMean() {
	if s.start == nil {
		var mean edgeList
		s.EachLink(s.Goal, mean.add)
		problem := s.Problem
		problem.Goal = Goal{Scenarios: []*Scenario{mean.scenario(len(s.Sources))}}
		single := newSolver(s.ctx, problem)
		single.greedy()
		s.start = single.best
	}
	s.offer(s.newPlan(s.start))
}

// certify bounds the optimum by the tangent at the best plan.
func (s *solver) certify() {
	depth, miss := make([]float64, len(s.Customers)), make([]float64, len(s.Customers))
	planes := make([]plane, len(s.pool))
	for i, sc := range s.pool {
		_, _, planes[i] = s.tangent(sc, asFractions(s.best), depth, miss)
	}
	s.tighten(planes, s.weights)
}

// exceeds reports whether a is above b by more than rounding.
func exceeds(a, b float64) bool { return a > b+float64(1e-10*math.Abs(b))+1e-14 }

// closed reports whether the best plan is proved optimal.
func (s *solver) closed() bool { return !exceeds(s.bound, s.value) }

// lasting reports whether the stage may go on, and working whether it also has a reason to.
func (s *solver) lasting() bool { return s.work < s.until && s.ctx.Err() == nil }
func (s *solver) working() bool { return s.lasting() && !s.closed() }

// obvious returns the plan that gives every source all that it can use.
func (s *solver) obvious(units []int) Solution {
	result := Solution{Units: slices.Clone(units), Verdict: s.Judge(s.Goal, units), Optimal: true}
	result.Bound, result.Answers = result.Value, []Answer{s.answer(Whole, asFractions(units), result.Value)}
	return result
}

func (s *solver) answer(kind Kind, units []float64, value float64) Answer {
	return Answer{kind, units, value, dot(units, s.Cost)}
}

func (s *solver) solution() Solution {
	result := s.obvious(s.best)
	if result.Optimal = s.closed(); !result.Optimal {
		result.Bound = s.bound * (1 + 1e-10)
	}
	if s.ctx.Err() != nil {
		return result
	}
	if s.plain() {
		if s.equalCosts && s.unitByUnit(0) && !s.huge() {
			result.Guarantee = submodular.Guarantee(int(math.Round(s.Budget / s.Cost[0])))
		}
		return result
	}
	result.Abridged = s.Method == Best && s.huge()
	if s.draws != nil && s.Gamma == 0 {
		s.keep(s.newPlan(s.best))
		draws, value := s.lottery()
		result.Lottery, result.Answers = draws, append(result.Answers, s.answer(Randomised, average(draws), value))
		if value > s.fractionalValue {
			s.offerFractions(average(draws))
		}
	}
	if s.fractional != nil {
		if result.Value >= s.fractionalValue {
			s.fractional, s.fractionalValue = asFractions(s.best), result.Value
		}
		result.Answers = append(result.Answers, s.answer(Fractional, s.fractional, s.fractionalValue))
	}
	if s.Spent(s.overspent) > s.Budget+s.slack {
		result.Answers = append(result.Answers, s.answer(Overspent, asFractions(s.overspent), s.Judge(s.Goal, s.overspent).Value))
	}
	return result
}
