// Package coverage holds the small instances on which greedy's guarantee is shown at
// work: weighted set systems, the one on which the guarantee is met exactly, and the
// reduction from set cover to influence maximization.
package coverage

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// Limits on a system.
const (
	MaxSets     = 100
	MaxElements = 500
	MaxTight    = 10 // the k of Tight
)

// A System is a family of sets of weighted elements. The weight that some sets cover is
// monotone and submodular.
type System struct {
	Sets     []string  `json:"sets"`
	Elements []string  `json:"elements"`
	Weights  []float64 `json:"weights"`
	Members  [][]int   `json:"members"` // each set's elements
}

// Parse reads sets of elements that weigh 1, such as "X: 1 2 3; Y: 3, 4". Semicolons or
// lines end a set, and one without a name is called S1, S2, … by its place.
func Parse(text string) (*System, error) {
	s, index := &System{}, map[string]int{}
	for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' || r == '\r' }) {
		if strings.TrimSpace(entry) == "" {
			continue
		}
		name, list := "", entry
		if at := strings.IndexAny(entry, ":="); at >= 0 {
			name, list = strings.TrimSpace(entry[:at]), entry[at+1:]
		}
		if name == "" {
			name = "S" + strconv.Itoa(len(s.Sets)+1)
		}
		switch {
		case slices.Contains(s.Sets, name):
			return nil, fmt.Errorf("two sets are called %q", name)
		case strings.ContainsAny(list, ":="):
			return nil, fmt.Errorf("set %q runs into the next; end it with a semicolon or a new line", name)
		}
		members := []int{}
		for element := range strings.FieldsFuncSeq(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",{}", r) }) {
			if _, known := index[element]; !known {
				index[element] = len(s.Elements)
				s.Elements, s.Weights = append(s.Elements, element), append(s.Weights, 1)
			}
			if len(s.Elements) > MaxElements {
				return nil, fmt.Errorf("there are more than %d elements", MaxElements)
			}
			if !slices.Contains(members, index[element]) {
				members = append(members, index[element])
			}
		}
		if s.Sets, s.Members = append(s.Sets, name), append(s.Members, members); len(s.Sets) > MaxSets {
			return nil, fmt.Errorf("there are more than %d sets", MaxSets)
		}
	}
	if len(s.Elements) == 0 {
		return nil, errors.New(`there are no elements; write sets as "X: 1 2 3; Y: 3 4"`)
	}
	return s, nil
}

// Tight returns the system on which k greedy steps reach exactly 1 − (1 − 1/k)^k of the
// optimum. Its elements are the cells of k rows and k+1 columns, row by row, and each
// column but the last weighs 1/k of what the columns before it leave. The first k sets
// are those columns and the others are the rows. The rows cover everything, but at each
// step the next column ties with them and is taken.
func Tight(k int) *System {
	s := &System{Members: make([][]int, 2*k)}
	for _, kind := range []string{"column ", "row "} {
		for i := range k {
			s.Sets = append(s.Sets, kind+strconv.Itoa(i+1))
		}
	}
	for row := range k {
		for column := range k + 1 {
			cell, weight := len(s.Elements), math.Pow(float64(k-1), float64(column))
			if column < k {
				weight *= math.Pow(float64(k), float64(k-1-column))
				s.Members[column] = append(s.Members[column], cell)
			}
			s.Members[k+row] = append(s.Members[k+row], cell)
			s.Elements, s.Weights = append(s.Elements, fmt.Sprintf("%d.%d", row+1, column+1)), append(s.Weights, weight)
		}
	}
	return s
}

// Random returns 12 sets of 24 elements. Four of them hold six elements each and cover
// everything between them; the others hold any seven, and so tempt greedy.
func Random(key rng.Key) *System {
	const sets, elements, cover = 12, 24, 4
	s, draws := &System{Weights: slices.Repeat([]float64{1}, elements)}, key.Stream()
	order := make([]int, elements)
	for j := range order {
		order[j], s.Elements = j, append(s.Elements, strconv.Itoa(j+1))
	}
	rng.Shuffle(draws, order)
	s.Members = slices.Collect(slices.Chunk(slices.Clone(order), elements/cover))
	for len(s.Members) < sets {
		rng.Shuffle(draws, order)
		s.Members = append(s.Members, slices.Clone(order[:elements/cover+1]))
	}
	rng.Shuffle(draws, s.Members)
	for x := range sets {
		s.Sets = append(s.Sets, string(rune('A'+x)))
	}
	return s
}

// Oracle returns the weight covered, as a function of the sets.
func (s *System) Oracle() submodular.Oracle {
	t := submodular.NewTable(len(s.Elements))
	for _, members := range s.Members {
		var elements []int32
		var weights []float64
		for _, j := range members {
			elements, weights = append(elements, int32(j)), append(weights, s.Weights[j])
		}
		t.Append(elements, weights)
	}
	return t.Oracle()
}

// Influence returns the spread, under independent cascade, of the network that has a node
// for each set and then for each element, and a sure arc from every set to its elements.
// Some k seeds reach k + N nodes exactly when k sets cover all N elements, so maximizing
// influence is NP-hard (Kempe, Kleinberg and Tardos 2003).
func (s *System) Influence() submodular.Oracle {
	var arcs graph.Records
	for x, members := range s.Members {
		for _, j := range members {
			arcs.Add(x, len(s.Sets)+j)
		}
	}
	g := graph.New(graph.Numbered(len(s.Sets)+len(s.Elements)), true, arcs)
	cascade := spread.NewCascade(spread.NewNetwork(g, spread.IC, slices.Repeat([]float64{1}, g.Arcs())), 1)
	return submodular.FromFunc(g.Nodes(), func(seeds []int32) float64 {
		cascade.Begin(0)
		for _, v := range seeds {
			cascade.Seed(v)
		}
		return float64(cascade.Finish())
	})
}
