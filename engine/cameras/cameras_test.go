package cameras

import (
	"math"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/graphio"
	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

// sees is the plain rule: test the line of sight against every wall.
func sees(f *Floor, c Camera, cell int) bool {
	p := point{c.X, c.Y}
	q := f.offset(p, cell%f.cols, cell/f.cols)
	turn := math.Abs(math.Remainder(math.Atan2(q.y, q.x)*180/math.Pi-float64(c.Heading), 360))
	if math.Hypot(q.x, q.y) > f.Range || turn > f.Angle/2+1e-7 {
		return false
	}
	return !slices.ContainsFunc(f.Walls, func(w Wall) bool {
		a, b := w.from(p)
		along := point{b.x - a.x, b.y - a.y}
		return cross(a, b) != 0 && cross(q, a)*cross(q, b) <= 0 &&
			cross(along, point{-a.x, -a.y})*cross(along, point{q.x - a.x, q.y - a.y}) <= 0
	})
}

func floorOf(t *testing.T, plan Plan, reach, angle float64) (*Floor, *submodular.Table) {
	t.Helper()
	f, err := NewFloor(plan, reach, angle, 1)
	if err != nil {
		t.Fatal(err)
	}
	table, err := f.Table(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return f, table
}

func TestTableMatchesLinesOfSight(t *testing.T) {
	for trial := range 12 {
		s := rng.New(trial, "walls").Stream()
		plan := Plan{Left: -2, Top: 1, Width: 7, Height: 5}
		for range 6 {
			w := Wall{7*s.Float64() - 2, 5*s.Float64() + 1, 7*s.Float64() - 2, 5*s.Float64() + 1}
			if trial%2 == 0 { // whole numbers make rays graze the ends of walls
				w = Wall{math.Round(w[0]), math.Round(w[1]), math.Round(w[2]), math.Round(w[3])}
			}
			plan.Walls = append(plan.Walls, w)
		}
		f, table := floorOf(t, plan, 4, []float64{360, 90, 200}[trial%3])
		for item := range int32(f.Items()) {
			var want []int32
			for cell := range table.Clients {
				if sees(f, f.Camera(item), cell) {
					want = append(want, int32(cell))
				}
			}
			if !slices.Equal(table.Of(item), want) {
				t.Fatalf("trial %d: %+v sees %d cells, want %d", trial, f.Camera(item), len(table.Of(item)), len(want))
			}
			if c := f.Camera(item); f.Nearest(c.X+0.2, c.Y-0.3, float64(c.Heading-370)) != item {
				t.Fatalf("trial %d: %+v is not nearest to itself", trial, c)
			}
		}
	}
}

func TestClosedRoomLeaksNoLight(t *testing.T) {
	room := []Wall{{2, 2, 6, 2}, {6, 2, 6, 5}, {6, 5, 2, 5}, {2, 5, 2, 2}}
	f, table := floorOf(t, Plan{Width: 10, Height: 10, Walls: room}, 50, 360)
	inside := f.Nearest(3.5, 3.5, 0)
	if area := table.Oracle().Gain(inside); area != 12 {
		t.Errorf("a camera in a closed room of 12 sees %v", area)
	}
	outline, area := f.Outline(inside), 0.0
	for i := 0; i < len(outline); i += 2 {
		j := (i + 2) % len(outline)
		area += float64(outline[i]*outline[j+1]-outline[j]*outline[i+1]) / 2
	}
	if math.Abs(area-12) > 0.01 {
		t.Errorf("its outline encloses %v", area)
	}
	if costs := f.Costs(); costs[inside] != 2 || costs[f.Nearest(2.5, 3.5, 0)] != 1 || costs[0] != 1 {
		t.Error("brackets should cost 1 and poles 2")
	}
}

func TestBadFloors(t *testing.T) {
	for want, try := range map[string]struct {
		plan    Plan
		spacing float64
	}{
		"no area":      {Around([]Wall{{0, 0, 5, 0}}), 0},
		"at most 2500": {Plans["gallery"], 0.01},
		"on a wall":    {Around([]Wall{{0, 0, 1, 1}}), 1},
		"wall 1":       {Plan{Width: 5, Height: 5, Walls: []Wall{{0, 0, 1e200, 1}}}, 0},
	} {
		if _, err := NewFloor(try.plan, 0, 360, try.spacing); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestReadWalls(t *testing.T) {
	for _, text := range []string{"0,1,2.5,3\n4,5,6,7\n", "Wall;X2;Y2;X1;Y1\r\nnorth;2,5;3;0;1\r\neast;6;7;4;5\r\n", "x0,y0,x1,y1\n0,1,2.5,3\n4,5,6,7\n"} {
		walls, _, err := ReadWalls(graphio.File{Name: "walls.csv", Data: []byte(text)}, graphio.TableOptions{})
		if err != nil || !slices.Equal(walls, []Wall{{0, 1, 2.5, 3}, {4, 5, 6, 7}}) {
			t.Errorf("%q: got %v, %v", text, walls, err)
		}
	}
}

func TestAFailedFormulaIsNoComment(t *testing.T) {
	file := graphio.File{Name: "walls.csv", Data: []byte("x1,y1,x2,y2\n#DIV/0!,1,2,3\n4,5,6,7\n8,9,1,2\n")}
	if walls, _, err := ReadWalls(file, graphio.TableOptions{}); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v, %v; want an error that names line 2", walls, err)
	}
}
