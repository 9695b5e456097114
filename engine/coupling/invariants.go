package coupling

import (
	"context"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
)

// Broken is a set of invariants that failed.
type Broken int32

// The invariants, in the order of Invariants.
const (
	Meet Broken = 1 << iota
	Join
	InStep
	Newcomers
	Gains
	Sizes
)

// Invariants names what must hold on every frame. The third applies to phases 1 and 2,
// and the next two to phase 3.
var Invariants = []string{
	"C ⊆ A ∩ B",
	"D ⊆ A ∪ B",
	"A = D and B = C",
	"D ∖ D* ⊆ B ∖ B*",
	"f(B) − f(B*) ≥ f(D) − f(D*)",
	"|A| + |B| ≥ |C| + |D|",
}

// Names returns the invariants of the set.
func (b Broken) Names() []string {
	names := []string{}
	for i, name := range Invariants {
		if b>>i&1 == 1 {
			names = append(names, name)
		}
	}
	return names
}

// check returns the invariants that this node breaks.
func (n *node) check(phase int) (broken Broken) {
	in := &n.active
	if in[C] && (!in[A] || !in[B]) {
		broken |= Meet
	}
	if in[D] && !in[A] && !in[B] {
		broken |= Join
	}
	if phase < 3 {
		if in[A] != in[D] || in[B] != in[C] {
			broken |= InStep
		}
		return broken
	}
	if in[D] && !n.saved[D] && (!in[B] || n.saved[B]) {
		broken |= Newcomers
	}
	if n.level[B]-n.base[B] < n.level[D]-n.base[D]-tolerance {
		broken |= Gains
	}
	return broken
}

// A Summary adds up many runs.
type Summary struct {
	Runs int `json:"runs"`
	// The final sizes estimate the spread of A₀, B₀, their intersection and their union.
	A numeric.Estimate `json:"a"`
	B numeric.Estimate `json:"b"`
	C numeric.Estimate `json:"c"`
	D numeric.Estimate `json:"d"`
	// Surplus is |A| + |B| − |C| − |D|, and Deficits counts the runs in which it ends negative.
	Surplus  numeric.Estimate `json:"surplus"`
	Deficits int              `json:"deficits"`
	// Broken counts the runs in which an invariant failed.
	Broken int `json:"broken"`
	// Escapes lists the first hundred runs in which D ends outside A ∪ B.
	Escapes []int `json:"escapes" table:"-"`
}

// Many plays the runs 0, 1, …; fewer than asked only if ctx ended.
func (c *Coupling) Many(ctx context.Context, runs int, progress parallel.Progress) Summary {
	var sizes [Panels]numeric.Tally
	var surplus numeric.Tally
	s := Summary{Escapes: []int{}}
	for ; s.Runs < runs && ctx.Err() == nil; s.Runs++ {
		final, broken := c.Play(c.Thresholds(s.Runs))
		for panel, size := range final {
			sizes[panel].Add(float64(size))
		}
		spare := final[A] + final[B] - final[C] - final[D]
		surplus.Add(float64(spare))
		if spare < 0 {
			s.Deficits++
		}
		if broken != 0 {
			s.Broken++
		}
		if c.latest&Join != 0 && len(s.Escapes) < 100 {
			s.Escapes = append(s.Escapes, s.Runs)
		}
		progress.Report(s.Runs+1, runs)
	}
	s.A, s.B, s.C, s.D, s.Surplus = sizes[A].Estimate(), sizes[B].Estimate(), sizes[C].Estimate(), sizes[D].Estimate(), surplus.Estimate()
	return s
}
