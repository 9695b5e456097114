package scenario

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
)

// The packed form of a graph is the one that links hold. It has the columns of the stored form,
// written so that deflate does well on them. docs/sharing.md gives the layout.
const (
	isDirected = 1 << iota
	hasLabels
	hasPositions
	hasWeights

	maxDecimals = 9  // of a column of numbers that is written as whole numbers
	maxCounted  = 24 // the length of a text that may be written as the one before plus 1
)

func packGraph(g *graph.Graph) []byte {
	n, flags := g.Nodes(), 0
	for bit, set := range []bool{g.Directed, len(g.Labels) > 0, len(g.X) > 0, len(g.Weight) > 0} {
		if set {
			flags |= 1 << bit
		}
	}
	b := appendCounts(nil, flags, n, g.Edges(), len(g.Attributes), len(g.TwoWay.Edges), len(g.Origin.Notes), g.Origin.SelfLoops, g.Origin.Duplicates)
	b = appendTexts(appendTexts(appendTexts(b, g.Origin.Notes), g.IDs), g.Labels)
	if flags&hasPositions != 0 {
		grid := gridFor(g)
		b = binary.AppendVarint(b, int64(grid))
		for _, column := range [][]float32{g.X, g.Y} {
			least := grid.cell(slices.Min(column))
			b = binary.AppendVarint(b, least)
			for _, x := range column {
				b = appendCounts(b, int(grid.cell(x)-least))
			}
		}
	}
	before := 0
	for _, u := range g.From {
		b, before = appendCounts(b, (int(u)-before+n)%n), int(u)
	}
	for e, v := range g.To {
		b = appendCounts(b, (int(v-g.From[e])+n)%n)
	}
	before = 0
	for _, e := range g.TwoWay.Edges {
		b, before = binary.AppendVarint(b, int64(int(e)-before)), int(e)
	}
	if flags&hasWeights != 0 {
		b = appendNumbers(b, slices.Concat(g.Weight, g.TwoWay.Forward, g.TwoWay.Back))
	}
	for _, a := range g.Attributes {
		b = appendNumbers(appendBytes(b, []byte(a.Name)), a.Values)
	}
	return b
}

func unpackGraph(packed []byte) (*graph.Graph, error) {
	r := &reader{rest: packed}
	flags, n, m := r.count(2*hasWeights-1), r.count(maxLinkNodes), r.count(maxLinkEdges)
	attributes, twoWay, notes := r.count(min(maxAttributes, len(packed)/(n+1))), r.count(m), r.count(min(len(packed), maxLinkNodes))
	g := &graph.Graph{Directed: flags&isDirected != 0}
	g.Origin = graph.Origin{SelfLoops: r.count(math.MaxInt32), Duplicates: r.count(math.MaxInt32), Notes: r.texts(notes)}
	if r.failed || n == 0 && m > 0 || n+m > len(r.rest) {
		return nil, errAltered
	}
	if g.IDs = r.texts(n); flags&hasLabels != 0 {
		g.Labels = r.texts(n)
	}
	if flags&hasPositions != 0 {
		grid := grid(r.signed())
		g.X, g.Y = r.positions(n, grid), r.positions(n, grid)
	}
	g.From, g.To = make([]int32, m), make([]int32, m)
	for e, before := 0, 0; e < m; e++ {
		before = (before + r.count(n-1)) % n
		g.From[e] = int32(before)
	}
	for e, u := range g.From {
		g.To[e] = int32((int(u) + r.count(n-1)) % n)
	}
	for e := int32(0); len(g.TwoWay.Edges) < twoWay; {
		e += int32(r.signed())
		g.TwoWay.Edges = append(g.TwoWay.Edges, e)
	}
	if flags&hasWeights != 0 {
		weights := r.numbers(m + 2*twoWay)
		g.Weight, g.TwoWay.Forward, g.TwoWay.Back = weights[:m], weights[m:m+twoWay], weights[m+twoWay:]
	}
	for len(g.Attributes) < attributes && !r.failed {
		g.Attributes = append(g.Attributes, graph.Attribute{Name: string(r.bytes()), Values: r.numbers(n)})
	}
	if r.failed || len(r.rest) > 0 {
		return nil, errAltered
	}
	return acceptGraph(g.Encode())
}

func appendCounts(b []byte, counts ...int) []byte {
	for _, n := range counts {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return b
}

func appendBytes(b, data []byte) []byte { return append(appendCounts(b, len(data)), data...) }

// successor returns a short text with 1 added to the number that it ends in, or else "".
func successor(text string) string {
	stem := strings.TrimRight(text, "0123456789")
	number, err := strconv.ParseInt(text[len(stem):], 10, 32)
	if err != nil || len(text) > maxCounted {
		return ""
	}
	return stem + strconv.FormatInt(number+1, 10)
}

// appendTexts writes 0 for the successor of the text before, and else the length plus 1 and the text.
func appendTexts(b []byte, texts []string) []byte {
	before := ""
	for _, text := range texts {
		if text == successor(before) {
			b = append(b, 0)
		} else {
			b = append(appendCounts(b, len(text)+1), text...)
		}
		before = text
	}
	return b
}

// appendNumbers writes numbers exactly: as whole numbers after the count of their decimals,
// if they have few, and else as they lie in memory.
func appendNumbers(b []byte, values []float64) []byte {
	for decimals := range maxDecimals + 1 {
		scale := math.Pow10(decimals)
		inexact := func(x float64) bool {
			whole := math.Round(x * scale)
			return !math.IsNaN(x) && (math.Abs(whole) > 1<<52 || math.Float64bits(float64(int64(whole))/scale) != math.Float64bits(x))
		}
		if slices.ContainsFunc(values, inexact) {
			continue
		}
		b = appendCounts(b, decimals)
		for _, x := range values {
			switch whole := math.Round(x * scale); {
			case math.IsNaN(x):
				b = binary.AppendVarint(b, 0)
			case whole < 0:
				b = binary.AppendVarint(b, int64(whole))
			default:
				b = binary.AppendVarint(b, int64(whole)+1)
			}
		}
		return b
	}
	b, _ = binary.Append(appendCounts(b, maxDecimals+1), binary.LittleEndian, values) // cannot fail for numbers
	return b
}

// A reader yields zero values once it has failed.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fail() { r.rest, r.failed = nil, true }

func (r *reader) count(most int) int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > uint64(most) {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) signed() int64 {
	n, size := binary.Varint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *reader) take(n int) (data []byte) {
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	data, r.rest = r.rest[:n:n], r.rest[n:]
	return data
}

func (r *reader) bytes() []byte { return r.take(r.count(len(r.rest))) }

func (r *reader) texts(n int) []string {
	texts, before := make([]string, n), ""
	for i := range texts {
		if size := r.count(len(r.rest)); size > 0 {
			texts[i] = string(r.take(size - 1))
		} else {
			texts[i] = successor(before)
		}
		before = texts[i]
	}
	return texts
}

func (r *reader) positions(n int, grid grid) []float32 {
	values, least := make([]float32, n), r.signed()
	for v := range values {
		values[v] = grid.position(least + int64(r.count(1<<40)))
	}
	return values
}

func (r *reader) numbers(n int) []float64 {
	values, decimals := make([]float64, n), r.count(maxDecimals+1)
	if decimals > maxDecimals {
		_, _ = binary.Decode(r.take(8*n), binary.LittleEndian, values) // take has noted a failure
		return values
	}
	for i := range values {
		switch whole := r.signed(); {
		case whole == 0:
			values[i] = math.NaN()
		case whole < 0:
			values[i] = float64(whole) / math.Pow10(decimals)
		default:
			values[i] = float64(whole-1) / math.Pow10(decimals)
		}
	}
	return values
}
