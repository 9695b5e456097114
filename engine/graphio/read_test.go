//go:build !core

package graphio

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"cascadelab/engine/graph"
	"cascadelab/internal/testfiles"
)

// sketch writes a graph as "a-b:2 b-c:3 lone", or with ">" for arcs.
func sketch(g *graph.Graph) string {
	var parts []string
	linked := make([]bool, g.Nodes())
	for e, u := range g.From {
		part := g.Name(u) + map[bool]string{false: "-", true: ">"}[g.Directed] + g.Name(g.To[e])
		if g.Weight != nil {
			part += fmt.Sprintf(":%v", g.Weight[e])
		}
		parts, linked[u], linked[g.To[e]] = append(parts, part), true, true
	}
	for v := range int32(g.Nodes()) {
		if !linked[v] {
			parts = append(parts, g.Name(v))
		}
	}
	return strings.Join(parts, " ")
}

// The right values are those of testdata/pitfalls/README.md.
func TestPitfalls(t *testing.T) {
	for _, c := range []struct{ file, want, note string }{
		{"bom.csv", "ash-birch birch-cedar", "read as undirected"},
		{"padded-header.csv", "ash-birch:2 birch-cedar:3", ""},
		{"header-unusual.csv", "ash-birch birch-cedar", "(person1, person2) was taken as a header"},
		{"header-absent.csv", "ash-birch birch-cedar cedar-ash", ""},
		{"quoted-names.csv", `red oak-elm; dwarf elm; dwarf-the "old" yew the "old" yew-red oak`, ""},
		{"decimal-comma.csv", "ash-birch:0.25 birch-cedar:0.5", ""},
		{"third-column-weight.txt", "1-2:40 2-3:50 3-1:60", "weights are column 3"},
		{"hash-in-name.txt", "C#-Java F#-C# Java-Scala", ""},
		{"sparse-ids.txt", "500-20 20-9000", ""},
		{"ids-are-text.csv", "007-7 7-7.0 9007199254740992-9007199254740993", ""},
		{"matrix-isolated.csv", "ash-birch birch-cedar lone", ""},
		{"repeated-edge-no-labels.gml", "10>20 20>10 20>30", "Merged 1 repeated edge"},
		{"two-arc-sections.net", "ash>birch birch>cedar lone", ""},
		{"undeclared-node.gexf", "Ash-Birch Birch-cedar", `"cedar"`},
		{"weights-over-one.csv", "ash>birch:2 ash>cedar:8", ""},
		{"reversed-pair.csv", "z-m:0.5 m-a:0.2", ""},
	} {
		data, err := os.ReadFile("testdata/pitfalls/" + c.file)
		if err != nil {
			t.Fatal(err)
		}
		// The content decides, whatever the name, and gzip changes nothing.
		for _, file := range []File{{c.file, data}, {"", []byte(gzipped(string(data)))}} {
			g, err := Read(file, nil, Options{})
			if err != nil {
				t.Errorf("%s: %v", c.file, err)
			} else if notes := strings.Join(g.Origin.Notes, " "); sketch(g) != c.want || !strings.Contains(notes, c.note) {
				t.Errorf("%s gives %s (%s), want %s (%s)", c.file, sketch(g), notes, c.want, c.note)
			}
		}
	}
}

func TestRealFormats(t *testing.T) {
	yesNo := map[bool]string{true: "yes", false: "no"}
	for _, line := range strings.Split(strings.TrimSpace(string(testfiles.Shared(t, "formats/expected.tsv"))), "\n")[1:] {
		want := strings.Split(line, "\t")
		name, nodeName, paired := strings.Cut(want[0], "+")
		var nodeTable *File
		if paired {
			nodeTable = &File{nodeName, testfiles.Shared(t, "formats/"+nodeName)}
		}
		data := testfiles.Shared(t, "formats/"+name)
		for _, file := range []File{{name, data}, {"", data}} {
			r, err := Inspect(file, nodeTable, Options{})
			if err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			g, directed := r.Graph, "unstated"
			if r.DirectionStated {
				directed = yesNo[g.Directed]
			}
			got := fmt.Sprintf("%d %d %s %d %d %s", g.Nodes(), g.Edges(), directed, g.Origin.SelfLoops, g.Origin.Duplicates, yesNo[g.Weight != nil])
			if got != strings.Join(want[1:7], " ") {
				t.Errorf("%s as %q gives %s, want %s; %q", name, file.Name, got, want[1:7], g.Origin.Notes)
			}
		}
	}
}

// The counts are those that the graphs' publishers give.
func TestBenchmarkGraphs(t *testing.T) {
	for name, want := range map[string]string{
		"nethept": "15233 62752 39 false", "ca-GrQc": "5242 28968 12 true", "ego-Facebook": "4039 176468 0 false",
		"wiki-Vote": "7115 103689 0 true", "email-Enron": "36692 367662 0 true",
	} {
		r, err := Inspect(File{name, testfiles.Shared(t, "graphs/"+name+".txt.gz")}, nil, Options{})
		if err != nil {
			t.Fatal(err)
		}
		g := r.Graph
		if got := fmt.Sprint(g.Nodes(), g.Arcs(), g.Origin.SelfLoops, g.Directed); got != want || r.Doubts != nil || g.Weight != nil {
			t.Errorf("%s gives %s, want %s; %q", name, got, want, g.Origin.Notes)
		}
	}
}

func BenchmarkMillionEdges(b *testing.B) {
	for _, c := range [][2]string{{"numbers", "%d\t%d\n%.0s"}, {"names", "user%d,user%d,0.%s\n"}} {
		b.Run(c[0], func(b *testing.B) {
			var text []byte
			for i := range uint64(1_000_000) {
				text = fmt.Appendf(text, c[1], i/5, i*0x9e3779b97f4a7c15>>20%200_000, fmt.Sprint(i%997))
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(File{"edges.txt", text}, nil, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
