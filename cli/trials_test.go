//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/api"
	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
)

// A trial is a request, as the examples write it, and the network that is open.
type trial struct {
	Op      string
	Request map[string]any
	open    string // a key of oddNetworks, or ""
}

func (tr trial) String() string {
	short := map[string]string{}
	for name, value := range tr.Request {
		short[name] = fmt.Sprintf("%.60s", fmt.Sprint(value))
	}
	return fmt.Sprintf("%s %q %s", tr.Op, short, tr.open)
}

// large reports whether the trial asks for one of the largest networks or sizes.
func (tr trial) large() bool {
	op, _ := api.Lookup(tr.Op)
	return slices.ContainsFunc(op.Fields(), func(f api.Field) bool {
		value, _ := tr.Request[f.Name].(string)
		return isSize(f) && value == f.Max || strings.Contains(value, "nodes=30000")
	})
}

// with returns the trial with one field changed. nil takes the field out.
func (tr trial) with(name string, value any) trial {
	tr.Request = maps.Clone(tr.Request)
	tr.Request[name] = value
	if value == nil {
		delete(tr.Request, name)
	}
	return tr
}

func examples(t *testing.T) (all []trial) {
	paths, _ := filepath.Glob("../engine/api/testdata/examples/*.json")
	for _, path := range paths {
		var some []trial
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &some)
		}
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		all = append(all, some...)
	}
	return all
}

func network(nodes int, directed bool, weight float64, ends ...int) *graph.Graph {
	var records graph.Records
	for pair := range slices.Chunk(ends, 2) {
		if weight < 0 {
			records.Add(pair[0], pair[1])
		} else {
			records.AddWeighted(pair[0], pair[1], weight)
		}
	}
	return graph.New(graph.Numbered(nodes), directed, records)
}

const unweighted = -1

var oddNetworks = map[string]*graph.Graph{
	"empty":        network(0, false, unweighted),
	"one node":     network(1, false, unweighted),
	"two nodes":    network(2, false, unweighted, 0, 1),
	"one arc":      network(2, true, unweighted, 1, 0),
	"edgeless":     network(4, false, unweighted),
	"disconnected": network(6, false, unweighted, 0, 1, 1, 2, 0, 2, 3, 4),
	"weightless":   network(4, false, 0, 0, 1, 1, 2, 2, 3),
	"heavy":        network(4, false, 1e300, 0, 1, 1, 2, 0, 2, 2, 3),
	"light":        network(4, false, 1e-320, 0, 1, 1, 2, 0, 2, 2, 3),
}

var oddNames = []string{"ring,nodes=1", "ring,nodes=2", "erdos-renyi,nodes=5,degree=0", "star,nodes=30000", "tree,nodes=30000,children=1"}

var oddFiles = []string{
	"", " \n\r\n", "\x00\x01\x02\x7f", "a", "0", "a,b,c\n", "a a\n", "a b\n", "1,1,1\n", "1,2,1e308\n1,3,-1e308\n2,3,1e-320\n", "a,b,NaN\nb,c,Inf\n",
	"2000000000 2000000000\n2000000000 2000000000\n", "*Vertices 2000000000\n", "MARKOV 1 2000000000 0", "MARKOV 0 0", "MARKOV 1 2 1 1 0 2 0 0",
	"p cnf 2000000000 1\n1 0\n", "p cnf 0 0\n", "p cnf 1 1\n0\n", ">a\n", ">a\nA\n", ">a\n-\n>b\nA\n>c\nC\n>d\n-\n", "(a);", "();",
	"%%MatrixMarket matrix coordinate real general\n2000000000 2000000000 2000000000\n",
	strings.Repeat("(", 50_000), strings.Repeat("[", 50_000), strings.Repeat("<a>", 20_000),
}

func fileOf(text string) map[string]any { return map[string]any{"name": "odd.txt", "data": text} }

func isNumeric(t reflect.Type) bool {
	return t == reflect.TypeFor[api.Amount]() || reflect.Zero(t).CanInt() || reflect.Zero(t).CanFloat()
}

// oddValues returns what to try in a field, of which the example may give a value.
func oddValues(f api.Field, given any) (values []any) {
	switch {
	case f.Type == oneFile || f.Type == manyFiles:
		for _, text := range oddFiles {
			values = append(values, fileOf(text))
		}
		if file, ok := given.(map[string]any); ok {
			text := fmt.Sprint(file["data"])
			values = append(values, fileOf(text[:len(text)/3]), fileOf(text[:len(text)/2]), fileOf(text+text))
		}
	case isNumeric(f.Type):
		values = []any{0, -1, 1, 1e-300, 1e15, 1e308, -1e308, "0%", "100%", "1e300%", f.Min, f.Max}
	case f.Type.Kind() == reflect.Bool:
		values = []any{true, false}
	case strings.HasSuffix(strings.ToLower(f.Name), "network"):
		for _, name := range oddNames {
			values = append(values, name)
		}
	case f.Type.Kind() == reflect.Slice && isNumeric(f.Type.Elem()):
		for _, x := range []float64{0, -1, 1, 1e-300, 2e9, 1e308} {
			values = append(values, []float64{x}, []float64{x, x, -x, 1})
		}
		values = append(values, []int{}, slices.Repeat([]int{4}, 100_000))
	case f.Type.Kind() == reflect.Slice:
		values = []any{[]any{}, []any{""}, []any{[]any{}}, []any{struct{}{}}, []any{nil}, "1,1", "nothing"}
	case f.Type == reflect.TypeFor[api.Weights]():
		values = []any{0, 1, 1e-300, "file"}
	case f.Options == nil:
		values = []any{"", "nothing"}
	}
	for _, word := range f.Options {
		values = append(values, word)
	}
	return values
}

// ownFields leaves out the options of reading, which graphio's tests try.
func ownFields(op *api.Operation) []api.Field {
	reading := api.JSONFields(reflect.TypeFor[graphio.Options]())
	return slices.DeleteFunc(slices.Clone(op.Fields()), func(f api.Field) bool {
		return f.Name != "directed" && slices.ContainsFunc(reading, func(r reflect.StructField) bool { return r.Tag.Get("help") == f.Help })
	})
}

// onOddNetworks moves an example to each odd network, as it is and with each switch and option.
func onOddNetworks(example trial, fields []api.Field) (trials []trial) {
	example = example.with("network", nil).with("file", nil).with("lattice", nil).with("example", nil)
	for _, f := range fields {
		switch {
		case example.Request[f.Name] == nil:
		case f.Type == reflect.TypeFor[api.NodeList]() && slices.Contains([]string{"seeds", "infected", "marked", "a", "b"}, f.Name):
			example = example.with(f.Name, "0")
		case f.Type.Kind() == reflect.Slice && !isNumeric(f.Type.Elem()) && f.Name != "methods" && f.Name != "edits", f.Name == "k":
			example = example.with(f.Name, nil)
		case f.Type == reflect.TypeFor[api.Amount]():
			example = example.with(f.Name, 1)
		}
	}
	for _, example.open = range slices.Sorted(maps.Keys(oddNetworks)) {
		trials = append(trials, example)
		for _, f := range fields {
			switch {
			case f.Name == "seeds":
				trials = append(trials, example.with("seeds", []any{}), example.with("seeds", "0,1"))
			case f.Name == "k":
				trials = append(trials, example.with("k", 1), example.with("k", 2), example.with("k", 4))
			case f.Options != nil || f.Type.Kind() == reflect.Bool:
				for _, value := range oddValues(f, nil) {
					trials = append(trials, example.with(f.Name, value))
				}
			}
		}
	}
	return trials
}

// atLimits sets every pair of ranged fields to their largest, and all of them to either end.
// Where something spreads, each size also meets a cascade of 15,000 rounds.
func atLimits(example trial, fields []api.Field) (trials []trial) {
	least, most := example, example
	for i, f := range fields {
		if f.Min != "" {
			least = least.with(f.Name, f.Min)
		}
		if f.Max == "" {
			continue
		}
		most = most.with(f.Name, f.Max)
		for _, other := range fields[:i] {
			if isSize(f) && isSize(other) {
				trials = append(trials, example.with(f.Name, f.Max).with(other.Name, other.Max))
			}
		}
	}
	trials = append(trials, least, most)
	if slices.ContainsFunc(fields, func(f api.Field) bool { return f.Name == "model" }) {
		long := example.with("file", nil).with("network", "ring,nodes=30000").with("model", "ic").with("weights", 1)
		for _, f := range fields {
			if isSize(f) {
				trials = append(trials, long.with(f.Name, f.Max))
			}
		}
	}
	return trials
}

func isSize(f api.Field) bool { return f.Max != "" && reflect.Zero(f.Type).CanInt() }

// trials derives the awkward requests from the examples. A field is varied in the first
// example of its operation, and in the others that give it.
func trials(t *testing.T) (all []trial) {
	met := map[string]bool{}
	for _, example := range examples(t) {
		op, err := api.Lookup(example.Op)
		if err != nil {
			t.Fatal(err)
		}
		fields, first := ownFields(op), !met[op.Name]
		met[op.Name] = true
		for _, f := range fields {
			if given := example.Request[f.Name]; first || given != nil {
				base := example
				if f.Name == "file" {
					base = base.with("network", nil).with("lattice", nil).with("example", nil).with("pair", nil)
				}
				if f.Name == "null" || f.Name == "nullNetwork" {
					base = base.with("rival", nil)
				}
				for _, value := range oddValues(f, given) {
					all = append(all, base.with(f.Name, value))
				}
				all = append(all, example.with(f.Name, nil))
			}
		}
		if _, err := op.Field("network"); err == nil {
			all = append(all, onOddNetworks(example, fields)...)
		}
		if first {
			all = append(all, atLimits(example, fields)...)
		}
	}
	return all
}
