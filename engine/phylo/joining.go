package phylo

import (
	"context"
	"math"
	"slices"
)

// A Step is one move of a method. Leaves keep their numbers, and each join makes the next.
type Step struct {
	// Kind is "join", or "undo", which removes Node and frees its Children. A collision undoes
	// the fake cherry first, and then each of its ancestors.
	Kind     string    `json:"kind"`
	Round    int       `json:"round"`
	Node     int32     `json:"node"`
	Children []int32   `json:"children"`
	Lengths  []float64 `json:"lengths,omitempty"`
	// Score is the evidence: a cherry's score, neighbour joining's criterion, or how far into
	// an edge an intruder branches off.
	Score float64 `json:"score"`
	// Witnesses are the roots that a cherry was tested against, or the intruder that undoes it.
	Witnesses []int32 `json:"witnesses,omitempty"`
	// Forced marks a join made although no pair passed the test.
	Forced bool `json:"forced,omitempty"`
	// Fake marks a node whose leaves are no branch of the true tree, where that is known.
	Fake bool `json:"fake,omitempty"`
}

// A History is a list of steps that ends in one tree.
type History []Step

func (h History) children(leaves int) [][]int32 {
	children := make([][]int32, leaves)
	for _, s := range h {
		if s.Kind == "join" {
			children = append(children, s.Children)
		}
	}
	return children
}

// Tree returns the tree that the steps build, and for each of its nodes the number that it
// has in the steps. Negative lengths become 0.
func (h History) Tree(names []string) (t *Tree, numbers []int32) {
	undone := map[int32]bool{}
	for _, s := range h {
		undone[s.Node] = s.Kind == "undo"
	}
	t, place := newTree(names), make([]int32, len(names)+len(h))
	for v := range int32(len(names)) {
		place[v], numbers = v, append(numbers, v)
	}
	for _, s := range h {
		if !undone[s.Node] {
			place[s.Node], numbers = t.join(), append(numbers, s.Node)
			for i, child := range s.Children {
				t.Parent[place[child]], t.Length[place[child]] = place[s.Node], max(0, s.Lengths[i])
			}
		}
	}
	return t, numbers
}

// MarkFakes sets each step's Fake by the true tree.
func (h History) MarkFakes(truth *Tree) {
	fakes, _ := truth.Lacks(splitsAbove(h.children(len(truth.Names)), len(truth.Names)))
	for i := range h {
		_, h[i].Fake = slices.BinarySearch(fakes, h[i].Node)
	}
}

// lastStep joins the two or three roots that remain, whose distances d gives by position.
func lastStep(round int, node int32, roots []int32, d func(i, j int) float64) Step {
	s := Step{Kind: "join", Round: round, Node: node, Children: roots, Lengths: []float64{d(0, 1) / 2, d(0, 1) / 2}}
	if len(roots) == 3 {
		s.Lengths = []float64{arm(d(0, 1), d(0, 2), d(1, 2)), arm(d(0, 1), d(1, 2), d(0, 2)), arm(d(0, 2), d(1, 2), d(0, 1))}
	}
	return s
}

// arm returns the distance from u to where the paths between u, v and x meet.
func arm(uv, ux, vx float64) float64 { return (uv + ux - vx) / 2 }

// NeighbourJoining builds a tree from distances, which it overwrites (Saitou and Nei
// 1987, "The neighbor-joining method"). Of r roots with row sums R it joins the pair with the
// least (r − 2)·D(i,j) − R_i − R_j. It skips the rows that cannot hold that pair, so it takes
// about n² steps on distances from a tree, and n³ at worst.
func NeighbourJoining(ctx context.Context, d [][]float64) (History, error) {
	n := len(d)
	if n < 2 {
		return nil, nil
	}
	roots, sums := make([]int32, n), make([]float64, n)
	for i, row := range d {
		roots[i] = int32(i)
		for _, x := range row {
			sums[i] += x
		}
	}
	// floors[j] is a lower bound on D(i,j) − R_i/(r − 2) for all i < j.
	unknown := math.Inf(-1)
	floors := slices.Repeat([]float64{unknown}, n)
	var h History
	for r := n; r > 3; r-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		a, b, least, others := 0, 1, math.Inf(1), float64(r-2)
		for j := 1; j < r; j++ {
			if others*floors[j]-sums[j] > least+1e-7 {
				continue
			}
			lowest := math.Inf(1)
			for i, x := range d[j][:j] {
				if part := float64(others*x) - sums[i]; part < lowest {
					// The margin keeps rounding from deciding between tied pairs.
					if lowest = part; part-sums[j] < least-1e-11 {
						a, b, least = i, j, part-sums[j]
					}
				}
			}
			floors[j] = lowest / others
		}
		node, between := int32(n+len(h)), d[a][b]
		toA := (between + (sums[a]-sums[b])/others) / 2
		h = append(h, Step{Kind: "join", Round: len(h) + 1, Node: node, Children: []int32{roots[a], roots[b]}, Lengths: []float64{toA, between - toA}, Score: least})
		// The new node takes a's place, and the last one takes b's.
		roots[a], sums[a] = node, 0
		rise := unknown // the most that any R_i/(r − 2) grows
		for x := range r {
			if x != a && x != b {
				toX, before := arm(d[a][x], d[b][x], between), sums[x]/others
				sums[x] += toX - d[a][x] - d[b][x]
				sums[a] += toX
				d[a][x], d[x][a] = toX, toX
				rise = max(rise, sums[x]/(others-1)-before)
			}
		}
		roots[b], sums[b], d[b] = roots[r-1], sums[r-1], d[r-1]
		for x := range r - 1 {
			d[x][b] = d[b][x]
			floors[x] -= rise
			for _, moved := range [2]int{a, b} {
				if moved < x {
					floors[x] = min(floors[x], d[moved][x]-sums[moved]/(others-1))
				}
			}
		}
		d[b][b], floors[a], floors[b] = 0, unknown, unknown
	}
	return append(h, lastStep(len(h)+1, int32(n+len(h)), roots[:min(n, 3)], func(i, j int) float64 { return d[i][j] })), nil
}

// Pairings lists the three ways to split four leaves: the first two against the last two.
var Pairings = [3][4]int{{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2}}

// FourPoint returns D(a,b) + D(c,d) for each of the [Pairings], and the one with the least
// sum, which is the split. The other two exceed it by twice the middle edge.
func FourPoint(d [][]float64) (sums [3]float64, best int, middle float64) {
	for i, p := range Pairings {
		if sums[i] = d[p[0]][p[1]] + d[p[2]][p[3]]; sums[i] < sums[best] {
			best = i
		}
	}
	return sums, best, (sums[(best+1)%3] + sums[(best+2)%3] - 2*sums[best]) / 4
}
