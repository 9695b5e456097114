//go:build !core

package graphio

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"cascadelab/engine/graph"
)

func whole(g *graph.Graph) string {
	return fmt.Sprintf("%v %q %q %v %v %v %v %v %v", g.Directed, g.IDs, g.Labels, g.X, g.Y, g.Attributes, g.From, g.To, g.Weight)
}

func TestExportsReadBackTheSame(t *testing.T) {
	ids := []string{"=1+1", "'=x", "#tag", ` "a", b; `, "<b>&amp;</b>", "007", "7", "two\nlines", `back\`, `\", x`, "-5", "(a", "Total", "{'a'}", "NA", "何", "lone"}
	for _, directed := range []bool{false, true} {
		var r graph.Records
		for v := range len(ids) - 2 {
			r.AddWeighted(v+1, v, 1.234*float64(v))
		}
		g := graph.New(ids, directed, r)
		g.Labels = make([]string, len(ids))
		g.Labels[1], g.Labels[2] = "@SUM(A1)", `]]><script>"`
		g.Attributes = []graph.Attribute{{Name: "=age", Values: make([]float64, len(ids))}}
		for v := range ids {
			g.X, g.Y, g.Attributes[0].Values[v] = append(g.X, float32(v)/3), append(g.Y, float32(v-2)*1e6), float64(v)/7
		}
		g.Attributes[0].Values[3] = math.NaN()

		nodes := &File{"nodes.csv", NodeCSV(g)}
		for name, data := range map[string][]byte{"csv": EdgeCSV(g), "graphml": GraphML(g), "gexf": GEXF(g), "stored": g.Encode()} {
			nodeTable := map[string]*File{"csv": nodes}[name]
			if back, err := Read(File{name, data}, nodeTable, Options{}); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if whole(back) != whole(g) {
				t.Errorf("%s reads back as\n%s, want\n%s", name, whole(back), whole(g))
			}
		}
		for _, formula := range []string{"\n=", ",=", ",@", `"=`} {
			if strings.Contains(string(EdgeCSV(g))+string(nodes.Data), formula) {
				t.Errorf("a cell starts a formula at %q", formula)
			}
		}
	}
}

// FuzzRead checks that no bytes crash a reader, and that what is read is a sound graph.
func FuzzRead(f *testing.F) {
	for _, c := range samples {
		f.Add(c.text, uint8(0))
	}
	for text := range faults {
		f.Add(text, uint8(0))
	}
	formats := []string{"", "", "", "", "", "edgelist", "contacts", "adjlist", "matrix", "mtx", "graphml", "gexf", "gml", "pajek", "dot", "json"}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		opt := Options{Format: formats[choice%16], Header: []*bool{nil, nil, new(true), new(false)}[choice>>4&3]}
		var nodeTable *File
		switch choice >> 6 {
		case 1:
			opt.TwoMode, opt.WeightColumn = new(choice%2 == 0), repeatWeights
		case 2:
			nodeTable = new(textFile("n", text[len(text)/2:]))
		}
		r, err := Inspect(textFile("f", text), nodeTable, opt)
		if err != nil || r.Graph.Nodes() > 1000 || isStored([]byte(text)) {
			return
		}
		g := r.Graph
		if _, err := graph.Decode(g.Encode()); err != nil {
			t.Fatal(err)
		}
		for _, w := range g.Weight {
			if math.IsNaN(w) || math.IsInf(w, 0) {
				t.Fatalf("the weight %v", w)
			}
		}
		back, err := Read(File{"e", EdgeCSV(g)}, &File{"n", NodeCSV(g)}, Options{})
		if err != nil || back.Nodes() != g.Nodes() || back.Edges() != g.Edges() {
			t.Fatalf("this does not read back (%v):\n%s%s", err, EdgeCSV(g), NodeCSV(g))
		}
	})
}

func FuzzReadTable(f *testing.F) {
	for _, c := range samples {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := ReadTable(textFile("f", text), TableOptions{Names: []string{"source", "target"}})
		if err != nil {
			return
		}
		for _, row := range table.Rows {
			if row.width() != table.Width() {
				t.Fatalf("line %d has %d of %d cells", row.Line, row.width(), table.Width())
			}
			if x, err := table.Number(row, table.Width()-1); err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
				t.Fatalf("the number %v", x)
			}
		}
	})
}
