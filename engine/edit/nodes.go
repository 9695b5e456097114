package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
)

// MaxText is the most characters in a new id, label or attribute name.
const MaxText = 1000

// tidy returns text without the spaces around it, if it is one line of a sane length.
func tidy(what, text string) (string, error) {
	text = strings.TrimSpace(text)
	if utf8.RuneCountInString(text) > MaxText || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return "", fmt.Errorf("%s must be one line of at most %d characters", what, MaxText)
	}
	return text, nil
}

// freeID returns the tidied id, if no node has it.
func (g *editor) freeID(text string) (string, error) {
	id, err := tidy("an id", text)
	if err != nil {
		return "", err
	}
	if id == "" {
		return "", errors.New("an id cannot be empty")
	}
	if _, taken := g.Find(id); taken {
		return "", fmt.Errorf("there is already a node %q", id)
	}
	return id, nil
}

func (e Edit) checkPositions() error {
	if len(e.X) != len(e.Nodes) || len(e.Y) != len(e.Nodes) {
		return fmt.Errorf("x and y have %d and %d values for %d nodes", len(e.X), len(e.Y), len(e.Nodes))
	}
	for i, id := range e.Nodes {
		if !(max(math.Abs(e.X[i]), math.Abs(e.Y[i])) <= graph.MaxMagnitude) {
			return fmt.Errorf("the position of node %q is out of reach", id)
		}
	}
	return nil
}

// place gives the graph positions if it has none.
func (g *editor) place() {
	if g.X == nil {
		g.X, g.Y = g.arrange(g.Graph)
	}
}

func (g *editor) add(e Edit) error {
	if g.Nodes()+len(e.Nodes) > graph.MaxNodes {
		return fmt.Errorf("a network has at most %d nodes", graph.MaxNodes)
	}
	ids, seen := slices.Clip(g.IDs), make(map[string]bool, len(e.Nodes))
	for _, text := range e.Nodes {
		id, err := g.freeID(text)
		if err != nil {
			return err
		}
		if seen[id] {
			return fmt.Errorf("node %q is added twice", id)
		}
		ids, seen[id] = append(ids, id), true
	}
	if err := g.addPositions(e); err != nil {
		return err
	}
	g.IDs, g.Attributes = ids, slices.Clone(g.Attributes)
	if g.Labels != nil {
		g.Labels = extended(g.Labels, "", len(e.Nodes))
	}
	for i, a := range g.Attributes {
		g.Attributes[i].Values = extended(a.Values, math.NaN(), len(e.Nodes))
	}
	return nil
}

// addPositions places new nodes where the edit says, or else in a row under the drawing, if there is one.
func (g *editor) addPositions(e Edit) error {
	if len(e.X)+len(e.Y) == 0 {
		if len(g.X) == 0 {
			g.X, g.Y = nil, nil
			return nil
		}
		left, bottom := float64(slices.Min(g.X)), float64(slices.Max(g.Y))
		gap := max(1, (float64(slices.Max(g.X))-left)/math.Sqrt(float64(g.Nodes())))
		for i := range e.Nodes {
			e.X, e.Y = append(e.X, left+float64(gap*float64(i))), append(e.Y, bottom+gap)
		}
	}
	if err := e.checkPositions(); err != nil {
		return err
	}
	g.place()
	g.X, g.Y = slices.Clip(g.X), slices.Clip(g.Y)
	for i := range e.Nodes {
		g.X, g.Y = append(g.X, float32(e.X[i])), append(g.Y, float32(e.Y[i]))
	}
	return nil
}

func (g *editor) move(e Edit) error {
	if err := e.checkPositions(); err != nil {
		return err
	}
	if _, err := g.FindAll(e.Nodes); err != nil {
		return err
	}
	g.place()
	g.X, g.Y = slices.Clone(g.X), slices.Clone(g.Y)
	for i, id := range e.Nodes {
		v, _ := g.Find(id)
		g.X[v], g.Y[v] = float32(e.X[i]), float32(e.Y[i])
	}
	return nil
}

func (g *editor) remove(e Edit) error {
	nodes, err := g.FindAll(e.Nodes)
	if err == nil {
		g.keepNodes(allBut(g.Nodes(), nodes))
	}
	return err
}

// keepLargest ignores direction, and takes the first of components that tie.
func (g *editor) keepLargest() {
	component, sizes := g.Components()
	largest := slices.Index(sizes, slices.Max(append(sizes, 0)))
	keep := make([]bool, g.Nodes())
	for v, c := range component {
		keep[v] = int(c) == largest
	}
	g.keepNodes(keep)
}

func (g *editor) keepNodes(keep []bool) {
	edges := make([]bool, g.Edges())
	for e, u := range g.From {
		edges[e] = keep[u] && keep[g.To[e]]
	}
	g.keepEdges(edges)
	places := renumbered(keep)
	for e, u := range g.From { // keepEdges has made these columns our own
		g.From[e], g.To[e] = places[u], places[g.To[e]]
	}
	g.IDs, g.Labels, g.X, g.Y = kept(g.IDs, keep), kept(g.Labels, keep), kept(g.X, keep), kept(g.Y, keep)
	g.Attributes = slices.Clone(g.Attributes)
	for i, a := range g.Attributes {
		g.Attributes[i].Values = kept(a.Values, keep)
	}
}

func (g *editor) label(e Edit) error {
	nodes, err := g.FindAll(e.Nodes)
	if err != nil {
		return err
	}
	label, err := tidy("a name", e.Text)
	if g.Labels == nil {
		g.Labels = make([]string, g.Nodes())
	}
	g.Labels = with(g.Labels, nodes, label)
	return err
}

func (g *editor) rename(e Edit) error {
	nodes, err := g.FindAll(e.Nodes)
	switch {
	case err != nil:
		return err
	case len(nodes) != 1:
		return fmt.Errorf("an id is for one node, not %d", len(nodes))
	case e.Text == e.Nodes[0]:
		return nil
	}
	id, err := g.freeID(e.Text)
	g.IDs = with(g.IDs, nodes, id)
	return err
}

func (g *editor) set(e Edit) error {
	nodes, err := g.FindAll(e.Nodes)
	if err != nil {
		return err
	}
	g.Attributes = slices.Clone(g.Attributes)
	a, err := g.attribute(e.Text)
	if err != nil {
		return err
	}
	value := math.NaN()
	if e.Value != nil {
		value = *e.Value
	}
	if value < 0 && strings.EqualFold(a.Name, "threshold") {
		return fmt.Errorf("a threshold cannot be %v: give a number of neighbours, or their share from 0 to 1", value)
	}
	a.Values = with(a.Values, nodes, value)
	return nil
}

// attribute returns the attribute of that name, in any letter case, and adds it if there is none.
func (g *editor) attribute(text string) (*graph.Attribute, error) {
	i := slices.IndexFunc(g.Attributes, func(a graph.Attribute) bool { return a.Name == text })
	if i < 0 {
		i = slices.IndexFunc(g.Attributes, func(a graph.Attribute) bool { return strings.EqualFold(a.Name, strings.TrimSpace(text)) })
	}
	if i >= 0 {
		return &g.Attributes[i], nil
	}
	name, err := tidy("an attribute's name", text)
	switch {
	case err != nil:
		return nil, err
	case slices.Contains([]string{"", "id", "label", "x", "y"}, strings.ToLower(name)):
		return nil, fmt.Errorf("an attribute cannot be called %q", name)
	case len(g.Attributes) >= graphio.MaxAttributes:
		return nil, fmt.Errorf("a network has at most %d attributes", graphio.MaxAttributes)
	}
	g.Attributes = append(g.Attributes, graph.Attribute{Name: name, Values: extended(nil, math.NaN(), g.Nodes())})
	return &g.Attributes[len(g.Attributes)-1], nil
}

func holdsNothing(a graph.Attribute) bool {
	return !slices.ContainsFunc(a.Values, func(x float64) bool { return !math.IsNaN(x) })
}
