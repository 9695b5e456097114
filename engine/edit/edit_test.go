package edit

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// play applies a script, and checks that g is untouched and that the result can be stored.
func play(t *testing.T, g *graph.Graph, script string) (*graph.Graph, error) {
	t.Helper()
	var edits List
	if err := edits.UnmarshalText([]byte(script)); err != nil {
		return nil, err
	}
	before := g.Encode()
	edited, err := Apply(t.Context(), g, edits, rng.New(1, "layout"), func(float64) {})
	if !bytes.Equal(before, g.Encode()) {
		t.Fatalf("%s changed the graph that it was given", script)
	}
	if err != nil {
		return nil, err
	}
	if _, err := graph.Decode(edited.Encode()); err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return edited, nil
}

func spell(g *graph.Graph) string {
	var parts []string
	for v, id := range g.IDs {
		if name := g.Name(int32(v)); name != id {
			id += "(" + name + ")"
		}
		for _, a := range g.Attributes {
			if !math.IsNaN(a.Values[v]) {
				id += fmt.Sprintf("[%s %v]", a.Name, a.Values[v])
			}
		}
		parts = append(parts, id)
	}
	for e, u := range g.From {
		edge := g.IDs[u] + map[bool]string{false: "-", true: ">"}[g.Directed] + g.IDs[g.To[e]]
		if g.Weight != nil {
			edge += fmt.Sprint("=", g.Weight[e])
		}
		parts = append(parts, edge)
	}
	return strings.Join(parts, " ")
}

const path = "add a b c; link a b b c;"

func TestScripts(t *testing.T) {
	for script, want := range map[string]string{
		"":                             "",
		"largest; layout; directed":    "",
		"add a; largest; layout":       "a",
		path + "link b a":              "a b c a-b b-c",
		path + "delete a":              "b c b-c",
		path + "delete a b c; add d":   "d",
		path + "unlink c b":            "a b c a-b",
		path + "rename b z; link z a":  "a z c a-z z-c",
		path + "add d e; largest":      "a b c a-b b-c",
		path + "clear":                 "",
		path + "weigh 0.5 b a":         "a b c a-b=0.5 b-c=1",
		path + "weights 0.2; link a c": "a b c a-b=0.2 b-c=0.2 a-c=0.2",
		path + "directed; reverse a b": "a b c b>a b>c",

		"ADD a,b\r\n\r\nLink a,b":                                   "a b a-b",
		path + "weights 3; weights none":                            "a b c a-b b-c",
		path + `label b "Bo ""B""; Jr"; add d; delete a`:            `b(Bo "B"; Jr) c d b-c`,
		path + "set threshold 2 a c; add d; set Threshold none a":   "a b c[threshold 2] d a-b b-c",
		path + "directed; link b a; weigh 2 a b; reverse a b":       "a b c b>a=2 b>c=1 a>b=1",
		`[{"do": "add", "nodes": ["a b"], "x": [1], "y": [2]}]`:     "a b",
		path + "directed; link c b; undirected; delete a; directed": "b c b>c c>b",

		path + "directed; link c b; undirected; weigh 4 b c; directed": "a b c a>b=1 b>c=4 c>b=4",
	} {
		g, err := play(t, Blank(), script)
		if err != nil {
			t.Errorf("%s: %v", script, err)
		} else if got := spell(g); got != want {
			t.Errorf("%s gives %q, want %q", script, got, want)
		}
	}
}

func TestPositionsFollowTheirNodes(t *testing.T) {
	g, err := play(t, Blank(), path+"move b 3 4; move c 5 6; delete a; add d")
	if err != nil || !slices.Equal(g.X, []float32{3, 5, 3}) || g.Y[0] != 4 || g.Y[1] != 6 || g.Y[2] <= 6 {
		t.Fatal(g, err)
	}
}

func TestRefusals(t *testing.T) {
	for script, want := range map[string]string{
		"add a":              `edit 3 (add): there is already a node "a"`,
		"add d d":            "added twice",
		`add " "`:            "cannot be empty",
		"rename a b":         `already a node "b"`,
		"delete z":           `no node "z"`,
		"link a a":           "to itself",
		"link a":             `write it as "link PAIRS"`,
		"largest a":          `write it as "largest"`,
		"unlink a c":         `no edge from "a" to "c"`,
		"reverse a b":        "no direction",
		"weigh NaN a b":      `"NaN" is not a number`,
		"weigh none a b":     "must be a number",
		"set threshold -1 a": "cannot be -1",
		"set X 1 a":          `cannot be called "X"`,
		"move a 1e300 0":     "out of reach",
		`label a "Ann`:       "never closed",
		"explode":            `no edit "explode"`,

		strings.Repeat("largest;", MaxEdits): "at most 1000",
	} {
		if _, err := play(t, Blank(), path+script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", script, err, want)
		}
	}
}

// Random edits are compared with the same edits on a set of nodes and a map of arrows.
func TestAgainstMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	g, nodes, arrows := Blank().WithDirection(true), map[string]bool{}, map[[2]string]float64{}
	for range 3000 {
		a, b, w := fmt.Sprint(random.IntN(9)), fmt.Sprint(random.IntN(9)), float64(random.IntN(5))
		var script string
		switch _, linked := arrows[[2]string{a, b}]; {
		case !nodes[a]:
			script, nodes[a] = "add "+a, true
		case a == b:
			script = "delete " + a
			delete(nodes, a)
			maps.DeleteFunc(arrows, func(pair [2]string, _ float64) bool { return slices.Contains(pair[:], a) })
		case linked && w < 2:
			script = "unlink " + a + " " + b
			delete(arrows, [2]string{a, b})
		case nodes[b]:
			script, arrows[[2]string{a, b}] = fmt.Sprintf("link %s %s; weigh %v %[1]s %[2]s", a, b, w), w
		}
		var err error
		if g, err = play(t, g, "undirected; add z; delete z; directed;"+script); err != nil {
			t.Fatal(script, err)
		}
		got := map[[2]string]float64{}
		for e, u := range g.From {
			got[[2]string{g.IDs[u], g.IDs[g.To[e]]}] = g.Weight[e]
		}
		if g.Edges() != len(arrows) || !maps.Equal(got, arrows) || !slices.Equal(slices.Sorted(slices.Values(g.IDs)), slices.Sorted(maps.Keys(nodes))) {
			t.Fatalf("after %s: %s, want %v %v", script, spell(g), nodes, arrows)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add(path + `label a "A"; set t 1 b; directed; link b a; reverse a b; undirected; weigh 2 a b; move a 1 2; delete c; largest`)
	f.Add(`[{"do":"add","nodes":["a","b"],"x":[1,2],"y":[1,2]},{"do":"link","edges":[["a","b"]],"value":2}]`)
	f.Fuzz(func(t *testing.T, script string) {
		if g, err := play(t, Blank(), script); err == nil && len(slices.Compact(slices.Sorted(slices.Values(g.IDs)))) != g.Nodes() {
			t.Fatal("an id is repeated")
		}
	})
}
