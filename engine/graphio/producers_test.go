//go:build !core

package graphio

import (
	"fmt"
	"strings"
	"testing"

	"cascadelab/internal/testfiles"
)

// workbookSample has a cover sheet, edges that start at B2, and nodes with inline texts.
var workbookSample = testfiles.Zipped(
	workbookPart, `<workbook xmlns:r="r"><sheets><sheet name="About" r:id="1"/><sheet name="Ties" r:id="2"/><sheet name="Nodes" r:id="3"/></sheets></workbook>`,
	"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="1" Type="x/worksheet" Target="a.xml"/><Relationship Id="2" Type="x/worksheet" Target="/xl/b.xml"/>
		<Relationship Id="3" Type="x/worksheet" Target="c.xml"/><Relationship Id="4" Type="x/sharedStrings" Target="s.xml"/></Relationships>`,
	"xl/s.xml", `<sst><si><t>Source</t></si><si><r><t>Tar</t></r><r><t>get</t></r><rPh><t>no</t></rPh></si><si><t>Weight</t></si><si><t>Id</t></si></sst>`,
	"xl/a.xml", `<worksheet><row><c t="str"><v>Our survey</v></c></row></worksheet>`,
	"xl/b.xml", `<worksheet><row r="2"><c r="B2" t="s"><v>0</v></c><c r="C2" t="s"><v>1</v></c><c r="D2" t="s"><v>2</v></c></row>
		<row r="4"><c r="B4"><v>1.0</v></c><c r="C4"><f>1+1</f><v>2</v></c><c r="D4"><v>1.2340000000000000</v></c></row></worksheet>`,
	"xl/c.xml", `<worksheet><row><c t="s"><v>3</v></c><c t="inlineStr"><is><t>Label</t></is></c></row><row><c><v>1</v></c><c t="inlineStr"><is><t>ash</t></is></c></row>
		<row><c><v>2</v></c></row><row><c><v>3</v></c></row></worksheet>`,
)

// samples are written as each program writes them. A name with a dot is the file's name.
var samples = []struct{ name, text, want string }{
	{"networkx edgelist", "a b {'weight': 2, 'kind': 'x, {y'}\nb c {}\nc d {'weight': np.float64(0.5)}\n", "a-b:2 b-c:1 c-d:0.5"},
	{"networkx edgelist, commas", "a,b,{'w': 1, 'weight': 2}\nb,c,{'w': 1, 'weight': 3}\n", "a-b:2 b-c:3"},
	{"networkx edgelist, no data", "0 1 {}\n1 2 {}\n", "0-1 1-2"},
	{"networkx adjlist", "#x.py\n# GMT Mon Jan  4 10:00:00 2027\n# \n0 1 2\n1 2\n2\n3\n", "0-1 0-2 1-2 3"},
	{"networkx multiline", "#x.py\n# GMT Mon\n# \n0 2\n1 {'weight': 3}\n2 {'weight': 4}\n1 0\n2 0\n", "0-1:3 0-2:4"},
	{"typed adjacency", "ash: birch, cedar\nbirch: cedar\nlone:\n", "ash-birch ash-cedar birch-cedar lone"},
	{"typed arrows", "ash -> birch\nbirch -> cedar\n", "ash>birch birch>cedar"},
	{"typed, apart", "ash birch\ncedar elm\nelm oak\n", "ash-birch cedar-elm elm-oak"},
	{"typed, one edge", "ash,birch", "ash-birch"},
	{"typed, letters", "u v\nv w\nw x\n", "u-v v-w w-x"},
	{"typed, full names", "Ann Lee, Bo Ray\nBo Ray, Cy\n", "Ann Lee-Bo Ray Bo Ray-Cy"},
	{"typed, tabs lined up", "ash\t\tbirch\nchestnut\tash\n", "ash-birch chestnut-ash"},
	{"numbered names", "node1,node2\nnode2,node3\nnode3,node1\n", "node1-node2 node2-node3 node3-node1"},
	{"numbered names, apart", "v10,v11\nv12,v13\nv14,v15\n", "v10-v11 v12-v13 v14-v15"},
	{"words and numbers", "hub,1\n1,2\n2,3\n", "hub-1 1-2 2-3"},
	{"hashtags", "from,to\n#a,#b\n# a remark, here\n#b,c\n", "#a-#b #b-c"},
	{"hashtags alone", "#a,#b\n#b,#c\n#c,#a\n", "#a-#b #b-#c #c-#a"},
	{"commented out", "1,2\n#2,3\n3,4\n", "1-2 3-4"},
	{"triples", "ash shades birch\nbirch shelters cedar\n", "ash-birch birch-cedar"},
	{"net.sif", "ash\tpp\tbirch\tcedar\nlone\n", "ash-birch ash-cedar lone"},
	{"SNAP temporal", "1 2 1082040961\n3 4 1082155839\n", "1-2 3-4"},
	{"SNAP rating", "6,2,4,1289241911.7\n6,5,-2,1289241941.5\n", "6-2:4 6-5:-2"},
	{"SNAP, a line with spaces", "# FromNodeId\tToNodeId\n1\t2\n2 3\n3\t4\n", "1-2 2-3 3-4"},
	{"KONECT with times", "% sym unweighted\n1 2 1\t1082040961\n2 3 1\t1082040962\n", "1-2 2-3"},
	{"KONECT two-mode", "% bip unweighted\n1 1\n1 2\n", "a1-b1 a1-b2"},
	{"counts", "4 2\n0 1 0.5\n1 2 0.25\n", "0-1:0.5 1-2:0.25 3"},
	{"counts, one number", "3\n1 2\n2 3\n", "1-2 2-3"},
	{"no counts", "2 2\n1 2\n2 3\n", "1-2 2-3"},
	{"contacts", "140 1157 1232 MED ADM\n160 1157 1191 MED MED\n500 1191 1232 MED ADM\n", "1157-1232 1157-1191 1191-1232"},
	{"contacts by name", "1 ash birch\n2 birch cedar\n", "ash-birch birch-cedar"},
	{"contacts with header", "t,i,j\n5,1,2\n6,2,3\n", "1-2 2-3"},
	{"weights, no contacts", "0 5 1\n0 1 2\n0 2 5\n1 2 1\n2 5 2\n", "0-5:1 0-1:2 0-2:5 1-2:1 2-5:2"},
	{"numpy floats", "0.000000e+00 1.000000e+00 0.0\n1.000000e+00 0.0 2.5\n0.0 2.5 0.0\n", "0-1:1 1-2:2.5"},
	{"pandas", ",source,target,weight\n0,a,b,2\n1,b,c,3\n", "a-b:2 b-c:3"},
	{"pandas, twice", "Unnamed: 0,boss,worker\n0,a,b\n1,b,c\n", "a-b b-c"},
	{"pandas, no names", ",0,1\n0,5,6\n1,6,7\n2,7,8\n", "5-6 6-7 7-8"},
	{"R write.table", "\"V1\" \"V2\"\n\"1\" \"a \\\"x\\\"\" \"b\"\n\"2\" \"b\" \"c\"\n", `a "x"-b b-c`},
	{"R write.csv2", "\"\";\"from\";\"to\";\"weight\"\n\"1\";\"a\";\"b\";1,5\n", "a-b:1.5"},
	{"R matrix", "\"a\" \"b\" \"c\"\n\"a\" 0 1 0\n\"b\" 1 0 0\n\"c\" 0 0 0\n", "a-b c"},
	{"R matrix, mangled", "\"\",\"X7\",\"X8\"\n\"7\",0,2\n\"8\",2,0\n", "7-8:2"},
	{"R matrix, unnamed", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,0\n\"3\",0,0,0\n", "1-2 3"},
	{"matrix, corner", "name,b,a,c\na,1,,\nb,,1,\nc,,,\n", "a-b c"},
	{"matrix, numbered", "id,1,2,3\n1,0,1,0\n2,1,0,0\n3,0,0,0\n", "1-2 3"},
	{"matrix, header only", "a,b,c\n0,1,0\n1,0,0\n0,0,0\n", "a-b c"},
	{"matrix, bare", "0 1 0 0\n1 0 1 0\n0 1 0 0\n0 0 0 0\n", "0-1 1-2 3"},
	{"matrix, Gephi", ";A;B\nA;0;0,5\nB;0,5;0\n", "A-B:0.5"},
	{"matrix, two-mode", ",tea,ball,fair\nann,1,0,1\nbo,0,1,0\n", "ann-tea ann-fair bo-ball"},
	{"Gephi, mixed", "Source,Target,Type,Id,Label,timeset,Weight\na,b,Directed,0,,,1.0\nb,c,Undirected,1,,,2.0\n", "a>b:1 b>c:2 c>b:2"},
	{"edge ids first", "id,boss,worker\n1,a,b\n2,b,c\n", "a-b b-c"},
	{"suffixes", "when,user_to,user_from\n1,b,a\n2,c,b\n", "a-b b-c"},
	{"a tree", "id,manager\n1,\n2,1\n3,1\n", "2-1 3-1"},
	{"joined files", "from,to\na,b\nfrom,to\nb,c\n", "a-b b-c"},
	{"matrix, margins", ",a,b,Total,remark\na,0,2,2,old\nb,2,0,2,\nTotal,2,2,4\n", "a-b:2"},
	{"JSON, networkx for Cytoscape", `{"data": [["name", "g"]], "elements": {"nodes": [{"data": {"id": "1", "age": NaN}}, {"data": {"id": "0"}}], "edges": [{"data": {"source": 0, "target": 1}}]}}`, "0-1"},
	{"a count missing", "a,b,2\nb,c\n", "a-b:2 b-c:1"},
	{"a header of several words", "From Node To Node\n1 2\n2 3\n", "1-2 2-3"},
	{"plain names", "name,friend\nann,bo\ncy,di\n", "ann-bo cy-di"},
	{"three rows, no matrix", "0 1 5\n1 0 5\n1 2 0\n", "0-1:5 1-2:0"},
	{"pairs of all kinds", "1 2\n2\t03\n 3  1 # c\n12345678901 1\n2 a\n999999999 0", "1-2 2-03 3-1 12345678901-1 2-a 999999999-0"},
	{"totals", "from,to,weight\na,b,2\nTotal,,2\n", "a-b:2"},
	{"workbook", workbookSample, "ash-2:1.234 3"},
	{"archive", testfiles.Zipped("readme.html", "<html>", "x/g.edges", "1 2\n"), "1-2"},
	{"mtx general", "%%MatrixMarket matrix coordinate real general\n% remark\n3 3 2\n1 2 .5\n2 1 0\n", "1>2:0.5 3"},
	{"mtx rectangular", "%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 2\n", "a1-b2 b1"},
	{"mtx array", "%%MatrixMarket matrix array integer symmetric\n3 3\n0\n1\n0\n0\n1\n0\n", "2-1 3-2"},
	{"mtx array, general", "%%MatrixMarket matrix array real general\n2 2\n0\n0\n3\n0\n", "1>2:3"},
	{"Pajek, networkx", "*vertices 2\n1 ash 0.0 0.0 ellipse\n2 \"red oak\" 0.0 0.0 ellipse\n*edges\n1 2 1.5\n", "ash-red oak:1.5"},
	{"Pajek, mixed", "*Network n\n*Vertices 3\n*Arcs\n1 2 c Blue\n*Edgeslist\n2 3\n*Partition p\n*Vertices 3\n1\n1\n2\n", "1>2 2>3 3>2"},
	{"Pajek, matrix", "*Vertices 2\n*Matrix\n0 1\n0 0\n", "1>2"},
	{"GML, yEd", "Creator \"yFiles\"\nVersion 2\ngraph [ directed 1 node [ id 0 graphics [ x 1 y 2 Line [ point [ x 0 ] ] ] LabelGraphics [ text \"A &amp; &#233; ]\" ] ]\nedge [ source 0 target 1 weight 2 ] node [ id 1 ] ]", "A & é ]>1:2"},
	{"GraphML, defaults and groups", `<graphml><key id="w" for="edge" attr.name="Weight"><default>0.5</default></key><key id="n" attr.name="name"/><graph edgedefault="undirected">
		<node id="g"><graph><node id="g::a"><data key="n">ash</data></node></graph><data key="n">group</data></node>
		<edge source="g" target="g::a"/><edge source="g" target="x" directed="true"><data key="w">2</data></edge></graph><graph><node id="z"/></graph></graphml>`, "group>ash:0.5 group>x:2 ash>group:0.5"},
	{"GEXF, attribute as weight", `<gexf><graph defaultedgetype="directed"><attributes class="edge"><attribute id="0" title="weight"/></attributes><attributes class="node"><attribute id="0" title="age"/></attributes>
		<nodes><node id="a"/><node id="b"/></nodes><edges><edge source="a" target="b"><attvalues><attvalue for="0" value="0,5"/></attvalues></edge></edges></graph></gexf>`, "a>b:0.5"},
	{"DOT", "// g\nstrict graph \"my g\" { edge [weight=2]; a [label=\"Ash\\ntree\"]; a -- {b, c} -- d:n [weight=3]; subgraph s { e -- \"a\" } lone }", "Ash tree-b:3 Ash tree-c:3 b-d:3 c-d:3 e-Ash tree:2 lone"},
	{"DOT, lists", "digraph { rankdir=LR; a, b -> c, d [weight=2] c, e [label=\"\\N!\"] }", "a>c!:2 a>d:2 b>c!:2 b>d:2 e!"},
	{"DOT, every token", "# 1 \"g.gv\"\nDiGraph { /* } */ NODE [shape=box][fixedsize]; -1.5 -> \"a\" + \"\\\"b\\\n\" : p : n -> <<i>c</i>> // }\n é -> subgraph { x -> y } [dir=both] }\ngraph { z }", `-1.5>a"b a"b><i>c</i> x>y é>x é>y x>é y>é`},
	{"JSON Lines", "{\"source\": \"a\", \"target\": \"b\", \"weight\": 2}\n\n{\"source\": \"b\", \"target\": \"\\u00e9\\\"]\", \"weight\": 3}\n", `a-b:2 b-é"]:3`},
	{"JSON Lines, one", `{"src": 1, "dst": 2}`, "1-2"},
	{"JSON Lines, pairs", "[1, 2]\n[2, 3]\n", "1-2 2-3"},
	{"JSON, d3 after a simulation", `{"nodes": [{"id": "a"}, {"id": "b", "x": null}], "links": [{"source": {"id": "a", "index": 0}, "target": {"id": "b"}, "value": 1e1}]}`, "a-b:10"},
	{"JSON, networkx", `{"directed": true, "graph": {"name": "g"}, "edges": [{"source": 2, "target": 1, "weight": 2}], "nodes": [{"id": 1}, {"id": 2}, {"id": 9007199254740993}]}`, "2>1:2 9007199254740993"},
	{"JSON, old networkx", `{"nodes": [{"id": 5}, {"id": 1}], "links": [{"source": 0, "target": 1}]}`, "5-1"},
	{"JSON, grid", `{"nodes": [{"id": [0, 0]}, {"id": [0, 1]}], "links": [{"source": [0, 0], "target": [0, 1]}]}`, "(0, 0)-(0, 1)"},
	{"JSON, adjacency", `{"directed": true, "graph": [], "nodes": [{"id": "a"}, {"id": "b"}], "adjacency": [[], [{"id": "a", "weight": 2}]]}`, "b>a:2"},
	{"JSON, Cytoscape", `{"data": {"name": "n"}, "elements": {"nodes": [{"data": {"id": "1", "name": "ash"}}, {"data": {"id": "2"}}], "edges": [{"data": {"id": "e", "source": "1", "target": "2"}}]}}`, "ash-2"},
	{"JSON, Cytoscape list", `[{"data": {"id": "a"}}, {"data": {"id": "b"}}, {"data": {"id": "e", "source": "a", "target": "b"}}]`, "a-b"},
	{"JSON, graphology", `{"options": {"type": "directed"}, "nodes": [{"key": "a", "attributes": {"label": "Ash"}}, {"key": "b"}], "edges": [{"source": "a", "target": "b", "attributes": {"weight": 2}}]}`, "Ash>b:2"},
	{"JSON Graph Format", `{"graph": {"directed": false, "nodes": {"a": {"label": "Ash"}, "b": {}}, "edges": [{"source": "a", "target": "b"}]}}`, "Ash-b"},
	{"JSON, vis.js", `{"nodes": [{"id": 1}, {"id": 2}], "edges": [{"from": 1, "to": 2}]}`, "1-2"},
	{"JSON, pairs in a fence", "```json\n[[1, 2, 0.5], [2, 3, 1]]\n```\n", "1-2:0.5 2-3:1"},
}

func TestProducers(t *testing.T) {
	for _, c := range samples {
		if g, err := Read(textFile(c.name, c.text), nil, Options{}); err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if sketch(g) != c.want {
			t.Errorf("%s gives %s, want %s; %q", c.name, sketch(g), c.want, g.Origin.Notes)
		}
	}
}

func TestOptionsOverruleGuesses(t *testing.T) {
	const rows = "1 2 40\n2 3 50\n"
	for _, c := range []struct {
		text string
		opt  Options
		want string
	}{
		{rows, Options{Format: "adjlist"}, "1-2 1-40 2-3 2-50"},
		{rows, Options{Format: "contacts"}, "2-40 3-50"},
		{rows, Options{WeightColumn: "none", Directed: new(true)}, "1>2 2>3"},
		{rows, Options{Header: new(true)}, "2-3:50"},
		{rows, Options{FromColumn: "2"}, "2-1:40 3-2:50"},
		{rows, Options{TwoMode: new(true)}, "a1-b2:40 a2-b3:50"},
		{"a b\nb a\nb c\n", Options{WeightColumn: "repeats"}, "a-b:2 b-c:1"},
		{"person1,person2\na,b\n", Options{Header: new(false)}, "person1-person2 a-b"},
		{"x,y,km,min\na,b,1,2\n", Options{FromColumn: "Y", ToColumn: "x", WeightColumn: "min"}, "b-a:2"},
		{"a;b c;d\n", Options{Separator: "space"}, "a;b-c;d"},
		{"a\tb\t1,500\n", Options{Decimal: "point"}, "a-b:1500"},
		{"digraph { a -> b [km=4, weight=1]; b -> a [km=5] }", Options{WeightColumn: "km", Directed: new(false)}, "a-b:9"},
	} {
		if g, err := Read(textFile("f", c.text), nil, c.opt); err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if sketch(g) != c.want {
			t.Errorf("%q gives %s, want %s", c.text, sketch(g), c.want)
		}
	}
}

func TestNodeTables(t *testing.T) {
	edges := textFile("e.csv", "from,to\nb,a\n")
	for _, text := range []string{
		"Id;Label;x;y;age\na;Ash;0;1;2,5\nb;;1;0;NA\nc;;2;2;\n",
		",name,X,Y,age\na,Ash,0,1,2.5\nb,,1,0,\nc,,2,2,\n",
		"\"\",\"code\",\"label\",\"x\",\"y\",\"age\"\n1,a,Ash,0,1,2.5\n2,b,b,1,0,NA\n3,c,c,2,2,NA\n",
	} {
		nodes := textFile("n.csv", text)
		for _, files := range [][2]File{{edges, nodes}, {nodes, edges}} {
			g, err := Read(files[0], &files[1], Options{})
			if err != nil {
				t.Errorf("%q: %v", text, err)
			} else if got := fmt.Sprint(sketch(g), g.IDs, g.X, g.Y, g.Attribute("age")); got != "b-Ash c[a b c] [0 1 2] [-1 0 -2] [2.5 NaN NaN]" {
				t.Errorf("%q gives %s", text, got)
			}
		}
	}
	_, err := Read(edges, new(textFile("n.csv", "id,age\nx,1\n")), Options{})
	wantError(t, err, "n.csv", "no column holds ids")
}

func TestInspectNamesLines(t *testing.T) {
	r, err := Inspect(textFile("f", "# c\n10 9\n9 9\n\n9 10\n100 9\n10 9\n"), nil, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(r.Graph.IDs, r.LoopLines, r.RepeatLines); got != "[9 10 100] [3] [5 7]" {
		t.Errorf("got %s", got)
	}
	if r, err = Inspect(textFile("f", "from,to,weight\na,b,heavy\n"), nil, Options{}); err == nil || r.Chosen.WeightColumn != "3" || len(r.Rows) != 1 {
		t.Errorf("a failed reading must still show its table: %+v, %v", r, err)
	}
}

func TestStrictRefusesGuesses(t *testing.T) {
	file := textFile("f", "person1,person2\na,b\n")
	_, err := Read(file, nil, Options{Strict: true})
	wantError(t, err, "f is ambiguous: Line 1 (person1, person2) was taken as a header.")
	if _, err := Read(file, nil, Options{Strict: true, Header: new(true)}); err != nil {
		t.Error(err)
	}
}

var faults = map[string]string{
	",a,b,c\n,-,-,-\na,0,0,2\nb,0,0,1\nc,2,1,0\n": "line 2: the row has no name",
	"":                                    "empty",
	"# only a remark\n":                   "empty",
	"source,target\n":                     "no nodes or edges",
	"ash\nbirch\n":                        "two columns",
	"target,weight\na,1\nb,2\n":           "two columns of nodes",
	"id,label,age\n1,ash,5\n2,elm,7\n":    "table of nodes",
	"from,to,weight\na,b,1\nb,c,NaN\n":    `line 3: "NaN" in column "weight"`,
	"from,to,weight\na,b,1\n,c,2\n":       `line 3: column "from" is empty`,
	"from,to,p\na,b,0.5\nb,c,\n":          `line 3: column "p" is empty`,
	",a,b,c\na,0,1,0\nb,1,0,?\nc,0,0,0\n": `line 3: "?" in column "c"`,
	"from,to\n,a\n,b\n":                   "no row has both ends",
	"digraph { b" + strings.Repeat(", b", 2000) + " -> c" + strings.Repeat(", c", 2000) + "}": "multiply",
	"graph {\na -> b }":                                   "line 2: the DOT has -> in a graph",
	"graph {\na -- b [weight=x]\n}":                       `line 2: the weight "x"`,
	"graph {\na -- \"b }\n":                               "line 2: the DOT is broken or cut short",
	"graph {\na -- b\n":                                   "line 2: the DOT is cut short",
	"{\"from\": 1, \"to\": 2}\n{\"from\": 1 \"to\": 3}\n": "line 2: the JSON is broken",
	"{\"from\": 1, \"to\": 2}\n\n{\"from\": 1}\n":         "line 3: a link lacks",
	"\"a,b\"\n\"b,c\"\n":                                  "the whole row is one cell",
	"a,b,1e300\n":                                         "line 1: the weight",
	"1 2 3\n2 3 4\n3 4 x\n":                               `line 3: "x"`,
	"a b\nb c\nNew York c\n":                              "line 3: the row has 3 cells",
	"a,b\nb,c\nc;d\n":                                     "line 3",
	"(0, 1)\n(1, 2)\n":                                    "brackets",
	",a,a,b\na,0,1,0\nb,1,0,0\n":                          `"a" twice`,
	"<!DOCTYPE html><html><br></html>":                    "web page",
	"nodedef>name\na\n":                                   "GDF",
	"<graphml><graph>\n<node id='a'>":                     "line 2: the XML is broken or cut short",
	"<gexf><graph>\n<edge source='a'/>":                   "line 2: an edge lacks",
	"<!DOCTYPE x [<!ENTITY e SYSTEM 'file:x'>]><graphml>&e;</graphml>": "entity",
	"graph [\nnode [ id 1 ":                                  "line 2: the GML is cut short",
	"graph [\nedge [ source 1 target 2 weight heavy ] ]":     `line 2: the weight "heavy"`,
	"*Vertices 2\n*Arcs\n1 3\n":                              `line 3: "3" is not the number of a vertex`,
	"digraph {\na -> ;\n}":                                   "line 2: the DOT is broken",
	"{\"nodes\": [\n{\"id\": 1,}]}":                          "line 2: the JSON is broken",
	"{\"nodes\": [\n{\"id\": 1}":                             "line 2: the JSON is",
	`{"nodes": [{}], "links": [{"source": 0, "target": 4}]}`: "position 4",
	`{"a": 1}`:               "no list named",
	"*Vertices 2000000000\n": "at most",
	"%%MatrixMarket matrix coordinate pattern general\n9999999 9999999 1\n": "at most",
	"<graphml>" + strings.Repeat("<a>", 300):                                "200 levels",
	"graph [" + strings.Repeat(" a [", 300):                                 "200 levels",
	"graph " + strings.Repeat("{", 300):                                     "200 levels",
	strings.Repeat("[", 300):                                                "200 levels",
}

func TestFaultsNameTheirCause(t *testing.T) {
	for text, cause := range faults {
		g, err := Read(textFile("f.txt", text), nil, Options{})
		if wantError(t, err, "f.txt", cause); err == nil {
			t.Errorf("%q gives %s", text, sketch(g))
		}
	}
}
