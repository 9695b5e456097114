package structure

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cascadelab/engine/parallel"
)

// A Link is an edge that a method chose, with the information between its ends in nats.
type Link struct {
	U, V  int32
	Score float64
}

// A Move is one decision of a method.
type Move struct {
	// Kind is "join" or "skip" (it would close a cycle) in Chow–Liu. In neighbourhood selection
	// it is "add", "stop" (the best one left is too weak) or "drop", for Node's neighbourhood.
	Kind        string  `json:"kind"`
	Node        int32   `json:"node"`
	Other       int32   `json:"other"`
	Information float64 `json:"information"`
	Threshold   float64 `json:"threshold"`
}

// Learned is a graph found from samples.
type Learned struct {
	Links []Link
	// Doubtful links were chosen by U but not by V.
	Doubtful []Link
	Moves    []Move
}

// A learner measures information in samples.
type learner struct {
	Samples
	states []int
	xlogx  []float64
}

func newLearner(s Samples) *learner {
	l := &learner{Samples: s, xlogx: make([]float64, s.Count()+1)}
	for _, column := range s.Columns {
		l.states = append(l.states, int(slices.Max(column))+1)
	}
	for c := 1; c <= s.Count(); c++ {
		l.xlogx[c] = float64(c) * math.Log(float64(c))
	}
	return l
}

// A condition sorts the samples into cells by the states of a set S, and within those by a variable v.
type condition struct {
	*learner
	v       int32
	cell    []int32 // of each sample
	cells   int     // of S alone
	freedom float64 // (states of v − 1) times the joint states that S could have
	counts  []int32
}

func (l *learner) condition(v int32, set []int32) *condition {
	c := &condition{learner: l, v: v, cell: make([]int32, l.Count()), cells: 1, freedom: float64(l.states[v] - 1)}
	for _, u := range set {
		number := make([]int32, c.cells*l.states[u]) // from 1, for the cells that occur
		c.cells, c.freedom = 0, c.freedom*float64(l.states[u])
		for i, state := range l.Columns[u] {
			at := &number[int(c.cell[i])*l.states[u]+int(state)]
			if *at == 0 {
				c.cells++
				*at = int32(c.cells)
			}
			c.cell[i] = *at - 1
		}
	}
	for i, state := range l.Columns[v] {
		c.cell[i] = c.cell[i]*int32(l.states[v]) + int32(state)
	}
	return c
}

// information returns I(v;u|S) = H(v,S) + H(u,S) − H(u,v,S) − H(S), and the BIC penalty that it
// must beat: ln(k)/2k for each parameter that u adds, which is 2^|S|·ln(k)/2k for spins.
func (c *condition) information(u int32) (information, threshold float64) {
	rv, ru := c.states[c.v], c.states[u]
	c.counts = append(c.counts[:0], make([]int32, c.cells*rv*ru)...)
	counts := c.counts
	for i, state := range c.Columns[u] {
		counts[int(c.cell[i])*ru+int(state)]++
	}
	for table := range slices.Chunk(counts, rv*ru) {
		var byU [MaxStates]int32
		total := int32(0)
		for row := range slices.Chunk(table, ru) {
			byV := int32(0)
			for state, count := range row {
				information += c.xlogx[count]
				byV, byU[state] = byV+count, byU[state]+count
			}
			information, total = information-c.xlogx[byV], total+byV
		}
		for _, count := range byU[:ru] {
			information -= c.xlogx[count]
		}
		information += c.xlogx[total]
	}
	k := float64(c.Count())
	if information /= k; information < 1e-12 {
		information = 0
	}
	return information, c.freedom * float64(ru-1) * math.Log(k) / (2 * k)
}

// ChowLiu returns the spanning tree of greatest mutual information, in O(n²·samples) (Chow and
// Liu 1968, "Approximating discrete probability distributions with dependence trees"). On a
// graph with cycles even its first edge can be false.
func ChowLiu(ctx context.Context, s Samples, progress parallel.Progress) (Learned, error) {
	l, n := newLearner(s), len(s.Columns)
	pairs := make([]Link, n*(n-1)/2)
	progress.Each(ctx, n, func(_, v int) {
		c := l.condition(int32(v), nil)
		for u := range v {
			information, _ := c.information(int32(u))
			pairs[v*(v-1)/2+u] = Link{int32(u), int32(v), information}
		}
	})
	slices.SortStableFunc(pairs, func(a, b Link) int { return cmp.Compare(b.Score, a.Score) })
	var out Learned
	tree := make([]int, n)
	for v := range tree {
		tree[v] = v
	}
	for _, p := range pairs {
		if from, to := tree[p.U], tree[p.V]; from != to {
			for v := range tree {
				if tree[v] == from {
					tree[v] = to
				}
			}
			out.Links, out.Moves = append(out.Links, p), append(out.Moves, Move{"join", p.U, p.V, p.Score, 0})
		} else if len(out.Links) < n-1 && len(out.Moves) < 10*n {
			out.Moves = append(out.Moves, Move{"skip", p.U, p.V, p.Score, 0})
		}
	}
	return out, ctx.Err()
}

// Neighbourhoods lets each variable choose the others that make it independent of the rest, and
// keeps the edges that both ends choose. It is a greedy form, without the guarantee, of Bresler,
// Mossel and Sly 2008, "Reconstruction of Markov random fields from samples". It misses a
// dependence, such as parity, of which no single variable tells.
func Neighbourhoods(ctx context.Context, s Samples, progress parallel.Progress) (Learned, error) {
	l, n := newLearner(s), len(s.Columns)
	chosen, moves := make([][]Link, n), make([][]Move, n)
	progress.Each(ctx, n, func(_, v int) { chosen[v], moves[v] = l.neighbourhood(int32(v)) })
	out := Learned{Moves: slices.Concat(moves...)}
	for _, link := range slices.Concat(chosen...) {
		if back := slices.IndexFunc(chosen[link.V], func(b Link) bool { return b.V == link.U }); back < 0 {
			out.Doubtful = append(out.Doubtful, link)
		} else if link.U < link.V {
			out.Links = append(out.Links, Link{link.U, link.V, min(link.Score, chosen[link.V][back].Score)})
		}
	}
	slices.SortStableFunc(out.Links, func(a, b Link) int { return cmp.Compare(b.Score, a.Score) })
	return out, ctx.Err()
}

// neighbourhood grows a set by the variable that beats its penalty by most, and then prunes it.
func (l *learner) neighbourhood(v int32) (links []Link, moves []Move) {
	margin := func(m Move) float64 { return m.Information - m.Threshold }
	byMargin := func(a, b Move) int { return cmp.Compare(margin(a), margin(b)) }
	var set []int32
	for {
		var options []Move
		c := l.condition(v, set)
		for u := range int32(len(l.Columns)) {
			if u != v && l.states[u] > 1 && !slices.Contains(set, u) {
				information, threshold := c.information(u)
				options = append(options, Move{"add", v, u, information, threshold})
			}
		}
		if options == nil {
			break
		}
		best := slices.MaxFunc(options, byMargin)
		if margin(best) <= 0 {
			best.Kind = "stop"
			moves = append(moves, best)
			break
		}
		set, moves = append(set, best.Other), append(moves, best)
	}
	for len(set) > 0 {
		var options []Move
		for i, u := range set {
			information, threshold := l.condition(v, slices.Concat(set[:i], set[i+1:])).information(u)
			options = append(options, Move{"drop", v, u, information, threshold})
		}
		worst := slices.MinFunc(options, byMargin)
		if margin(worst) > 0 {
			for _, m := range options {
				links = append(links, Link{v, m.Other, m.Information})
			}
			break
		}
		set, moves = slices.DeleteFunc(set, func(u int32) bool { return u == worst.Other }), append(moves, worst)
	}
	return links, moves
}
