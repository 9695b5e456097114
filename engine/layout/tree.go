package layout

// A tree groups far nodes so that they push as one. Its cells are in depth-first order.
type tree struct {
	bodies []body
	cells  []cell
	leaf   int // the most bodies in a cell that is not split
}

type body struct {
	at   point
	node int32
}

type cell struct {
	centre     point
	mass       float64
	diagonal   float64 // of its box, squared
	first, end int32   // its bodies
	skip       int32   // the next cell that is no part of it

	// The push from far cells at its centre, and how that changes nearby.
	push, slope point
}

// smallPart is the size up to which each node's push is found on its own, which is the more exact.
const smallPart = 500

func newTree(n int) *tree {
	t := &tree{bodies: make([]body, n), leaf: 1}
	for v := range t.bodies {
		t.bodies[v].node = int32(v)
	}
	if n > smallPart {
		t.leaf = 8
	}
	return t
}

// repel sorts the nodes into t.bodies, and writes the push on each in that order.
func (t *tree) repel(at, pushes []point) {
	for i, b := range t.bodies {
		t.bodies[i].at = at[b.node]
	}
	t.cells = t.cells[:0]
	t.add(0, len(t.bodies))
	if len(at) > smallPart {
		t.pushPairs(pushes)
		return
	}
	for i, b := range t.bodies {
		pushes[i] = t.pushAt(b.at)
	}
}

// add appends a cell for some bodies, and splits them across their longer side.
func (t *tree) add(first, end int) {
	bodies := t.bodies[first:end]
	lo, hi, sum := bodies[0].at, bodies[0].at, point{}
	for _, b := range bodies {
		sum = sum.plus(b.at)
		// The built-in min and max, which mind NaN and signed zeros, are calls in WebAssembly.
		if b.at.x < lo.x {
			lo.x = b.at.x
		} else if b.at.x > hi.x {
			hi.x = b.at.x
		}
		if b.at.y < lo.y {
			lo.y = b.at.y
		} else if b.at.y > hi.y {
			hi.y = b.at.y
		}
	}
	size, centre, self := hi.minus(lo), sum.times(1/float64(len(bodies))), len(t.cells)
	t.cells = append(t.cells, cell{centre: centre, mass: float64(len(bodies)), diagonal: size.squared(), first: int32(first), end: int32(end)})
	left := 0
	for i := 0; i < len(bodies) && len(bodies) > t.leaf; i++ {
		if b := bodies[i]; size.x >= size.y && b.at.x < centre.x || size.x < size.y && b.at.y < centre.y {
			bodies[i], bodies[left] = bodies[left], b
			left++
		}
	}
	if left > 0 && left < len(bodies) {
		t.add(first, first+left)
		t.add(first+left, end)
	}
	t.cells[self].skip = int32(len(t.cells))
}

// pushAt returns the repulsion at a point, in O(log n) (Barnes and Hut 1986, "A hierarchical
// O(N log N) force-calculation algorithm").
func (t *tree) pushAt(at point) (force point) {
	const near = 3 // squared diagonals, within which a cell is opened
	cells := t.cells
	for i := 0; i < len(cells); {
		c := &cells[i]
		d := at.minus(c.centre)
		d2 := d.squared()
		if d2 < near*c.diagonal {
			i++
			continue
		}
		force, i = force.plus(d.times(c.mass/(d2+1e-9))), int(c.skip)
	}
	return force
}

// pushPairs finds all pushes in O(n), by letting far cells push each other (after Dehnen 2002,
// "A hierarchical O(N) force calculation algorithm"). As a complex number the push from a unit
// mass at offset d is u = 1/conj(d), and a small step e changes it by -u² conj(e).
func (t *tree) pushPairs(pushes []point) {
	const near = 0.9 // sums of squared diagonals, within which the larger cell is opened
	clear(pushes)
	cells, pairs := t.cells, make([][2]int32, 1, 256) // the root with itself
	for len(pairs) > 0 {
		i, j := pairs[len(pairs)-1][0], pairs[len(pairs)-1][1]
		pairs = pairs[:len(pairs)-1]
		a, b := &cells[i], &cells[j]
		d := a.centre.minus(b.centre)
		d2, aSplit, bSplit := d.squared(), a.skip > i+1, b.skip > j+1
		switch {
		case d2 > near*(a.diagonal+b.diagonal):
			u := d.times(1 / (d2 + 1e-9))
			slope := point{float64(u.y*u.y) - float64(u.x*u.x), float64(-2 * u.x * u.y)}
			a.push, a.slope = a.push.plus(u.times(b.mass)), a.slope.plus(slope.times(b.mass))
			b.push, b.slope = b.push.minus(u.times(a.mass)), b.slope.plus(slope.times(a.mass))
		case !aSplit && !bSplit:
			t.pushBodies(a, b, pushes)
		case i == j:
			right := cells[i+1].skip
			pairs = append(pairs, [2]int32{right, right}, [2]int32{i + 1, right}, [2]int32{i + 1, i + 1})
		case aSplit && (!bSplit || a.diagonal > b.diagonal):
			pairs = append(pairs, [2]int32{cells[i+1].skip, j}, [2]int32{i + 1, j})
		default:
			pairs = append(pairs, [2]int32{i, cells[j+1].skip}, [2]int32{i, j + 1})
		}
	}
	for i := range cells {
		c := &cells[i]
		if int(c.skip) == i+1 {
			for k := c.first; k < c.end; k++ {
				pushes[k] = pushes[k].plus(c.farPush(t.bodies[k].at))
			}
			continue
		}
		for _, child := range [2]*cell{&cells[i+1], &cells[cells[i+1].skip]} {
			child.push, child.slope = child.push.plus(c.farPush(child.centre)), child.slope.plus(c.slope)
		}
	}
}

// farPush returns the push from far cells at a point in the cell.
func (c *cell) farPush(at point) point {
	e := at.minus(c.centre)
	return c.push.plus(c.slope.times(e.x)).plus(point{c.slope.y, -c.slope.x}.times(e.y))
}

// pushBodies lets each pair of bodies of two leaves, or of one, push each other.
func (t *tree) pushBodies(a, b *cell, pushes []point) {
	if a == b && a.diagonal == 0 { // any number of nodes may coincide
		return
	}
	for i := a.first; i < a.end; i++ {
		at, sum, first := t.bodies[i].at, point{}, b.first
		if a == b {
			first = i + 1
		}
		others := t.bodies[first:b.end]
		back := pushes[first:][:len(others)]
		for k := range others {
			d := at.minus(others[k].at)
			u := d.times(1 / (d.squared() + 1e-9))
			sum, back[k] = sum.plus(u), back[k].minus(u)
		}
		pushes[i] = pushes[i].plus(sum)
	}
}
