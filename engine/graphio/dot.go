//go:build !core

package graphio

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"
)

// MaxDOTSize is the size in bytes past which DOT is refused: it is parsed into a tree first.
const MaxDOTSize = 32 << 20

// A dotReader walks the tree of a Graphviz file.
type dotReader struct {
	*builder
	room     int     // for more records: {a b} -> {c d} makes many from little text
	mentions []int32 // the nodes named so far within the open subgraphs
	depth    int
}

// dotDefaults are the attributes that "node [...]" and "edge [...]" have set.
type dotDefaults struct{ node, edge []*ast.Attr }

func (b *builder) readDOT(text string) error {
	if len(text) > MaxDOTSize {
		return fmt.Errorf("it is larger than %d MB, the most that can be read as DOT; save it as an edge list", MaxDOTSize>>20)
	}
	if err := checkNesting(text, "{", "}"); err != nil {
		return err
	}
	if err := checkChains(text); err != nil {
		return err
	}
	file, err := dot.ParseBytes(withoutListCommas(text))
	if err != nil {
		return dotError(err)
	}
	g := file.Graphs[0]
	b.noteOtherGraphs(len(file.Graphs))
	if b.stated = bothWays; g.Directed {
		b.stated = oneWay
	}
	r := &dotReader{builder: b, room: MaxUnlisted + len(text)}
	return r.statements(g.Stmts, dotDefaults{})
}

// withoutListCommas turns {a, b} into {a  b}. Graphviz takes both, and its published
// grammar, which the parser follows, only the second.
func withoutListCommas(text string) []byte {
	out := []byte(text + "\n")
	var commas []int
	inList := false
	for at := range outsideQuotes(text) {
		switch c := text[at]; {
		case c == '{':
			inList, commas = true, commas[:0]
		case c == ',' && inList:
			commas = append(commas, at)
		case c == '}' && inList:
			for _, comma := range commas {
				out[comma] = ' '
			}
			inList = false
		case c == '[' || c == '-' || c == '<':
			inList = false
		}
	}
	return out
}

// maxChain bounds a -> b -> c -> ..., which the parser follows by recursion.
const maxChain = 2000

// checkChains refuses a statement of more than [maxChain] edges.
func checkChains(text string) error {
	chain, words, inWord := 0, 0, false
	for at := range outsideQuotes(text) {
		switch c := text[at]; {
		case strings.HasPrefix(text[at:], "->") || strings.HasPrefix(text[at:], "--"):
			if words > 1 {
				chain = 0
			}
			if chain, words, inWord = chain+1, 0, false; chain > maxChain {
				return errorAt(lineAt(text, at), "one statement chains more than %d edges, the most that can be read", maxChain)
			}
		case c <= ' ' || c == ';' || c == '-' || c == '>':
			inWord = false
		case !inWord:
			words, inWord = words+1, true
		}
	}
	return nil
}

// dotError rewords the parser's "line:column: error: cause".
func dotError(err error) error {
	message := err.Error()
	digits, _, _ := strings.Cut(message, ":")
	if line, ok := wholeNumber(digits); ok {
		_, cause, _ := strings.Cut(message, "error: ")
		return errorAt(line, "the DOT is broken or cut short: %s", shorten(cause))
	}
	return errors.New("the DOT is broken: " + shorten(firstLine(message)))
}

func dotText(id string) string {
	if len(id) < 2 || id[0] != '"' && id[0] != '<' {
		return id
	}
	return strings.ReplaceAll(strings.ReplaceAll(id[1:len(id)-1], "\\\n", ""), `\"`, `"`)
}

func (r *dotReader) statements(statements []ast.Stmt, defaults dotDefaults) (err error) {
	for _, statement := range statements {
		if r.depth == 0 {
			r.mentions = r.mentions[:0]
		}
		switch s := statement.(type) {
		case *ast.AttrStmt:
			switch s.Kind {
			case ast.NodeKind:
				defaults.node = overridden(defaults.node, s.Attrs)
			case ast.EdgeKind:
				defaults.edge = overridden(defaults.edge, s.Attrs)
			}
		case *ast.NodeStmt:
			var nodes []int32
			if nodes, err = r.vertex(s.Node, defaults); err == nil {
				r.describe(nodes[0], s.Attrs)
			}
		case *ast.Subgraph:
			_, err = r.vertex(s, defaults)
		case *ast.EdgeStmt:
			err = r.chain(s, defaults)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func overridden(old, attributes []*ast.Attr) []*ast.Attr {
	all := slices.DeleteFunc(slices.Clone(old), func(o *ast.Attr) bool {
		return slices.ContainsFunc(attributes, func(a *ast.Attr) bool { return a.Key == o.Key })
	})
	all = append(all, attributes...)
	return all[:min(len(all), MaxAttributes)]
}

// vertex returns the nodes that one end of an edge stands for.
func (r *dotReader) vertex(vertex ast.Vertex, defaults dotDefaults) ([]int32, error) {
	start := len(r.mentions)
	switch v := vertex.(type) {
	case *ast.Node:
		id, known := dotText(v.ID), len(r.nodes.ids)
		if id == "" {
			return nil, errors.New("a node has an empty name")
		}
		u := r.nodes.add(id)
		if r.mentions = append(r.mentions, u); int(u) == known {
			r.describe(u, defaults.node)
		}
		return []int32{u}, nil
	case *ast.Subgraph:
		if r.depth++; r.depth > MaxDepth {
			return nil, errTooDeep
		}
		if err := r.statements(v.Stmts, defaults); err != nil {
			return nil, err
		}
		r.depth--
	}
	return slices.Compact(slices.Sorted(slices.Values(r.mentions[start:]))), nil
}

// dotStyles are the attributes that only say how Graphviz should draw.
var dotStyles = []string{
	"shape", "style", "color", "fillcolor", "fontcolor", "fontname", "fontsize", "width", "height", "penwidth",
	"fixedsize", "margin", "peripheries", "arrowsize", "minlen", "len", "pos", "label",
}

func (r *dotReader) describe(v int32, attributes []*ast.Attr) {
	for _, a := range attributes {
		switch key, value := dotText(a.Key), dotText(a.Val); {
		case key == "pos":
			x, rest, _ := strings.Cut(strings.TrimSuffix(value, "!"), ",")
			y, _, _ := strings.Cut(rest, ",")
			r.place(v, x, y, true)
		case key == "label" && a.Val[0] != '<':
			r.labelAgain(v, strings.NewReplacer(`\N`, r.nodes.ids[v], `\n`, " ", `\l`, " ", `\r`, " ").Replace(value))
		case !slices.Contains(dotStyles, key):
			r.nodeValue(v, key, value)
		}
	}
}

// labelAgain sets a label in place of any earlier one.
func (r *dotReader) labelAgain(v int32, text string) {
	if int(v) < len(r.labelRanks) {
		r.labelRanks[v] = 0
	}
	r.label(v, text, statedLabel)
}

// chain reads "a -> b -> {c d} [weight=2]".
func (r *dotReader) chain(s *ast.EdgeStmt, defaults dotDefaults) error {
	attributes := s.Attrs
	if defaults.edge != nil {
		attributes = overridden(defaults.edge, s.Attrs)
	}
	tails, err := r.vertex(s.From, defaults)
	for step := s.To; step != nil && err == nil; step = step.To {
		var heads []int32
		if heads, err = r.vertex(step.Vertex, defaults); err != nil {
			return err
		}
		if r.room -= len(tails) * len(heads); r.room < 0 {
			return fmt.Errorf("its subgraphs multiply into over %d more edges than it has bytes, the most that can be read", MaxUnlisted)
		}
		for _, u := range tails {
			for _, v := range heads {
				if err := r.arc(u, v, attributes); err != nil {
					return err
				}
			}
		}
		tails = heads
	}
	return err
}

func (r *dotReader) arc(u, v int32, attributes []*ast.Attr) error {
	if err := r.link(u, v, 0); err != nil {
		return err
	}
	way := unstated
	for _, a := range attributes {
		switch key, value := dotText(a.Key), dotText(a.Val); {
		case key == "dir" && (value == "both" || value == "none"):
			way = bothWays
		case isStructural(key), slices.Contains(dotStyles, key) && r.rankOf(key) == 0:
		default:
			if err := r.edgeValue(key, value, 0); err != nil {
				return fmt.Errorf("at the edge from %s to %s, %w", quote(r.nodes.ids[u]), quote(r.nodes.ids[v]), errors.Unwrap(err))
			}
		}
	}
	r.direct(way)
	return nil
}
