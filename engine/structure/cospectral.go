package structure

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// MaxPolynomial is the most nodes for which a characteristic polynomial is computed.
const MaxPolynomial = 64

// Polynomial writes det(xI − M) exactly, as in "x^5 - 4x^3", for the unweighted adjacency
// matrix or Laplacian M. Two graphs are cospectral if and only if these are equal. It uses the
// Faddeev–LeVerrier recurrence M_k = M·(M_{k−1} + c_{k−1}·I), c_k = −trace(M_k)/k, in
// O(n²·(n + edges)) additions of big integers.
func Polynomial(g *graph.Graph, laplacian bool) string {
	n, out := g.Nodes(), g.Out()
	power, next := make([]big.Int, n*n), make([]big.Int, n*n)
	c, text := big.NewInt(1), term("", big.NewInt(1), n)
	for k := 1; k <= n; k++ {
		for i := range n {
			power[i*n+i].Add(&power[i*n+i], c)
		}
		c.SetInt64(0)
		for i := range n {
			neighbours, _ := out.Of(int32(i))
			for j := range n {
				sum := next[i*n+j].SetInt64(0)
				for _, u := range neighbours {
					if laplacian {
						sum.Add(sum, &power[i*n+j]).Sub(sum, &power[int(u)*n+j])
					} else {
						sum.Add(sum, &power[int(u)*n+j])
					}
				}
			}
			c.Sub(c, &next[i*n+i])
		}
		power, next, text = next, power, term(text, c.Quo(c, big.NewInt(int64(k))), n-k)
	}
	return strings.TrimPrefix(text, " + ")
}

// term appends c·x^degree.
func term(text string, c *big.Int, degree int) string {
	if c.Sign() == 0 {
		return text
	}
	size, sign := new(big.Int).Abs(c).String(), " + "
	if c.Sign() < 0 {
		sign = " - "
	}
	if size == "1" && degree > 0 {
		size = ""
	}
	if degree < 2 {
		return text + sign + size + strings.Repeat("x", degree)
	}
	return fmt.Sprintf("%s%s%sx^%d", text, sign, size, degree)
}

// A Specimen is a small graph with its polynomials.
type Specimen struct {
	Graph                *graph.Graph
	Adjacency, Laplacian string
}

// Grow returns all the graphs, up to isomorphism, that add a node to one of the given ones.
// From all the graphs on n nodes it thus makes all those on n+1.
func Grow(ctx context.Context, smaller []Specimen) ([]Specimen, error) {
	var larger []Specimen
	byDegrees := map[string][]*graph.Graph{}
	for _, s := range smaller {
		n := s.Graph.Nodes()
	subsets:
		for subset := range 1 << n {
			r := graph.Records{From: slices.Clone(s.Graph.From), To: slices.Clone(s.Graph.To)}
			for v := range n {
				if subset>>v&1 == 1 {
					r.Add(v, n)
				}
			}
			g, degrees := graph.New(graph.Numbered(n+1), false, r), make([]byte, n+1)
			for v := range degrees {
				degrees[v] = byte(g.Out().Degree(int32(v)))
			}
			if degrees[n] > slices.Min(degrees) { // any graph arises by adding one of its nodes of least degree
				continue
			}
			slices.Sort(degrees)
			for _, other := range byDegrees[string(degrees)] {
				if verdict, err := Isomorphic(ctx, g, other, 1<<60, 0); err != nil {
					return nil, err
				} else if verdict.Map != nil {
					continue subsets
				}
			}
			byDegrees[string(degrees)] = append(byDegrees[string(degrees)], g)
			larger = append(larger, Specimen{g, Polynomial(g, false), Polynomial(g, true)})
		}
	}
	return larger, nil
}

// Families returns the groups of two or more specimens that share a polynomial.
func Families(specimens []Specimen, polynomial func(Specimen) string) (families [][]Specimen) {
	place := map[string]int{}
	for _, s := range specimens {
		key := polynomial(s)
		if _, seen := place[key]; !seen {
			place[key], families = len(families), append(families, nil)
		}
		families[place[key]] = append(families[place[key]], s)
	}
	return slices.DeleteFunc(families, func(family []Specimen) bool { return len(family) < 2 })
}

// FromEnds returns the undirected graph on n nodes whose edges join consecutive pairs of ends.
func FromEnds(n int, ends ...int) *graph.Graph {
	var r graph.Records
	for pair := range slices.Chunk(ends, 2) {
		r.Add(pair[0], pair[1])
	}
	return graph.New(graph.Numbered(n), false, r)
}

// torus joins each cell of a 4 × 4 torus to those at the given offsets.
func torus(offsets ...[2]int) *graph.Graph {
	var ends []int
	for v := range 16 {
		for _, o := range offsets {
			ends = append(ends, v, (v/4+o[0])%4*4+(v+o[1])%4)
		}
	}
	return FromEnds(16, ends...)
}

// Pair returns two graphs that are hard to tell apart: "star" and "connected" are the smallest
// cospectral pair and the smallest connected one, "rook" is the rook's graph with Shrikhande's,
// and "rings" a 6-cycle with two triangles. Any other name gives Petersen's graph twice.
func Pair(name string, key rng.Key) (a, b *graph.Graph) {
	switch name {
	case "star":
		return generate.Star(5), FromEnds(5, 0, 1, 1, 2, 2, 3, 3, 0)
	case "connected":
		return FromEnds(6, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 1, 4, 2, 3), FromEnds(6, 0, 2, 0, 3, 0, 5, 1, 2, 1, 3, 1, 4, 2, 3)
	case "rook":
		return torus([2]int{0, 1}, [2]int{0, 2}, [2]int{1, 0}, [2]int{2, 0}), torus([2]int{0, 1}, [2]int{1, 0}, [2]int{1, 1})
	case "rings":
		return generate.Ring(6, 1), FromEnds(6, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3)
	}
	var ends []int
	for v := range 5 {
		ends = append(ends, v, (v+1)%5, v, v+5, v+5, (v+2)%5+5)
	}
	a = FromEnds(10, ends...)
	return a, Shuffled(a, key)
}

// Shuffled returns a copy of g with its nodes renumbered at random, and without weights.
func Shuffled(g *graph.Graph, key rng.Key) *graph.Graph {
	number := make([]int, g.Nodes())
	for v := range number {
		number[v] = v
	}
	rng.Shuffle(key.Stream(), number)
	var r graph.Records
	for e, u := range g.From {
		r.Add(number[u], number[g.To[e]])
	}
	return graph.New(graph.Numbered(g.Nodes()), g.Directed, r)
}
