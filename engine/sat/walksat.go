package sat

import (
	"math"

	"cascadelab/engine/rng"
)

// A walk is the state of WalkSAT (Selman, Kautz and Cohen 1994, "Noise strategies for
// improving local search"). A flip costs the number of clauses of its variable.
type walk struct {
	*Formula
	in       occurrences
	value    []Literal
	clauses  []support
	breaks   []int32 // for each variable, the clauses that it alone satisfies
	violated []int32
	place    []int32 // of each violated clause in violated
}

// A support counts a clause's true literals. Their variables are XORed together, which
// names the variable when there is only one.
type support struct{ count, variables int32 }

// newWalk starts from a full assignment, which it changes in place. No clause may be empty.
func newWalk(f *Formula, value []Literal) *walk {
	w := &walk{
		Formula: f, in: f.occurrences(), value: value, clauses: make([]support, f.Clauses()),
		breaks: make([]int32, f.Variables), place: make([]int32, f.Clauses()), violated: make([]int32, 0, f.Clauses()),
	}
	for a := range int32(f.Clauses()) {
		s := &w.clauses[a]
		for _, l := range f.Clause(a) {
			if value[l.Variable()] == l {
				s.count, s.variables = s.count+1, s.variables^l.Variable()
			}
		}
		switch s.count {
		case 0:
			w.place[a], w.violated = int32(len(w.violated)), append(w.violated, a)
		case 1:
			w.breaks[s.variables]++
		}
	}
	return w
}

// run makes up to the given number of flips, and returns how many. It picks a violated
// clause and flips a variable that breaks nothing, if there is one; otherwise a random
// one with the chance noise; otherwise one that breaks least. Ties go by lot.
func (w *walk) run(flips int, noise float64, random *rng.Stream, trace *Trace) int {
	chance, breaks := uint64(noise*(1<<32)), w.breaks
	for done := range flips {
		if len(w.violated) == 0 {
			return done
		}
		a := w.violated[random.Uint64()>>32*uint64(len(w.violated))>>32]
		clause := w.Clause(a)
		least, ties := int32(math.MaxInt32), uint64(0)
		for _, l := range clause {
			if b := breaks[l>>1]; b < least {
				least, ties = b, 1
			} else if b == least {
				ties++
			}
		}
		luck := random.Uint64()
		pick, reason := clause[luck>>32*uint64(len(clause))>>32], Noisy
		if least == 0 || luck&math.MaxUint32 >= chance {
			reason = Greedy
			skip := int(luck >> 32 * ties >> 32)
			for _, pick = range clause {
				if breaks[pick>>1] == least {
					if skip--; skip < 0 {
						break
					}
				}
			}
		}
		w.flip(pick)
		trace.step(pick, reason, a, len(w.violated))
	}
	return flips
}

// flip makes a false literal true.
func (w *walk) flip(l Literal) {
	v, clauses, breaks, violated := l.Variable(), w.clauses, w.breaks, w.violated
	w.value[v] = l
	for _, a := range w.in.of(l) {
		s := &clauses[a]
		switch s.count {
		case 0:
			last := violated[len(violated)-1]
			violated[w.place[a]], w.place[last] = last, w.place[a]
			violated = violated[:len(violated)-1]
			breaks[v]++
		case 1:
			breaks[s.variables]--
		}
		s.count, s.variables = s.count+1, s.variables^v
	}
	for _, a := range w.in.of(l ^ 1) {
		s := &clauses[a]
		s.count, s.variables = s.count-1, s.variables^v
		switch s.count {
		case 0:
			w.place[a], violated = int32(len(violated)), violated[:len(violated)+1]
			violated[len(violated)-1] = a
			breaks[v]--
		case 1:
			breaks[s.variables]++
		}
	}
	w.violated = w.violated[:len(violated)]
}
