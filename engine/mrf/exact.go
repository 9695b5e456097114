package mrf

import (
	"context"
	"slices"

	"cascadelab/engine/rng"
)

// A Solution is a model rewritten as a chain of conditional laws, from which exact
// marginals and independent samples follow.
type Solution struct {
	LogZ  float64 // the natural logarithm of the total weight
	Width int     // the most neighbours that a variable had when it was eliminated

	model   *Model
	buckets []bucket
}

// A bucket holds the law of its clique's last variable given the others.
type bucket struct {
	clique []int32
	table  []float64
	parent int // the bucket that took this one's sums, or -1
}

func (b bucket) split() (given []int32, v int32) {
	return b.clique[:len(b.clique)-1], b.clique[len(b.clique)-1]
}

// Solve eliminates the variables one by one, in O(n·q^(width+1)) (Dechter 1999, "Bucket
// elimination: a unifying framework for reasoning"). It returns [ErrTooLarge] before
// it computes any table, or [ErrImpossible].
func Solve(ctx context.Context, m *Model) (*Solution, error) {
	cliques, _ := m.plan(MaxExactEntries)
	if cliques == nil {
		return nil, ErrTooLarge
	}
	return m.solve(ctx, cliques)
}

func (m *Model) solve(ctx context.Context, cliques [][]int32) (*Solution, error) {
	turn, waiting := make([]int, len(cliques)), make([][]Factor, len(cliques))
	for i, clique := range cliques {
		turn[clique[len(clique)-1]] = i
	}
	file := func(f Factor) int {
		first := turn[slices.MinFunc(f.Scope, func(u, v int32) int { return turn[u] - turn[v] })]
		waiting[first] = append(waiting[first], f)
		return first
	}
	for _, f := range m.Factors {
		file(f)
	}
	s := &Solution{LogZ: m.Offset, model: m}
	for i, clique := range cliques {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		b := bucket{clique: clique, parent: -1}
		given, v := b.split()
		q, rows := m.States(v), 1
		for _, u := range given {
			rows *= m.States(u)
		}
		b.table = slices.Repeat(m.Unary[v], rows)
		for _, f := range waiting[i] {
			m.project(clique, f.Scope, func(i, j int) { b.table[i] += f.Log[j] })
		}
		sums := make([]float64, rows)
		for row := range sums {
			sums[row] = normalize(b.table[row*q : (row+1)*q])
		}
		if len(given) == 0 {
			s.LogZ += sums[0]
		} else {
			b.parent = file(Factor{given, sums})
		}
		waiting[i], s.Width, s.buckets = nil, max(s.Width, len(given)), append(s.buckets, b)
	}
	if s.LogZ == logZero {
		return nil, ErrImpossible
	}
	return s, nil
}

// Steps returns, for each variable in the order of elimination, its neighbours at the
// time followed by itself, and the number of entries in their table.
func (s *Solution) Steps() (cliques [][]int32, entries []int32) {
	cliques, entries = make([][]int32, len(s.buckets)), make([]int32, len(s.buckets))
	for i, b := range s.buckets {
		cliques[i], entries[i] = b.clique, int32(len(b.table))
	}
	return cliques, entries
}

// Marginals returns the law of each variable.
func (s *Solution) Marginals() [][]float64 {
	marginals := make([][]float64, len(s.buckets))
	laws := make([][]float64, len(s.buckets)) // of what each bucket is given
	for i, b := range slices.Backward(s.buckets) {
		given, v := b.split()
		q := s.model.States(v)
		law := make([]float64, len(b.table)/q)
		if b.parent < 0 {
			law[0] = 1
		} else {
			parent, above := s.buckets[b.parent], laws[b.parent]
			states := len(parent.table) / len(above)
			s.model.project(parent.clique, given, func(i, j int) { law[j] += float64(above[i/states] * parent.table[i]) })
		}
		laws[i], marginals[v] = law, make([]float64, q)
		for j, p := range b.table {
			marginals[v][j%q] += float64(law[j/q] * p)
		}
	}
	return marginals
}

// Sample fills state with an exact draw from the model.
func (s *Solution) Sample(state []byte, random *rng.Stream) {
	for _, b := range slices.Backward(s.buckets) {
		given, v := b.split()
		row, q := 0, s.model.States(v)
		for _, u := range given {
			row = row*s.model.States(u) + int(state[u])
		}
		state[v] = draw(b.table[row*q:(row+1)*q], random.Float64())
	}
}
