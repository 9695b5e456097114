package immunize

import (
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// A Watcher hears the share of a search that is done. Before it returns it may call
// sofar for the present plan, which is within the budget. It may be nil.
type Watcher func(done float64, sofar func() Plan)

func (w Watcher) report(done float64, sofar func() Plan) {
	if w != nil {
		w(done, sofar)
	}
}

// A sparring plays the attacker's attacks on a network that changes from step to step.
type sparring struct {
	*attacker
	forest *forest
	work   int // for each of a step's two samples
	runs   int // the number of attacks that this work should pay for
}

func newSparring(p *Problem, work int) *sparring {
	return &sparring{newAttacker(p), newForest(p.Net.Graph), work, max(8, work/(16*max(p.K, len(p.Seeds), 1)))}
}

// play deals attacks and hands them to run until the work is done. It returns their number.
func (s *sparring) play(net *spread.Network, power int, key rng.Key, run func(seeds []int32, luck rng.Key)) int {
	s.deal(net, s.runs, power, key.For("deck"))
	s.forest.weigh(net.Model, net.Weight)
	s.forest.work = 0
	runs := 0
	for ; runs < s.runs && (runs < 4 || s.forest.work < s.work*3/2); runs++ {
		run(s.attack(runs), key.At(runs))
	}
	s.runs = max(4, int(float64(runs)*float64(s.work)/float64(s.forest.work+runs)))
	return runs
}

// between goes geometrically from a to b as t goes from 0 to 1.
func between(a, b, t float64) float64 { return a * numeric.Pow(b/a, t) }

// stepWork is the size of the samples of one step, in nodes and arcs visited.
func (p *Problem) stepWork() int { return min(10_000+12*p.size(), 250_000+2*p.size()) }
