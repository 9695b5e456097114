package coverage

import (
	"math"

	"cascadelab/engine/submodular"
)

// A Step is one line of the proof of greedy's guarantee. With S the set so far and O an
// optimal one, submodularity gives
//
//	gap = f(O) − f(S) ≤ Σ_{x∈O} Δ(x|S) ≤ k · (the largest gain),
//
// so a greedy step closes at least 1/k of the gap.
type Step struct {
	Gap      float64 `json:"gap"`      // before the step
	Offered  float64 `json:"offered"`  // by the optimum's items, each on its own
	Needed   float64 `json:"needed"`   // gap/k
	Gain     float64 `json:"gain"`     // of the item taken
	Left     float64 `json:"left"`     // the gap after the step
	Promised float64 `json:"promised"` // the most that greedy can leave: f(O)·(1 − 1/k)^steps
	// Gains holds what every item would have added.
	Gains []float64 `json:"gains" table:"-"`
}

// Argue follows the proof along some items, chosen greedily or not.
func Argue(f submodular.Oracle, items []int32, optimum submodular.Result, k int) []Step {
	steps, gap := make([]Step, len(items)), optimum.Value
	for i, x := range items {
		s := Step{Gap: gap, Needed: gap / float64(k), Gains: submodular.AllGains(f, items[:i])}
		for _, o := range optimum.Items {
			s.Offered += s.Gains[o]
		}
		s.Gain = s.Gains[x]
		gap -= s.Gain
		// Whole powers keep the promise exact on the tight instance.
		s.Left, s.Promised = gap, optimum.Value/math.Pow(float64(k), float64(i+1))*math.Pow(float64(k-1), float64(i+1))
		steps[i] = s
	}
	return steps
}
