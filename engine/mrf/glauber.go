package mrf

import (
	"context"
	"errors"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// Dynamics is Glauber dynamics for some measure: an update redraws one uniform
// variable given all the others, and a sweep is as many updates as there are variables.
// [Ising] is one, and [Model.Glauber] gives one for any model.
type Dynamics interface {
	// Start returns a random state.
	Start(random *rng.Stream) []byte
	// Update advances a state in place.
	Update(state []byte, updates int, random *rng.Stream)
}

// NextRedrawn returns which of n variables the next update from a stream redraws. Every
// [Dynamics] of single updates picks it by its first draw.
func NextRedrawn(random rng.Stream, n int) int { return rng.Below(random.Uint64(), n) }

type glauber struct {
	*Model
	slots [][]slot
}

// Glauber returns the model's dynamics.
func (m *Model) Glauber() Dynamics { return glauber{m, m.slots()} }

func (g glauber) Start(random *rng.Stream) []byte {
	state := make([]byte, g.Variables())
	for v, unary := range g.Unary {
		chances := slices.Clone(unary)
		normalize(chances)
		state[v] = draw(chances, random.Float64())
	}
	return state
}

func (g glauber) Update(state []byte, updates int, random *rng.Stream) {
	// A finite price for a forbidden combination leads a chain out of an impossible
	// start, and is too high ever to be paid afterwards.
	const forbidden = -1e9
	if len(state) == 0 {
		return
	}
	weights := make([]float64, 0, MaxStates)
	for range updates {
		v := rng.Below(random.Uint64(), len(state))
		weights = append(weights[:0], g.Unary[v]...)
		for _, at := range g.slots[v] {
			f, base, stride := g.Factors[at.factor], 0, 0
			for i, u := range f.Scope {
				base, stride = base*g.States(u), stride*g.States(u)
				if int32(i) == at.position {
					stride = 1
				} else {
					base += int(state[u])
				}
			}
			for s := range weights {
				weights[s] += max(f.Log[base+s*stride], forbidden)
			}
		}
		normalize(weights)
		state[v] = draw(weights, random.Float64())
	}
}

// Chains is the number of independent chains behind an estimate. Its interval comes
// from their disagreement, since the states of one chain are not independent.
const Chains = 16

// Sampling says how long each chain runs.
type Sampling struct {
	Sweeps   int // measured, after half as many that are not
	Key      rng.Key
	Progress parallel.Progress
}

// average estimates the means of some quantities. measure adds their values in a
// state to sums, or reports that the state does not count.
func (opt Sampling) average(ctx context.Context, d Dynamics, quantities int, measure func(state []byte, sums []float64) bool) ([]numeric.Estimate, error) {
	var sums [Chains][]float64
	var counts [Chains]int
	opt.Progress.Each(ctx, Chains, func(_, chain int) {
		random := opt.Key.At(chain).Stream()
		state := d.Start(random)
		sums[chain] = make([]float64, quantities)
		for sweep := -(opt.Sweeps + 1) / 2; sweep < opt.Sweeps && ctx.Err() == nil; sweep++ {
			if d.Update(state, len(state), random); sweep >= 0 && measure(state, sums[chain]) {
				counts[chain]++
			}
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	estimates := make([]numeric.Estimate, quantities)
	for i := range estimates {
		var tally numeric.Tally
		for chain, count := range counts {
			if count > 0 {
				tally.Add(sums[chain][i] / float64(count))
			}
		}
		if tally.Count() < 2 {
			return nil, errors.New("the chains found no state of positive weight: try more sweeps, or the method exact or bp")
		}
		const student = 2.131 // the 97.5% point of t with Chains - 1 degrees of freedom
		e := tally.Estimate()
		e.Interval = [2]float64{max(-1, e.Mean-float64(student*e.Stderr)), min(1, e.Mean+float64(student*e.Stderr))}
		estimates[i] = e
	}
	return estimates, nil
}

// Sampled estimates the marginals of a model by its dynamics d, with their standard errors.
func Sampled(ctx context.Context, m *Model, d Dynamics, opt Sampling) (marginals, stderr [][]float64, err error) {
	first := make([]int, m.Variables()+1)
	for v, unary := range m.Unary {
		first[v+1] = first[v] + len(unary)
	}
	if m.Offset == logZero || slices.ContainsFunc(m.Unary, func(logs []float64) bool { return slices.Max(logs) == logZero }) {
		return nil, nil, ErrImpossible
	}
	zeros := m.HasZeros()
	estimates, err := opt.average(ctx, d, first[m.Variables()], func(state []byte, sums []float64) bool {
		if zeros && m.LogWeight(state) == logZero {
			return false
		}
		for v, s := range state {
			sums[first[v]+int(s)]++
		}
		return true
	})
	if err != nil {
		return nil, nil, err
	}
	marginals, stderr = make([][]float64, m.Variables()), make([][]float64, m.Variables())
	for v := range marginals {
		for _, e := range estimates[first[v]:first[v+1]] {
			marginals[v], stderr[v] = append(marginals[v], e.Mean), append(stderr[v], e.Stderr)
		}
	}
	return marginals, stderr, nil
}
