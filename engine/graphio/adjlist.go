package graphio

import (
	"slices"
	"strings"
)

// readPythonValues takes the last record's values from a dictionary as networkx prints it.
func (b *builder) readPythonValues(text string, line int) error {
	if text == "" {
		return nil
	}
	if !strings.HasPrefix(text, "{") || !strings.HasSuffix(text, "}") {
		return errorAt(line, "%s is not a dictionary such as {'weight': 2}", quote(text))
	}
	depth, start, inQuotes := 0, 1, byte(0)
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case inQuotes != 0:
			if c == inQuotes {
				inQuotes = 0
			}
		case c == '\'' || c == '"':
			inQuotes = c
		case c == '{' || c == '[' || c == '(':
			depth++
		case depth == 1 && (c == ',' || c == '}'):
			name, value, _ := strings.Cut(text[start:at], ":")
			if _, inner, wrapped := strings.Cut(value, "("); wrapped && strings.HasPrefix(value, " np.") {
				value = strings.TrimSuffix(inner, ")") // np.float64(0.5)
			}
			if err := b.edgeValue(strings.Trim(name, ` '"`), strings.Trim(value, ` '"`), line); err != nil {
				return err
			}
			start = at + 1
		case c == '}' || c == ']' || c == ')':
			depth--
		}
	}
	return nil
}

// readAdjacencyList reads rows of a node and its neighbours. In Cytoscape's SIF, the kind
// of tie stands between them.
func (b *builder) readAdjacencyList(t *Table, sif bool) error {
	colons := t.hasColons()
	multiline := len(t.head) > 1 && slices.ContainsFunc(t.head, func(r Row) bool { return strings.HasPrefix(r.Cell(1), "{") })
	var u int32
	return t.body(func(row Row) error {
		node, neighbours := row.Cells[0], row.Cells[1:]
		switch {
		case multiline && strings.HasPrefix(row.Cell(1), "{"): // networkx: "node degree", then "neighbour {values}"
			if len(b.nodes.ids) == 0 || node == "" {
				return errorAt(row.Line, "a neighbour comes before its node")
			}
			if err := b.link(u, b.nodes.add(node), row.Line); err != nil {
				return err
			}
			return b.readPythonValues(row.Cells[1], row.Line)
		case multiline:
			neighbours = nil
		case colons:
			var first string
			node, first, _ = strings.Cut(node, ":")
			node, neighbours = strings.TrimSpace(node), append([]string{strings.TrimSpace(first)}, neighbours...)
		case sif && len(neighbours) > 0:
			neighbours = neighbours[1:]
		}
		if node == "" {
			return errorAt(row.Line, "the row does not start with a node")
		}
		u = b.nodes.add(node)
		for _, id := range neighbours {
			if id == "" {
				continue
			}
			if err := b.link(u, b.nodes.add(id), row.Line); err != nil {
				return err
			}
		}
		return nil
	})
}
