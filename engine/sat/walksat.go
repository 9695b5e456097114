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
	width    int32 // of every clause, or 0 if they differ; knowing it saves a cache miss
}

// A support sums a clause's true literals: their number in the low half, and their
// variables in the high half, which names the variable when there is only one. With
// none, the high half is the clause's place among the violated.
type support int64

func supportOf(v int32) support { return support(v)<<32 | 1 }

// sole returns the variable and -1 if it is the only one, and else 0 and 0. Whether it
// is cannot be predicted, so arithmetic is quicker than a branch.
func (s support) sole() (v, mask int64) {
	mask = (int64(s)&math.MaxUint32 ^ 1 - 1) >> 63
	return int64(s) >> 32 & mask, mask
}

// newWalk starts from a full assignment, which it changes in place. No clause may be empty.
func newWalk(f *Formula, value []Literal) *walk {
	w := &walk{
		Formula: f, in: f.occurrences(), value: value, clauses: make([]support, f.Clauses()),
		breaks: make([]int32, f.Variables), violated: make([]int32, 0, f.Clauses()),
	}
	for a := range int32(f.Clauses()) {
		if size := f.Start[a+1] - f.Start[a]; a == 0 {
			w.width = size
		} else if size != w.width {
			w.width = 0
		}
		s := &w.clauses[a]
		for _, l := range f.Clause(a) {
			if value[l.Variable()] == l {
				*s += supportOf(l.Variable())
			}
		}
		if *s == 0 {
			w.violate(a)
		}
		v, mask := s.sole()
		w.breaks[v] -= int32(mask)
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
		clause := w.Literals[a*w.width:][:w.width]
		if w.width == 0 {
			clause = w.Clause(a)
		}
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
		if trace != nil && !trace.Cut {
			trace.step(pick, reason, a, len(w.violated))
		}
	}
	return flips
}

// flip makes a false literal true.
func (w *walk) flip(l Literal) {
	v, clauses, breaks := l.Variable(), w.clauses, w.breaks
	own, mended := supportOf(v), int32(0)
	w.value[v] = l
	for _, a := range w.in.of(l) {
		s := clauses[a]
		clauses[a] = s + own
		u, mask := s.sole()
		breaks[u] += int32(mask)
		if s&math.MaxUint32 == 0 {
			last := w.violated[len(w.violated)-1]
			w.violated[s>>32], clauses[last] = last, s
			clauses[a] = own
			w.violated = w.violated[:len(w.violated)-1]
			mended++
		}
	}
	for _, a := range w.in.of(l ^ 1) {
		s := clauses[a] - own
		clauses[a] = s
		u, mask := s.sole()
		breaks[u] -= int32(mask)
		if s == 0 {
			w.violate(a)
		}
	}
	breaks[v] = mended
}

func (w *walk) violate(a int32) {
	count := len(w.violated)
	w.violated = w.violated[:count+1]
	w.violated[count], w.clauses[a] = a, support(count)<<32
}
