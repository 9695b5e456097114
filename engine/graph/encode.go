package graph

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// The stored form of a graph is the magic text, a version byte, and then the
// fields in the order of [Graph.Encode]. Counts are unsigned varints; a column is
// its length and its little-endian values; text is its length and its UTF-8 bytes.
const (
	magic   = "CLGR"
	version = 1
)

var errDamaged = errors.New("the stored network is damaged")

// Encode returns the graph in the form that the library and scenario files keep.
func (g *Graph) Encode() []byte {
	b := make([]byte, 0, 64+20*g.Nodes()+8*(g.Edges()+len(g.Weight)))
	b = append(append(b, magic...), version, 0)
	if g.Directed {
		b[len(b)-1] = 1
	}
	b = appendTexts(appendTexts(b, g.IDs), g.Labels)
	b = appendColumn(appendColumn(b, g.X), g.Y)
	b = appendCount(b, len(g.Attributes))
	for _, a := range g.Attributes {
		b = appendColumn(appendTexts(b, []string{a.Name}), a.Values)
	}
	b = appendColumn(appendColumn(appendColumn(b, g.From), g.To), g.Weight)
	b = appendColumn(appendColumn(appendColumn(b, g.TwoWay.Edges), g.TwoWay.Forward), g.TwoWay.Back)
	b = appendCount(appendCount(b, g.Origin.SelfLoops), g.Origin.Duplicates)
	return appendTexts(b, g.Origin.Notes)
}

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendColumn[T int32 | float32 | float64](b []byte, column []T) []byte {
	b, _ = binary.Append(appendCount(b, len(column)), binary.LittleEndian, column) // cannot fail for numbers
	return b
}

func appendTexts(b []byte, texts []string) []byte {
	b = appendCount(b, len(texts))
	for _, text := range texts {
		b = append(appendCount(b, len(text)), text...)
	}
	return b
}

// Decode reads what [Graph.Encode] wrote, and checks it.
func Decode(data []byte) (*Graph, error) {
	rest, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok || len(rest) < 2 {
		return nil, errDamaged
	}
	if rest[0] != version {
		return nil, fmt.Errorf("the network was stored by a newer Cascade Lab (format %d); reload the page or update the program", rest[0])
	}
	d := &decoder{rest: rest[2:]}
	g := &Graph{Directed: rest[1] == 1, derived: new(derived)}
	g.IDs, g.Labels = d.texts(), d.texts()
	g.X, g.Y = column[float32](d), column[float32](d)
	for range d.length(3) {
		name := d.texts()
		if len(name) != 1 {
			return nil, errDamaged
		}
		g.Attributes = append(g.Attributes, Attribute{name[0], column[float64](d)})
	}
	g.From, g.To, g.Weight = column[int32](d), column[int32](d), column[float64](d)
	g.TwoWay = TwoWay{column[int32](d), column[float64](d), column[float64](d)}
	g.Origin = Origin{d.count(), d.count(), d.texts()}
	if d.failed || len(d.rest) > 0 || !g.consistent() {
		return nil, errDamaged
	}
	return g, nil
}

// consistent reports whether the columns fit together.
func (g *Graph) consistent() bool {
	n, m := g.Nodes(), g.Edges()
	optional := func(length, want int) bool { return length == 0 || length == want }
	within := func(values []int32, limit int) bool {
		return !slices.ContainsFunc(values, func(v int32) bool { return v < 0 || int(v) >= limit })
	}
	twoWayWeights := 0
	if g.Weight != nil {
		twoWayWeights = len(g.TwoWay.Edges)
	}
	return n <= MaxNodes && m <= MaxEdges && len(g.To) == m &&
		optional(len(g.Labels), n) && optional(len(g.X), n) && len(g.Y) == len(g.X) && optional(len(g.Weight), m) &&
		len(g.TwoWay.Forward) == twoWayWeights && len(g.TwoWay.Back) == twoWayWeights &&
		!slices.ContainsFunc(g.Attributes, func(a Attribute) bool { return len(a.Values) != n }) &&
		within(g.From, n) && within(g.To, n) && within(g.TwoWay.Edges, m)
}

// A decoder yields zero values once it has failed.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) count() int {
	n, size := binary.Uvarint(d.rest)
	if d.failed || size <= 0 || n > math.MaxInt32 {
		d.failed = true
		return 0
	}
	d.rest = d.rest[size:]
	return int(n)
}

// length reads a number of items, which must fit in the data at itemSize bytes each.
func (d *decoder) length(itemSize int) int {
	n := d.count()
	if n*itemSize > len(d.rest) {
		d.failed = true
		return 0
	}
	return n
}

func (d *decoder) texts() []string {
	n := d.length(1)
	if n == 0 {
		return nil
	}
	texts := make([]string, n)
	for i := range texts {
		size := d.length(1)
		texts[i], d.rest = string(d.rest[:size]), d.rest[size:]
	}
	return texts
}

func column[T int32 | float32 | float64](d *decoder) []T {
	n := d.length(binary.Size(T(0)))
	if n == 0 {
		return nil
	}
	values := make([]T, n)
	size, _ := binary.Decode(d.rest, binary.LittleEndian, values) // length checked that they fit
	d.rest = d.rest[size:]
	return values
}
