package sat

import "slices"

// A Reason tells why a step made its literal true.
type Reason string

// The reasons.
const (
	Pure    Reason = "pure"    // its negation was in no unsatisfied clause
	Forced  Reason = "forced"  // it was the last literal of the step's clause
	Guessed Reason = "guessed" // by lot
	Biased  Reason = "biased"  // the messages favoured it
	Restart Reason = "start"   // no literal: WalkSAT gives every free variable a random value
	Greedy  Reason = "greedy"  // a flip in the step's clause that breaks least
	Noisy   Reason = "noisy"   // a flip in the step's clause by lot
)

// The states of a variable, and of a clause, in a [Step].
const (
	Open     byte = iota // an unset variable; a clause with several literals left
	Holds                // true; satisfied
	Fails                // false; violated
	LastHope             // a clause with one literal left
)

// Limits on a trace.
const (
	maxSteps = 2000
	// MaxDrawn is the most variables and clauses together whose states are traced.
	MaxDrawn = 3000
)

// A Trace follows a search. Its methods do nothing on a nil Trace.
type Trace struct {
	Steps  []Step  `json:"steps"` // the first ones
	Cut    bool    `json:"cut"`   // whether there were more
	Rounds []Round `json:"rounds"`
	// Left counts the unsatisfied clauses after each variable set before any WalkSAT.
	Left []int32 `json:"left"`
	// Violated counts WalkSAT's violated clauses after each number of Flips.
	Flips    []int32 `json:"flips"`
	Violated []int32 `json:"violated"`

	drawn bool
	start []Literal // of WalkSAT
}

// A Step sets or flips one variable.
type Step struct {
	Literal int32  `json:"literal"` // signed
	Reason  Reason `json:"reason"`
	Clause  int32  `json:"clause"` // counted from 0, or -1
	Left    int    `json:"left"`   // unsatisfied clauses afterwards
	// For a small formula, the states afterwards.
	Variables []byte `json:"variables,omitempty"`
	Clauses   []byte `json:"clauses,omitempty"`
}

// A Round of decimation passes messages, and then sets variables.
type Round struct {
	Free      int     `json:"free"`    // variables before it, so its first step is number variables - Free
	Clauses   int     `json:"clauses"` // unsatisfied before it
	Sweeps    int     `json:"sweeps"`
	Converged bool    `json:"converged"`
	Strongest float64 `json:"strongest"` // of the messages
	// For a small formula, the chances of true, false and unconstrained for each variable; zeros if it is set.
	Biases []float32 `json:"biases,omitempty"`
}

func newTrace(f *Formula) *Trace {
	return &Trace{Steps: []Step{}, Rounds: []Round{}, Left: []int32{}, Flips: []int32{}, Violated: []int32{}, drawn: f.Drawable()}
}

// Drawable reports whether the formula is small enough to be traced in full.
func (f *Formula) Drawable() bool {
	return f.Variables+f.Clauses() <= MaxDrawn && len(f.Literals) <= 4*MaxDrawn
}

func (t *Trace) step(l Literal, reason Reason, clause int32, left int) {
	if t != nil {
		t.add(Step{Literal: l.Signed(), Reason: reason, Clause: clause, Left: left})
	}
}

func (t *Trace) add(s Step) {
	if t.start == nil {
		t.Left = append(t.Left, int32(s.Left))
	}
	if t.Cut = len(t.Steps) == maxSteps; !t.Cut {
		t.Steps = append(t.Steps, s)
	}
}

func (t *Trace) round(r Round, p *partial, passing Passing) {
	if t == nil {
		return
	}
	if t.drawn {
		r.Biases = Biases(p.Formula, passing)
		for v, l := range p.value {
			if l != unset {
				clear(r.Biases[3*v : 3*v+3])
			}
		}
	}
	t.Rounds = append(t.Rounds, r)
}

// Biases returns the chances of true, false and unconstrained for each variable in turn.
func Biases(f *Formula, passing Passing) []float32 {
	biases := make([]float32, 0, 3*f.Variables)
	for v := range int32(f.Variables) {
		for _, chance := range passing.Bias(v) {
			biases = append(biases, float32(chance))
		}
	}
	return biases
}

func (t *Trace) handOver(value []Literal, violated int) {
	if t != nil {
		t.start = slices.Clone(value)
		t.add(Step{Reason: Restart, Clause: -1, Left: violated})
		t.descend(0, violated)
	}
}

func (t *Trace) descend(flips, violated int) {
	if t != nil {
		t.Flips, t.Violated = append(t.Flips, int32(flips)), append(t.Violated, int32(violated))
	}
}

// renumber gives WalkSAT's steps the numbers that their clauses have in the whole
// formula, of which it saw only the unsatisfied ones.
func (t *Trace) renumber(satisfied []bool) {
	if t == nil {
		return
	}
	var whole []int32
	for a, done := range satisfied {
		if !done {
			whole = append(whole, int32(a))
		}
	}
	for i, s := range t.Steps {
		if s.Reason == Greedy || s.Reason == Noisy {
			t.Steps[i].Clause = whole[s.Clause]
		}
	}
}

// replay fills in the states after each step.
func (t *Trace) replay(f *Formula) {
	if t == nil || !t.drawn {
		return
	}
	variables := make([]byte, f.Variables)
	wanted := func(l Literal) byte { return Holds + byte(l&1) }
	for i := range t.Steps {
		step, changed := &t.Steps[i], t.start
		if step.Reason != Restart {
			changed = []Literal{LiteralOf(int(step.Literal))}
		}
		for _, l := range changed {
			variables[l.Variable()] = wanted(l)
		}
		step.Variables, step.Clauses = slices.Clone(variables), make([]byte, f.Clauses())
		for a := range step.Clauses {
			open, holds := 0, false
			for _, l := range f.Clause(int32(a)) {
				state := variables[l.Variable()]
				if holds = holds || state == wanted(l); state == Open {
					open++
				}
			}
			if step.Clauses[a] = [...]byte{Fails, LastHope, Open}[min(open, 2)]; holds {
				step.Clauses[a] = Holds
			}
		}
	}
}
