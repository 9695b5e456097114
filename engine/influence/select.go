// Package influence chooses the seeds that spread furthest, and proves how close to
// the best possible they are.
//
// A reverse reachable set holds the nodes that would have reached a random root in
// one random outcome, so the spread of any seeds is n times their chance of meeting
// such a set (Borgs, Brautbar, Chayes and Lucier 2014). Seeds are chosen by greedy
// coverage of many sets, after OPIM-C (Tang, Tang, Xiao and Yuan 2018, "Online
// processing algorithms for influence maximization"). docs/seeding.md gives the
// changes to that method and the argument that the certificate still holds.
package influence

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/reach"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// Options say what [Select] must prove.
type Options struct {
	K int // at least 1
	// Epsilon asks for seeds within 1 - 1/e - Epsilon of the best, as fast as
	// possible. Zero asks for the best seeds within reason, and the best proof.
	Epsilon float64
	// Delta bounds the chance that any certificate of the run is wrong. Zero means
	// 1/n, or 0.01 if that is smaller.
	Delta float64
	Key   rng.Key
	// Progress, if set, hears the share done and the answer so far. A milestone is
	// the first answer to meet the target, in a run that goes on to improve it.
	Progress func(done float64, sofar Selection, milestone bool)
}

// A Selection is a set of seeds with what has been proved about it. Except with
// probability Delta, Lower <= their spread and the best possible spread <= Upper.
type Selection struct {
	Seeds        []int32 // in the order chosen
	Lower, Upper float64
	Certified    float64 // the proved share of the best possible, rounded down
	Estimate     float64 // their spread, from sets that played no part in choosing them
	Delta        float64
	Sets         int  // drawn in all
	Partial      bool // cancelled, or out of memory
}

// A goal says how good a collection must be before seeds are chosen from it, and
// how tight their proof. It only decides when to look, so it costs no certainty.
type goal struct {
	floor      float64 // for u²/(u-b): about the sets that the seeds cover, where none are cut
	leastShare float64 // of the floor that holds however good the prior
	maxWork    int     // past this much work the floor is waived
	hits       int     // that the validation should see, even after passing
}

const (
	maxFailedTests = 6
	reportWork     = 1 << 17 // between reports of sampling
	// maxEntries bounds a collection and its index at 1 GB.
	maxEntries = 1 << 26
)

type selector struct {
	*workspace
	Options
	open  []int32
	roots rootSource

	target       float64 // the ratio to prove
	goals        []goal
	maxSentinels int
	minSetSize   [2]int // below this mean size, sets are too cheap to need a first sentinel, or another
	sentinels    []int32

	firstSize float64 // the sizes of the collection lie on a grid that starts here
	gridSize  int
	step      int // on the grid

	upper    float64
	tests    int
	done     float64
	reported int // the work at the last report
	best     Selection
}

// Select returns K seeds among the nodes that are not immune, or all of those if
// there are no more than K.
func Select(ctx context.Context, net *spread.Network, opt Options) Selection {
	if n := len(net.Open()); opt.K >= n {
		all := float64(n)
		return Selection{Seeds: slices.Clone(net.Open()), Lower: all, Upper: all, Certified: 1, Estimate: all}
	}
	s := newSelector(net, opt)
	defer s.release()
	return s.run(ctx)
}

func newSelector(net *spread.Network, opt Options) *selector {
	s := &selector{workspace: acquire(net, opt.Key), Options: opt, open: net.Open()}
	n := len(s.open)
	s.roots, s.upper = s.stratified(), float64(n)
	if s.Delta == 0 {
		s.Delta = min(1/float64(n), 0.01)
	}
	thorough := s.Epsilon == 0
	if thorough {
		s.Epsilon = 0.1
	}
	// More seeds share the same sets more thinly, so they need more of them.
	perSeed, few := numeric.Pow(max(1, float64(s.K)/50), 0.75), math.Sqrt(min(1, float64(s.K)/50))
	size := net.Graph.Arcs() + n
	s.goals = []goal{{floor: 225 * perSeed * few / ((0.2 + s.Epsilon) * (0.2 + s.Epsilon)), leastShare: 0.65, maxWork: 20e6 + 20*size}}
	s.maxSentinels, s.minSetSize = max(s.K/5, min(s.K-1, 1)), [2]int{4, 4}
	if thorough {
		s.goals = append(s.goals, goal{floor: 80000 * perSeed, leastShare: 1, maxWork: 4e6 + 10*size, hits: 8000})
		s.maxSentinels, s.minSetSize = min(s.maxSentinels, 1+s.K/25), [2]int{5, 40}
	}
	s.target = greedyRatio - s.Epsilon
	first, doublings := sampleSizes(n, s.K, s.Epsilon, s.Delta)
	s.firstSize, s.gridSize = first, 4*doublings
	return s
}

func (s *selector) run(ctx context.Context) Selection {
	finished := s.runPilot(ctx, s.sizeAt(0)) && s.pursueGoals(ctx)
	s.best.Partial, s.best.Sets, s.best.Delta = !finished, s.drawnSets, s.Delta
	return s.best
}

// pursueGoals reports whether it got to the end.
func (s *selector) pursueGoals(ctx context.Context) bool {
	failures := 0
	for i := 0; i < len(s.goals); {
		if !s.growTo(ctx, s.goals[i]) {
			return false
		}
		seeds := s.choose(s.K, s.sentinels, s.open)
		// Where the largest counts are mostly the same sets, they overstate the collection.
		if left := s.shortfall(s.goals[i], s.covered, 1); left > 1.75 && s.step < s.gridSize-1 {
			s.skipAhead(left)
			continue
		}
		a := math.Log(3 * float64(s.gridSize) / s.Delta)
		s.upper = min(s.upper, float64(len(s.open))*chernoffUpper(s.bound(s.K), s.sets, a))
		if i > 0 && len(s.sentinels) > 0 {
			seeds = s.retireSentinels(ctx, seeds, s.goals[i].maxWork/3)
		}
		passed := s.validate(ctx, seeds, s.goals[i])
		last := s.step == s.gridSize-1
		switch {
		case ctx.Err() != nil:
			return false
		case passed:
			i++
			s.report(i < len(s.goals))
		case last || failures == maxFailedTests:
			return s.best.Certified >= s.target || s.fallBack(ctx)
		default:
			failures++
			s.step = min(s.step+3, s.gridSize-1)
		}
		if i < len(s.goals) {
			s.stopAt(s.sentinels)
		}
	}
	return true
}

// sizeAt returns the size of the collection at a step of the grid.
func (s *selector) sizeAt(step int) int {
	return int(min(math.Ceil(s.firstSize*numeric.Pow(2, float64(step)/4)), math.MaxInt32))
}

// growTo fills the collection to the first size on the grid that meets the goal, or
// the last one. It reports whether it finished.
func (s *selector) growTo(ctx context.Context, g goal) bool {
	for expected := math.Inf(1); ; { // the final size, by the last count
		finished := s.draw(ctx, s.sizeAt(s.step)-s.sets, s.roots, reach.KeepWhole, func(b *reach.Block) bool {
			s.add(b)
			if s.work-s.reported > reportWork {
				s.done = max(s.done, 0.9*min(1, float64(s.sets)/expected)*g.floor/s.goals[len(s.goals)-1].floor)
				s.report(false)
			}
			return s.entries < maxEntries
		})
		if !finished {
			return false
		}
		share := 1.0
		if len(s.sentinels) == 0 { // prospects know nothing of cut sets
			s.prior = s.fit(s.net.Prospects(), s.K)
			// Its weight counts as sets of each seed. Far fewer sets would leave the proof too loose.
			share = max(g.leastShare, g.floor/(g.floor+float64(float64(s.K)*s.prior.weight)))
		}
		top, _ := s.largestCounts(s.K)
		left := s.shortfall(g, top, share)
		if left <= 1.05 || s.step == s.gridSize-1 {
			return true
		}
		// The largest counts of a small collection are too high by luck, so this
		// rarely overshoots. With few uncut sets they are too uncertain to go far on.
		expected = left * float64(s.sets)
		s.skipAhead(min(left, max(2, float64(top)/8)))
	}
}

// shortfall returns how many times larger the collection must be to meet a share of the goal, if
// the seeds cover the given number of its uncut sets.
func (s *selector) shortfall(g goal, covered int, share float64) float64 {
	u := float64(covered + s.cut)
	return min(share*g.floor*max(1, float64(covered))/(u*u), float64(g.maxWork)/float64(s.work))
}

// skipAhead moves up the grid by about the given factor, and at least one step.
func (s *selector) skipAhead(factor float64) {
	s.step = min(s.step+max(1, int(4*math.Log(factor)/math.Ln2+0.5)), s.gridSize-1)
}

// validate tests the seeds on fresh sets with independent roots, and reports whether
// they reached the target. Test j may be wrong with probability Delta/(3·2^j).
func (s *selector) validate(ctx context.Context, seeds []int32, g goal) bool {
	s.tests++
	n := float64(len(s.open))
	test := bet{threshold: math.Log(3/s.Delta) + float64(float64(s.tests)*math.Ln2)}
	roots := independentRoots(s.open, s.Key.For("validation").At(s.tests))
	if len(s.sentinels) > 0 || g.hits > 0 {
		s.stopAt(seeds)
	} else {
		s.stopWith(seeds, nil) // a short test of small sets costs less than the seeds' arcs
	}

	// Coverage of the collection is biased upwards, so it only starts the guessing off.
	const priorHits = 30
	prior := 0.9 * max(float64(s.covered+s.cut)/float64(s.sets), float64(s.K)/n)
	needed := s.target * s.upper / n
	maxSets, maxWork := float64(2*s.sets+1024), s.work+g.maxWork/4
	for lower := 0.0; ; {
		seen := test.hits + test.misses
		guess := min((test.hits+priorHits)/(seen+priorHits/prior), 0.999)
		sets, hits := max(32, int(max(40, test.hits/4)/guess)), 0
		if !s.draw(ctx, sets, roots, reach.KeepNone, func(b *reach.Block) bool { hits += b.Stopped; return true }) {
			return false
		}
		test.record(hits, sets, guess)
		seen += float64(sets)
		lower = max(lower, n*test.lower())
		now := certify(seeds, lower, s.upper, n*test.hits/seen)
		passed := now.Certified >= s.target
		prolong := test.hits < float64(g.hits) && s.work < maxWork && seen < maxSets
		if passed && !prolong || now.Certified >= s.best.Certified {
			s.best = now
			s.report(false)
		}
		hopeless := test.hits+2*math.Sqrt(test.hits+1) < needed*seen
		if passed && !prolong || hopeless || seen >= maxSets {
			return passed
		}
	}
}

func certify(seeds []int32, lower, upper, estimate float64) Selection {
	return Selection{Seeds: seeds, Lower: lower, Upper: upper, Certified: min(1, math.Floor(1e4*lower/upper)/1e4), Estimate: estimate}
}

func (s *selector) report(milestone bool) {
	if s.reported = s.work; s.Progress != nil {
		sofar := s.best
		sofar.Partial, sofar.Sets, sofar.Delta = true, s.drawnSets, s.Delta
		s.Progress(s.done, sofar, milestone)
	}
}
