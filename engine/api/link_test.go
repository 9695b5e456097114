package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/catalog"
	"cascadelab/engine/scenario"
)

func linkFixture(t *testing.T, name string) File {
	t.Helper()
	data, err := os.ReadFile("../scenario/testdata/v1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return File{Name: name, Data: data}
}

// Links name these networks, so a change to any of them changes the numbers behind links that have been shared.
func TestLinkedNetworksAreFrozen(t *testing.T) {
	var frozen map[string]string
	if err := json.Unmarshal(linkFixture(t, "networks.json").Data, &frozen); err != nil {
		t.Fatal(err)
	}
	for _, entry := range catalog.Entries() {
		if _, ok := frozen[entry.Name]; !ok {
			frozen[entry.Name] = "a line in networks.json"
		}
	}
	for source, want := range frozen {
		g, err := catalog.Open(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%d nodes, %d edges, %s", g.Nodes(), g.Edges(), g.Fingerprint()); got != want {
			t.Errorf("%q: %q, want %s", source, got, want)
		}
	}
}

func TestLinkToANamedNetworkIsShort(t *testing.T) {
	sources := []string{"communities,nodes=480,groups=12,inside=7.5,outside=0.25,rng=123456789"}
	for _, entry := range catalog.Entries() {
		sources = append(sources, entry.Name)
	}
	longest := 0
	for _, source := range sources {
		g, _ := catalog.Open(source)
		ids := g.IDs[len(g.IDs)-8:]
		best, _ := json.Marshal(ids[3:6])
		settings := `{"labs":{"spread":{"k":3,"vaccines":2,"view":"many","run":4,"epsilon":0,"best":{"question":"1x9k2mq7zt","answer":{"seeds":` +
			string(best) + `,"certified":0.987,"upper":23.456789012345678,"delta":0.0021}}}}}`
		made := must[LinkResult](t, ask("link", "network", source, "seeds", NodeList(ids[:3]), "model", "ic", "weights", "0.35", "rng", "77",
			"settings", settings, "site", "https://a-university.github.io/cascadelab/"))
		if len(made.Link) > 300 {
			t.Errorf("%s: %d characters", source, len(made.Link))
		}
		longest = max(longest, len(made.Fragment))
	}
	t.Log(longest)
}

func TestLinkWithFiftySeedsIsShort(t *testing.T) {
	for _, source := range []string{"communities,nodes=480,groups=12,inside=7.5,outside=0.25,rng=7", "small-world,nodes=1000", "erdos-renyi,nodes=10000", "erdos-renyi,nodes=100000"} {
		g, _ := catalog.Open(source)
		var seeds NodeList
		for _, v := range rand.New(rand.NewPCG(1, 2)).Perm(g.Nodes())[:50] {
			seeds = append(seeds, g.IDs[v])
		}
		best, _ := json.Marshal([]string(seeds))
		settings := `{"labs":{"spread":{"k":50,"vaccines":2,"view":"many","run":4,"epsilon":0,"best":{"question":"1x9k2mq7zt","answer":{"seeds":` +
			string(best) + `,"certified":0.987,"upper":234.56789012345678,"delta":0.0021}}}}}`
		made := must[LinkResult](t, ask("link", "network", source, "seeds", seeds, "model", "ic", "weights", "0.35", "settings", settings))
		w, err := scenario.ParseLink(made.Link)
		if t.Log(source, len(made.Fragment)); err != nil || len(made.Fragment) > 300 || !slices.Equal(w.Scenario.Seeds, seeds) {
			t.Errorf("%s: %d characters, %v", source, len(made.Fragment), err)
		}
	}
}

func TestLinkOpensTheDrawingOfItsAuthor(t *testing.T) {
	const source = "small-world,nodes=60,rng=5"
	got := must[UnpackResult](t, ask("unpack", "link", must[LinkResult](t, ask("link", "network", source)).Link))
	if want := must[Drawing](t, ask("open", "network", source)); !bytes.Equal(got.Blobs[want.Hash], want.Data) {
		t.Error("the link opened another drawing")
	}
}

func TestLinkCarriesANetworkThatItsNameNoLongerGives(t *testing.T) {
	made := must[LinkResult](t, ask("link", "network", "florentine", "settings", `{"network":{"source":"karate"}}`))
	if w, err := scenarioOfLink(made.Link); err != nil || w.Graph.Nodes() != 15 {
		t.Fatal(w, err)
	}
}

func TestFieldsChangeAScenario(t *testing.T) {
	file := linkFixture(t, "drawn.cascadelab")
	w, err := scenarioOfLink(must[LinkResult](t, ask("link", "file", file, "rng", "1", "directed", "false", "seeds", "b")).Link)
	if err != nil || w.Scenario.RNG != 1 || w.Graph.Directed || w.Scenario.Seeds[0] != "b" || w.Scenario.Model != "ic" {
		t.Errorf("%+v, %v", w, err)
	}
	for _, bad := range [][2]string{{"seeds", "nobody"}, {"settings", `{"sedes":[]}`}} {
		if _, err := try[LinkResult](t.Context(), ask("link", "file", file, bad[0], bad[1])); !strings.HasPrefix(fmt.Sprint(err), bad[0]) {
			t.Errorf("%v: %v", bad, err)
		}
	}
}

func TestVersionOneStillOpens(t *testing.T) {
	file := linkFixture(t, "drawn.cascadelab")
	fromFile := must[ScenarioFileResult](t, ask("scenario", "file", file))
	fromLink := must[ScenarioFileResult](t, ask("scenario", "link", string(linkFixture(t, "drawn.link").Data)))
	if !bytes.Equal(fromFile.Data, file.Data) || !bytes.Equal(fromLink.Data, file.Data) {
		t.Errorf("the file gave %s\nand the link gave %s", fromFile.Data, fromLink.Data)
	}
	if info := must[InfoResult](t, ask("info", "file", file)); info.Nodes != 6 || info.Edges != 6 || !info.Weighted || !info.Directed {
		t.Errorf("%+v", info)
	}
	named, err := scenario.ParseLink(string(linkFixture(t, "named.link").Data))
	if err != nil {
		t.Fatal(err)
	}
	s := named.Scenario
	got := []any{s.Name, s.Lab, s.RNG, s.Model, s.Scale, s.TryChance, s.Network.Source, s.Seeds}
	if want := []any{"Small world", "spread", 1, "lt", "auto", 0.1, "small-world,nodes=60,rng=5", []string{"3", "41"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	backup := linkFixture(t, "backup.cascadelab")
	if got := must[UnpackResult](t, ask("unpack", "file", backup)); len(got.Scenarios) != 2 || len(got.Blobs) != 3 {
		t.Errorf("the backup has %d scenarios and %d blobs", len(got.Scenarios), len(got.Blobs))
	}
	if _, err := try[LinkResult](t.Context(), ask("link", "file", backup)); !strings.Contains(fmt.Sprint(err), "backup of 2") {
		t.Error(err)
	}
}

func TestScenarioFileAsEditorsSaveIt(t *testing.T) {
	file := linkFixture(t, "drawn.cascadelab")
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(file.Data, &fields); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.MarshalIndent(fields, "", "\t")
	saved := File{Name: "renamed.json", Data: []byte("\ufeff" + strings.ReplaceAll(string(sorted), "\n", "\r\n"))}
	if got := must[ScenarioFileResult](t, ask("scenario", "file", saved)); !bytes.Equal(got.Data, file.Data) {
		t.Errorf("got %s", got.Data)
	}
}
