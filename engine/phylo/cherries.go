package phylo

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
)

// Bounds are the least and greatest edge lengths that cherry picking expects.
type Bounds struct{ Shortest, Longest float64 }

// CheckCherries refuses an alignment past [MaxCherryLeaves].
func CheckCherries(a *Alignment) error {
	if len(a.rows) > MaxCherryLeaves {
		return fmt.Errorf("cherry picking is limited to %d sequences, and the alignment has %d; use the method nj", MaxCherryLeaves, len(a.rows))
	}
	return nil
}

// GuessBounds reads bounds off a rough tree. Its inner edges are the noisiest, so the
// shortest quarter of all edges is passed over.
func GuessBounds(rough *Tree) Bounds {
	lengths := slices.Sorted(slices.Values(rough.Length))
	shortest := max(1e-4, lengths[len(lengths)/4])
	return Bounds{shortest, max(shortest, lengths[len(lengths)-1])}
}

// Cherries rebuilds any binary tree by blindfolded cherry picking, after Daskalakis, Mossel
// and Roch 2006, "Optimal phylogenetic reconstruction". Each round joins the pairs of roots
// that look like siblings and estimates their parents' sequences. If undo is set, it then
// takes apart any cherry that a new root proves fake. Likelihood stands in for the paper's
// recursive majority and only near witnesses are heard, so its guarantee does not carry over.
// The cost is about O(n²·sites).
func Cherries(ctx context.Context, a *Alignment, b Bounds, undo bool, progress parallel.Progress) (History, error) {
	if err := CheckCherries(a); err != nil {
		return nil, err
	}
	f, err := newForest(a)
	if err != nil {
		return nil, err
	}
	n, tau, strikes := len(a.rows), b.Shortest/2, map[uint64]int{}
	for len(f.roots) > 3 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.round++
		candidates, before := metric(f.distance).candidates(f.roots, f.roots), len(f.roots)
		for _, c := range candidates {
			if c.free() && len(f.roots) > 3 && c.score >= tau && f.distance(c.u, c.v) <= 2*b.Longest+tau {
				f.join(c, tau, false)
			}
		}
		if len(f.roots) == before {
			f.join(candidates[0], tau, true)
		}
		// Undoing stops once the tree could have been built twice over, so that noise cannot keep it going.
		for undo && len(f.nodes) < 3*n+32 && ctx.Err() == nil {
			fake, intruder, depth := f.collision(b, strikes)
			if fake == nil {
				break
			}
			strikes[fake.leaves]++
			f.undo(fake, intruder, depth)
		}
		progress.Report(n-len(f.roots), n)
	}
	return f.finish(), nil
}

// intrusion returns how far below v's parent the root x branches off, given v's sibling s.
func (d metric) intrusion(v, s, x *node) float64 { return v.length - arm(d(v, s), d(v, x), d(s, x)) }

// collision finds the root that branches off deepest inside an edge of another tree, beyond
// what noise explains, and the node above that edge. A node struck twice is left alone.
func (f *forest) collision(b Bounds, strikes map[uint64]int) (fake, intruder *node, depth float64) {
	d := metric(f.distance)
	depth = b.Shortest / 2
	for _, parent := range f.nodes[len(f.data.rows):] {
		if parent == nil || strikes[parent.leaves] >= 2 {
			continue
		}
		top := parent
		for top.parent != nil {
			top = top.parent
		}
		for i, v := range parent.children {
			s := parent.children[1-i]
			for _, x := range f.roots {
				if x == top || d(v, x) > 5*b.Longest {
					continue
				}
				z := d.intrusion(v, s, x)
				if z > depth && z > 1.5*math.Sqrt((numeric.Exp(2*d(v, x))/v.q+numeric.Exp(2*d(s, x))/s.q)/(float64(f.data.Sites)*x.q)) {
					fake, intruder, depth = parent, x, z
				}
			}
		}
	}
	return fake, intruder, depth
}

// undo removes a node and its ancestors. Their other children become roots.
func (f *forest) undo(fake, intruder *node, depth float64) {
	for v := fake; v != nil; v = v.parent {
		step := Step{Kind: "undo", Round: f.round, Node: v.id, Children: ids(v.children)}
		if v == fake {
			step.Score, step.Witnesses = depth, []int32{intruder.id}
		}
		f.history, f.nodes[v.id] = append(f.history, step), nil
		for _, child := range v.children {
			if f.nodes[child.id] != nil {
				child.parent, f.roots = nil, append(f.roots, child)
			}
		}
	}
	f.roots = slices.DeleteFunc(f.roots, func(v *node) bool { return f.nodes[v.id] == nil })
}
