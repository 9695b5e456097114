//go:build !core

package graphio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A jsonReader reads node-link JSON as networkx, d3, Cytoscape, graphology, vis.js and the
// JSON Graph Format write it, and lists of links.
type jsonReader struct {
	*builder
	jsonCursor
	fields jsonFields // of the node or link in hand

	found     bool     // there was a list of nodes or of links
	wrapped   bool     // values are under "data", as in Cytoscape, whose links always give ids
	listed    []jsonID // the nodes, in order
	pending   [][][2]string
	ends      []jsonID // two for each record
	adjacency []int    // for each record from networkx's adjacency form, the position of its source
}

// A jsonID is how a node or an end is named.
type jsonID struct {
	text    string
	numeric bool
	line    int32
}

func (b *builder) readJSON(text string) error {
	text, err := validJSON(text)
	if err != nil {
		return err
	}
	r := &jsonReader{builder: b, jsonCursor: jsonCursor{text: text, line: 1}}
	b.screenY = true
	if err := r.member("elements"); err != nil {
		return err
	}
	if !r.found && r.fields.with(jsonValue(strings.TrimSpace(text))).first(sourceKeys...) != "" {
		return b.readJSON("[" + text + "]") // JSON Lines with one line
	}
	if !r.found {
		return errors.New(`the JSON has no list named "nodes", "links" or "edges"`)
	}
	return r.connect()
}

// containers are the keys under which a network, or a part of it, may lie.
var containers = []string{"nodes", "vertices", "links", "edges", "adjacency", "elements", "graph", "graphs", "options", "data"}

// member reads the value of a key of the document, or of an object that wraps the network.
func (r *jsonReader) member(key string) (err error) {
	list := r.peek() == '['
	if !slices.Contains(containers, key) || !list && r.peek() != '{' {
		if v := r.value(); key == "directed" || key == "type" && strings.HasSuffix(v.text(), "directed") {
			r.stated = cmp.Or(directionOf(v.text()), r.stated)
		}
		return nil
	}
	for position, name := range r.members() {
		switch {
		case key == "graphs" && position == 0:
			err = r.member("graph")
		case key == "graphs", list && (key == "graph" || key == "options"):
			r.value()
		case list || key == "nodes" || key == "links" || key == "edges":
			err = r.item(key, name, position)
		default:
			err = r.member(strings.ToLower(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var sourceKeys, targetKeys = []string{"source", "from", "Source", "src"}, []string{"target", "to", "Target", "dst"}

// item reads one member of a list, or of an object of nodes by id.
func (r *jsonReader) item(list, name string, position int) error {
	isObject, fields := r.peek() == '{', r.fields[:0]
	line := r.line
	var v jsonValue
	if isObject {
		fields = fields.read(&r.jsonCursor)
		r.wrapped = r.wrapped || fields.first("data") != ""
		fields = fields.flattened()
	} else {
		v = r.value()
	}
	r.found, r.fields = true, fields
	switch tuple := v.list(); {
	case list == "adjacency":
		for _, neighbour := range tuple {
			fields = fields[:0].with(neighbour).flattened()
			r.adjacency = append(r.adjacency, position)
			if err := r.addLink("0", fields.first("id"), fields, line); err != nil {
				return err
			}
		}
		return nil
	case list == "nodes" || list == "vertices",
		list != "links" && list != "edges" && fields.first(sourceKeys...) == "" && fields.first("id") != "":
		id := idOf(cmp.Or(fields.first("id", "key", "Id", "ID"), v), line)
		if name != "" {
			id.text, id.numeric = name, false
		}
		r.addNode(id, fields)
		return nil
	case v.isList() && list == "data": // networkx keeps the graph's own attributes there
		return nil
	case len(tuple) > 2 && tuple[2].isObject():
		return r.addLink(tuple[0], tuple[1], fields.with(tuple[2]).flattened(), line)
	case len(tuple) > 2:
		return r.addLink(tuple[0], tuple[1], append(fields, jsonField{"weight", tuple[2]}), line)
	case len(tuple) == 2:
		return r.addLink(tuple[0], tuple[1], nil, line)
	}
	return r.addLink(fields.first(sourceKeys...), fields.first(targetKeys...), fields, line)
}

func idOf(v jsonValue, line int) jsonID {
	v = v.asID()
	return jsonID{v.text(), v.isNumber(), int32(line)}
}

// addNode keeps a node's values until all nodes are known, since their ids may depend on that.
func (r *jsonReader) addNode(id jsonID, fields jsonFields) {
	var values [][2]string
	for _, f := range fields {
		if f.name == "pos" && len(f.value.list()) >= 2 {
			pos := f.value.list()
			values = append(values, [2]string{"x", pos[0].text()}, [2]string{"y", pos[1].text()})
		} else if f.name != "key" && !strings.EqualFold(f.name, "id") {
			values = append(values, [2]string{f.name, f.value.text()})
		}
	}
	r.listed, r.pending = append(r.listed, id), append(r.pending, values)
}

// addLink adds a record whose ends are filled in once all nodes are known.
func (r *jsonReader) addLink(source, target jsonValue, fields jsonFields, line int) error {
	from, to := idOf(source, line), idOf(target, line)
	if from.text == "" || to.text == "" {
		return errorAt(line, "a link lacks its source or its target")
	}
	r.ends = append(roomFor(r.ends, 2), from, to)
	if err := r.link(0, 0, line); err != nil {
		return err
	}
	way := directionOf(fields.first("directed").text())
	if fields.first("undirected") == "true" {
		way = bothWays
	}
	r.direct(way)
	for _, f := range fields {
		if !isStructural(f.name) && !slices.Contains(sourceKeys, f.name) && !slices.Contains(targetKeys, f.name) {
			if err := r.edgeValue(f.name, f.value.text(), line); err != nil {
				return err
			}
		}
	}
	return nil
}

// nameNodes gives ids to nodes that have none: their names if those differ, else their positions.
func (r *jsonReader) nameNodes() {
	if slices.ContainsFunc(r.listed, func(id jsonID) bool { return id.text != "" }) {
		return
	}
	names := map[string]bool{"": true}
	for i, values := range r.pending {
		r.listed[i].text = cmp.Or(lookup(values, "name"), lookup(values, "label"))
		names[r.listed[i].text] = true
	}
	if len(names) <= len(r.listed) {
		for i := range r.listed {
			r.listed[i].text = strconv.Itoa(i)
		}
	}
}

// endsArePositions reports whether links give places in the list of nodes, as d3 and old
// versions of networkx do.
func (r *jsonReader) endsArePositions() bool {
	areIDs := true
	for _, end := range r.ends {
		if n, ok := wholeNumber(end.text); !ok || !end.numeric || n >= len(r.listed) && r.listed[0].numeric {
			return false
		}
		areIDs = areIDs && r.nodes.has(end.text)
	}
	if !areIDs || r.listed[0].numeric {
		return !areIDs
	}
	// The ids are digits in quotes, and the ends are numbers.
	return !slices.ContainsFunc(r.ends, func(end jsonID) bool {
		n, _ := wholeNumber(end.text)
		return n >= len(r.listed)
	})
}

// connect declares the nodes and fills in the records' ends.
func (r *jsonReader) connect() error {
	r.nameNodes()
	for i, id := range r.listed {
		v, err := r.declare(id.text, int(id.line))
		if err != nil {
			return err
		}
		for _, pair := range r.pending[i] {
			r.nodeValue(v, pair[0], pair[1])
		}
	}
	positions := len(r.listed) > 0 && len(r.ends) > 0 && r.adjacency == nil && !r.wrapped && r.endsArePositions()
	if positions {
		r.note("The links give positions in the list of nodes, counted from 0.")
	}
	if r.adjacency != nil && len(r.adjacency) != len(r.records.From) {
		return errors.New(`the JSON has both "adjacency" and links`)
	}
	for i, end := range r.ends {
		column := r.records.From
		if i%2 == 1 {
			column = r.records.To
		}
		n, _ := wholeNumber(end.text)
		if r.adjacency != nil && i%2 == 0 {
			n = r.adjacency[i/2]
		} else if !positions {
			column[i/2] = r.nodes.add(end.text)
			continue
		}
		if n >= len(r.listed) {
			return &lineError{int(end.line), fmt.Errorf("a link names position %d, and there are %s", n, count(len(r.listed), "node"))}
		}
		column[i/2] = r.declared[n]
	}
	return nil
}
