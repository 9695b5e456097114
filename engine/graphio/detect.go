package graphio

import (
	"errors"
	"fmt"
	"strings"
)

// withoutFence drops the Markdown fence around text copied from a page, and keeps its lines' numbers.
func withoutFence(text string) string {
	if !strings.HasPrefix(text, "```") {
		return text
	}
	return strings.TrimSuffix(strings.TrimRight(text[len(firstLine(text)):], " \n"), "```")
}

// otherFormats are how some formats start that would otherwise pass for edge lists.
var otherFormats = [][2]string{
	{"nodedef>", "GDF"}, {"dl n=", "UCINET DL"}, {"dl n =", "UCINET DL"}, {"dl\n", "UCINET DL"}, {"(tlp ", "Tulip"},
	{"*node data", "VNA"}, {"leda.graph", "LEDA"},
}

// detectFormat names the format of a text by how it starts, or returns "" for a table.
func detectFormat(text, extension string) (string, error) {
	start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 1<<16)]))
	code := skipComments(start)
	startsWith := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(code, prefix) {
				return true
			}
		}
		return false
	}
	switch {
	case start == "" && strings.TrimSpace(text) == "":
		return "", errors.New("it is empty")
	case strings.HasPrefix(strings.TrimLeft(start, "% "), "matrixmarket"):
		return "mtx", nil
	case startsWith("<?xml", "<!", "<graph", "<gexf", "<html"):
		return detectXML(text)
	case startsWith("{", "[") && (extension == "json" || strings.IndexAny(strings.TrimSpace(code[1:]), `"{[]}(`) == 0 || isNumberList(firstLine(code))):
		return "json", nil
	case startsWith("*vertices", "*network"):
		return "pajek", nil
	case isDOT(code):
		return "dot", nil
	case isGML(start):
		return "gml", nil
	}
	other := map[string]string{"tgf": "TGF", "lgl": "LGL", "metis": "METIS"}[extension]
	for _, format := range otherFormats {
		if startsWith(format[0]) {
			other = format[1]
		}
	}
	if startsWith("c ", "c\n", "p ") && (strings.Contains("\n"+code, "\np edge ") || strings.Contains("\n"+code, "\np sp ")) {
		other = "DIMACS"
	}
	if other != "" {
		return "", fmt.Errorf("it is in the %s format, which cannot be read; save it as GraphML or as an edge list", other)
	}
	return map[string]string{"gml": "gml", "dot": "dot", "gv": "dot", "json": "json", "graphml": "graphml", "gexf": "gexf"}[extension], nil
}

// skipComments returns text from its first character outside the comments of any format.
func skipComments(text string) string {
	for {
		switch text = strings.TrimSpace(text); {
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text, "*/")
		case strings.HasPrefix(text, "//"), strings.HasPrefix(text, "#"), strings.HasPrefix(text, "%"):
			_, text, _ = strings.Cut(text, "\n")
		default:
			return text
		}
	}
}

// isNumberList recognises "[1, 2]", an edge in JSON Lines.
func isNumberList(line string) bool {
	inside, closed := strings.CutSuffix(strings.TrimSpace(line[1:]), "]")
	return closed && strings.Contains(inside, ",") && allNumbers(strings.Split(inside, ","))
}

// isDOT recognises "[strict] graph|digraph [name] {".
func isDOT(code string) bool {
	head, _, found := strings.Cut(code, "{")
	head = strings.TrimPrefix(strings.TrimSpace(strings.TrimPrefix(head, "strict")), "di")
	name, isGraph := strings.CutPrefix(head, "graph")
	name = skipComments(name)
	return found && isGraph && (strings.HasPrefix(name, `"`) || !strings.ContainsAny(name, " \t\n,;["))
}

// isGML recognises "graph [" after a few pairs such as Creator "yEd".
func isGML(start string) bool {
	s := gmlScanner{text: start}
	for range 8 {
		if key, value := s.token(), s.token(); value == "[" || key != bare(key) {
			return key == "graph"
		}
	}
	return false
}
