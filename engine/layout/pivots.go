package layout

import (
	"math"

	"cascadelab/engine/rng"
)

// pivotWork is the number of nodes and edges that all searches from pivots may pass.
const pivotWork = 7_000_000

// scale places the nodes by pivot MDS (Brandes and Pich 2006, "Eigensolver methods
// for progressive multidimensional scaling of large data"): classical scaling of the
// distances to a few far-apart pivots. graphSize is the whole graph's nodes and edges.
func (p *part) scale(key rng.Key, graphSize int) {
	n := len(p.nodes)
	pivots := min(n, 40, max(4, pivotWork/graphSize))
	columns := p.squaredDistances(pivots, rng.Below(key.Bits(0), n))

	// Centre the columns, then the rows.
	rowMean := make([]float32, n)
	for _, column := range columns {
		sum := 0.0
		for _, d := range column {
			sum += float64(d)
		}
		for v := range column {
			column[v] -= float32(sum / float64(n))
			rowMean[v] += column[v] / float32(pivots)
		}
	}
	for _, column := range columns {
		for v, mean := range rowMean {
			column[v] -= mean
		}
	}
	gram := make([][]float64, pivots)
	for i := range gram {
		gram[i] = make([]float64, pivots)
		for j := range i + 1 {
			sum := 0.0
			for v, d := range columns[i] {
				sum += float64(float64(d) * float64(columns[j][v]))
			}
			gram[i][j], gram[j][i] = sum, sum
		}
	}
	first := leadingVector(gram, nil, key.At(1))
	second := leadingVector(gram, first, key.At(2))
	for i, column := range columns {
		for v, d := range column {
			p.at[v] = p.at[v].plus(point{first[i], second[i]}.times(float64(d)))
		}
	}

	// Nodes at equal distances from all pivots coincide, and forces could not part them.
	p.normalize()
	jitter, size := key.At(3), float64(0.06*math.Sqrt(float64(n)))
	for v := range p.at {
		p.at[v] = p.at[v].plus(point{jitter.Unit(2*v) - 0.5, jitter.Unit(2*v+1) - 0.5}.times(size))
	}
}

// squaredDistances searches from each pivot. The next pivot is the node furthest from those before.
func (p *part) squaredDistances(pivots, pivot int) [][]float32 {
	n := len(p.nodes)
	columns := make([][]float32, pivots)
	nearest, hops, queue := make([]int32, n), make([]int32, n), make([]int32, 0, n)
	for i := range columns {
		clear(hops) // holds the distance plus 1
		queue, hops[pivot] = append(queue[:0], int32(pivot)), 1
		for head := 0; head < len(queue) && len(queue) < n; head++ {
			u := queue[head]
			for _, v := range p.neighbours(int(u)) {
				if hops[v] == 0 {
					hops[v], queue = hops[u]+1, append(queue, v)
				}
			}
		}
		columns[i] = make([]float32, n)
		for v, h := range hops {
			columns[i][v] = float32(h-1) * float32(h-1)
			if i == 0 || h < nearest[v] {
				nearest[v] = h
			}
		}
		for v, h := range nearest {
			if h > nearest[pivot] {
				pivot = v
			}
		}
	}
	return columns
}

// leadingVector returns the leading unit eigenvector of a small symmetric matrix,
// among those orthogonal to other, by power iteration. A picture needs no more
// precision, and unlike a library's answer this one can be frozen.
func leadingVector(matrix [][]float64, other []float64, key rng.Key) []float64 {
	dot := func(a, b []float64) (sum float64) {
		for i := range a {
			sum += float64(a[i] * b[i])
		}
		return sum
	}
	vector, next := make([]float64, len(matrix)), make([]float64, len(matrix))
	for i := range vector {
		vector[i] = key.Unit(i) - 0.5
	}
	for range 10 + len(matrix) {
		for i, row := range matrix {
			next[i] = dot(row, vector)
		}
		overlap := dot(other, next)
		for i := range other {
			next[i] -= float64(overlap * other[i])
		}
		length := max(math.Sqrt(dot(next, next)), 1e-300)
		for i := range next {
			vector[i] = next[i] / length
		}
	}
	return vector
}
