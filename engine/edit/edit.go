// Package edit changes a graph by a list of edits that name nodes by id, and finds the new
// edges that would shorten its paths most.
//
// An edit costs O(n + m) however many nodes or edges it names. It makes a new graph
// that shares the columns it leaves alone, so the graph that was given never changes.
package edit

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/layout"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// MaxEdits is the length past which a list is refused.
const MaxEdits = 1000

// An Edit is one change. Do says which, and so which other fields count:
//
//	add         Nodes, at X and Y if given
//	delete      Nodes, with their edges
//	label       Nodes, Text; an empty text shows the id again
//	rename      one node of Nodes, to the id Text
//	move        Nodes, X, Y
//	set         Nodes, the attribute's name in Text, Value; no value removes theirs
//	link        Edges, with the weight Value if given
//	unlink      Edges
//	reverse     Edges
//	weigh       Edges, Value
//	weights     Value for every edge; no value makes the graph unweighted
//	directed, undirected, largest, layout, clear
type Edit struct {
	Do    string      `json:"do"`
	Nodes []string    `json:"nodes,omitempty"`
	Edges [][2]string `json:"edges,omitempty"`
	X     []float64   `json:"x,omitempty"`
	Y     []float64   `json:"y,omitempty"`
	Text  string      `json:"text,omitempty"`
	Value *float64    `json:"value,omitempty"`
}

// An editor holds the graph so far, as a clone whose columns may be replaced but not written to.
type editor struct {
	*graph.Graph
	arrange func(*graph.Graph) (x, y []float32)
}

var actions = map[string]func(*editor, Edit) error{
	"add": (*editor).add, "delete": (*editor).remove, "label": (*editor).label, "rename": (*editor).rename,
	"move": (*editor).move, "set": (*editor).set,
	"link": (*editor).link, "unlink": (*editor).unlink, "reverse": (*editor).reverse,
	"weigh": (*editor).weigh, "weights": (*editor).weighAll,
	"largest":    whole((*editor).keepLargest),
	"directed":   whole(func(g *editor) { g.Graph = g.WithDirection(true) }),
	"undirected": whole(func(g *editor) { g.Graph = g.WithDirection(false) }),
	"layout":     whole(func(g *editor) { g.X, g.Y = g.arrange(g.Graph) }),
	"clear":      whole(func(g *editor) { g.Graph = Blank() }),
}

// whole makes an action of a change that names nothing and cannot fail.
func whole(change func(*editor)) func(*editor, Edit) error {
	return func(g *editor, _ Edit) error {
		change(g)
		return nil
	}
}

// Blank returns an undirected graph with no nodes.
func Blank() *graph.Graph { return graph.New(nil, false, graph.Records{}) }

// Apply returns g after the edits, or the error of the first that cannot be made.
// The key and the progress are for laying out.
func Apply(ctx context.Context, g *graph.Graph, edits []Edit, key rng.Key, progress parallel.Progress) (*graph.Graph, error) {
	if len(edits) > MaxEdits {
		return nil, fmt.Errorf("there are %d edits, and at most %d are taken at once; one edit may name many nodes or edges", len(edits), MaxEdits)
	}
	arrange := func(g *graph.Graph) (x, y []float32) { return layout.Arrange(ctx, g, key, progress) }
	for i, e := range edits {
		act := actions[e.Do]
		if act == nil {
			return nil, unknownEdit(e.Do)
		}
		if e.Value != nil && e.Do != "set" && !(math.Abs(*e.Value) <= graph.MaxMagnitude) {
			return nil, fmt.Errorf("the weight %g is past %g, the most that an edge can have", *e.Value, graph.MaxMagnitude)
		}
		next := &editor{g.Clone(), arrange}
		if err := act(next, e); err != nil {
			if len(edits) > 1 {
				err = fmt.Errorf("edit %d (%s): %w", i+1, e.Do, err)
			}
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g = next.finish()
	}
	return g, nil
}

func unknownEdit(word string) error {
	return fmt.Errorf("there is no edit %q; choose from %s", word, strings.Join(slices.Sorted(maps.Keys(actions)), ", "))
}

// finish returns the graph without the columns that hold nothing, or the account of
// how it was read, which no longer describes it.
func (g *editor) finish() *graph.Graph {
	done := g.Clone()
	done.Origin = graph.Origin{}
	if !slices.ContainsFunc(g.Labels, func(label string) bool { return label != "" }) {
		done.Labels = nil
	}
	done.Attributes = slices.DeleteFunc(slices.Clone(g.Attributes), holdsNothing)
	if g.Edges() == 0 {
		done.Weight, done.TwoWay = nil, graph.TwoWay{}
	}
	return done
}

// kept returns the items that keep marks. An absent column stays absent.
func kept[T any](column []T, keep []bool) []T {
	if column == nil {
		return nil
	}
	left := make([]T, 0, len(column))
	for i, item := range column {
		if keep[i] {
			left = append(left, item)
		}
	}
	return left
}

// allBut marks the numbers below n that are not listed.
func allBut(n int, listed []int32) []bool {
	keep := slices.Repeat([]bool{true}, n)
	for _, i := range listed {
		keep[i] = false
	}
	return keep
}

// renumbered returns the place of each kept item among the kept.
func renumbered(keep []bool) []int32 {
	places, next := make([]int32, len(keep)), int32(0)
	for i, stays := range keep {
		if places[i] = next; stays {
			next++
		}
	}
	return places
}

// with returns a copy of a column, with the value at the listed places.
func with[T any](column []T, places []int32, value T) []T {
	column = slices.Clone(column)
	for _, i := range places {
		column[i] = value
	}
	return column
}

// extended returns a copy of a column, with the value n more times.
func extended[T any](column []T, value T, n int) []T {
	return slices.Concat(column, slices.Repeat([]T{value}, n))
}
