//go:build !core

package graphio

import (
	"errors"
	"slices"
	"strings"
)

// A dotReader reads Graphviz's language statement by statement, and builds no tree.
type dotReader struct {
	*builder
	dotScanner
	room     int     // for more records: {a b} -> {c d} makes many from little text
	mentions []int32 // the nodes named so far within the open subgraphs
	depth    int

	// The open statements' nodes, and where each end of their edges stops among those.
	ends  []int32
	stops []int
}

type dotAttribute struct {
	key, value string
	html       bool
}

// dotDefaults are the attributes that "node [...]" and "edge [...]" have set.
type dotDefaults struct{ node, edge []dotAttribute }

func (b *builder) readDOT(text string) error {
	r := &dotReader{builder: b, dotScanner: dotScanner{text: text, line: 1}, room: MaxUnlisted + len(text)}
	r.next()
	graphs := 0
	for ; graphs == 0 || r.kind != 0; graphs++ {
		if err := r.graph(); err != nil {
			return err
		}
		r.skip(';')
		r.builder = newBuilder(Options{WeightColumn: noWeights}, false) // the others are only counted
	}
	b.noteOtherGraphs(graphs)
	return nil
}

// graph reads "strict digraph name { ... }".
func (r *dotReader) graph() error {
	if r.atKeyword("strict") {
		r.next()
	}
	if r.stated = bothWays; r.atKeyword("digraph") {
		r.stated = oneWay
	} else if !r.atKeyword("graph") {
		return r.expected("graph or digraph")
	}
	r.next()
	return r.body(dotDefaults{})
}

// body reads an optional name, and statements in braces.
func (r *dotReader) body(defaults dotDefaults) error {
	if r.atID() {
		if _, err := r.id(); err != nil {
			return err
		}
	}
	if r.depth++; r.depth > MaxDepth {
		return &lineError{r.line, errTooDeep}
	}
	if !r.skip('{') {
		return r.expected("{")
	}
	for !r.skip('}') {
		if r.depth == 1 {
			r.mentions = r.mentions[:0]
		}
		if err := r.statement(&defaults); err != nil {
			return err
		}
	}
	r.depth--
	return nil
}

func (r *dotReader) statement(defaults *dotDefaults) (err error) {
	switch {
	case r.skip(';'):
	case r.atKeyword("node"):
		r.next()
		defaults.node, err = r.attributes(defaults.node)
	case r.atKeyword("edge"):
		r.next()
		defaults.edge, err = r.attributes(defaults.edge)
	case r.atKeyword("graph"):
		r.next()
		_, err = r.attributes(nil)
	default:
		err = r.chain(*defaults)
	}
	return err
}

// attributes reads any lists of "[key=value, ...]", and returns them with the old ones that they leave.
func (r *dotReader) attributes(old []dotAttribute) ([]dotAttribute, error) {
	if r.kind != '[' {
		return old, nil
	}
	all := slices.Clone(old)
	for r.skip('[') {
		for !r.skip(']') {
			key, err := r.id()
			a := dotAttribute{key: key, value: "true"}
			if err == nil && r.skip('=') {
				a.html = r.kind == dotHTML
				a.value, err = r.id()
			}
			if err != nil {
				return nil, err
			}
			if all = slices.DeleteFunc(all, func(o dotAttribute) bool { return o.key == key }); len(all) < MaxAttributes {
				all = append(all, a)
			}
			_ = r.skip(',') || r.skip(';')
		}
	}
	return all, nil
}

// chain reads "a, b -> c -> {d e} [weight=2]", nodes with their attributes, a subgraph or "key = value".
func (r *dotReader) chain(defaults dotDefaults) error {
	line, start, firstStop := r.line, len(r.ends), len(r.stops)
	defer func() { r.ends, r.stops = r.ends[:start], r.stops[:firstStop] }()
	isSubgraph := r.kind == '{' || r.atKeyword("subgraph")
	for more := true; more; more = r.skip(dotArrow) {
		if err := r.end(defaults, len(r.stops) == firstStop); err != nil {
			return err
		}
		if r.stops = append(r.stops, len(r.ends)); r.kind == dotArrow && r.token == "->" && r.stated == bothWays {
			return errorAt(r.line, "the DOT has -> in a graph; write -- or make it a digraph")
		}
	}
	stops := r.stops[firstStop:]
	if len(stops) == 1 {
		attributes, err := r.attributes(nil)
		for _, v := range r.ends[start:] {
			if !isSubgraph {
				r.describe(v, attributes)
			}
		}
		return err
	}
	attributes, err := r.attributes(defaults.edge)
	tails := r.ends[start:stops[0]]
	for i := 1; i < len(stops) && err == nil; i++ {
		heads := r.ends[stops[i-1]:stops[i]]
		tails, err = heads, r.arcs(tails, heads, attributes, line)
	}
	return err
}

// end reads one end of an edge, and adds the nodes that it stands for to r.ends.
func (r *dotReader) end(defaults dotDefaults, first bool) error {
	if r.kind == '{' || r.atKeyword("subgraph") {
		start := len(r.mentions)
		r.skip(dotWord)
		err := r.body(defaults)
		r.ends = append(r.ends, slices.Compact(slices.Sorted(slices.Values(r.mentions[start:])))...)
		return err
	}
	for more := true; more; more = r.skip(',') && r.kind != '}' {
		line := r.line
		id, err := r.id()
		if err == nil && first && r.skip('=') { // an attribute of the graph
			_, err = r.id()
			return err
		}
		for err == nil && r.skip(':') { // a port
			_, err = r.id()
		}
		if err != nil {
			return err
		}
		if id == "" {
			return errorAt(line, "a node has an empty name")
		}
		known := len(r.nodes.ids)
		v := r.nodes.add(id)
		if r.ends, r.mentions = append(r.ends, v), append(r.mentions, v); int(v) == known {
			r.describe(v, defaults.node)
		}
	}
	return nil
}

// dotStyles are the attributes that only say how Graphviz should draw.
var dotStyles = []string{
	"shape", "style", "color", "fillcolor", "fontcolor", "fontname", "fontsize", "width", "height", "penwidth",
	"fixedsize", "margin", "peripheries", "arrowsize", "minlen", "len", "pos", "label",
}

func (r *dotReader) describe(v int32, attributes []dotAttribute) {
	for _, a := range attributes {
		switch {
		case a.key == "pos":
			x, rest, _ := strings.Cut(strings.TrimSuffix(a.value, "!"), ",")
			y, _, _ := strings.Cut(rest, ",")
			r.place(v, x, y, true)
		case a.key == "label" && !a.html:
			r.relabel(v, a.value)
		case !slices.Contains(dotStyles, a.key):
			r.nodeValue(v, a.key, a.value)
		}
	}
}

var dotLineEnds = strings.NewReplacer(`\n`, " ", `\l`, " ", `\r`, " ")

// relabel sets a label in place of any earlier one.
func (r *dotReader) relabel(v int32, text string) {
	if int(v) < len(r.labelRanks) {
		r.labelRanks[v] = 0
	}
	r.label(v, strings.ReplaceAll(dotLineEnds.Replace(text), `\N`, r.nodes.ids[v]), statedLabel)
}

var errDOTMultiplies = errors.New("its lists of nodes multiply into a million more edges than it has bytes, the most that can be read")

// arcs adds a record from each tail to each head.
func (r *dotReader) arcs(tails, heads []int32, attributes []dotAttribute, line int) error {
	if r.room -= len(tails) * len(heads); r.room < 0 {
		return &lineError{line, errDOTMultiplies}
	}
	for _, u := range tails {
		for _, v := range heads {
			if err := r.arc(u, v, attributes, line); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *dotReader) arc(u, v int32, attributes []dotAttribute, line int) error {
	if err := r.link(u, v, line); err != nil {
		return err
	}
	way := unstated
	for _, a := range attributes {
		switch {
		case a.key == "dir" && (a.value == "both" || a.value == "none"):
			way = bothWays
		case isStructural(a.key), slices.Contains(dotStyles, a.key) && r.rankOf(a.key) == 0:
		default:
			if err := r.edgeValue(a.key, a.value, line); err != nil {
				return err
			}
		}
	}
	r.direct(way)
	return nil
}
