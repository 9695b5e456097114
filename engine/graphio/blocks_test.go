//go:build !core

package graphio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"cascadelab/engine/rng"
)

// A line that starts with a space is read as a row of cells, so an indented copy of a file is the reference.
func TestBlocksAgreeWithRows(t *testing.T) {
	const lines, nodes = 12_000, 3000
	odd := []string{"", "# a remark", "007%s1%s", "1%s99999999%s", "12345678901%s2%s", "ash%s3%s", "\"two\n\nlines\"%s4%s"}
	for seed, c := range []struct {
		head, separator string
		weights, odd    []string
	}{
		{"# Directed\n", "\t", nil, odd},
		{"", " ", nil, nil},
		{"from,to,weight\n", ",", []string{"2", "0.25", "1e-3", "-1", "1.234", "0.12345678901234567"}, odd},
		{"from;to;weight\n0;1;0,5\n", ";", []string{"2", "1.234"}, nil},
		{fmt.Sprintf("%%%%MatrixMarket matrix coordinate pattern symmetric\n%d %d %d\n", nodes, nodes, lines), " ", nil, odd[:1]},
		{fmt.Sprintf("%%%%MatrixMarket matrix coordinate real general\n%d %d %d\n", nodes, nodes+1, lines), " ", []string{"3", ".5"}, []string{"1%s2 0%.0s"}},
	} {
		draws := rng.New(seed, "test").Stream()
		var plain, indented strings.Builder
		for i := range lines {
			weight := ""
			if c.weights != nil {
				weight = c.separator + c.weights[draws.IntN(len(c.weights))]
			}
			line := fmt.Sprintf("%d%s%d%s", 1+draws.IntN(nodes), c.separator, 1+draws.IntN(nodes), weight)
			if i > lines/2 && c.odd != nil && draws.IntN(500) == 0 {
				if line = c.odd[draws.IntN(len(c.odd))]; strings.Contains(line, "%") {
					line = fmt.Sprintf(line, c.separator, weight)
				}
			}
			plain.WriteString(line + "\r\n")
			indented.WriteString(" " + line + "\n")
		}
		got, err := Inspect(textFile("f", gzipped(c.head+plain.String())), nil, Options{})
		want, wantErr := Inspect(textFile("f", c.head+indented.String()), nil, Options{})
		if err != nil || wantErr != nil {
			t.Fatalf("file %d: %v, %v", seed, err, wantErr)
		}
		if !bytes.Equal(got.Graph.Encode(), want.Graph.Encode()) || fmt.Sprint(got.LoopLines, got.RepeatLines) != fmt.Sprint(want.LoopLines, want.RepeatLines) {
			t.Errorf("file %d is read otherwise in blocks: %q, and as rows %q", seed, got.Graph.Origin.Notes, want.Graph.Origin.Notes)
		}
	}
	_, err := Read(textFile("f", strings.Repeat("1 2 3\n", lines)+"1 2 x\n"+strings.Repeat("1 2 3\n", lines)), nil, Options{})
	wantError(t, err, fmt.Sprintf("line %d:", lines+1))
}

func FuzzShortcutsAgreeWithTheLibrary(f *testing.F) {
	for _, text := range []string{"0.1", "5.", ".", "1.2.3", "999999999999999", ".00000000000003", "12345678\n\r\n\r\r\x8a\n", `[1,"a\"]",{"b":[null]} ,true]`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, ok := plainNumber(text); ok {
			if want, err := strconv.ParseFloat(text, 64); got != want || err != nil {
				t.Errorf("%q is read as %v", text, got)
			}
		}
		if countLines(text) != strings.Count(text, "\n") {
			t.Errorf("%q is counted as %d lines", text, countLines(text))
		}
		unix := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
		if got := unixLines([]byte(text), len(text)%2 == 0); string(got) != unix {
			t.Errorf("%q becomes %q", text, got)
		}
		var want []json.RawMessage
		if json.Unmarshal([]byte(unix), &want) == nil && len(want) > 0 {
			var got []json.RawMessage
			for _, item := range jsonValue(strings.TrimSpace(unix)).list() {
				got = append(got, []byte(item))
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%q is split into %q", unix, got)
			}
		}
	})
}
