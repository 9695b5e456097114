// Package phylo runs the two-state CFN model down trees, and recovers roots and trees
// from what reaches the leaves.
//
// An edge of length d keeps the correlation θ = e^(−d), so it flips the state with
// probability (1 − θ)/2. Lengths are twice the expected number of substitutions.
package phylo

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"cascadelab/engine/rng"
)

const (
	// MaxLeaves limits trees and alignments.
	MaxLeaves = 4096
	// MaxCharacters limits the leaves times the sites.
	MaxCharacters = 200_000_000
)

// A Tree numbers its leaves first, and every node before its parent. The root is last.
type Tree struct {
	Names  []string  // of the leaves
	Parent []int32   // −1 for the root
	Length []float64 // of the edge above each node
}

func newTree(names []string) *Tree {
	return &Tree{names, slices.Repeat([]int32{-1}, len(names)), make([]float64, len(names))}
}

// join adds a parent above the children, and returns it.
func (t *Tree) join(children ...int32) int32 {
	parent := int32(len(t.Parent))
	t.Parent, t.Length = append(t.Parent, -1), append(t.Length, 0)
	for _, child := range children {
		t.Parent[child] = parent
	}
	return parent
}

func (t *Tree) root() int32 { return int32(len(t.Parent) - 1) }

// Children lists each node's children.
func (t *Tree) Children() [][]int32 {
	children := make([][]int32, len(t.Parent))
	for v, parent := range t.Parent[:t.root()] {
		children[parent] = append(children[parent], int32(v))
	}
	return children
}

// Path returns the length of the path between two nodes.
func (t *Tree) Path(u, v int) (length float64) {
	for u != v {
		u, v = min(u, v), max(u, v) // the lower number is no ancestor of the higher
		length, u = length+t.Length[u], int(t.Parent[u])
	}
	return length
}

// Layout returns each node's distance from the root, and its row in a drawing without
// crossings: leaves take the rows 0, 1, … and a parent lies midway between its children.
// In a tree without lengths, every edge counts 1.
func (t *Tree) Layout() (depth, row []float32) {
	depth, row = make([]float32, len(t.Parent)), make([]float32, len(t.Parent))
	children, leaves := t.Children(), float32(0)
	length := t.Length
	if cmp.Or(length...) == 0 {
		length = slices.Repeat([]float64{1}, len(length))
	}
	var visit func(v int32)
	visit = func(v int32) {
		for _, child := range children[v] {
			depth[child] = depth[v] + float32(length[child])
			visit(child)
		}
		if below := children[v]; len(below) > 0 {
			row[v] = (row[below[0]] + row[below[len(below)-1]]) / 2
		} else {
			row[v] = leaves
			leaves++
		}
	}
	visit(t.root())
	return depth, row
}

// Generate returns a tree of the given shape, with lengths uniform in [shortest, longest].
// A "complete" tree pairs nodes level by level, a "caterpillar" adds one leaf at a time,
// and any other joins uniformly random pairs. The root's two edges together count as one.
// Leaves are shuffled, so that their order tells a method nothing.
func Generate(shape string, leaves int, shortest, longest float64, key rng.Key) *Tree {
	draws, names, roots := key.Stream(), make([]string, leaves), make([]int32, leaves)
	for i := range leaves {
		names[i], roots[i] = fmt.Sprint("t", i+1), int32(i)
	}
	rng.Shuffle(draws, roots)
	t := newTree(names)
	for len(roots) > 1 {
		if shape != "complete" && shape != "caterpillar" {
			for i := range 2 {
				j := i + draws.IntN(len(roots)-i)
				roots[i], roots[j] = roots[j], roots[i]
			}
		}
		for _, child := range roots[:2] {
			if t.Length[child] = shortest + float64(draws.Float64()*(longest-shortest)); len(roots) == 2 {
				t.Length[child] /= 2
			}
		}
		if parent := t.join(roots[0], roots[1]); shape == "caterpillar" {
			roots[1], roots = parent, roots[1:]
		} else {
			roots = append(roots[2:], parent)
		}
	}
	return t
}

// Over returns the same tree with its leaves numbered as in names, where an underscore
// may stand for a space. An error gives a name that only one side has.
func (t *Tree) Over(names []string) (*Tree, error) {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	out := &Tree{names, slices.Clone(t.Parent), slices.Clone(t.Length)}
	places := make([]int, len(t.Names))
	for v, name := range t.Names {
		for _, spelling := range []string{strings.ReplaceAll(name, "_", " "), strings.ReplaceAll(name, " ", "_")} {
			_, exact := index[name]
			if _, found := index[spelling]; found && !exact {
				name = spelling
			}
		}
		i, ok := index[name]
		if !ok {
			return nil, fmt.Errorf("it has the extra leaf %q", name)
		}
		places[v] = i
		delete(index, name)
	}
	for _, name := range names {
		if _, ok := index[name]; ok {
			return nil, fmt.Errorf("it has no leaf %q", name)
		}
	}
	for v, i := range places {
		out.Parent[i], out.Length[i] = t.Parent[v], t.Length[v]
	}
	return out, nil
}

// A Split names the two sets of leaves that an edge separates. It is empty if either has
// fewer than two leaves, since every tree has those.
type Split string

// splitOf returns the set of leaves, or the rest of them, whichever lacks leaf 0.
func splitOf(side []uint64, leaves int) Split {
	name, size, flip := make([]byte, 0, 8*len(side)), 0, -(side[0] & 1)
	for i, word := range side {
		if word ^= flip; i == len(side)-1 {
			word &= math.MaxUint64 >> (-leaves & 63)
		}
		name, size = binary.LittleEndian.AppendUint64(name, word), size+bits.OnesCount64(word)
	}
	if size < 2 || size > leaves-2 {
		return ""
	}
	return Split(name)
}

// splitsAbove returns the split above each node, given children that come before their parents.
func splitsAbove(children [][]int32, leaves int) []Split {
	below, splits := make([][]uint64, len(children)), make([]Split, len(children))
	for v := leaves; v < len(children); v++ {
		set := make([]uint64, (leaves+63)/64)
		for _, child := range children[v] {
			if int(child) < leaves {
				set[child>>6] |= 1 << (child & 63)
			}
			for i, word := range below[child] {
				set[i] |= word
			}
		}
		below[v], splits[v] = set, splitOf(set, leaves)
	}
	return splits
}

// Splits returns the split above each node.
func (t *Tree) Splits() []Split { return splitsAbove(t.Children(), len(t.Names)) }

// Lacks returns the positions of those splits that t does not have, and how many distinct ones they are.
func (t *Tree) Lacks(splits []Split) (positions []int32, distinct int) {
	return lacking(t.Splits(), splits)
}

func lacking(own, splits []Split) (positions []int32, distinct int) {
	has, lacked := map[Split]bool{"": true}, map[Split]bool{}
	for _, s := range own {
		has[s] = true
	}
	positions = []int32{}
	for i, s := range splits {
		if !has[s] {
			positions, lacked[s] = append(positions, int32(i)), true
		}
	}
	return positions, len(lacked)
}

// RobinsonFoulds counts the splits that are in just one of two trees, whose leaves are
// numbered alike (Robinson and Foulds 1981, "Comparison of phylogenetic trees").
func RobinsonFoulds(a, b *Tree) int { return QuarrelWithout(a, b, nil).Distance }

// Separates reports whether some edge has the leaves a and b on one side, and c and d on the other.
func (t *Tree) Separates(a, b, c, d int) bool {
	below := make([]byte, len(t.Parent))
	below[a], below[b], below[c], below[d] = 1, 2, 4, 8
	for v, parent := range t.Parent[:t.root()] {
		below[parent] |= below[v]
	}
	return slices.Contains(below, 1|2) || slices.Contains(below, 4|8)
}
