package budget

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cascadelab/engine/graphio"
)

func fileOf(text string) graphio.File { return graphio.File{Name: "t.csv", Data: []byte(text)} }

// listing writes a market out in a form that does not depend on the order of its rows.
func listing(m *Market) string {
	var lines []string
	for _, sc := range m.Scenarios {
		for e, p := range sc.P {
			s, t := sc.Ends(int32(e))
			line := fmt.Sprintf("%s:%s>%s=%v", sc.Name, m.Sources[s], m.Customers[t], p)
			if sc.Low != nil {
				line += fmt.Sprint("/", sc.Low[e])
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, " ")
}

func TestReadMarket(t *testing.T) {
	const plain = ":tv>ann=0.5 :tv>bo=1 :web>bo=0.25"
	for text, want := range map[string]string{
		"source,customer,p\ntv,ann,0.5\nweb,bo,0.25\ntv,bo,1\n":                                plain,
		"tv,ann,0.5\nweb,bo,0.25\ntv,bo,1\ntv,ann,.5":                                          plain,
		"\ufeffOur plan\r\n\r\nP;Customer;Source\r\n0,5;ann;tv\r\n;;\r\n25%;bo;web\r\n1;bo;tv": plain,
		"scenario,source,customer,p\nsun,a,x,0.5\nrain,b,x,0.1\nSun,b,x,0.2\n":                 "rain:b>x=0.1 sun:a>x=0.5 sun:b>x=0.2",
		"source,customer,lo,hi\na,x,0.1,0.5\nb,x,,0.3\na,y,0,1\n":                              ":a>x=0.5/0.1 :a>y=1/0 :b>x=0.3/0.3",
	} {
		if m, _, err := ReadMarket(fileOf(text)); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := listing(m); got != want {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

// A long table is streamed, and its names are numbered in batches.
func TestLongTableComesBackUnchanged(t *testing.T) {
	m := generate(Shape{Sources: 20, Customers: 700, Edges: 2000, Scenarios: 3}, false, 1)
	for i := range m.Customers {
		m.Customers[i] = strings.Repeat("c", i%12) + strconv.Itoa(i)
	}
	text := []string{"source,customer,p,scenario"}
	for e := range m.Scenarios[0].P {
		for _, sc := range m.Scenarios {
			s, c := sc.Ends(int32(e * 7 % 2000))
			text = append(text, fmt.Sprintf("%s,%s,%v,%s", m.Sources[s], m.Customers[c], sc.P[e*7%2000], sc.Name))
		}
	}
	read, _, err := ReadMarket(fileOf(strings.Join(text, "\n") + "\nTotal,,12,\n"))
	if err != nil || listing(read) != listing(m) {
		t.Fatalf("the table changed: %v", err)
	}
	for row, cause := range map[string]string{"a,b,0,5,x": "line 6002: the row has 5 cells", "a,b": "line 6002: column \"p\" is empty"} {
		if _, _, err = ReadMarket(fileOf(strings.Join(text, "\n") + "\n" + row)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v", row, err)
		}
	}
}

func TestBadTablesNameTheCause(t *testing.T) {
	const header = "source,customer,p"
	for text, cause := range map[string]string{
		"":                                     "empty",
		header + "\na,x,0.5\nb,y,1.5":          `line 3: the probability 1.5 from "b" to "y" is not between 0 and 1`,
		header + "\na,x,-0.1":                  "line 2: the probability -0.1",
		header + "\na,x,0.5\nb,y,high":         `line 3: "high" in column "p" is not a number`,
		header + "\na,x,0.5\nb,,0.5":           `line 3: column "customer" is empty`,
		header + "\na,x,0.5\nb,y":              `line 3: column "p" is empty`,
		header + "\na,x,0.5\nb,x,1\na,x,0.4":   `line 4: the edge from "a" to "x" has another probability on line 2`,
		header + ",scenario\na,x,1,s\nb,y,1,":  `line 3: column "scenario" is empty`,
		header + ",low\na,x,0.5,0.6":           "line 2: low is 0.6",
		header + ",cost\na,x,0.5,0":            `the cost of "a" is 0`,
		header + ",cap\na,x,0.5,1.5":           `the cap of "a" is 1.5`,
		header + ",cap\na,x,0.5,1\na,y,0.5,2":  `line 3: the cap of "a" is 2 here and 1 further up`,
		"source,customer,cost\na,x,1\nb,x,0.5": "no column named p",
		"a,x,0.5,1\nb,x,0.5,2":                 "no header",
	} {
		if _, _, err := ReadMarket(fileOf(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, which should mention %q", text, err, cause)
		}
	}
}

func TestCapsAndCosts(t *testing.T) {
	m, _, err := ReadMarket(fileOf("source,customer,p,cap,cost\na,x,0.5,2,\na,y,0.5,,1.5\nb,x,0.5,,\n"))
	if err != nil || !slices.Equal(m.Cap, []int{2, MaxUnits}) || !slices.Equal(m.Cost, []float64{1.5, 1}) {
		t.Fatalf("got %+v, %v", m, err)
	}
	other, _, err := m.WithTerms(fileOf("Source;Cost\nb;2,5\n"))
	if err != nil || !slices.Equal(other.Cost, []float64{1.5, 2.5}) || m.Cost[1] != 1 {
		t.Errorf("got %+v, %v", other, err)
	}
	if _, _, err := m.WithTerms(fileOf("source,cap\nc,1\n")); err == nil || !strings.Contains(err.Error(), `line 2: there is no source "c"`) {
		t.Errorf("got %v", err)
	}
}

// Links name an example and its seed, so these numbers must not change.
func TestExamplesAreFrozen(t *testing.T) {
	for name, want := range map[string]float64{"campaign": 14.4397531641, "local": 13.3257352835, "random": 13.9239487680} {
		m, _ := Example(name, Shape{Sources: 7, Customers: 20, Scenarios: 3}, 1)
		if got := m.Judge(Goal{Scenarios: m.Scenarios, Average: true}, []int{1, 2, 1, 3, 1, 1, 2}).Value; !near(got, want) {
			t.Errorf("%s is worth %.10f", name, got)
		}
	}
}

func FuzzReadMarket(f *testing.F) {
	f.Add("source,customer,p,scenario,low,cap,cost\na,x,0.5,s,0.1,2,1.5\nb,x,1,t,0,,\n")
	f.Add("a x 0.5\nb x 1e-300\n")
	f.Add(",0,0,0\n0")
	f.Fuzz(func(t *testing.T, text string) {
		m, _, err := ReadMarket(fileOf(text))
		if err != nil {
			return
		}
		if s := solve(problemOf(m, 3, Best)); !(s.Value >= 0 && s.Value <= s.Bound) || m.Spent(s.Units) > 3+1e-9 {
			t.Errorf("got %+v", s)
		}
	})
}
