package cascades

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/graphio"
	"cascadelab/internal/testfiles"
)

func read(text string, opt Options) (*Set, error) {
	return Read(graphio.File{Name: "in.txt", Data: []byte(text)}, opt)
}

// describe lists each cascade's ids and times since its start.
func describe(s *Set) string {
	var out []string
	for c := range s.Count() {
		nodes, times := s.Of(c)
		for i, v := range nodes {
			out = append(out, fmt.Sprintf("%s:%g", s.IDs[v], times[i]-times[0]))
		}
		out = append(out, "|")
	}
	return strings.Join(out, " ")
}

func TestEveryFormatGivesTheSameCascades(t *testing.T) {
	const want = "0:0 1:1.5 2:2 | 2:0 0:14 |"
	for name, text := range map[string]string{
		"netinf":            "0,0\n1,1\n2,2\n\n2,2,0,0,1,1.5\n0,14,2,0\n",
		"netinf, CRLF":      "\ufeff0,ann\r\n1,bo, jr\r\n2,cy\r\n\r\n2,2,0,0,1,1.5\r\n\r\n0,14,2,0",
		"netinf, padded":    "0,a,,,,\n1,b,,,,\n,,,,,\n2,c,,,,\n,,,,,\n2,2,0,0,1,1.5\n0,14,2,0,,\n",
		"netinf, no gap":    "0,0\n1,1\n2,2\n2,2,0,0,1,1.5\n0,14,2,0\n",
		"netinf, semicolon": "0;0\n1;1\n2;2\n\n2;2;0;0;1;1,5\n0;14;2;0\n",
		"infopath":          "0,0\n1,1\n2,2\n\n7;0,10,1,11.5,2,12\n8;\n9;2,50,0,64\n",
		"table":             "cascade,node,time\na,0,0\nb,0,14\na,2,2\na,1,1.5\nb,2,0\n",
		"no header":         "1,0,0\n2,0,14\n\n1,2,2\n1,1,1.5\n2,2,0\n",
		"reordered":         "My outbreaks\n\nTime;Node ID;Cascade\n0;0;a\n1,5;1;a\n2;2;a\n0;2;b\n14;0;b\n",
		"repeat and gap":    "cascade,node,time\na,0,0\na,1,1.5\na,1,9\na,2,2\nb,2,0\nb,1,NA\nb,0,14\n",
		"dates":             "cascade,node,date\na,0,2024-02-28\na,1,2024-02-29T12:00:00Z\na,2,2024-03-01\nb,2,2024-01-01\nb,0,2024-01-15\n",
		"day first":         "cascade,node,date\na,0,01/02/2024\na,1,02/02/2024 12:00\na,2,03/02/2024\nb,2,01/01/2024\nb,0,15/01/2024\n",
		"month first":       "cascade,node,date\na,0,2/1/24\na,1,2/2/24 12:00 PM\na,2,2/3/24\nb,2,1/1/24\nb,0,1/15/24\n",
	} {
		if s, err := read(text, Options{}); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(s); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestDates(t *testing.T) {
	for text, want := range map[string]string{
		"20240831": "2024-08-31", "31.08.2024": "2024-08-31", "2024/8/31": "2024-08-31", "31-Aug-24": "2024-08-31",
		"August 31st, 2024": "2024-08-31", "Sat, 31 August 2024 13:05:09 GMT": "2024-08-31 13:05:09", "1 Sept 2024": "2024-09-01",
		"2024-08-31T01:00:00.000+02:00": "2024-08-30 23:00:00", "31/8/2024 1:05 pm": "2024-08-31 13:05:00",
	} {
		if got := Date(parseDate(text, "dmy")); got != want {
			t.Errorf("%s was read as %s", text, got)
		}
	}
	for _, text := range []string{"2023-02-29", "1.5", "1.234.567", "12:30", "2024-01-01 25:00", "soon"} {
		if !math.IsNaN(parseDate(text, "dmy")) {
			t.Errorf("%s was taken for a date", text)
		}
	}
	const unclear = "cascade,node,time\na,x,01/02/2024\na,y,01/03/2024\n"
	for order, want := range map[string]string{"dmy": "x:0 y:29 |", "mdy": "x:0 y:1 |"} {
		if s, err := read(unclear, Options{Dates: order}); err != nil || describe(s) != want || !s.Dated {
			t.Errorf("%s: got %v, %v", order, s, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"0,0\n1,1\n\n0,0,1\n":                                 `line 4: node "1" has no time`,
		"0,0\n1,1\n\n0,0,1,1\n0,0,7,1\n":                      `line 5: node "7" is not in the list`,
		"0,0\n1,1\n\n7,0.5\n":                                 `line 4: node "7" is not in the list`,
		"0,0\n1,1\n\n0,0,1,soon\n":                            `line 4: "soon", the time of node "1"`,
		"0,0\n1,1\n\n0,0,1,NaN\n":                             `line 4: "NaN"`,
		"cascade,node,time\na,x,1\na,y,soon\n":                `line 3: "soon"`,
		"cascade,node,time\na,x,1\na,,2\n":                    "line 3",
		"cascade,node,time\na,x,2024-01-01\na,y,3\n":          `line 3: "3" is not a date`,
		"cascade,node,time\na,x,01/02/2024\na,y,01/03/2024\n": "set dates to dmy or mdy",
		"cascade,node,time\na,x,\n":                           "holds no cascade",
		"node,time\nx,1\ny,2\n":                               "cascade",
		"0,0,1,1\n1,0,2,1\n":                                  "4 columns and no header",
		"":                                                    "empty",
	} {
		if _, err := read(text, Options{}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "in.txt") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestWrittenFilesReadBack(t *testing.T) {
	s := New([]string{"ann", "b,o", "cy"})
	s.Add("0", []Infection{{2, 0.25}, {0, 0}})
	s.Add("1", []Infection{{1, 3}})
	back, err := read(string(s.SNAP()), Options{})
	if err != nil || !slices.Equal(back.Node, s.Node) || !slices.Equal(back.Time, s.Time) || back.Labels[1] != "b o" {
		t.Fatalf("got %+v, %v", back, err)
	}
	text := s.SNAPTruth([]Arc{{From: "ann", To: "cy"}, {"cy", "ann", []float64{0, 5}, []float64{1, 0}}})
	arcs, _, err := ReadTruth(graphio.File{Data: text}, graphio.Options{})
	if want := []Arc{{From: "0", To: "2"}, {"2", "0", []float64{0, 5}, []float64{1, 0}}}; err != nil || !reflect.DeepEqual(arcs, want) {
		t.Fatalf("got %v, %v", arcs, err)
	}
	if !arcs[0].Active(9, 10) || !arcs[1].Active(4, 6) || arcs[1].Active(5, 6) {
		t.Error("the second arc should end at time 5, and the first never")
	}
	directed := true
	if arcs, _, err := ReadTruth(graphio.File{Data: []byte("0,1\n1,2\n1,3\n")}, graphio.Options{Directed: &directed}); err != nil || len(arcs) != 3 {
		t.Errorf("a plain edge list gave %v, %v", arcs, err)
	}
}

// The counts are those of SNAP's examples.
func TestSNAPSamples(t *testing.T) {
	load := func(name string) graphio.File {
		return graphio.File{Name: name, Data: testfiles.Shared(t, "cascades/"+name)}
	}
	for name, want := range map[string][3]int{"netinf": {32, 54, 63}, "infopath": {32, 1000, 57}} {
		s, err := Read(load(name+"-cascades.txt"), Options{})
		if err != nil {
			t.Fatal(err)
		}
		arcs, _, err := ReadTruth(load(name+"-network.txt"), graphio.Options{})
		if got := [3]int{s.Nodes(), s.Count(), len(arcs)}; err != nil || got != want {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("0,0\n1,1\n\n3;0,0,1,1.5\n")
	f.Add("cascade,node,time\na,x,31 Jan 2024 10:00\na,y,2024-02-01\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, _, _ = ReadTruth(graphio.File{Data: []byte(text)}, graphio.Options{})
		s, err := read(text, Options{})
		for c := 0; err == nil && c < s.Count(); c++ {
			if _, times := s.Of(c); len(times) == 0 || !slices.IsSorted(times) || !(math.Abs(times[0]) <= maxTime) {
				t.Fatalf("cascade %d has the times %v", c, times)
			}
		}
	})
}
