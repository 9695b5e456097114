package graphio

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
)

// MaxUnlisted is how many more nodes a file may declare than it has bytes.
const MaxUnlisted = 1_000_000

// A direction is what a file says about all its edges, or about one.
type direction uint8

const (
	unstated direction = iota
	oneWay
	bothWays
)

// directionOf reads the words that formats use for a direction, or for "is it directed?".
func directionOf(word string) direction {
	switch strings.ToLower(word) {
	case "directed", "true", "1", "yes":
		return oneWay
	case "undirected", "mutual", "false", "0", "no":
		return bothWays
	}
	return unstated
}

// A builder collects what the reader of any format finds, and makes the graph.
type builder struct {
	*Reading
	report
	opt Options

	nodes    nodeIndex
	declared []int32 // the nodes that the file lists, in its order
	nodeData

	records   graph.Records
	keepLines bool
	lines     []int32 // of each record, if they are kept
	edgeData

	endsGuessed bool // a table's header did not name them

	stated     direction // for the whole file
	arcs       int       // records that are one-way by their own word
	undirected []int32   // records that are two-way by their own word
}

func newBuilder(opt Options, keepLines bool) *builder {
	return &builder{Reading: &Reading{}, opt: opt, keepLines: keepLines}
}

// declare adds a node that the file lists.
func (b *builder) declare(id string, line int) (int32, error) {
	if id == "" {
		return 0, errorAt(line, "a node has no id")
	}
	v := b.nodes.add(id)
	b.declared = append(b.declared, v)
	return v, nil
}

// numberNodes adds the nodes that a file declares by their count alone.
func (b *builder) numberNodes(prefix string, first, count, line int) error {
	if most := min(graph.MaxNodes, MaxUnlisted+4*b.nodes.smallLimit); count > most {
		return errorAt(line, "%d nodes are declared, and a file of this size may have %d at most", count, most)
	}
	b.nodes.ids = slices.Grow(b.nodes.ids, count)
	for i := range count {
		if prefix == "" {
			b.nodes.addNumber(first + i)
		} else {
			b.nodes.add(prefix + strconv.Itoa(first+i))
		}
	}
	return nil
}

var errTooBig = fmt.Errorf("the network has more than %d nodes or %d edges, the most that can be read", graph.MaxNodes, graph.MaxEdges)

// expectLines makes room for a record on each line, since growing step by step would copy them five times over.
func (b *builder) expectLines(text string, weighted bool) {
	r, lines := &b.records, min(countLines(text), len(text)/len("1 2\n"), graph.MaxEdges)+1
	r.From, r.To = make([]int32, 0, lines), make([]int32, 0, lines)
	if weighted {
		r.Weight = make([]float64, 0, lines)
	}
}

// link adds a record between two nodes.
func (b *builder) link(u, v int32, line int) error {
	r := &b.records
	if len(r.From) >= graph.MaxEdges || len(b.nodes.ids) > graph.MaxNodes {
		return &lineError{line, errTooBig}
	}
	r.From, r.To = append(roomFor(r.From, 1), u), append(roomFor(r.To, 1), v)
	if b.keepLines {
		b.lines = append(b.lines, int32(line))
	}
	return nil
}

// edge adds a record between two ids.
func (b *builder) edge(from, to string, line int) error {
	if from == "" || to == "" {
		return errorAt(line, "an edge lacks its source or its target")
	}
	return b.link(b.nodes.add(from), b.nodes.add(to), line)
}

// direct sets the direction of the last record.
func (b *builder) direct(d direction) {
	switch d {
	case oneWay:
		b.arcs++
	case bothWays:
		b.undirected = append(b.undirected, int32(len(b.records.From)-1))
	}
}

// finish makes the graph.
func (b *builder) finish() error {
	if len(b.nodes.ids) == 0 {
		return errors.New("it holds no nodes or edges")
	}
	if len(b.nodes.ids) > graph.MaxNodes {
		return errTooBig
	}
	if err := b.finishWeights(); err != nil {
		return err
	}
	directed := b.finishDirection()
	order := b.finishOrder()
	r := b.records
	if b.opt.WeightColumn == repeatWeights && !directed {
		for i, u := range r.From { // so that a-b and b-a count as two
			r.From[i], r.To[i] = min(u, r.To[i]), max(u, r.To[i])
		}
	}
	if b.keepLines {
		r.From, r.To = slices.Clone(r.From), slices.Clone(r.To)
	}
	ids := detach(reordered(b.nodes.ids, order, ""))
	b.nodes = nodeIndex{} // lets go of the file's text
	g := graph.New(ids, directed, r)
	b.finishNodes(g, order)
	b.noteMerges(g)
	g.Origin.Notes = b.Notes
	b.Graph, b.Doubts = g, b.doubts
	return nil
}

// finishDirection decides whether the graph is directed. If the file has edges of both
// kinds, each two-way edge becomes two arcs.
func (b *builder) finishDirection() (directed bool) {
	r := &b.records
	others := len(r.From) - b.arcs - len(b.undirected)
	directed = b.arcs > 0 || b.stated == oneWay && (others > 0 || len(r.From) == 0)
	mixed := directed && len(b.undirected) > 0
	b.DirectionStated = b.stated != unstated || others < len(r.From)
	if b.opt.Directed != nil {
		directed = *b.opt.Directed
	} else if !b.DirectionStated {
		b.note("The file does not say whether its edges are directed, so they were read as undirected.")
	}
	if mixed && directed {
		b.note("The file has both kinds of edge, so it was read as directed, with two arcs for each of its %s.", count(len(b.undirected), "undirected edge"))
		for _, i := range b.undirected {
			if r.From[i] == r.To[i] {
				continue
			}
			r.From, r.To = append(r.From, r.To[i]), append(r.To, r.From[i])
			if r.Weight != nil {
				r.Weight = append(r.Weight, r.Weight[i])
			}
			if b.keepLines {
				b.lines = append(b.lines, b.lines[i])
			}
		}
	}
	b.Chosen.Directed = &directed
	return directed
}

// finishOrder returns the nodes in their final order, and renumbers the records to match.
func (b *builder) finishOrder() []int32 {
	ids := b.nodes.ids
	listed := make([]bool, len(ids))
	order := make([]int32, 0, len(ids))
	var twice, undeclared examples
	for _, v := range b.declared {
		if listed[v] {
			twice.addName(ids[v])
			continue
		}
		listed[v], order = true, append(order, v)
	}
	for v := range ids {
		if !listed[v] {
			order = append(order, int32(v))
			undeclared.addName(ids[v])
		}
	}
	if twice.count > 0 {
		b.doubt("Merged nodes that are listed more than once: %s.", twice)
	}
	if undeclared.count > 0 && b.declared != nil {
		b.note("Added %s that edges name and the list of nodes lacks: %s.", count(undeclared.count, "node"), undeclared)
	}
	if numeric := b.nodes.numericOrder(); numeric != nil {
		order = numeric
	}
	if slices.IsSorted(order) {
		return order
	}
	place := make([]int32, len(ids))
	for i, v := range order {
		place[v] = int32(i)
	}
	r := b.records
	for i, u := range r.From {
		r.From[i], r.To[i] = place[u], place[r.To[i]]
	}
	return order
}

func (b *builder) noteMerges(g *graph.Graph) {
	if n := g.Origin.SelfLoops; n > 0 {
		b.note("Dropped %s.", count(n, "self-loop"))
	}
	if n := g.Origin.Duplicates; n > 0 {
		how := ""
		if g.Weight != nil {
			how = ", adding up the weights"
		}
		for i, forward := range g.TwoWay.Forward {
			if forward == g.TwoWay.Back[i] {
				how += " (an edge listed both ways with the same weight keeps that weight)"
				break
			}
		}
		b.note("Merged %s%s.", count(n, "repeated edge"), how)
	}
	// The graph's edges are the first records of their kind, in the order of the file.
	var loops, repeats examples
	e := 0
	for i, line := range b.lines {
		switch u, v := b.records.From[i], b.records.To[i]; {
		case line == 0: // the format has no lines
		case u == v:
			loops.addLine(int(line))
		case e < g.Edges() && g.From[e] == u && g.To[e] == v:
			e++
		default:
			repeats.addLine(int(line))
		}
	}
	b.LoopLines, b.RepeatLines = loops.lines, repeats.lines
}

// examples counts things, and remembers the first few by name or by line.
type examples struct {
	count int
	names []string
	lines []int
}

const mostExamples = 5

func (e *examples) addName(name string) {
	if e.count++; len(e.names) < mostExamples {
		e.names = append(e.names, quote(name))
	}
}

func (e *examples) addLine(line int) {
	if e.count++; len(e.lines) < mostExamples && !slices.Contains(e.lines, line) {
		e.lines, e.names = append(e.lines, line), append(e.names, "line "+strconv.Itoa(line))
	}
}

func (e examples) String() string {
	if more := e.count - len(e.names); more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(e.names, ", "), more)
	}
	return strings.Join(e.names, ", ")
}

// count returns "1 node" or "2 nodes".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// padded returns values at least n long, with NaN for those that are missing.
func padded(values []float64, n int) []float64 {
	for len(values) < n {
		values = append(values, math.NaN())
	}
	return values
}
