//go:build !core

package graphio

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/sheet"
)

// Positions are written with y growing upwards, as Gephi, igraph and networkx have it.

func decimal(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

func coordinates(g *graph.Graph, v int) (x, y string) {
	return strconv.FormatFloat(float64(g.X[v]), 'g', -1, 32), strconv.FormatFloat(float64(0-g.Y[v]), 'g', -1, 32)
}

// exportedAttributes returns the graph's attributes under names that differ from each
// other, and from those that ids, labels and positions have.
func exportedAttributes(g *graph.Graph) []graph.Attribute {
	taken := slices.Concat([]string{"id", ""}, labelNames)
	if g.X != nil {
		taken = append(taken, "x", "y")
	}
	attributes := slices.Clone(g.Attributes)
	for i := range attributes {
		name := &attributes[i].Name
		for slices.Contains(taken, bare(*name)) {
			*name += " value"
		}
		taken = append(taken, bare(*name))
	}
	return attributes
}

// csvCell returns text as a cell that a spreadsheet does not run, and that [Read] reads
// back as it was.
func csvCell(text string) string {
	if isDefused(text) {
		text = "'" + text
	} else {
		text = sheet.Defuse(text)
	}
	if strings.ContainsAny(text, "\",;|\t\r\n#%{`/") || strings.TrimSpace(text) != text {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// EdgeCSV writes the edges as a table with Gephi's columns. Nodes without edges are only
// in [NodeCSV].
func EdgeCSV(g *graph.Graph) []byte {
	out, kind := []byte("Source,Target,Type"), ",Undirected"
	if g.Directed {
		kind = ",Directed"
	}
	if g.Weight != nil {
		out = append(out, ",Weight"...)
	}
	ids := mapped(g.IDs, csvCell)
	out = withRoom(out, g, ids, 13)
	for e, u := range g.From {
		out = appendAll(out, "\n", ids[u], ",", ids[g.To[e]], kind)
		if g.Weight != nil {
			out = append(append(out, ','), decimal(g.Weight[e])...)
		}
	}
	return append(out, '\n')
}

// NodeCSV writes the nodes as a table of ids, labels, positions and attributes.
func NodeCSV(g *graph.Graph) []byte {
	attributes := exportedAttributes(g)
	out := []byte("Id,Label")
	if g.X != nil {
		out = append(out, ",x,y"...)
	}
	for _, a := range attributes {
		out = append(append(out, ','), csvCell(a.Name)...)
	}
	for v, id := range g.IDs {
		out = fmt.Appendf(out, "\n%s,%s", csvCell(id), csvCell(g.Name(int32(v))))
		if g.X != nil {
			x, y := coordinates(g, v)
			out = fmt.Appendf(out, ",%s,%s", x, y)
		}
		for _, a := range attributes {
			if out = append(out, ','); !math.IsNaN(a.Values[v]) {
				out = append(out, decimal(a.Values[v])...)
			}
		}
	}
	return append(out, '\n')
}

func mapped(texts []string, change func(string) string) []string {
	out := make([]string, len(texts))
	for i, text := range texts {
		out[i] = change(text)
	}
	return out
}

// escaped returns text for an XML attribute or element. XML cannot hold control
// characters, so they are spelled out, which keeps distinct ids distinct.
func escaped(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`<>&"'`, r) }) {
		return text
	}
	var out bytes.Buffer
	for {
		at := strings.IndexFunc(text, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' })
		if at < 0 {
			break
		}
		_ = xml.EscapeText(&out, fmt.Appendf(nil, `%s\x%02x`, text[:at], text[at])) // a buffer cannot fail
		text = text[at+1:]
	}
	_ = xml.EscapeText(&out, []byte(text))
	return out.String()
}

// appendAll appends texts, several times faster than fmt.Appendf.
func appendAll(out []byte, texts ...string) []byte {
	for _, text := range texts {
		out = append(out, text...)
	}
	return out
}

// withRoom grows a file once, by about what its nodes and edges will take at the given bytes
// of markup for each. Growing step by step would copy it five times over.
func withRoom(out []byte, g *graph.Graph, ids []string, markup int) []byte {
	size := markup * (g.Nodes() + g.Edges())
	for _, id := range ids {
		size += len(id)
	}
	for e, u := range g.From {
		size += len(ids[u]) + len(ids[g.To[e]])
	}
	return slices.Grow(out, size)
}

func directionWord(g *graph.Graph) string {
	if g.Directed {
		return "directed"
	}
	return "undirected"
}

// GraphML writes the network with its labels, positions, attributes and weights.
func GraphML(g *graph.Graph) []byte {
	out := []byte(xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n")
	key := func(id, domain, name, kind string) {
		out = fmt.Appendf(out, `  <key id="%s" for="%s" attr.name="%s" attr.type="%s"/>`+"\n", id, domain, escaped(name), kind)
	}
	data := func(key, value string) { out = appendAll(out, `<data key="`, key, `">`, value, "</data>") }
	if g.Labels != nil {
		key("label", "node", "label", "string")
	}
	if g.X != nil {
		key("x", "node", "x", "double")
		key("y", "node", "y", "double")
	}
	attributes := exportedAttributes(g)
	for i, a := range attributes {
		key("a"+strconv.Itoa(i), "node", a.Name, "double")
	}
	if g.Weight != nil {
		key("weight", "edge", "weight", "double")
	}
	out = fmt.Appendf(out, `  <graph edgedefault="%s">`+"\n", directionWord(g))
	ids := mapped(g.IDs, escaped)
	out = withRoom(out, g, ids, 40)
	for v, id := range ids {
		out = appendAll(out, `    <node id="`, id, `">`)
		if g.Labels != nil {
			data("label", escaped(g.Name(int32(v))))
		}
		if g.X != nil {
			x, y := coordinates(g, v)
			data("x", x)
			data("y", y)
		}
		for i, a := range attributes {
			if !math.IsNaN(a.Values[v]) {
				data("a"+strconv.Itoa(i), decimal(a.Values[v]))
			}
		}
		out = append(out, "</node>\n"...)
	}
	for e, u := range g.From {
		out = appendAll(out, `    <edge source="`, ids[u], `" target="`, ids[g.To[e]], `">`)
		if g.Weight != nil {
			data("weight", decimal(g.Weight[e]))
		}
		out = append(out, "</edge>\n"...)
	}
	return append(out, "  </graph>\n</graphml>\n"...)
}

// GEXF writes the network in GEXF 1.2, with its labels, positions, attributes and weights.
func GEXF(g *graph.Graph) []byte {
	out := fmt.Appendf([]byte(xml.Header), `<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">
  <meta><creator>Cascade Lab</creator></meta>
  <graph defaultedgetype="%s" mode="static">
`, directionWord(g))
	attributes := exportedAttributes(g)
	if len(attributes) > 0 {
		out = append(out, `    <attributes class="node">`+"\n"...)
		for i, a := range attributes {
			out = fmt.Appendf(out, `      <attribute id="%d" title="%s" type="double"/>`+"\n", i, escaped(a.Name))
		}
		out = append(out, "    </attributes>\n"...)
	}
	out = append(out, "    <nodes>\n"...)
	ids := mapped(g.IDs, escaped)
	out = withRoom(out, g, ids, 50)
	for v, id := range ids {
		out = appendAll(out, `      <node id="`, id, `" label="`, escaped(g.Name(int32(v))), `">`)
		var values []byte
		for i, a := range attributes {
			if !math.IsNaN(a.Values[v]) {
				values = fmt.Appendf(values, `<attvalue for="%d" value="%s"/>`, i, decimal(a.Values[v]))
			}
		}
		if values != nil {
			out = fmt.Appendf(out, "<attvalues>%s</attvalues>", values)
		}
		if g.X != nil {
			x, y := coordinates(g, v)
			out = fmt.Appendf(out, `<viz:position x="%s" y="%s" z="0"/>`, x, y)
		}
		out = append(out, "</node>\n"...)
	}
	out = append(out, "    </nodes>\n    <edges>\n"...)
	for e, u := range g.From {
		out = appendAll(out, `      <edge id="`, strconv.Itoa(e), `" source="`, ids[u], `" target="`, ids[g.To[e]], `"`)
		if g.Weight != nil {
			out = fmt.Appendf(out, ` weight="%s"`, decimal(g.Weight[e]))
		}
		out = append(out, "/>\n"...)
	}
	return append(out, "    </edges>\n  </graph>\n</gexf>\n"...)
}
