//go:build !core

package graphio

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

// A jsonValue is the text of one value, which encoding/json has found valid. It is taken
// apart in place, since decoding each link into a map costs ten times as much. The empty
// one stands for a value that is absent.
type jsonValue string

func (v jsonValue) isObject() bool { return v != "" && v[0] == '{' }

func (v jsonValue) isList() bool { return v != "" && v[0] == '[' }

func (v jsonValue) isNumber() bool { return v != "" && (v[0] == '-' || v[0]-'0' <= 9) }

// A jsonCursor moves through valid JSON, and counts its lines.
type jsonCursor struct {
	text     string
	at, line int
}

// peek moves on to the next value or closing bracket, and returns its first byte, or 0 at the end.
func (c *jsonCursor) peek() byte {
	for ; c.at < len(c.text); c.at++ {
		switch next := c.text[c.at]; next {
		case '\n':
			c.line++
		case ' ', '\t', ',', ':':
		default:
			return next
		}
	}
	return 0
}

// value passes over the next value.
func (c *jsonCursor) value() jsonValue {
	c.peek()
	text, start, at := c.text, c.at, c.at
	for depth := 0; at == start || depth > 0; at++ {
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '\n':
			c.line++
		default:
			for depth == 0 && at+1 < len(text) && text[at+1] > ' ' && text[at+1] != ',' && text[at+1]|0x20 != '}' { // or ]
				at++
			}
		}
	}
	c.at = at
	return jsonValue(text[start:at])
}

// members enters an object or a list. It yields each member's position and name, which is ""
// in a list, and the loop's body must pass over the member's value.
func (c *jsonCursor) members() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		named := c.peek() == '{'
		c.at++
		for position := 0; c.peek() != '}' && c.text[c.at] != ']'; position++ {
			name := ""
			if named {
				name = c.value().text()
			}
			if !yield(position, name) {
				return
			}
		}
		c.at++
	}
}

// list returns the members of a list, and none for any other value.
func (v jsonValue) list() (items []jsonValue) {
	if c := (jsonCursor{text: string(v)}); v.isList() {
		for range c.members() {
			items = append(items, c.value())
		}
	}
	return items
}

// text returns a value as text. A list of scalars, such as a grid's node, is named as Python prints it.
func (v jsonValue) text() string {
	switch {
	case v == "" || v == "null":
		return ""
	case v[0] == '"' && !strings.Contains(string(v), `\`):
		return string(v[1 : len(v)-1])
	case v[0] == '"':
		var text string
		_ = json.Unmarshal([]byte(v), &text) // it is valid
		return text
	case v.isList():
		var parts []string
		for _, part := range v.list() {
			parts = append(parts, part.text())
		}
		return "(" + strings.Join(parts, ", ") + ")"
	case v.isObject():
		return v.asID().text()
	}
	return string(v)
}

// asID returns an object's id, since d3 puts the node itself in place of a link's end.
func (v jsonValue) asID() jsonValue {
	for v.isObject() {
		v = jsonFields{}.with(v).first("id", "name", "index")
	}
	return v
}

// jsonFields are the members of an object that are not null.
type jsonFields []jsonField

type jsonField struct {
	name  string
	value jsonValue
}

// with adds the members of a value, if it is an object.
func (f jsonFields) with(v jsonValue) jsonFields {
	if v.isObject() {
		return f.read(&jsonCursor{text: string(v)})
	}
	return f
}

// read adds the members of the next value, which is an object.
func (f jsonFields) read(c *jsonCursor) jsonFields {
	for _, name := range c.members() {
		if value := c.value(); value != "null" {
			f = append(f, jsonField{name, value})
		}
	}
	return f
}

// first returns the value of the first of the names that has one.
func (f jsonFields) first(names ...string) jsonValue {
	for _, name := range names {
		for _, field := range f {
			if field.name == name {
				return field.value
			}
		}
	}
	return ""
}

// flattened lifts the values that formats keep one level down, and sorts all by name. Of two
// with the same name, the outer one stays.
func (f jsonFields) flattened() jsonFields {
	if slices.ContainsFunc(f, func(field jsonField) bool { return field.value.isObject() }) {
		for _, wrapper := range []string{"data", "attributes", "metadata", "properties", "position"} {
			if inner := f.first(wrapper); inner.isObject() {
				f = slices.DeleteFunc(f, func(field jsonField) bool { return field.name == wrapper }).with(inner)
			}
		}
	}
	slices.SortStableFunc(f, func(a, b jsonField) int { return strings.Compare(a.name, b.name) })
	return slices.CompactFunc(f, func(a, b jsonField) bool { return a.name == b.name })
}
