// Package cameras turns a floor plan into a coverage problem: which few cameras see
// the most floor?
//
// Cameras hang on a square grid of spots. The floor is cut into cells, four by four
// to a spot, and a cell is seen if its centre is within a camera's range and angle
// and the line to it touches no wall. The area seen is monotone and submodular.
package cameras

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"cascadelab/engine/parallel"
	"cascadelab/engine/submodular"
)

// Limits on a floor.
const (
	MaxWalls = 2000
	MaxSpots = 2500
	MaxPairs = 25_000_000 // of a camera and a cell that it sees
)

const cellsPerSpot = 4

// A Wall is the segment x1, y1, x2, y2. It has no thickness.
type Wall [4]float64

// A Plan is a rectangle of floor with walls on it. Y grows downwards.
type Plan struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Walls  []Wall  `json:"walls" table:"-"`
}

// Around returns the plan whose floor just holds the given walls.
func Around(walls []Wall) Plan {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, w := range walls {
		left, right = min(left, w[0], w[2]), max(right, w[0], w[2])
		top, bottom = min(top, w[1], w[3]), max(bottom, w[1], w[3])
	}
	return Plan{left, top, right - left, bottom - top, walls}
}

// A Camera is a place and a direction, in degrees clockwise from east.
type Camera struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Heading int     `json:"heading"`
}

// A Floor is a plan with all the cameras that could be hung on it, which are its items.
// A camera that sees all round has one heading, and any other has eight.
type Floor struct {
	Plan
	Range, Angle, Spacing float64

	spots      []point
	clearance  []float64 // of each spot from the walls
	headings   int
	cell       float64
	cols, rows int
}

type point struct{ x, y float64 }

// NewFloor lays out the spots. A spacing of 0 is a round one that gives a few hundred
// of them, and a range of 0 is eight spacings.
func NewFloor(plan Plan, reach, angle, spacing float64) (*Floor, error) {
	if len(plan.Walls) > MaxWalls {
		return nil, fmt.Errorf("the plan has %d walls; the most is %d", len(plan.Walls), MaxWalls)
	}
	if !(min(plan.Width, plan.Height) >= 1e-6) {
		return nil, errors.New("the floor has no area: give its width and height, or walls that span it both ways")
	}
	for i, w := range append([]Wall{{plan.Left, plan.Top, plan.Width, plan.Height}}, plan.Walls...) {
		if max(math.Abs(w[0]), math.Abs(w[1]), math.Abs(w[2]), math.Abs(w[3])) > 1e9 {
			return nil, fmt.Errorf("wall %d lies more than 10^9 from the origin", max(i, 1))
		}
	}
	if spacing == 0 {
		spacing = min(roundSpacing(plan.Width*plan.Height), plan.Width, plan.Height)
	}
	across, down := math.Round(plan.Width/spacing), math.Round(plan.Height/spacing)
	if spacing > min(plan.Width, plan.Height) || across*down > MaxSpots {
		return nil, fmt.Errorf("a spacing of %g on a floor of %g by %g must fit both ways and give at most %d spots", spacing, plan.Width, plan.Height, MaxSpots)
	}
	f := &Floor{Plan: plan, Range: cmp.Or(reach, 8*spacing), Angle: angle, Spacing: spacing, headings: 1, cell: spacing / cellsPerSpot}
	f.cols, f.rows = int(math.Round(plan.Width/f.cell)), int(math.Round(plan.Height/f.cell))
	if angle < 360 {
		f.headings = len(directions)
	}
	for row := range int(down) {
		for col := range int(across) {
			p := point{plan.Left + float64((float64(col)+0.5)*spacing), plan.Top + float64((float64(row)+0.5)*spacing)}
			if clearance := f.toWall(p); clearance > spacing/100 {
				f.spots, f.clearance = append(f.spots, p), append(f.clearance, clearance)
			}
		}
	}
	if len(f.spots) == 0 {
		return nil, errors.New("every spot lies on a wall; try another spacing")
	}
	return f, nil
}

// roundSpacing returns the least of …, 0.5, 1, 2, 5, 10, … that gives at most 1,000 spots.
func roundSpacing(area float64) float64 {
	for exponent := -8; ; exponent++ {
		for _, digit := range []float64{1, 2, 5} {
			if s := digit * math.Pow10(exponent); area <= 1000*s*s {
				return s
			}
		}
	}
}

// toWall returns the distance from p to the nearest wall of the plan, if that is less than the spacing.
func (f *Floor) toWall(p point) float64 {
	nearest := math.Inf(1)
	for _, w := range f.Walls {
		a, b := w.from(p)
		if !beyond(a, b, f.Spacing) {
			nearest = min(nearest, toSegment(a, b))
		}
	}
	return nearest
}

// Items returns the number of possible cameras.
func (f *Floor) Items() int { return len(f.spots) * f.headings }

// Area returns the area of all cells.
func (f *Floor) Area() float64 { return float64(f.cols*f.rows) * f.cell * f.cell }

// Camera returns an item's place and direction.
func (f *Floor) Camera(item int32) Camera {
	p := f.spots[int(item)/f.headings]
	return Camera{p.x, p.y, int(item) % f.headings * 45}
}

// Nearest returns the item closest to a camera, in place and then in direction.
func (f *Floor) Nearest(x, y, heading float64) int32 {
	best, least := 0, math.Inf(1)
	for i, p := range f.spots {
		if d := (point{p.x - x, p.y - y}); dot(d, d) < least {
			best, least = i, dot(d, d)
		}
	}
	turn := int(math.Round(math.Mod(heading, 360)/45)) + 8
	return int32(best*f.headings + turn%f.headings)
}

// Costs prices each item: 1 on a bracket, within one spacing of a wall or of the
// floor's edge, and 2 on a pole in the open.
func (f *Floor) Costs() []float64 {
	costs := make([]float64, 0, f.Items())
	for i, p := range f.spots {
		cost := 2.0
		if min(f.clearance[i], p.x-f.Left, p.y-f.Top, f.Left+f.Width-p.x, f.Top+f.Height-p.y) < f.Spacing {
			cost = 1
		}
		for range f.headings {
			costs = append(costs, cost)
		}
	}
	return costs
}

// Table lists the cells that each item sees, in units of area.
func (f *Floor) Table(ctx context.Context, progress parallel.Progress) (*submodular.Table, error) {
	t := submodular.NewTable(f.cols * f.rows)
	t.Unit = f.cell * f.cell
	var around, ahead []int32
	var scratch glance
	for i, p := range f.spots {
		around = f.visible(p, &scratch, around[:0])
		if f.headings == 1 {
			t.Append(around, nil)
		} else {
			for _, direction := range directions {
				ahead = f.within(p, direction, around, ahead[:0])
				t.Append(ahead, nil)
			}
		}
		if len(t.Client) > MaxPairs {
			return nil, fmt.Errorf("the cameras see more than %d cells between them; shorten the range or widen the spacing", MaxPairs)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		progress.Report(i+1, len(f.spots))
	}
	return t, nil
}
