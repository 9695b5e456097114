package submodular

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"cascadelab/engine/numeric"
)

// MaxSubsets is a limit for Exhaustive that suits an oracle whose gains take
// about a microsecond. Give a slower oracle a lower one.
const MaxSubsets = 2_000_000

// LimitFor returns a limit for Exhaustive, given the steps of arithmetic that one gain
// takes: MaxSubsets up to 1,000 steps, and beyond that a round number that keeps
// the total within 2·10^9.
func LimitFor(steps int) int {
	limit, scale := int(min(MaxSubsets, 2e9/float64(max(steps, 1)))), 1
	for limit/scale >= 10 {
		scale *= 10
	}
	return limit / scale * scale
}

// TooManyError is Exhaustive's refusal.
type TooManyError struct {
	Items, K int  // sets of K out of Items
	AtMost   bool // with costs: K is the most that fit, and smaller sets count too
	Limit    int
}

func (e *TooManyError) Error() string {
	if e.AtMost {
		return fmt.Sprintf("trying every set within the budget means up to %s sets of at most %d out of %s; the limit is %s",
			describe(logSetsUpTo(e.Items, e.K)), e.K, grouped(e.Items), grouped(e.Limit))
	}
	return fmt.Sprintf("trying every set of %d out of %s means %s sets; the limit is %s",
		e.K, grouped(e.Items), CountSets(e.Items, e.K), grouped(e.Limit))
}

// Choose returns the binomial coefficient C(n, k), and false if it exceeds 10^15.
func Choose(n, k int) (count int64, ok bool) {
	if k < 0 || k > n {
		return 0, true
	}
	count = 1
	for i := range int64(min(k, n-k)) {
		factor := int64(n) - i
		if float64(count)*float64(factor)/float64(i+1) > 1e15 {
			return 0, false
		}
		count = count * factor / (i + 1) // below 2^63, since i < 60 here
	}
	return count, true
}

// CountSets writes C(n, k) for people: "2,598,960", or "about 1.0 × 10^29".
func CountSets(n, k int) string {
	if count, ok := Choose(n, k); ok {
		return grouped(count)
	}
	return "about " + describe(numeric.LogChoose(n, k))
}

// describe writes the number with the given logarithm to two digits.
func describe(log float64) string {
	exponent := math.Floor(log/math.Ln10 - math.Log10(0.995))
	return fmt.Sprintf("%.1f × 10^%.0f", numeric.Exp(log-float64(exponent*math.Ln10)), exponent)
}

// logSetsUpTo returns the logarithm of C(n, 0) + … + C(n, k).
func logSetsUpTo(n, k int) float64 {
	largest, sum := numeric.LogChoose(n, min(k, n/2)), 0.0
	for i := range k + 1 {
		sum += numeric.Exp(numeric.LogChoose(n, i) - largest)
	}
	return largest + math.Log(sum)
}

func grouped[T int | int64](n T) string {
	text := strconv.FormatInt(int64(n), 10)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Affordable returns nil if Exhaustive would try at most limit sets of an oracle
// with n items, and otherwise a *TooManyError. It evaluates nothing, so a caller
// can ask before it builds the oracle.
func Affordable(n int, p Problem, limit int) error {
	items := p.candidates(n)
	if p.Costs == nil {
		k := min(max(p.K, 0), len(items))
		if count, ok := Choose(len(items), k); !ok || count > int64(limit) {
			return &TooManyError{Items: len(items), K: k, Limit: limit}
		}
		return nil
	}
	costs := p.costsOf(items)
	slices.Sort(costs)
	if countWithin(costs, p.Budget*slack, limit) <= limit {
		return nil
	}
	k := 0
	for room := p.Budget * slack; k < len(costs) && costs[k] <= room; k++ {
		room -= costs[k]
	}
	return &TooManyError{Items: len(items), K: k, AtMost: true, Limit: limit}
}

// countWithin counts the non-empty subsets of sorted costs that fit in room, and
// stops once there are more than limit.
func countWithin(costs []float64, room float64, limit int) (count int) {
	for i := 0; i < len(costs) && costs[i] <= room && count <= limit; i++ {
		// Taking each item as the dearest of its set keeps the recursion shallow.
		count += 1 + countWithin(costs[:i], room-costs[i], limit-count-1)
	}
	return count
}

// Exhaustive returns the best set, the first in dictionary order on a tie, by
// trying every set of K items, or with costs every set within the budget. Above
// limit sets it refuses at once with a *TooManyError. It needs no submodularity.
// Each set takes about one evaluation while K is well below n.
func Exhaustive(ctx context.Context, f Oracle, p Problem, limit int) (Result, error) {
	if err := Affordable(f.Items(), p, limit); err != nil {
		return Result{}, err
	}
	p.OnStep = nil
	e := enumeration{search: begin(ctx, f, p), items: p.candidates(f.Items())}
	if p.Costs == nil {
		e.size, e.bestValue = min(max(p.K, 0), len(e.items)), math.Inf(-1)
		sets, _ := Choose(len(e.items), e.size)
		e.sets = int(sets)
	} else {
		slices.SortStableFunc(e.items, func(x, y int32) int { return cmp.Compare(p.Costs[x], p.Costs[y]) })
		e.sets = countWithin(p.costsOf(e.items), p.Budget*slack, limit)
	}
	e.undoer, _ = f.(Undoer)
	e.extend(0, 0, 0)

	f.Reset()
	for _, x := range e.best {
		e.take(x, f.Gain(x))
	}
	return e.finish(1), nil
}

// An enumeration walks the tree of sets depth first.
type enumeration struct {
	*search
	undoer      Undoer
	items       []int32 // by rising cost, then by number
	size        int     // of the sets that compete; 0 with costs, where all do
	sets, tried int
	set, best   []int32
	bestValue   float64
}

// extend tries every way to add items from position from on to the current set.
func (e *enumeration) extend(from int, value, spent float64) {
	end := min(len(e.items), len(e.items)-(e.size-len(e.set))+1)
	for i := from; i < end && e.fits(e.items[i], spent) && !e.cancelled(); i++ {
		x := e.items[i]
		grown, cost := value+e.gain(x), spent+e.cost(x)
		e.set = append(e.set, x)
		if len(e.set) >= e.size {
			e.consider(grown)
		}
		deeper := i+1 < len(e.items) && e.fits(e.items[i+1], cost)
		if deeper {
			e.f.Add(x)
			e.extend(i+1, grown, cost)
		}
		e.set = e.set[:len(e.set)-1]
		switch {
		case deeper && e.undoer != nil:
			e.undoer.Undo()
		case deeper && i+1 < end: // otherwise the caller rebuilds the set
			hold(e.f, e.set)
		}
	}
}

// consider keeps the current set if it is the best so far.
func (e *enumeration) consider(value float64) {
	if e.tried++; e.tried%reportEvery == 0 {
		e.Progress.Report(min(e.tried, e.sets), e.sets)
	}
	// Sums of gains in different orders differ in their last bits, which must not break a tie.
	margin := float64(math.Abs(value) * (slack - 1))
	switch {
	case value-margin > e.bestValue:
		e.best, e.bestValue = slices.Sorted(slices.Values(e.set)), value
	case e.Costs != nil && value+margin >= e.bestValue:
		if sorted := slices.Sorted(slices.Values(e.set)); slices.Compare(sorted, e.best) < 0 {
			e.best = sorted
		}
	}
}

func (p *Problem) costsOf(items []int32) []float64 {
	costs := make([]float64, len(items))
	for i, x := range items {
		costs[i] = p.Costs[x]
	}
	return costs
}
