package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cascadelab/engine/graph"
)

// drawn returns a scenario on a network as somebody might draw it: nodes anywhere, edges in
// no order, and a weight of two decimals on each.
func drawn(nodes, edges int, seed uint64) *Whole {
	random := rand.New(rand.NewPCG(seed, 1))
	var records graph.Records
	for seen := map[[2]int]bool{}; len(seen) < edges; {
		if u, v := random.IntN(nodes), random.IntN(nodes); u != v && !seen[[2]int{min(u, v), max(u, v)}] {
			seen[[2]int{min(u, v), max(u, v)}] = true
			records.AddWeighted(u, v, float64(random.IntN(101))/100)
		}
	}
	g := graph.New(graph.Numbered(nodes), false, records)
	for range nodes {
		g.X, g.Y = append(g.X, 900*random.Float32()-300), append(g.Y, 700*random.Float32())
	}
	return &Whole{New(Network{Title: "My drawing"}), g, map[string][]byte{}}
}

// busy returns a scenario that uses every part of the format.
func busy() *Whole {
	g := graph.New([]string{"n9", "n10", "007", "8", "", "Zoë <b>", "alone"}, false, graph.Records{
		From: []int32{3, 1, 0, 2, 4, 4}, To: []int32{0, 2, 3, 5, 4, 1}, Weight: []float64{1.0 / 3, 2, 0.5, 1e30, 1, 0},
	})
	g.Labels = []string{"A", "", "", "B1", "B2", "", "é"}
	g.X, g.Y = []float32{0, 10, 20, 30, 40, 50, -60}, []float32{5, 4, 3, 2, 1, 0, 0}
	g.Attributes = []graph.Attribute{{Name: "threshold", Values: []float64{0.5, math.NaN(), 0, -0.25, 1, 0.07, 0.29}}}
	g.Origin.Notes = []string{"A loop was dropped."}
	s, formula := New(Network{Title: "busy.csv"}), []byte("p cnf 1 1\n1 0\n")
	s.Name, s.Lab, s.RNG, s.Model, s.Weights, s.TryChance = "All of it", "sat", 0, "ic", "file", 0
	s.Seeds, s.Immunized, s.Cut = []string{"n9"}, []string{"Zoë <b>"}, [][2]string{{"8", "n9"}}
	s.Labs["sat"] = json.RawMessage(`{"z":1,"a":[0.1,"\""]}`)
	s.Files["sat.formula"], s.Files["empty"] = File{"f.cnf", Hash(formula)}, File{"none", Hash(nil)}
	return &Whole{s, g, map[string][]byte{Hash(formula): formula, Hash(nil): {}}}
}

func mustLink(t testing.TB, w *Whole) string {
	t.Helper()
	link, err := w.Link()
	if err != nil {
		t.Fatal(err)
	}
	return link
}

func mustParse(t testing.TB, link string) *Whole {
	t.Helper()
	w, err := ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestLinkKeepsEverything(t *testing.T) {
	noise, random := make([]byte, 70_000), rand.NewChaCha8([32]byte{})
	_, _ = random.Read(noise)
	noisy := busy()
	noisy.Scenario.Files["noise"], noisy.Files[Hash(noise)] = File{"noise", Hash(noise)}, noise
	bare := func(g *graph.Graph) *Whole { return &Whole{New(Network{}), g, map[string][]byte{}} }
	for name, want := range map[string]*Whole{
		"busy": busy(), "incompressible": noisy, "empty": bare(graph.New(nil, false, graph.Records{})),
		"directed, unplaced": bare(graph.New([]string{"a", "b"}, true, graph.Records{From: []int32{0, 1}, To: []int32{1, 0}})),
	} {
		got := mustParse(t, "https://example.org/lab/?embed#"+mustLink(t, want))
		if !reflect.DeepEqual(got.Scenario, want.Scenario) || !reflect.DeepEqual(got.Files, want.Files) {
			t.Errorf("%s: got %+v, want %+v", name, got.Scenario, want.Scenario)
		}
		if !bytes.Equal(got.Graph.Encode(), want.Graph.Encode()) {
			t.Errorf("%s: got %+v, want %+v", name, got.Graph, want.Graph)
		}
	}
}

func TestDrawnNetworkFitsTwoThousandCharacters(t *testing.T) {
	for seed := range uint64(5) {
		w := drawn(100, 200, seed)
		thresholds := make([]float64, 100)
		for v := range thresholds {
			thresholds[v] = float64(v*37%100) / 100
			w.Scenario.Moved = append(w.Scenario.Moved, Move{strconv.Itoa(v), w.Graph.Y[v], w.Graph.X[v]})
		}
		w.Graph.Attributes = []graph.Attribute{{Name: "threshold", Values: thresholds}}
		link := mustLink(t, w)
		got := mustParse(t, link).Graph
		if t.Log(len(link)); len(link) > 1900 || got.Fingerprint() != w.Graph.Fingerprint() {
			t.Fatalf("%d characters; fingerprint %s, want %s", len(link), got.Fingerprint(), w.Graph.Fingerprint())
		}
		for v, move := range w.Scenario.Moved {
			if math.Hypot(float64(got.X[v]-move.X), float64(got.Y[v]-move.Y)) > 0.9 {
				t.Fatalf("node %d is at %v, %v, want %v", v, got.X[v], got.Y[v], move)
			}
		}
	}
}

func TestDictionaryIsFrozen(t *testing.T) {
	if got := Hash(dictionary); got != "412d95625ffce994cc9848c2db5376f1" {
		t.Errorf("the dictionary has changed to %s, which breaks links that have been shared", got)
	}
}

func TestClusterSurvivesAnOutlier(t *testing.T) {
	w := drawn(30, 60, 1)
	w.Graph.X[0] = 1e7
	got := mustParse(t, mustLink(t, w)).Graph
	for v := 1; v < 30; v++ {
		if math.Abs(float64(got.X[v]-w.Graph.X[v])) > 5 {
			t.Fatalf("node %d is at %v, want %v", v, got.X[v], w.Graph.X[v])
		}
	}
}

func TestEveryCutAndChangeIsNoticed(t *testing.T) {
	link := mustLink(t, busy())
	for n := 1; n < len(link); n++ {
		if _, err := ParseLink(link[:n]); !errors.Is(err, errCutShort) {
			t.Fatalf("cut to %d of %d: %v", n, len(link), err)
		}
		changed := []byte(link)
		changed[n] ^= 2
		if got, err := ParseLink(string(changed)); err == nil && mustLink(t, got) != link {
			t.Fatalf("a change at %d gave another scenario", n)
		}
	}
}

func TestLinksAsMailLeavesThem(t *testing.T) {
	link := mustLink(t, busy())
	for _, text := range []string{"#" + link + ").", " <x#" + link + ">\n", link[:40] + "\r\n " + link[40:], link[:40] + "%20" + link[40:]} {
		if got := mustLink(t, mustParse(t, text)); got != link {
			t.Errorf("%q opened as %q", text, got)
		}
	}
}

func TestHostileLinks(t *testing.T) {
	link := func(text string, network []byte) string {
		return seal(appendBytes(appendBytes(nil, []byte(text)), network))
	}
	named := func(fields string) string { return link(`{"version":1,"network":{"source":"karate"},`+fields+`}`, nil) }
	changed := func(change func(*graph.Graph)) string {
		g := busy().Graph
		change(g)
		return link(`{"version":1}`, packGraph(g))
	}
	for _, c := range []struct{ link, want string }{
		{"#about", "not a Cascade Lab link"},
		{"v2.AAAA", "newer"},
		{named(`"version":2`), "newer"},
		{"v1.<script>", "damaged"},
		{"v1." + strings.Repeat("A", 3*MaxLinkLength), "longer than"},
		{seal(make([]byte, maxLinkBody+1)), "unpacks to more"},
		{named(`"seeds":null`), "null"},
		{named(`"seeds":7`), "damaged"},
		{named(`"labs":{"spread":[]}`), "no JSON object"},
		{named(`"labs":{"a":{"b":` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + `}}`), "nested"},
		{named(`"files":{"a":{"hash":"00"}}`), "missing"},
		{named(`"files":{"a":{"hash":""}}`), "missing"},
		{link(`{"version":1}`, nil), "damaged"},
		{link(`{"version":1}`, appendCounts(nil, 0, 1<<30, 1<<30, 0, 0, 0, 0, 0)), "damaged"},
		{changed(func(g *graph.Graph) { g.IDs[1] = g.IDs[0] }), "same id"},
		{changed(func(g *graph.Graph) { g.To[0] = g.From[0] }), "loop"},
		{changed(func(g *graph.Graph) { g.Weight[0] = math.Inf(1) }), "not a number"},
		{changed(func(g *graph.Graph) { g.Weight[0] = -1e300 }), "past 1e+30"},
		{named(`"moved":[{"id":"0","x":3e38,"y":0}]`), "past 1e+30"},
		{named(`"weights":"1e300"`), "no chance"},
		{named(`"weights":"1e999"`), "no chance"},
		{named(`"tryChance":1e300`), "no chance"},
		{named("\"seeds\":\x00\x09\x1f"), "damaged"},
		{named("\"seeds\":\x00\x80\x80\x80\x02\x01" + strings.Repeat("x", 1<<19)), "unpacks to more"},
	} {
		if _, err := ParseLink(c.link); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%.60s: got %v, want %q", c.link, err, c.want)
		}
	}
}

func TestTooLargeForALink(t *testing.T) {
	w := &Whole{New(Network{}), graph.New(graph.Numbered(maxLinkNodes+1), false, graph.Records{}), nil}
	if _, err := w.Link(); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

func TestFileIsExact(t *testing.T) {
	archive, other := busy().Archive(), drawn(20, 30, 1).Archive()
	archive.Scenarios = append(archive.Scenarios, other.Scenarios...)
	archive.Blobs[other.Scenarios[0].Network.Hash] = other.Blobs[other.Scenarios[0].Network.Hash]
	archive.Notes = map[string]json.RawMessage{"course.progress": []byte(`{"student":"A"}`)}
	text, err := archive.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := ParseArchive(text); err != nil || !IsArchive(text) || !reflect.DeepEqual(got, archive) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for want, damaged := range map[string][]byte{
		"cut short":      text[:len(text)/2],
		"newer":          bytes.Replace(text, []byte(`"version":1`), []byte(`"version":2`), 1),
		"altered":        bytes.Replace(text, []byte(`"Q0xHU`), []byte(`"Q0xHV`), 1),
		"no JSON object": bytes.Replace(text, []byte(`{"student":"A"}`), []byte(`7`), 1),
		"not a scenar":   []byte(`{"nodes":[]}`),
	} {
		if _, err := ParseArchive(damaged); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzPackedLists(f *testing.F) {
	f.Add(`{"a":["0","7","2147483647","7","1","30"],"b":[["1","2","3","4","5","06"],["1","2","3","4","5","6","x"]]}`)
	f.Add(`["0","0","0","0","0","0"]["1","2","3","4","5","2147483648"]["1","2","3","4","5","6"`)
	f.Fuzz(func(t *testing.T, text string) {
		again, err := unpackLists(packLists([]byte(text)))
		if !strings.Contains(text, "\x00") && string(again) != text {
			t.Fatalf("got %s, %v", again, err)
		}
	})
}

// FuzzLinkBody goes behind the checksum, which would stop nearly all that the fuzzer tries.
func FuzzLinkBody(f *testing.F) {
	for _, w := range []*Whole{busy(), drawn(6, 7, 1)} {
		f.Add(packGraph(w.Graph))
	}
	f.Fuzz(func(t *testing.T, packed []byte) {
		g, err := unpackGraph(packed)
		if err != nil {
			return
		}
		again, err := unpackGraph(packGraph(g))
		if err != nil && slices.Max(append(slices.Concat(g.X, g.Y), 0)) < 1e38 && slices.Min(append(slices.Concat(g.X, g.Y), 0)) > -1e38 {
			t.Fatal(err)
		}
		if err == nil && again.Fingerprint() != g.Fingerprint() {
			t.Fatalf("got %+v, want %+v", again, g)
		}
	})
}

func FuzzParse(f *testing.F) {
	file, _ := busy().Archive().Encode()
	body, _ := unseal(mustLink(f, busy()))
	for _, seed := range [][]byte{file, body, []byte(mustLink(f, busy()))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, link := range []string{string(data), seal(data)} {
			if w, err := ParseLink(link); err == nil && (w.Graph == nil) == (w.Scenario.Network.Source == "") {
				t.Fatal("it has no network, or two")
			}
		}
		if archive, err := ParseArchive(data); err == nil {
			if _, err := archive.Whole(0); err != nil {
				t.Fatal(err)
			}
		}
	})
}
