package layout

import (
	"cmp"
	"math"
	"slices"
)

// aspect is the width over the height that a picture of many parts aims at.
const aspect = 1.5

// pack sets the parts, largest first, in columns from left to right. A column is as
// wide as its first part, and smaller parts share its rows.
func pack(parts []*part) {
	if len(parts) < 2 {
		return
	}
	// Beside a large part, the others are drawn smaller, so as to leave it most of the picture.
	area, giant := 0.0, parts[0].radius
	for _, p := range parts[1:] {
		area += float64(4 * p.radius * p.radius)
	}
	shrink := 1.0
	if len(parts[0].nodes) > 500 {
		shrink = min(1, max(0.45, giant*math.Sqrt(1.7/area)))
	}
	for _, p := range parts[1:] {
		p.radius *= shrink
		for i, at := range p.at {
			p.at[i] = at.times(shrink)
		}
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(b.radius, a.radius) })
	height := max(2*giant, math.Sqrt((float64(area*shrink*shrink)+float64(4*giant*giant))/aspect/1.15))
	for left := 0.0; len(parts) > 0; {
		width := 2 * parts[0].radius
		parts = packColumn(parts, left, width, height)
		left += width
	}
}

// packColumn fills one column with rows, spreads them over its height, and returns the parts that are left.
func packColumn(parts []*part, left, width, height float64) []*part {
	var rows [][]*part
	used := 0.0
	for len(parts) > 0 && (rows == nil || used+float64(2*parts[0].radius) <= height) {
		size := float64(2 * parts[0].radius)
		count := min(len(parts), max(1, int(width/size)))
		rows, parts, used = append(rows, parts[:count]), parts[count:], used+size
	}
	gap := min(max(0, height-used)/float64(len(rows)), width/2)
	top := -(used + float64(gap*float64(len(rows)-1))) / 2
	for _, row := range rows {
		r := row[0].radius
		for i, p := range row {
			centre := point{left + width*(float64(i)+0.5)/float64(len(row)), top + r}
			for j, at := range p.at {
				p.at[j] = at.plus(centre)
			}
		}
		top += float64(2*r) + gap
	}
	return parts
}
