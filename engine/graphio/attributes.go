package graphio

import (
	"math"
	"slices"
	"strings"

	"cascadelab/engine/graph"
)

// MaxAttributes is the number of attributes of nodes past which the others are dropped.
const MaxAttributes = 256

// labelNames are the bare names that mean a node's label, the surest first.
var labelNames = []string{"label", "name", "title", "sharedname", "nodelabel"}

// nodeData collects the named values of nodes. Its columns may be shorter than the list of nodes.
type nodeData struct {
	labels     []string
	labelRanks []uint8
	columns    []*nodeColumn
	cells      int // in all columns
	byName     map[string]*nodeColumn
	x, y       []float64 // positions that a format states as such, y growing downwards
	screenY    bool      // an attribute named y grows downwards too
}

type nodeColumn struct {
	name      string
	labelRank uint8
	values    []float64
	dropped   bool // it holds text, or there is no room for it
}

// label names a node, unless it has a label from a surer source.
func (d *nodeData) label(v int32, text string, rank uint8) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	if more := int(v) + 1 - len(d.labels); more > 0 {
		d.labels, d.labelRanks = append(d.labels, make([]string, more)...), append(d.labelRanks, make([]uint8, more)...)
	}
	if rank > d.labelRanks[v] {
		d.labels[v], d.labelRanks[v] = text, rank
	}
}

// The ranks of labels that do not come from [labelNames].
const (
	guessedLabel = 1
	statedLabel  = 100
)

// place sets a node's position from text, with y growing downwards unless up is set.
func (d *nodeData) place(v int32, xText, yText string, up bool) {
	x, okX := plainNumber(strings.TrimSpace(xText))
	y, okY := plainNumber(strings.TrimSpace(yText))
	if up {
		y = 0 - y
	}
	if okX && okY {
		d.x, d.y = padded(d.x, int(v)+1), padded(d.y, int(v)+1)
		d.x[v], d.y[v] = x, y
	}
}

func (d *nodeData) column(name string) *nodeColumn {
	c := d.byName[name]
	if c == nil {
		c = &nodeColumn{name: strings.Clone(name), dropped: len(d.columns) >= MaxAttributes}
		if at := slices.Index(labelNames, bare(name)); at >= 0 {
			c.labelRank = uint8(statedLabel - 1 - at)
		}
		if d.byName == nil {
			d.byName = map[string]*nodeColumn{}
		}
		d.byName[name], d.columns = c, append(d.columns, c)
	}
	return c
}

// nodeValue takes a named value of a node. A name is kept if all its values are numbers.
func (d *nodeData) nodeValue(v int32, name, text string) {
	c := d.column(name)
	text = strings.TrimSpace(text)
	if c.labelRank > 0 {
		d.label(v, text, c.labelRank)
	} else if x, ok := plainNumber(text); ok {
		d.nodeNumber(v, c, x)
	} else if !IsMissing(text) {
		c.dropped, c.values = true, nil
	}
}

func (d *nodeData) nodeNumber(v int32, c *nodeColumn, x float64) {
	if more := int(v) + 1 - len(c.values); more > 0 && !c.dropped {
		if d.cells += more; d.cells > MaxCells {
			c.dropped, c.values = true, nil
		}
	}
	if !c.dropped {
		c.values = padded(c.values, int(v)+1)
		c.values[v] = x
	}
}

// finishNodes gives the graph its labels, attributes and positions.
func (b *builder) finishNodes(g *graph.Graph, order []int32) {
	if b.labels != nil {
		labels := reordered(b.labels, order, "")
		for v, label := range labels {
			if label == strings.TrimSpace(g.IDs[v]) {
				labels[v] = ""
			}
		}
		if slices.Max(labels) != "" {
			g.Labels = detach(labels)
		}
	}
	var dropped examples
	for _, c := range b.columns {
		if c.dropped || c.values != nil && len(g.Attributes) > 3 && len(g.Attributes)*len(order) > MaxCells {
			dropped.addName(c.name)
		} else if c.values != nil {
			g.Attributes = append(g.Attributes, graph.Attribute{Name: c.name, Values: reordered(c.values, order, math.NaN())})
		}
	}
	if dropped.count > 0 {
		b.note("Nodes keep their labels and numbers, and not their %s.", dropped)
	}

	find := func(names ...string) int {
		return slices.IndexFunc(g.Attributes, func(a graph.Attribute) bool { return slices.Contains(names, bare(a.Name)) })
	}
	x, y := find("x"), find("y")
	east, north := find("longitude", "lon", "lng", "long"), find("latitude", "lat")
	switch {
	case b.x != nil && b.position(g, reordered(b.x, order, math.NaN()), reordered(b.y, order, math.NaN()), 1, 1):
	case x >= 0 && y >= 0:
		flip := -1.0
		if b.screenY {
			flip = 1
		}
		if b.position(g, g.Attributes[x].Values, g.Attributes[y].Values, 1, flip) {
			g.Attributes = slices.Delete(slices.Delete(g.Attributes, max(x, y), max(x, y)+1), min(x, y), min(x, y)+1)
		}
	case east >= 0 && north >= 0:
		// An equirectangular map, true to scale at the middle latitude.
		latitudes := g.Attributes[north].Values
		middle := (slices.Min(latitudes) + slices.Max(latitudes)) / 2
		b.position(g, g.Attributes[east].Values, latitudes, max(0.1, math.Cos(middle*math.Pi/180)), -1)
	}
}

// position gives the graph scaled positions, if every node has one and they are not all the same.
func (b *builder) position(g *graph.Graph, x, y []float64, scaleX, scaleY float64) bool {
	var lacking examples
	apart := len(x) == 1
	for v := range x {
		if !(math.Abs(x[v]) <= graph.MaxMagnitude && math.Abs(y[v]) <= graph.MaxMagnitude) {
			lacking.addName(g.IDs[v])
		}
		apart = apart || x[v] != x[0] || y[v] != y[0]
	}
	if lacking.count > 0 {
		b.note("The positions were not used, since there is none for %s.", lacking)
	}
	if lacking.count > 0 || !apart {
		return false
	}
	g.X, g.Y = make([]float32, len(x)), make([]float32, len(x))
	for v := range x {
		g.X[v], g.Y[v] = float32(x[v]*scaleX), float32(y[v]*scaleY)+0
	}
	return true
}
