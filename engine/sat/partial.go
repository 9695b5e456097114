package sat

import "cascadelab/engine/rng"

// unset marks a variable that has no value yet.
const unset Literal = -1

// A partial assignment grows without backtracking, and keeps count of what is left.
type partial struct {
	*Formula
	in        occurrences
	value     []Literal // the true literal of each variable, or unset
	open      []int32   // each clause's unset literals
	satisfied []bool
	live      []int32 // each literal's unsatisfied clauses
	units     []int32 // clauses that came down to one literal
	pure      []Literal
	free      int // unset variables
	left      int // unsatisfied clauses
	conflict  bool
	trace     *Trace
}

func newPartial(f *Formula, trace *Trace) *partial {
	p := &partial{
		Formula: f, in: f.occurrences(), value: make([]Literal, f.Variables), open: make([]int32, f.Clauses()),
		satisfied: make([]bool, f.Clauses()), live: make([]int32, 2*f.Variables), free: f.Variables, left: f.Clauses(), trace: trace,
	}
	for v := range p.value {
		p.value[v] = unset
	}
	for a := range int32(f.Clauses()) {
		p.open[a] = int32(len(f.Clause(a)))
		p.shrunk(a)
	}
	for _, l := range f.Literals {
		p.live[l]++
	}
	for l, count := range p.live {
		if count == 0 {
			p.pure = append(p.pure, Literal(l^1))
		}
	}
	return p
}

func (p *partial) shrunk(a int32) {
	switch p.open[a] {
	case 0:
		p.conflict = true
	case 1:
		p.units = append(p.units, a)
	}
}

// going reports whether the assignment has neither failed nor satisfied every clause.
func (p *partial) going() bool { return !p.conflict && p.left > 0 }

func (p *partial) isFree(l Literal) bool { return p.value[l.Variable()] == unset }

// set makes a free literal true, because of a clause or of none (-1).
func (p *partial) set(l Literal, reason Reason, because int32) {
	p.value[l.Variable()] = l
	p.free--
	for _, a := range p.in.of(l) {
		if p.satisfied[a] {
			continue
		}
		p.satisfied[a] = true
		p.left--
		for _, other := range p.Clause(a) {
			if p.live[other]--; p.live[other] == 0 {
				p.pure = append(p.pure, other^1)
			}
		}
	}
	for _, a := range p.in.of(l ^ 1) {
		if p.open[a]--; !p.satisfied[a] {
			p.shrunk(a)
		}
	}
	p.trace.step(l, reason, because, p.left)
}

// propagate satisfies the clauses that have one literal left, until there is none.
func (p *partial) propagate() {
	for ; len(p.units) > 0 && p.going(); p.units = p.units[1:] {
		if a := p.units[0]; !p.satisfied[a] {
			for _, l := range p.Clause(a) {
				if p.isFree(l) {
					p.set(l, Forced, a)
				}
			}
		}
	}
}

// choose sets a literal, if it is still free, and then all that it forces.
func (p *partial) choose(l Literal, reason Reason) {
	if p.going() && p.isFree(l) {
		p.set(l, reason, -1)
		p.propagate()
	}
}

// pureLiterals satisfies each literal whose negation is in no unsatisfied clause.
func (p *partial) pureLiterals() {
	for ; len(p.pure) > 0 && p.going(); p.pure = p.pure[1:] {
		if l := p.pure[0]; p.isFree(l) && p.live[l] > 0 {
			p.set(l, Pure, -1)
		}
	}
}

// guesses returns the free variables in random order, with random signs.
func (p *partial) guesses(random *rng.Stream) []Literal {
	var list []Literal
	for v, l := range p.value {
		if l == unset {
			list = append(list, Literal(2*v+int(random.Uint64()>>63)))
		}
	}
	rng.Shuffle(random, list)
	return list
}

// rest returns the free literals of the unsatisfied clauses, and the number that each
// edge has in the whole formula. With a stream, the clauses come in random order.
func (p *partial) rest(random *rng.Stream) (rest *Formula, edges []int32) {
	order := make([]int32, 0, p.left)
	for a, satisfied := range p.satisfied {
		if !satisfied {
			order = append(order, int32(a))
		}
	}
	if random != nil {
		rng.Shuffle(random, order)
	}
	rest = &Formula{p.Variables, make([]int32, 1, p.left+1), make([]Literal, 0, 3*p.left)}
	edges = make([]int32, 0, 3*p.left)
	for _, a := range order {
		for e := p.Start[a]; e < p.Start[a+1]; e++ {
			if l := p.Literals[e]; p.isFree(l) {
				rest.Literals, edges = append(rest.Literals, l), append(edges, e)
			}
		}
		rest.Add()
	}
	return rest, edges
}
