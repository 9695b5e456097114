//go:build !core

package graphio

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A jsonReader streams through node-link JSON as networkx, d3, Cytoscape, graphology, vis.js
// and the JSON Graph Format write it, holding one node or link at a time.
type jsonReader struct {
	*builder
	decoder      *json.Decoder
	text         string
	offset, line int // how far lines have been counted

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
	if err := checkNesting(text, "{[", "}]"); err != nil {
		return err
	}
	text = withoutNaN(text)
	r := &jsonReader{builder: b, decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	r.decoder.UseNumber()
	b.screenY = true
	err := r.value("elements")
	if _, more := r.decoder.Token(); err == nil && !errors.Is(more, io.EOF) {
		err = errorAt(r.here(), "more text follows the end of the JSON")
	}
	_, syntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case syntax:
		// The offset of a stream's error is unreliable, and that of a whole text's is not.
		if whole, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(struct{}))); ok {
			return errorAt(lineAt(text, max(0, int(whole.Offset)-1)), "the JSON is broken: %v", whole)
		}
		return err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errorAt(lineAt(text, len(strings.TrimRight(text, "\n"))), "the JSON is cut short")
	case err != nil:
		return err
	case !r.found:
		return errors.New(`the JSON has no list named "nodes", "links" or "edges"`)
	}
	return r.connect()
}

// withoutNaN turns the bare NaN that Python writes for a missing number into a text.
func withoutNaN(text string) string {
	if !strings.Contains(text, "NaN") {
		return text
	}
	var out strings.Builder
	copied := 0
	for at := range outsideQuotes(text) {
		if strings.HasPrefix(text[at:], "NaN") {
			out.WriteString(text[copied:at] + `"NaN"`)
			copied = at + len("NaN")
		}
	}
	return out.String() + text[copied:]
}

// here returns the line of the next value.
func (r *jsonReader) here() int {
	at := int(r.decoder.InputOffset())
	for at < len(r.text) && strings.IndexByte(" \t\n,:", r.text[at]) >= 0 {
		at++
	}
	if at > r.offset {
		r.line, r.offset = r.line+strings.Count(r.text[r.offset:at], "\n"), at
	}
	return r.line
}

// value reads the value of a key of the document, or of an object that wraps the network.
func (r *jsonReader) value(key string) error {
	switch key {
	case "nodes", "vertices", "links", "edges", "adjacency", "elements", "graph", "graphs", "options", "data":
	default:
		var v any
		err := r.decoder.Decode(&v)
		if word, _ := scalar(v); key == "directed" || key == "type" && strings.HasSuffix(word, "directed") {
			r.stated = cmp.Or(directionOf(word), r.stated)
		}
		return err
	}
	token, err := r.decoder.Token()
	if _, opens := token.(json.Delim); !opens {
		return err
	}
	for position := 0; r.decoder.More(); position++ {
		name := ""
		if token == json.Delim('{') {
			t, err := r.decoder.Token()
			if err != nil {
				return err
			}
			name, _ = t.(string)
		}
		switch list := token == json.Delim('['); {
		case key == "graphs" && position == 0:
			err = r.value("graph")
		case key == "graphs", list && (key == "graph" || key == "options"):
			err = r.value("")
		case list || key == "nodes" || key == "links" || key == "edges":
			err = r.item(key, name, position)
		default:
			err = r.value(strings.ToLower(name))
		}
		if err != nil {
			return err
		}
	}
	_, err = r.decoder.Token()
	return err
}

// scalar returns a value as text. A list of scalars, such as a grid's node, is named as Python prints it.
func scalar(v any) (text string, numeric bool) {
	switch v := v.(type) {
	case string:
		return v, false
	case json.Number:
		return string(v), true
	case bool:
		return strconv.FormatBool(v), false
	case []any:
		parts := make([]string, len(v))
		for i, part := range v {
			parts[i], _ = scalar(part)
		}
		return "(" + strings.Join(parts, ", ") + ")", false
	case map[string]any: // d3 puts the node itself in place of a link's end
		return scalar(first(v, "id", "name", "index"))
	}
	return "", false
}

func first(fields map[string]any, names ...string) any {
	for _, name := range names {
		if v := fields[name]; v != nil {
			return v
		}
	}
	return nil
}

// flatten lifts the values that formats keep one level down.
func flatten(fields map[string]any) map[string]any {
	for _, wrapper := range []string{"data", "attributes", "metadata", "properties", "position"} {
		if inner, ok := fields[wrapper].(map[string]any); ok {
			delete(fields, wrapper)
			for name, v := range inner {
				if fields[name] == nil {
					fields[name] = v
				}
			}
		}
	}
	return fields
}

var sourceKeys, targetKeys = []string{"source", "from", "Source", "src"}, []string{"target", "to", "Target", "dst"}

// item reads one member of a list, or of an object of nodes by id.
func (r *jsonReader) item(list, name string, position int) error {
	line := r.here()
	var v any
	if err := r.decoder.Decode(&v); err != nil {
		return err
	}
	r.found = true
	fields, isObject := v.(map[string]any)
	tuple, isTuple := v.([]any)
	r.wrapped = r.wrapped || fields["data"] != nil
	fields = flatten(fields)
	switch {
	case list == "adjacency":
		for _, neighbour := range tuple {
			fields, _ := neighbour.(map[string]any)
			r.adjacency = append(r.adjacency, position)
			if err := r.addLink(position, fields["id"], fields, line); err != nil {
				return err
			}
		}
		return nil
	case list == "nodes" || list == "vertices",
		isObject && list != "links" && list != "edges" && first(fields, sourceKeys...) == nil && first(fields, "id") != nil:
		if isObject {
			v = first(fields, "id", "key", "Id", "ID")
		}
		if name != "" {
			v = name
		}
		r.addNode(v, fields, line)
		return nil
	case isTuple && list == "data": // networkx keeps the graph's own attributes there
		return nil
	case isTuple && len(tuple) >= 2:
		if len(tuple) > 2 {
			if fields, isObject = tuple[2].(map[string]any); !isObject {
				fields = map[string]any{"weight": tuple[2]}
			}
		}
		return r.addLink(tuple[0], tuple[1], fields, line)
	}
	return r.addLink(first(fields, sourceKeys...), first(fields, targetKeys...), fields, line)
}

func idOf(v any, line int) jsonID {
	text, numeric := scalar(v)
	return jsonID{text, numeric, int32(line)}
}

// addNode keeps a node's values until all nodes are known, since their ids may depend on that.
func (r *jsonReader) addNode(id any, fields map[string]any, line int) {
	var values [][2]string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if pos, ok := fields[name].([]any); ok && name == "pos" && len(pos) >= 2 {
			values = append(values, [2]string{"x", idOf(pos[0], 0).text}, [2]string{"y", idOf(pos[1], 0).text})
		} else if name != "key" && !strings.EqualFold(name, "id") {
			values = append(values, [2]string{name, idOf(fields[name], 0).text})
		}
	}
	r.listed, r.pending = append(r.listed, idOf(id, line)), append(r.pending, values)
}

// addLink adds a record whose ends are filled in once all nodes are known.
func (r *jsonReader) addLink(source, target any, fields map[string]any, line int) error {
	from, to := idOf(source, line), idOf(target, line)
	if _, byPosition := source.(int); !byPosition && from.text == "" || to.text == "" {
		return errorAt(line, "a link lacks its source or its target")
	}
	r.ends = append(r.ends, from, to)
	if err := r.link(0, 0, line); err != nil {
		return err
	}
	way := directionOf(idOf(fields["directed"], 0).text)
	if fields["undirected"] == true {
		way = bothWays
	}
	r.direct(way)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !isStructural(name) {
			if err := r.edgeValue(name, idOf(fields[name], 0).text, line); err != nil {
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
