//go:build !core

package graphio

import (
	"encoding/xml"
	"errors"
	"strconv"
	"strings"
)

// list reads pairs up to a closing bracket, or at depth 0 to the end. For a value that is
// itself a list, visit gets "[" and must read it.
func (s *gmlScanner) list(depth int, visit func(key, value string) error) error {
	if depth > MaxDepth {
		return &lineError{s.line, errTooDeep}
	}
	for {
		key := s.token()
		if key == "" && depth == 0 || key == "]" && depth > 0 {
			return nil
		}
		line, value := s.line, s.token()
		switch {
		case key != "" && (strings.ContainsAny(key[:1], `[]"`) || value == "]"):
			return errorAt(line, "a key and its value are expected at %s", quote(key))
		case value == "":
			return errorAt(line, "the GML is cut short: a bracket or a quote is not closed")
		}
		if err := visit(key, value); err != nil {
			return err
		}
	}
}

// skip passes over a value.
func (s *gmlScanner) skip(depth int, value string) error {
	if value != "[" {
		return nil
	}
	return s.list(depth+1, func(_, value string) error { return s.skip(depth+1, value) })
}

// A gmlItem is a node or an edge: its plain values, and those of its graphics.
type gmlItem struct {
	line             int
	values, graphics [][2]string
}

func lookup(pairs [][2]string, key string) string {
	for _, pair := range pairs {
		if strings.EqualFold(pair[0], key) {
			return pair[1]
		}
	}
	return ""
}

func (s *gmlScanner) item(into *gmlItem) error {
	*into = gmlItem{s.line, into.values[:0], into.graphics[:0]}
	return s.list(2, func(key, value string) error {
		switch {
		case value != "[":
			into.values = append(into.values, [2]string{key, gmlText(value)})
		case key == "graphics" || key == "LabelGraphics":
			return s.list(3, func(key, value string) error {
				into.graphics = append(into.graphics, [2]string{key, gmlText(value)})
				return s.skip(3, value)
			})
		}
		return s.skip(2, value)
	})
}

// gmlText drops a value's quotes and resolves its entities, such as &amp; and &#233;.
func gmlText(value string) string {
	if value[0] != '"' {
		return value
	}
	value = strings.ReplaceAll(strings.TrimSuffix(value[1:], `"`), `\"`, `"`)
	if !strings.Contains(value, "&") {
		return value
	}
	parts := strings.Split(value, "&")
	for i, part := range parts[1:] {
		name, rest, closed := strings.Cut(part, ";")
		char := xml.HTMLEntity[name]
		if char == "" {
			char = map[string]string{"amp": "&", "quot": `"`, "lt": "<", "gt": ">", "apos": "'"}[name]
		}
		if digits, numeric := strings.CutPrefix(name, "#"); numeric {
			base := 10
			if hex, ok := strings.CutPrefix(digits, "x"); ok {
				digits, base = hex, 16
			}
			if code, err := strconv.ParseUint(digits, base, 21); err == nil {
				char = string(rune(code))
			}
		}
		if parts[i+1] = "&" + part; closed && char != "" {
			parts[i+1] = char + rest
		}
	}
	return strings.Join(parts, "")
}

func (b *builder) readGML(text string) error {
	s := &gmlScanner{text: text, line: 1}
	graphs, gephi := 0, false
	var item gmlItem
	err := s.list(0, func(key, value string) error {
		gephi = gephi || key == "Creator" && strings.Contains(value, "Gephi")
		if !strings.EqualFold(key, "graph") || value != "[" {
			return s.skip(0, value)
		}
		if graphs++; graphs > 1 {
			return s.skip(0, value)
		}
		return s.list(1, func(key, value string) error {
			key = strings.ToLower(key)
			gephi = gephi || key == "creator" && strings.Contains(value, "Gephi")
			if key == "directed" {
				b.stated = directionOf(gmlText(value))
			}
			if value != "[" || key != "node" && key != "edge" {
				return s.skip(1, value)
			}
			if err := s.item(&item); err != nil {
				return err
			}
			if key == "node" {
				return b.gmlNode(&item, gephi)
			}
			return b.gmlEdge(&item)
		})
	})
	if graphs == 0 && err == nil {
		return errors.New(`it is not GML: it has no "graph ["`)
	}
	b.noteOtherGraphs(graphs)
	return err
}

func (b *builder) noteOtherGraphs(graphs int) {
	if graphs > 1 {
		b.note("Read only the first of the file's %d networks.", graphs)
	}
}

func (b *builder) gmlNode(item *gmlItem, yUp bool) error {
	v, err := b.declare(lookup(item.values, "id"), item.line)
	if err != nil {
		return err
	}
	for _, pair := range item.values {
		if !strings.EqualFold(pair[0], "id") {
			b.nodeValue(v, pair[0], pair[1])
		}
	}
	b.label(v, lookup(item.graphics, "text"), guessedLabel)
	b.place(v, lookup(item.graphics, "x"), lookup(item.graphics, "y"), yUp)
	return nil
}

func (b *builder) gmlEdge(item *gmlItem) error {
	if err := b.edge(lookup(item.values, "source"), lookup(item.values, "target"), item.line); err != nil {
		return err
	}
	b.direct(directionOf(lookup(item.values, "directed")))
	for _, pair := range item.values {
		if !isStructural(pair[0]) {
			if err := b.edgeValue(pair[0], pair[1], item.line); err != nil {
				return err
			}
		}
	}
	return nil
}

// isStructural reports whether an edge's value says which edge it is, and nothing about it.
func isStructural(name string) bool {
	switch strings.ToLower(name) {
	case "source", "target", "from", "to", "id", "key", "directed", "index", "suid", "networkx_key":
		return true
	}
	return false
}
