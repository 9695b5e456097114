// Package exemplars picks the few points of a cloud that best stand for all of it.
//
// The loss of a set is the mean squared distance from each point to its nearest
// exemplar. Given a phantom exemplar z that is always there, the fall in loss
//
//	f(S) = loss({z}) − loss(S ∪ {z})
//
// is monotone and submodular (Gomes and Krause 2010, "Budgeted nonparametric learning
// from data streams").
package exemplars

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Limits on a cloud.
const (
	MaxPoints     = 200_000
	MaxDimensions = 1024
	MaxCoordinate = 1e100
)

// Points is a cloud. It must not be changed once it is in use.
type Points struct {
	Dim    int
	Coord  []float64 // point after point
	Axes   []string  // optional names of the dimensions
	Labels []string  // optional distinct names of the points
}

// Len returns the number of points.
func (p *Points) Len() int { return len(p.Coord) / p.Dim }

// At returns the coordinates of point i.
func (p *Points) At(i int32) []float64 { return p.Coord[int(i)*p.Dim:][:p.Dim] }

// Name returns a point's label, or else its number counted from 1.
func (p *Points) Name(i int32) string {
	if p.Labels != nil {
		return p.Labels[i]
	}
	return strconv.Itoa(int(i) + 1)
}

// Find returns the points with the given names, in order and without repeats.
func (p *Points) Find(names []string) ([]int32, error) {
	index := make(map[string]int, len(p.Labels))
	if len(names) > 0 {
		for i, label := range p.Labels {
			index[label] = i + 1
		}
	}
	found, seen := []int32{}, map[int]bool{}
	for _, name := range names {
		number := index[name]
		if p.Labels == nil {
			number, _ = strconv.Atoi(name) // 0 if it is none
		}
		if number < 1 || number > p.Len() {
			return nil, fmt.Errorf("there is no point %q; the first is %q and the last %q", name, p.Name(0), p.Name(int32(p.Len()-1)))
		}
		if !seen[number] {
			seen[number], found = true, append(found, int32(number-1))
		}
	}
	return found, nil
}

// Check refuses an empty cloud, and one past the limits.
func (p *Points) Check() error {
	switch {
	case len(p.Coord) == 0:
		return errors.New("there are no points")
	case p.Len() > MaxPoints || p.Dim > MaxDimensions:
		return fmt.Errorf("there are %d points in %d dimensions; the most is %d points in %d", p.Len(), p.Dim, MaxPoints, MaxDimensions)
	}
	if i := slices.IndexFunc(p.Coord, func(x float64) bool { return !(math.Abs(x) <= MaxCoordinate) }); i >= 0 {
		return fmt.Errorf("point %q has the coordinate %g; the largest allowed is %g", p.Name(int32(i/p.Dim)), p.Coord[i], MaxCoordinate)
	}
	return nil
}

// All returns the numbers of all points.
func (p *Points) All() []int32 {
	all := make([]int32, p.Len())
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// sortAlong orders some points by one coordinate, and then by number.
func (p *Points) sortAlong(axis int, some []int32) {
	slices.SortFunc(some, func(a, b int32) int {
		return cmp.Or(cmp.Compare(p.Coord[int(a)*p.Dim+axis], p.Coord[int(b)*p.Dim+axis]), int(a-b))
	})
}

// LeftToRight returns all points in order of their first coordinate.
func (p *Points) LeftToRight() []int32 {
	all := p.All()
	p.sortAlong(0, all)
	return all
}

func distance(a, b []float64) (squared float64) {
	for i, x := range a {
		d := x - b[i]
		squared += float64(d * d)
	}
	return squared
}

// describe returns the bounding box and the mean of some points.
func (p *Points) describe(some []int32) (low, high, mean []float64) {
	low, high, mean = slices.Clone(p.At(some[0])), slices.Clone(p.At(some[0])), make([]float64, p.Dim)
	for _, i := range some {
		for axis, x := range p.At(i) {
			if x < low[axis] {
				low[axis] = x
			} else if x > high[axis] {
				high[axis] = x
			}
			mean[axis] += x
		}
	}
	for axis := range mean {
		mean[axis] /= float64(len(some))
	}
	return low, high, mean
}

// Standardised returns the cloud with every dimension scaled to mean 0 and variance 1.
// A constant dimension becomes 0.
func (p *Points) Standardised() *Points {
	low, high, mean := p.describe(p.All())
	variance := make([]float64, p.Dim)
	for i, x := range p.Coord {
		d := x - mean[i%p.Dim]
		variance[i%p.Dim] += d * d / float64(p.Len())
	}
	scaled := *p
	scaled.Coord = make([]float64, len(p.Coord))
	for i, x := range p.Coord {
		if axis := i % p.Dim; low[axis] < high[axis] && variance[axis] > 0 {
			scaled.Coord[i] = (x - mean[axis]) / math.Sqrt(variance[axis])
		}
	}
	return &scaled
}

// Assign returns, for each point, the position in chosen of its nearest exemplar, and
// the loss. With no exemplar the positions are -1 and the loss is 0.
func (p *Points) Assign(chosen []int32) (nearest []int32, loss float64) {
	nearest = make([]int32, p.Len())
	for j := range nearest {
		at, least := p.At(int32(j)), 0.0
		nearest[j] = -1
		for i, x := range chosen {
			if d := distance(at, p.At(x)); i == 0 || d < least {
				nearest[j], least = int32(i), d
			}
		}
		loss += least
	}
	return nearest, loss / float64(p.Len())
}

// Flat returns places for drawing, as x, y, x, y, …, centred and scaled to within ±1
// unless keep is set. Above two dimensions they are the first two principal components
// of at most 2,000 evenly spaced points.
func (p *Points) Flat(keep bool) []float32 {
	_, _, mean := p.describe(p.All())
	if keep {
		clear(mean)
	}
	axes := p.plane()
	flat, largest := make([]float64, 2*p.Len()), 0.0
	for i := range flat {
		for axis, x := range p.At(int32(i / 2)) {
			flat[i] += float64((x - mean[axis]) * axes.At(axis, i%2))
		}
		largest = max(largest, math.Abs(flat[i]))
	}
	if keep || largest == 0 {
		largest = 1
	}
	places := make([]float32, len(flat))
	for i, x := range flat {
		places[i] = float32(x / largest)
	}
	return places
}

// plane returns a matrix whose first two columns span the plane to draw in.
func (p *Points) plane() mat.Matrix {
	const sample = 2000
	if n := min(p.Len(), sample); p.Dim > 2 && n > 1 {
		rows := mat.NewDense(n, p.Dim, nil)
		for i := range n {
			rows.SetRow(i, p.At(int32(i*p.Len()/n)))
		}
		var components stat.PC
		if components.PrincipalComponents(rows, nil) {
			var vectors mat.Dense
			components.VectorsTo(&vectors)
			return &vectors
		}
	}
	firstTwo := mat.NewDense(p.Dim, 2, nil)
	for axis := range min(p.Dim, 2) {
		firstTwo.Set(axis, axis, 1)
	}
	return firstTwo
}
