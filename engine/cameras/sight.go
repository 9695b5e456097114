package cameras

import (
	"cmp"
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

// beyond tells whether the segment from a to b lies wholly past one side of the square that reaches so far from the origin.
func beyond(a, b point, reach float64) bool {
	return a.x > reach && b.x > reach || a.x < -reach && b.x < -reach || a.y > reach && b.y > reach || a.y < -reach && b.y < -reach
}

// toSegment returns the distance from the origin to the segment from a to b.
func toSegment(a, b point) float64 {
	along, share := point{b.x - a.x, b.y - a.y}, 0.0
	if length := dot(along, along); length > 0 {
		share = max(0, min(1, -dot(a, along)/length))
	}
	foot := point{a.x + float64(share*along.x), a.y + float64(share*along.y)}
	return math.Sqrt(dot(foot, foot))
}

// A halfPlane holds the points q with normal·q + offset ≥ 0.
type halfPlane struct {
	normal point
	offset float64
}

// A shadow is what lies behind a wall: between the rays through its ends, and beyond it.
// Its edges belong to it, so no light slips through a corner where two walls meet.
type shadow struct {
	sides [3]halfPlane
	wall  [2]point
	// Within range, it lies between these heights.
	top, bottom float64
}

// shadows returns the shadows that matter within range of p, with p as the origin.
func (f *Floor) shadows(p point) []shadow {
	var list []shadow
	for _, w := range f.Walls {
		a, b := w.from(p)
		if beyond(a, b, f.Range) {
			continue
		}
		if cross(a, b) < 0 {
			a, b = b, a
		}
		if cross(a, b) > 0 {
			s := shadow{wall: [2]point{a, b}, sides: [3]halfPlane{{point{-a.y, a.x}, 0}, {point{b.y, -b.x}, 0}, {point{b.y - a.y, a.x - b.x}, -cross(a, b)}}}
			s.top, s.bottom = heights(a, b, f.Range)
			list = append(list, s)
		}
	}
	return list
}

// heights bounds the shadow of the wall from a clockwise to b, within a circle. Its highest
// and lowest points are ends of the wall, or lie where its rays or the vertical meet the circle.
func heights(a, b point, radius float64) (top, bottom float64) {
	endA, endB := a.y*radius/math.Sqrt(dot(a, a)), b.y*radius/math.Sqrt(dot(b, b))
	top, bottom = min(a.y, b.y, endA, endB), max(a.y, b.y, endA, endB)
	if a.x <= 0 && b.x >= 0 {
		top = -radius
	}
	if a.x >= 0 && b.x <= 0 {
		bottom = radius
	}
	return top, bottom
}

// at returns the interval of x that the shadow covers at height y; it is empty if from > to.
func (s *shadow) at(y float64) (from, to float64) {
	from, to = math.Inf(-1), math.Inf(1)
	for _, h := range &s.sides {
		switch rest := float64(h.normal.y*y) + h.offset; {
		case h.normal.x > 0:
			if x := -rest / h.normal.x; x > from {
				from = x
			}
		case h.normal.x < 0:
			if x := -rest / h.normal.x; x < to {
				to = x
			}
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

// A glance is the cells within range of a spot, row by row, and how deep they lie in shadow.
type glance struct {
	rows   []glanceRow
	darker []int32 // for each row, the shadows that start at each column, less those that end
}

type glanceRow struct {
	y, half     float64 // its height from the spot, and half its width within range
	left, right int     // its cells within range
}

// visible appends the cells within range of p that no wall hides. It takes time in proportion
// to those within range, plus the rows that each wall's shadow crosses.
func (f *Floor) visible(p point, g *glance, cells []int32) []int32 {
	first := f.offset(p, 0, 0)
	// span returns, of count cells whose first centre is at start, those whose centres lie in [from, to].
	span := func(from, to, start float64, count int) (int, int) {
		return clamp(math.Ceil((from-start)/f.cell), count), clamp(math.Floor((to-start)/f.cell)+1, count)
	}
	top, bottom := span(-f.Range-f.cell, f.Range+f.cell, first.y, f.rows)
	stride := f.cols + 1
	g.rows, g.darker = g.rows[:0], append(g.darker[:0], make([]int32, (bottom-top)*stride)...)
	for row := top; row < bottom; row++ {
		r := glanceRow{y: f.offset(p, 0, row).y}
		if math.Abs(r.y) <= f.Range {
			r.half = math.Sqrt(float64(f.Range*f.Range) - float64(r.y*r.y))
			r.left, r.right = span(-r.half, r.half, first.x, f.cols)
		}
		g.rows = append(g.rows, r)
	}
	for _, s := range f.shadows(p) {
		const margin = 1.0 / 8 // of a cell, for rounding
		above, below := span(s.top-margin*f.cell, s.bottom+margin*f.cell, first.y, f.rows)
		for i := max(above, top) - top; i < min(below, bottom)-top; i++ {
			r := &g.rows[i]
			if from, to := s.at(r.y); from <= to && from <= r.half+f.cell {
				if start, end := span(from, to, first.x, f.cols); max(start, r.left) < end {
					g.darker[i*stride+max(start, r.left)]++
					g.darker[i*stride+end]--
				}
			}
		}
	}
	for i, r := range g.rows {
		depth := int32(0)
		for col := r.left; col < r.right; col++ {
			if depth += g.darker[i*stride+col]; depth == 0 {
				cells = append(cells, int32((top+i)*f.cols+col))
			}
		}
	}
	return cells
}

// clamp returns the number from 0 to most that is nearest to a whole x.
func clamp(x float64, most int) int {
	switch {
	case x <= 0:
		return 0
	case x >= float64(most):
		return most
	}
	return int(x)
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
	distance := func(s *shadow) float64 { return toSegment(s.wall[0], s.wall[1]) }
	slices.SortFunc(shadows, func(a, b shadow) int { return cmp.Compare(distance(&a), distance(&b)) })
	for _, turn := range turns {
		ray, length := point{math.Cos(start + turn), math.Sin(start + turn)}, f.Range
		for i := 0; i < len(shadows) && distance(&shadows[i]) <= length; i++ {
			s := &shadows[i]
			if towards := dot(s.sides[2].normal, ray); towards > 0 && dot(s.sides[0].normal, ray) >= 0 && dot(s.sides[1].normal, ray) >= 0 {
				length = min(length, -s.sides[2].offset/towards)
			}
		}
		outline = append(outline, float32(p.x+float64(length*ray.x)), float32(p.y+float64(length*ray.y)))
	}
	return outline
}
