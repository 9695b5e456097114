package cameras

import (
	"math"
	"slices"
)

// directions are the eight headings, as unit vectors.
var directions = []point{
	{1, 0}, {diagonal, diagonal}, {0, 1}, {-diagonal, diagonal},
	{-1, 0}, {-diagonal, -diagonal}, {0, -1}, {diagonal, -diagonal},
}

const diagonal = math.Sqrt2 / 2

func dot(a, b point) float64   { return float64(a.x*b.x) + float64(a.y*b.y) }
func cross(a, b point) float64 { return float64(a.x*b.y) - float64(a.y*b.x) }

// from returns the wall's ends as seen from p.
func (w Wall) from(p point) (a, b point) {
	return point{w[0] - p.x, w[1] - p.y}, point{w[2] - p.x, w[3] - p.y}
}

// A halfPlane holds the points q with normal·q + offset ≥ 0.
type halfPlane struct {
	normal point
	offset float64
}

// A shadow is what lies behind a wall: between the rays through its ends, and beyond it.
// Its edges belong to it, so no light slips through a corner where two walls meet.
type shadow [3]halfPlane

// shadows returns the shadows that matter within range of p, with p as the origin.
func (f *Floor) shadows(p point) []shadow {
	var list []shadow
	for _, w := range f.Walls {
		a, b := w.from(p)
		if cross(a, b) < 0 {
			a, b = b, a
		}
		outOfRange := min(a.x, b.x) > f.Range || max(a.x, b.x) < -f.Range || min(a.y, b.y) > f.Range || max(a.y, b.y) < -f.Range
		if cross(a, b) > 0 && !outOfRange {
			list = append(list, shadow{{point{-a.y, a.x}, 0}, {point{b.y, -b.x}, 0}, {point{b.y - a.y, a.x - b.x}, -cross(a, b)}})
		}
	}
	return list
}

// at returns the interval of x that the shadow covers at height y; it is empty if from > to.
func (s *shadow) at(y float64) (from, to float64) {
	from, to = math.Inf(-1), math.Inf(1)
	for _, h := range s {
		switch rest := float64(h.normal.y*y) + h.offset; {
		case h.normal.x > 0:
			from = max(from, -rest/h.normal.x)
		case h.normal.x < 0:
			to = min(to, -rest/h.normal.x)
		case rest < 0:
			return 1, 0
		}
	}
	return from, to
}

// offset returns the centre of a cell as seen from p.
func (f *Floor) offset(p point, col, row int) point {
	return point{f.Left + float64((float64(col)+0.5)*f.cell) - p.x, f.Top + float64((float64(row)+0.5)*f.cell) - p.y}
}

// visible appends the cells within range of p that no wall hides. A row of cells takes
// time in proportion to its length plus the number of walls.
func (f *Floor) visible(p point, cells []int32) []int32 {
	shadows, first := f.shadows(p), f.offset(p, 0, 0).x
	// columns returns the half-open span of the cells whose centres lie in [from, to].
	columns := func(from, to float64) (int, int) {
		clamp := func(col float64) int { return int(max(0, min(col, float64(f.cols)))) }
		return clamp(math.Ceil((from - first) / f.cell)), clamp(math.Floor((to-first)/f.cell) + 1)
	}
	darker := make([]int32, f.cols+1) // shadows that start at each column, less those that end
	for row := range f.rows {
		y := f.offset(p, 0, row).y
		if math.Abs(y) > f.Range {
			continue
		}
		half := math.Sqrt(float64(f.Range*f.Range) - float64(y*y))
		left, right := columns(-half, half)
		clear(darker)
		for i := range shadows {
			if from, to := shadows[i].at(y); from <= to {
				if start, end := columns(max(from, -half), to); start < end {
					darker[start]++
					darker[end]--
				}
			}
		}
		depth := int32(0)
		for col := left; col < right; col++ {
			if depth += darker[col]; depth == 0 {
				cells = append(cells, int32(row*f.cols+col))
			}
		}
	}
	return cells
}

// within appends those of the cells that a camera at p has within its angle.
func (f *Floor) within(p, direction point, cells, kept []int32) []int32 {
	// The margin keeps the cells that lie exactly on the edge of the view.
	cosine := math.Cos(f.Angle/360*math.Pi) - 1e-9
	for _, cell := range cells {
		if q := f.offset(p, int(cell)%f.cols, int(cell)/f.cols); dot(q, direction) >= cosine*math.Sqrt(dot(q, q)) {
			kept = append(kept, cell)
		}
	}
	return kept
}

// Outline returns the polygon that an item sees, as x, y, x, y, … It is for drawing, and
// may reach past the floor's edge: rays go out every two degrees and to both sides of
// each wall's ends.
func (f *Floor) Outline(item int32) []float32 {
	const step, aside = math.Pi / 90, 1e-5
	camera := f.Camera(item)
	p, span := point{camera.X, camera.Y}, f.Angle/180*math.Pi
	start := (float64(camera.Heading) - f.Angle/2) / 180 * math.Pi
	turns := []float64{span}
	for turn := 0.0; turn < span; turn += step {
		turns = append(turns, turn)
	}
	for _, w := range f.Walls {
		a, b := w.from(p)
		for _, end := range []point{a, b} {
			turn := math.Mod(math.Atan2(end.y, end.x)-start+4*math.Pi, 2*math.Pi)
			if dot(end, end) <= f.Range*f.Range && turn <= span {
				turns = append(turns, max(0, turn-aside), min(span, turn+aside))
			}
		}
	}
	slices.Sort(turns)

	var outline []float32
	if f.headings > 1 {
		outline = append(outline, float32(p.x), float32(p.y))
	}
	shadows := f.shadows(p)
	for _, turn := range turns {
		ray, length := point{math.Cos(start + turn), math.Sin(start + turn)}, f.Range
		for _, s := range shadows {
			if towards := dot(s[2].normal, ray); towards > 0 && dot(s[0].normal, ray) >= 0 && dot(s[1].normal, ray) >= 0 {
				length = min(length, -s[2].offset/towards)
			}
		}
		outline = append(outline, float32(p.x+float64(length*ray.x)), float32(p.y+float64(length*ray.y)))
	}
	return outline
}
