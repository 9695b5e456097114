// Package subset searches for the best set of a few items under a score of any shape.
package subset

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A Search looks for the set of one to K items with the highest score.
type Search struct {
	// Items may be chosen. The most promising come first, since the trials may not reach the last.
	Items []int32
	K     int
	// Score must not keep its argument. It is −Inf for a set that is not allowed.
	Score func(set []int32) float64
	// Starts are sets of at most K of the Items that some rule of thumb likes. They are always tried.
	Starts [][]int32
	// Trials is how many other sets may be scored.
	Trials int
}

type progress struct {
	Search
	stopped func() error
	best    []int32
	score   float64
}

// Run tries every set if the trials allow it, which proves the answer optimal. Otherwise it
// takes the best of the starts and of a greedy choice, and improves that one item at a time.
// The set is sorted, and empty if none that was tried is allowed.
func (s Search) Run(ctx context.Context) (set []int32, optimal bool, err error) {
	s.K = min(s.K, len(s.Items))
	p := &progress{Search: s, stopped: ctx.Err, score: math.Inf(-1)}
	if optimal = s.countable(); optimal {
		for size := 1; size <= s.K; size++ {
			p.extend(make([]int32, 0, size), s.Items)
		}
	} else {
		for _, start := range slices.Concat(s.Starts, [][]int32{s.Items[:s.K]}) {
			p.try(start)
		}
		p.Trials = s.Trials
		p.greedy(s.Items[:min(len(s.Items), s.Trials/(2*s.K))])
		p.improve()
	}
	slices.Sort(p.best)
	return p.best, optimal, ctx.Err()
}

// countable reports whether the trials suffice for all the sets.
func (s Search) countable() bool {
	all, ofSize := 0.0, 1.0
	for size := 1; size <= s.K; size++ {
		ofSize = ofSize * float64(len(s.Items)-size+1) / float64(size)
		all += ofSize
	}
	return all <= float64(s.Trials)
}

// try scores a set, and keeps it if it is the best so far.
func (p *progress) try(set []int32) float64 {
	if p.Trials--; p.stopped() != nil {
		p.Trials = 0
		return math.Inf(-1)
	}
	score := p.Score(set)
	if score > p.score {
		p.best, p.score = slices.Clone(set), score
	}
	return score
}

// extend fills a set to its capacity from the rest of the items, in every way.
func (p *progress) extend(set, rest []int32) {
	if len(set) == cap(set) {
		p.try(set)
		return
	}
	for i, item := range rest {
		p.extend(append(set, item), rest[i+1:])
	}
}

// greedy adds the best of some items, K times.
func (p *progress) greedy(among []int32) {
	set, among := make([]int32, 0, p.K), slices.Clone(among)
	for len(set) < p.K && len(among) > 0 {
		best, most := 0, math.Inf(-1)
		for i, item := range among {
			if score := p.try(append(set, item)); score > most {
				best, most = i, score
			}
		}
		set, among = append(set, among[best]), slices.Delete(among, best, best+1)
	}
}

// improve drops, adds or swaps in each item in turn, until a whole round gains nothing.
func (p *progress) improve() {
	var next []int32
	for i, idle := 0, 0; idle < len(p.Items) && p.Trials > 0; i, idle = (i+1)%len(p.Items), idle+1 {
		item, set := p.Items[i], p.best
		before := p.score
		if at := slices.Index(set, item); at < 0 {
			for place := 0; place < min(len(set)+1, p.K) && p.Trials > 0; place++ {
				next = append(append(next[:0], set...), item)
				next[place] = item
				p.try(next[:max(len(set), place+1)])
			}
		} else if len(set) > 1 {
			p.try(slices.Delete(slices.Clone(set), at, at+1))
		}
		if p.score > before {
			idle = 0
		}
	}
}

// Ranked returns the items from 0 to n − 1 by falling promise, and equals in their own order.
func Ranked(n int, promise func(item int32) float64) []int32 {
	items, promises := make([]int32, n), make([]float64, n)
	for i := range int32(n) {
		items[i], promises[i] = i, promise(i)
	}
	slices.SortFunc(items, func(a, b int32) int { return cmp.Or(cmp.Compare(promises[b], promises[a]), cmp.Compare(a, b)) })
	return items
}
