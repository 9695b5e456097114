package exemplars

import (
	"math"
	"slices"
)

// A Phantom says where the exemplar that is always there stands.
type Phantom string

// The phantoms.
const (
	// Far is as far from every point as the diagonal of the cloud's bounding box. It
	// serves nobody once there is a real exemplar, so f ranks sets as the loss does; but
	// it adds a constant to f, which pushes every ratio towards 1.
	Far Phantom = "far"
	// Centre is the mean of the cloud, which makes f the variance explained.
	Centre Phantom = "centre"
	// Origin is the point 0.
	Origin Phantom = "origin"
)

const leafSize = 24

// An Oracle tells what one more exemplar would gain. It keeps the points in a k-d tree,
// skips a box if the newcomer is too far to win any of its points, and adds a box up
// from its moments if the newcomer wins them all. What is left is the boxes on the border of the
// newcomer's territory, so a gain takes about n^(1−1/d) steps in d dimensions.
type Oracle struct {
	points *Points
	boxes  []box     // in preorder
	coord  []float64 // the clients' coordinates, in the tree's order
	start  []float64 // each client's squared distance from the phantom
	best   []float64 // and from its nearest exemplar

	// Nearly every point is tried at each of the first steps, and again for the bound.
	size  int
	early [earlySteps]step
}

const earlySteps = 8

// A step remembers the gains after some exemplars, and which one came next.
type step struct {
	gains []float64 // 0 if not known
	next  int32
}

type box struct {
	low, high, mean []float64
	scatter         float64 // the sum of squared distances from the mean
	from, to        int     // its clients
	next            int     // the first box that is not inside it

	sum, least, most float64 // of its clients' best
	// owner is the exemplar that serves all of its clients, or -1.
	owner int32
}

// NewOracle returns the objective as measured on some of the points, its clients, of
// which there must be at least one. Any point may be chosen.
func NewOracle(p *Points, phantom Phantom, clients []int32) *Oracle {
	o := &Oracle{points: p}
	clients = slices.Clone(clients)
	o.grow(clients, 0, len(clients))
	low, high, z := p.describe(p.All())
	if phantom == Origin {
		clear(z)
	}
	diagonal := distance(low, high)
	for _, j := range clients {
		o.coord = append(o.coord, p.At(j)...)
		if phantom == Far {
			o.start = append(o.start, diagonal)
		} else {
			o.start = append(o.start, distance(p.At(j), z))
		}
	}
	o.Reset()
	return o
}

// grow adds the box of clients[from:to], and halves it along its longest side.
func (o *Oracle) grow(clients []int32, from, to int) {
	b, some, self := box{from: from, to: to}, clients[from:to], len(o.boxes)
	b.low, b.high, b.mean = o.points.describe(some)
	for _, j := range some {
		b.scatter += distance(o.points.At(j), b.mean)
	}
	o.boxes = append(o.boxes, b)
	// Boxes rule out less in more dimensions, so leaves are larger there.
	if len(some) > leafSize*max(1, o.points.Dim/2) {
		longest := 0
		for axis := range b.low {
			if b.high[axis]-b.low[axis] > b.high[longest]-b.low[longest] {
				longest = axis
			}
		}
		o.points.sortAlong(longest, some)
		o.grow(clients, from, (from+to)/2)
		o.grow(clients, (from+to)/2, to)
	}
	o.boxes[self].next = len(o.boxes)
}

// Items returns the number of points.
func (o *Oracle) Items() int { return o.points.Len() }

// Baseline returns the loss with the phantom alone.
func (o *Oracle) Baseline() (loss float64) {
	for _, d := range o.start {
		loss += d
	}
	return loss / float64(len(o.start))
}

// Ceiling returns the baseline, since a loss cannot fall below 0.
func (o *Oracle) Ceiling([]int32) float64 { return o.Baseline() }

// Reset leaves only the phantom.
func (o *Oracle) Reset() {
	o.best, o.size = append(o.best[:0], o.start...), 0
	o.lower(0, -1)
}

// Add makes x an exemplar.
func (o *Oracle) Add(x int32) {
	o.lower(0, x)
	if o.size < earlySteps && o.early[o.size].next != x {
		o.early[o.size].next = x
		for _, later := range o.early[o.size+1:] {
			clear(later.gains)
		}
	}
	o.size++
}

// lower gives the clients of box i the exemplar x, unless it is -1, and sums them up again.
func (o *Oracle) lower(i int, x int32) {
	b := &o.boxes[i]
	var at []float64
	if x >= 0 {
		at = o.points.At(x)
		if near, _ := b.reach(at); near >= b.most {
			return
		}
	}
	if b.next > i+1 {
		left := &o.boxes[i+1]
		right := &o.boxes[left.next]
		o.lower(i+1, x)
		o.lower(left.next, x)
		b.sum, b.least, b.most = left.sum+right.sum, min(left.least, right.least), max(left.most, right.most)
		if b.owner = left.owner; right.owner != left.owner {
			b.owner = -1
		}
		return
	}
	b.sum, b.least, b.most = 0, math.Inf(1), 0
	won := 0
	for j := b.from; j < b.to; j++ {
		if d := distance(at, o.coord[j*len(at):]); x >= 0 && d < o.best[j] {
			o.best[j], won = d, won+1
		}
		b.sum, b.least, b.most = b.sum+o.best[j], min(b.least, o.best[j]), max(b.most, o.best[j])
	}
	if won == b.to-b.from {
		b.owner = x
	} else if won > 0 || x < 0 {
		b.owner = -1
	}
}

// lead bounds how much nearer a newcomer is to a client of the box than its exemplar is.
// Against a single owner that is linear in the client's place, so the bounds are met at two
// corners (the test of Kanungo et al. 2002, "An efficient k-means clustering algorithm").
func (o *Oracle) lead(b *box, at []float64) (least, most float64) {
	if b.owner < 0 {
		near, far := b.reach(at)
		return b.least - far, b.most - near
	}
	owner, low, high := o.points.At(b.owner)[:len(at)], b.low[:len(at)], b.high[:len(at)]
	for axis, x := range at {
		step := x - owner[axis]
		middle, swing := float64(step*((low[axis]-x)+(high[axis]-owner[axis]))), float64(math.Abs(step)*(high[axis]-low[axis]))
		least, most = least+middle-swing, most+middle+swing
	}
	return least, most
}

// reach returns the least and the greatest squared distance from a place to the box.
func (b *box) reach(at []float64) (near, far float64) {
	low, high := b.low[:len(at)], b.high[:len(at)]
	for axis, x := range at {
		nearer, farther := x-low[axis], high[axis]-x
		if nearer > farther {
			nearer, farther = farther, nearer
		}
		if nearer < 0 {
			near += float64(nearer * nearer)
		}
		far += float64(farther * farther)
	}
	return near, far
}

// Gain returns the fall in loss if x became an exemplar.
func (o *Oracle) Gain(x int32) float64 {
	if o.size >= earlySteps {
		return o.measure(x)
	}
	s := &o.early[o.size]
	if s.gains == nil {
		s.gains = make([]float64, o.Items())
	}
	if s.gains[x] == 0 {
		s.gains[x] = o.measure(x)
	}
	return s.gains[x]
}

func (o *Oracle) measure(x int32) float64 {
	at, total := o.points.At(x), 0.0
	for i := 0; i < len(o.boxes); {
		b := &o.boxes[i]
		switch least, most := o.lead(b, at); {
		case most <= 0:
		case least >= 0:
			total += b.sum - b.scatter - float64(float64(b.to-b.from)*distance(at, b.mean))
		case b.next == i+1:
			total += o.leafGain(b, at)
		default:
			i++
			continue
		}
		i = b.next
	}
	// The sum's last bits depend on which boxes were taken whole. Rounding them off lets
	// equal gains tie, and keeps an unchanged gain from seeming to grow.
	const dropped = 1 << 12
	bits := math.Float64bits(max(total, 0) / float64(len(o.best)))
	return math.Float64frombits((bits + dropped/2) &^ (dropped - 1))
}

func (o *Oracle) leafGain(b *box, at []float64) (total float64) {
	dim := len(at)
	best, coord := o.best[b.from:b.to], o.coord[b.from*dim:b.to*dim]
	if dim == 2 {
		x, y := at[0], at[1]
		for j, was := range best {
			dx, dy := coord[2*j]-x, coord[2*j+1]-y
			more := was - (float64(dx*dx) + float64(dy*dy))
			total += more + math.Abs(more) // twice its positive part, without a branch
		}
		return total / 2
	}
	for j, was := range best {
		more := was - distance(at, coord[j*dim:])
		total += more + math.Abs(more)
	}
	return total / 2
}
