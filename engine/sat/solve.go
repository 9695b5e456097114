package sat

import (
	"context"
	"errors"
	"fmt"

	"cascadelab/engine/rng"
)

// A Method is a way to look for a solution.
type Method string

// The methods. Beliefs and Surveys decimate, and hand what is left to WalkSAT.
const (
	Auto        Method = "auto" // a short WalkSAT, then Surveys, then a full WalkSAT
	PureLiteral Method = "pure"
	UnitClause  Method = "unit"
	WalkSAT     Method = "walksat"
	Warnings    Method = "wp"
	Beliefs     Method = "bp"
	Surveys     Method = "sp"
)

// Options tune a search.
type Options struct {
	Method   Method
	Rho      float64 // of Surveys; Beliefs has 0
	Noise    float64 // WalkSAT's chance of a random flip
	Flips    int     // the most that WalkSAT makes
	Sweeps   int     // the most in one round of decimation
	Fraction float64 // of the free variables that a round fixes
	Trace    bool
	Key      rng.Key
	Progress func(stage string, done float64) // may be nil
}

// DefaultFlips returns WalkSAT's budget for a formula of n variables.
func DefaultFlips(n int) int { return min(max(2000*n, 200_000), 100_000_000) }

// An Outcome tells how a search went.
type Outcome struct {
	Method     Method    // that gave the outcome; never Auto
	Assignment []Literal // verified; nil if none was found
	Story      string    // what happened, as a sentence
	Fixed      int       // variables set before any WalkSAT
	Left       int       // clauses unsatisfied at the end
	Sweeps     int
	Flips      int
	Trace      *Trace
}

type search struct {
	Options
	*partial
	Outcome Outcome
	random  *rng.Stream
}

// Solve looks for a solution, and checks any that it finds against every clause of f.
func Solve(ctx context.Context, f *Formula, opt Options) (Outcome, error) {
	attempts := []Options{opt}
	if opt.Method == Auto {
		attempts = []Options{opt, opt, opt}
		attempts[0].Method, attempts[1].Method, attempts[2].Method = WalkSAT, Surveys, WalkSAT
		attempts[0].Flips, attempts[2].Key = opt.Flips/10, opt.Key.For("again")
	}
	tidy := f.Tidy()
	var outcome Outcome
	for _, attempt := range attempts {
		if outcome.Assignment != nil || ctx.Err() != nil {
			break
		}
		outcome = try(ctx, tidy, attempt)
	}
	if outcome.Assignment != nil && f.Violated(outcome.Assignment) > 0 {
		return Outcome{}, errors.New("the assignment that was found failed its verification")
	}
	return outcome, ctx.Err()
}

func try(ctx context.Context, f *Formula, opt Options) Outcome {
	s := &search{Options: opt, Outcome: Outcome{Method: opt.Method}, random: opt.Key.Stream()}
	o := &s.Outcome
	if opt.Trace {
		o.Trace = newTrace(f)
	}
	if s.partial = newPartial(f, o.Trace); s.conflict {
		o.Story, o.Left = "The formula has an empty clause, which nothing satisfies.", s.left
		return *o
	}
	stop := "no literal was pure"
	switch opt.Method {
	case PureLiteral:
		s.pureLiterals()
	case UnitClause:
		s.propagate()
		for _, l := range s.guesses(s.random) {
			s.choose(l, Guessed)
		}
	case Warnings, Beliefs, Surveys:
		stop = s.decimate(ctx, opt.Method)
	}
	o.Fixed, o.Left = f.Variables-s.free, s.left
	switch {
	case s.conflict:
		stop = "a clause had lost all its literals"
	case s.left == 0:
		stop = "every clause held"
	}
	o.Story = fmt.Sprintf("With %d of %d variables set, %s.", o.Fixed, f.Variables, stop)

	value := append([]Literal{}, s.value...)
	for _, l := range s.guesses(s.random) {
		value[l.Variable()] = l
	}
	if ctx.Err() == nil && s.going() && (opt.Method == WalkSAT || opt.Method == Beliefs || opt.Method == Surveys) {
		s.finish(ctx, value)
	}
	if o.Left == 0 {
		o.Assignment = value
	}
	o.Trace.replay(f)
	return *o
}

// finish runs WalkSAT on what is left, from a full assignment.
func (s *search) finish(ctx context.Context, value []Literal) {
	rest, _ := s.rest(nil)
	w, o := newWalk(rest, value), &s.Outcome
	s.trace.handOver(value, len(w.violated))
	for len(w.violated) > 0 && o.Flips < s.Flips && ctx.Err() == nil {
		// Slices grow by 2%, which spaces the trace evenly on a logarithmic axis.
		o.Flips += w.run(min(1+o.Flips/50, 1<<20, s.Flips-o.Flips), s.Noise, s.random, s.trace)
		s.trace.descend(o.Flips, len(w.violated))
		s.report("WalkSAT", o.Flips, s.Flips)
	}
	s.trace.renumber(s.satisfied)
	if o.Story += " "; s.Method == WalkSAT {
		o.Story = ""
	}
	if o.Left = len(w.violated); o.Left == 0 {
		o.Story += fmt.Sprintf("WalkSAT satisfied every clause in %d flips.", o.Flips)
	} else {
		o.Story += fmt.Sprintf("WalkSAT gave up after %d flips, with %d of the clauses violated.", o.Flips, o.Left)
	}
}

func (s *search) report(stage string, done, total int) {
	if s.Progress != nil {
		s.Progress(stage, float64(done)/float64(total))
	}
}
