package exemplars

import (
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/graphio"
)

func read(text string, wanted ...string) (*Points, []string, error) {
	return Read(graphio.File{Name: "points.csv", Data: []byte(text)}, wanted, graphio.TableOptions{})
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ text, columns, names string }{
		{"1.5,2\n3,4\n5,-6\n", "", "1 2 3"},
		{"\ufeffMy points\r\n\r\nX;Y\r\n1,5;2\r\n3;4\r\n\r\n5;-6\r\n", "", "1 2 3"},
		{"id,x,y,cluster\n7,1.5,2,0\n8,3,4,0\n9,5,-6,1\n", "", "7 8 9"},
		{"kind,town,east,north\nport,Ayr,1.5,2\nport,Wick,3,4\ninland,Perth,5,-6\n", "", "Ayr Wick Perth"},
		{",x,y\n0,1.5,2\n1,NA,9\n2,3,4\n3,5,-6\n", "", "1 3 4"},
		{"name,x,y\n,-,-\na,1.5,2\nb,3,4\nc,5,-6\nTotal,9.5,0\n", "", "a b c"},
		{"age,b,a\n30,2,1.5\n40,4,3\n50,-6,5\n", "A 2", "1 2 3"},
	} {
		p, _, err := read(c.text, strings.Fields(c.columns)...)
		if err != nil || !slices.Equal(p.Coord, []float64{1.5, 2, 3, 4, 5, -6}) || strings.Join(p.Labels, " ") != c.names {
			t.Errorf("%q: got %+v, %v", c.text, p, err)
		}
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n1,2\n3,4o\n5,6\n":      "line 3",
		"name,kind\na,b\nc,d\n":      "no column of coordinates",
		"x,y\n1,\n,2\n":              "no row has all",
		"x\ty\n1,234\t2\n5,678\t3\n": "1,234",
	} {
		if _, _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("name,x,y\na,1,2\nb,3,4\n")
	f.Fuzz(func(t *testing.T, text string) {
		if p, _, err := read(text); err == nil {
			if found, err := p.Find(p.Labels); err != nil || !slices.Equal(found, p.All()) {
				t.Errorf("the names %q find %v, %v", p.Labels, found, err)
			}
		}
	})
}
