//go:build !core

package graphio

import "fmt"

// readNested reads the formats that are trees.
func (b *builder) readNested(format, text string) error {
	switch format {
	case "graphml":
		return b.readGraphML(text)
	case "gexf":
		return b.readGEXF(text)
	case "gml":
		return b.readGML(text)
	case "dot":
		return b.readDOT(text)
	case "json":
		return b.readJSON(text)
	}
	return fmt.Errorf("there is no format %s", quote(format))
}
