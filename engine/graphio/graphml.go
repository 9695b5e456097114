//go:build !core

package graphio

import (
	"cmp"
	"errors"
	"strconv"
)

// A declaration names an attribute of nodes or edges, and may give it a default.
type declaration struct {
	name, domain string
	fallback     string
}

// An xmlGraph is what the readers of GraphML and GEXF share.
type xmlGraph struct {
	*builder
	declarations map[string]*declaration
	latest       *declaration
	defaults     []*declaration
	open         []int32 // the nodes whose elements are open; they nest in a hierarchy
	inEdge       bool
	graphs       int
	depth        int // of graph elements
}

// skipping follows graph elements, and reports whether e belongs to a graph after the first.
func (x *xmlGraph) skipping(e *element, opens bool) bool {
	if e.name == "graph" && opens {
		if x.depth++; x.depth == 1 {
			x.graphs++
		}
	} else if e.name == "graph" {
		x.depth--
	}
	return x.graphs > 1
}

func (x *xmlGraph) declareAttribute(domain, id, name string) {
	x.latest = &declaration{name: cmp.Or(name, id), domain: domain}
	x.declarations[domain+" "+id] = x.latest
}

func (x *xmlGraph) setDefault(text string) {
	if x.latest != nil && text != "" && len(x.defaults) < MaxAttributes {
		x.latest.fallback, x.defaults = text, append(x.defaults, x.latest)
	}
}

func (x *xmlGraph) node(e *element, opens bool) error {
	if !opens {
		x.open = x.open[:len(x.open)-1]
		return nil
	}
	v, err := x.declare(e.attribute("id"), e.line)
	if err != nil {
		return err
	}
	x.open = append(x.open, v)
	for _, d := range x.defaults {
		if d.domain != "edge" && x.column(d.name).labelRank == 0 {
			x.nodeValue(v, d.name, d.fallback)
		}
	}
	return nil
}

func (x *xmlGraph) edgeElement(e *element, opens bool, way direction) error {
	if x.inEdge = opens; !opens {
		return nil
	}
	if err := x.edge(e.attribute("source"), e.attribute("target"), e.line); err != nil {
		return err
	}
	x.direct(cmp.Or(way, x.stated))
	for _, d := range x.defaults {
		if d.domain != "node" {
			if err := x.edgeValue(d.name, d.fallback, e.line); err != nil {
				return err
			}
		}
	}
	return nil
}

// value gives the open node or edge a value of the attribute with that id.
func (x *xmlGraph) value(id, text string, line int) error {
	domain := "node "
	if x.inEdge {
		domain = "edge "
	}
	name := id
	if d := cmp.Or(x.declarations[domain+id], x.declarations["all "+id]); d != nil {
		name = d.name
	}
	if x.inEdge && !isStructural(name) {
		return x.edgeValue(name, text, line)
	}
	if !x.inEdge && len(x.open) > 0 {
		x.nodeValue(x.current(), name, text)
	}
	return nil
}

func (x *xmlGraph) current() int32 { return x.open[len(x.open)-1] }

func (x *xmlGraph) inNode() bool { return len(x.open) > 0 && !x.inEdge }

func (b *builder) readXML(text string, visit func(x *xmlGraph, e *element, opens bool) error) error {
	x := &xmlGraph{builder: b, declarations: map[string]*declaration{}}
	err := walkXML(text, func(e *element, opens bool) error {
		if x.skipping(e, opens) {
			return nil
		}
		return visit(x, e, opens)
	})
	if err == nil && x.graphs == 0 {
		return errors.New("it has no <graph> element")
	}
	b.noteOtherGraphs(x.graphs)
	return err
}

// readGraphML reads GraphML, with the labels and positions that yEd keeps in its own
// elements. Nested graphs are flattened.
func (b *builder) readGraphML(text string) error {
	var hyperedges examples
	err := b.readXML(text, func(x *xmlGraph, e *element, opens bool) error {
		switch {
		case e.name == "node" && e.parent == "graph":
			return x.node(e, opens)
		case e.name == "edge" && e.parent == "graph":
			return x.edgeElement(e, opens, directionOf(e.attribute("directed")))
		case opens && e.name == "key":
			if domain := cmp.Or(e.attribute("for"), "all"); domain == "node" || domain == "edge" || domain == "all" {
				x.declareAttribute(domain, e.attribute("id"), e.attribute("attr.name"))
			} else {
				x.latest = nil
			}
		case opens && e.name == "graph" && x.depth == 1:
			b.stated = directionOf(e.attribute("edgedefault"))
		case opens && e.name == "hyperedge":
			hyperedges.addLine(e.line)
		case opens:
		case e.name == "default" && e.parent == "key":
			x.setDefault(e.content())
		case e.name == "data" && (e.parent == "node" || e.parent == "edge") && e.content() != "":
			return x.value(e.attribute("key"), e.content(), e.line)
		case x.inNode() && (e.name == "NodeLabel" || e.name == "Label.Text"):
			b.label(x.current(), e.content(), statedLabel)
		case x.inNode() && e.name == "Geometry":
			b.place(x.current(), middle(e, "x", "width"), middle(e, "y", "height"), false)
		case x.inNode() && e.name == "RectD":
			b.place(x.current(), middle(e, "X", "Width"), middle(e, "Y", "Height"), false)
		}
		return nil
	})
	if hyperedges.count > 0 {
		b.doubt("Dropped %s: %s.", count(hyperedges.count, "hyperedge"), hyperedges)
	}
	return err
}

// middle returns the centre of one of yEd's boxes along an axis.
func middle(e *element, start, size string) string {
	at, ok := plainNumber(e.attribute(start))
	if !ok {
		return ""
	}
	extent, _ := plainNumber(e.attribute(size))
	return strconv.FormatFloat(at+extent/2, 'g', -1, 64)
}

// readGEXF reads GEXF 1.0 to 1.3. Of a value that changes over time, the last is kept.
func (b *builder) readGEXF(text string) error {
	class := "node"
	return b.readXML(text, func(x *xmlGraph, e *element, opens bool) error {
		switch {
		case e.name == "node":
			err := x.node(e, opens)
			if opens && err == nil {
				b.label(x.current(), e.attribute("label"), statedLabel)
			}
			return err
		case e.name == "edge":
			err := x.edgeElement(e, opens, directionOf(e.attribute("type")))
			if weight, ok := e.lookup("weight"); ok && opens && err == nil {
				return b.edgeValue("weight", weight, e.line)
			}
			return err
		case !opens:
			if e.name == "default" && e.parent == "attribute" {
				x.setDefault(e.content())
			}
		case e.name == "graph":
			b.stated = directionOf(e.attribute("defaultedgetype"))
			if e.attribute("mode") == "dynamic" {
				b.note("The network changes over time. All its nodes and edges were read, without their times.")
			}
		case e.name == "attributes":
			class = cmp.Or(e.attribute("class"), "node")
		case e.name == "attribute":
			x.declareAttribute(class, e.attribute("id"), e.attribute("title"))
		case e.name == "attvalue":
			return x.value(cmp.Or(e.attribute("for"), e.attribute("id")), e.attribute("value"), e.line)
		case e.name == "position" && x.inNode():
			b.place(x.current(), e.attribute("x"), e.attribute("y"), true)
		}
		return nil
	})
}
