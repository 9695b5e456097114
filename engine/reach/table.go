// Package reach finds what a few nodes reach in a random live-arc graph, in up to
// 64 independent samples at once. Run over the arcs that enter each node, it draws
// reverse reachable sets; over the arcs that leave, it runs independent cascades.
//
// It never tosses a coin per arc. An arc is live with probability p exactly when a
// Poisson variable of rate -ln(1-p) is positive. So a node draws one Poisson count
// for the sum of its arcs' rates and makes that many throws, each landing on an arc
// in proportion to its rate. A visit costs O(1 + throws), whatever the degree.
package reach

import (
	"math"
	"sync"

	"cascadelab/engine/graph"
)

// A Rule says how a node's arcs come alive.
type Rule int

// The rules of the independent cascade and linear threshold models.
const (
	Each Rule = iota // every arc independently, with its weight as probability
	One              // at most one arc, with its weight as probability
)

// maxExactCounts bounds the distinct rates that get a law of their own.
const maxExactCounts = 2048

// A Table is a weighted adjacency prepared for searching. It is safe to share.
type Table struct {
	rule  Rule
	nodes []node // and one more, to end the last one's slots

	// A throw picks one of its node's slots uniformly. Where every node's arcs
	// weigh the same, a slot is just the far end of an arc, in lane 0.
	ends  []Entry
	alias []slot // otherwise; nil if ends is in use

	counts []count
	guides []uint8

	// An arc of weight 1 is left out of its node's throws, and always followed.
	sureStart []int32 // nil if there is no such arc
	sureEnds  []Entry

	mu   sync.Mutex
	idle []*Search
}

// A node is all that a search reads about one node, four to a cache line.
type node struct {
	seen  uint64 // the lanes that have found it
	first uint32 // its first slot; they end where the next node's start
	law   uint16 // the number of its count and guide
	stop  uint16 // the chance that finding it ends the lane, in coinSides, rounded up
}

// A slot of Walker's alias method gives own below the cut and other from there on.
type slot struct {
	cut  uint32
	ends [2]Entry // other, own
}

// NewTable prepares one side of a graph, with a weight in [0, 1] for every arc.
// Under [One] a node's weights must not sum past 1. It takes O(n + m).
func NewTable(side *graph.Adjacency, weight []float64, rule Rule) *Table {
	t := &Table{rule: rule, nodes: make([]node, len(side.Start)-1, len(side.Start))}
	b := builder{Table: t, side: side, weight: weight, laws: map[law]uint16{}}
	if !b.fillEven() {
		b.fillUneven()
	}
	b.listSure()
	t.nodes = append(t.nodes, node{first: uint32(len(t.ends) + len(t.alias))})
	return t
}

// A law identifies a count: a Poisson rate, or a fixed number of throws.
type law struct {
	rate  float64
	fixed int
}

type builder struct {
	*Table
	side   *graph.Adjacency
	weight []float64
	laws   map[law]uint16

	hasSure bool

	rowEnds  []Entry   // one node's arcs that take throws
	rowRates []float64 // and their shares of the throws
	stack    []int32
}

// row gathers the arcs of v, and returns the law of its throws and the share of
// them that its arcs take.
func (b *builder) row(v int32) (l law, total float64) {
	ends, arcs := b.side.Of(v)
	b.rowEnds, b.rowRates = b.rowEnds[:0], b.rowRates[:0]
	lastWeight, rate := 0.0, 0.0
	for i, arc := range arcs {
		switch w := b.weight[arc]; {
		case w <= 0:
			continue
		case b.rule == One:
			rate = w
		case w >= 1 && len(arcs) == 1:
			b.rowEnds, b.rowRates = append(b.rowEnds, entry(ends[i], 0)), append(b.rowRates, 1)
			return law{fixed: 1}, 1
		case w >= 1:
			b.hasSure = true
			continue
		case w != lastWeight:
			lastWeight, rate = w, -math.Log1p(-w)
		}
		b.rowEnds, b.rowRates = append(b.rowEnds, entry(ends[i], 0)), append(b.rowRates, rate)
		total += rate
	}
	if b.rule == One {
		return law{fixed: min(1, len(b.rowEnds))}, total
	}
	return law{rate: total}, total
}

// fillEven fills the table without aliases, if the weights allow it.
func (b *builder) fillEven() bool {
	b.ends = make([]Entry, 0, len(b.side.Node))
	for v := range int32(len(b.nodes)) {
		l, total := b.row(v)
		for _, rate := range b.rowRates {
			if rate != b.rowRates[0] {
				return false
			}
		}
		if len(b.counts) > maxExactCounts || l.fixed == 1 && total < 1-1e-9 {
			return false
		}
		b.nodes[v] = node{first: uint32(len(b.ends)), law: b.numberOf(l)}
		b.ends = append(b.ends, b.rowEnds...)
	}
	return true
}

// fillUneven fills the table for any weights. Rates are rounded up to 16 steps an
// octave so that nodes share their laws; the surplus throws land on the node
// itself, which has been found already, and so do nothing.
func (b *builder) fillUneven() {
	b.ends, b.counts, b.guides = nil, nil, nil
	clear(b.laws)
	b.alias = make([]slot, 0, len(b.side.Node)+len(b.nodes))
	for v := range int32(len(b.nodes)) {
		l, total := b.row(v)
		if l.rate > 0 {
			fraction, exponent := math.Frexp(max(l.rate, 0x1p-12))
			l.rate = math.Ldexp(math.Ceil(fraction*32)/32, exponent)
		}
		if surplus := l.rate + float64(l.fixed) - total; surplus > 0 {
			b.rowEnds, b.rowRates = append(b.rowEnds, entry(v, 0)), append(b.rowRates, surplus)
			total += surplus
		}
		b.nodes[v] = node{first: uint32(len(b.alias)), law: b.numberOf(l)}
		b.appendAlias(total)
	}
}

// appendAlias adds the row's slots (Vose 1991, "A linear algorithm for generating
// random numbers with a given distribution").
func (b *builder) appendAlias(total float64) {
	ends, mass, first := b.rowEnds, b.rowRates, len(b.alias)
	scale := float64(len(ends)) / total
	small := b.stack[:0]
	for i, end := range ends {
		b.alias = append(b.alias, slot{ends: [2]Entry{end, end}})
		if mass[i] *= scale; mass[i] < 1 {
			small = append(small, int32(i))
		}
	}
	for large := range ends {
		for mass[large] >= 1 && len(small) > 0 {
			s := small[len(small)-1]
			small = small[:len(small)-1]
			b.alias[first+int(s)] = slot{uint32(mass[s] * (1 << 32)), [2]Entry{ends[large], ends[s]}}
			if mass[large] -= 1 - mass[s]; mass[large] < 1 {
				small = append(small, int32(large))
			}
		}
	}
	b.stack = small
}

func (b *builder) listSure() {
	if !b.hasSure {
		return
	}
	b.sureStart = make([]int32, len(b.nodes)+1)
	for v := range int32(len(b.nodes)) {
		ends, arcs := b.side.Of(v)
		for i, end := range ends {
			if b.weight[arcs[i]] >= 1 && len(arcs) > 1 {
				b.sureEnds = append(b.sureEnds, entry(end, 0))
			}
		}
		b.sureStart[v+1] = int32(len(b.sureEnds))
	}
	b.sureEnds = append(b.sureEnds, 0) // they are read in pairs
}

func (b *builder) numberOf(l law) uint16 {
	if number, ok := b.laws[l]; ok {
		return number
	}
	c := always(l.fixed)
	if l.rate > 0 {
		c = poisson(l.rate)
	}
	number := uint16(len(b.counts))
	b.laws[l], b.counts = number, append(b.counts, c)
	b.guides = c.appendGuide(b.guides)
	return number
}
