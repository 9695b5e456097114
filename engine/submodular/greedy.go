package submodular

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// Greedy adds the item of largest gain until nothing more fits, evaluating every
// item at every step: nk − k(k−1)/2 evaluations. Use it where gains can grow, and
// Lazy elsewhere. With costs it has no guarantee; see CostAware.
func Greedy(ctx context.Context, f Oracle, p Problem) Result {
	s := begin(ctx, f, p)
	left := p.candidates(f.Items())
	for len(left) > 0 && s.takeBest(left) {
		left = s.stillOpen(left)
	}
	return s.finish(p.greedyGuarantee())
}

// Stochastic adds, at each step, the best of ⌈(n/k)·ln(1/epsilon)⌉ items drawn
// without replacement, for about n·ln(1/epsilon) evaluations in all (Mirzasoleiman
// et al. 2015, "Lazier than lazy greedy"). Its expected value is at least
// 1 − 1/e − epsilon of the optimum, but one run can be worse, so the result carries
// no guarantee. Epsilon lies in (0, 1). Costs and StopAtZero are ignored.
func Stochastic(ctx context.Context, f Oracle, p Problem, epsilon float64, key rng.Key) Result {
	p.Costs, p.StopAtZero = nil, false
	s := begin(ctx, f, p)
	left := p.candidates(f.Items())
	size, draws := SampleSize(len(left), p.K, epsilon), key.Stream()
	for len(s.Items) < p.K && len(left) > 0 {
		sample := left[:min(size, len(left))]
		for i := range sample {
			j := i + draws.IntN(len(left)-i)
			left[i], left[j] = left[j], left[i]
		}
		if !s.takeBest(sample) {
			break
		}
		left[slices.Index(sample, s.Items[len(s.Items)-1])] = left[0]
		left = left[1:]
	}
	return s.finish(0)
}

// SampleSize returns how many of n items Stochastic tries at each of k steps.
func SampleSize(n, k int, epsilon float64) int {
	size := math.Ceil(float64(n) / float64(max(k, 1)) * -math.Log(epsilon))
	return int(max(1, min(size, float64(n))))
}

// takeBest adds the best of some items, and tells whether it did.
func (s *search) takeBest(items []int32) bool {
	best := entry{rank: math.Inf(-1), item: math.MaxInt32}
	budget := s.budget()
	for i, x := range items {
		if s.cancelled() {
			return false
		}
		if e := (entry{rank: s.gain(x), item: x}); e.before(&best) {
			best = e
		}
		if s.Progress != nil && i%reportEvery == 0 {
			s.Progress(min(1, (s.Cost+s.cost(x)*float64(i)/float64(len(items)))/budget))
		}
	}
	if s.StopAtZero && best.rank <= 0 {
		return false
	}
	s.take(best.item, best.rank)
	return true
}

// reportEvery is the number of evaluations between two reports of progress.
const reportEvery = 64

// stillOpen drops the latest choice, and the items that no longer fit.
func (s *search) stillOpen(items []int32) []int32 {
	latest := s.Items[len(s.Items)-1]
	return slices.DeleteFunc(items, func(x int32) bool { return x == latest || !s.fits(x, s.Cost) })
}

func (p *Problem) greedyGuarantee() float64 {
	if p.Costs != nil {
		return 0
	}
	return Guarantee(p.K)
}

// Lazy returns exactly Greedy's choices with far fewer evaluations. An old gain
// is an upper bound on the present one, so only the item at the top of a heap is
// evaluated again (Minoux 1978, "Accelerated greedy algorithms for maximizing
// submodular set functions"; known in influence maximization as CELF).
func Lazy(ctx context.Context, f Oracle, p Problem) Result {
	s := begin(ctx, f, p)
	s.lazily(s.singles(false, p.Progress.Part(0, 0.5)), false, p.Progress.Part(0.5, 1))
	return s.finish(p.greedyGuarantee())
}

// CostAware runs Lazy twice, ranking by gain and by gain per unit of cost, and
// returns the better set, the first on a tie. That reaches ½(1 − 1/e) of the
// optimum, though either pass alone can be arbitrarily bad (Leskovec et al. 2007,
// "Cost-effective outbreak detection in networks"). Each pass skips the items that
// no longer fit; OnStep hears both. Without costs it is Lazy.
func CostAware(ctx context.Context, f Oracle, p Problem) Result {
	if p.Costs == nil {
		return Lazy(ctx, f, p)
	}
	byGain := begin(ctx, f, p)
	singles := byGain.singles(false, p.Progress.Part(0, 0.4))
	byGain.lazily(slices.Clone(singles), false, p.Progress.Part(0.4, 0.7))
	if byGain.Partial {
		return byGain.Result
	}

	best := begin(ctx, f, p)
	best.Evaluations = byGain.Evaluations
	for i := range singles {
		singles[i].rank /= p.cost(singles[i].item)
	}
	best.lazily(singles, true, p.Progress.Part(0.7, 1))
	if byGain.Value >= best.Value {
		byGain.Evaluations, byGain.Partial = best.Evaluations, best.Partial
		best = byGain
		hold(f, best.Items)
	}
	return best.finish((1 - 1/math.E) / 2)
}

// hold makes f's set the given one.
func hold(f Oracle, items []int32) {
	f.Reset()
	for _, x := range items {
		f.Add(x)
	}
}

// evaluate returns x's up-to-date entry.
func (s *search) evaluate(x int32, perCost bool) entry {
	gain := s.gain(x)
	e := entry{rank: gain, gain: gain, item: x, size: int32(len(s.Items))}
	if perCost {
		e.rank /= s.cost(x)
	}
	return e
}

// singles evaluates every candidate, or as many as the context allows.
func (s *search) singles(perCost bool, progress parallel.Progress) heap {
	items := s.candidates(s.f.Items())
	h := make(heap, 0, len(items))
	for i, x := range items {
		if s.cancelled() {
			break
		}
		h = append(h, s.evaluate(x, perCost))
		if i%reportEvery == 0 {
			progress.Report(i, len(items))
		}
	}
	return h
}

func (s *search) lazily(h heap, perCost bool, progress parallel.Progress) {
	h.order()
	for len(h) > 0 && s.Cost < s.budget() && !s.cancelled() {
		switch top := h[0]; {
		case s.StopAtZero && top.gain <= 0:
			return
		case !s.fits(top.item, s.Cost):
			h.pop()
		case int(top.size) == len(s.Items):
			h.pop()
			s.take(top.item, top.gain)
			s.reportSpent(progress)
		default:
			h[0] = s.evaluate(top.item, perCost)
			h.sink(0)
		}
	}
}
