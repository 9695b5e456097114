package submodular

import "cmp"

// A Table lists the benefit b(j, x) > 0 that item x brings to client j, and stands
// for the facility-location function
//
//	f(S) = Σ_j max_{x∈S} b(j, x),
//
// which is monotone and submodular. Coverage, outbreak detection and exemplar
// clustering all have this form.
type Table struct {
	Clients int
	Start   []int32   // item x owns positions Start[x] to Start[x+1]
	Client  []int32   // distinct within an item
	Benefit []float64 // nil if all are 1
	// Unit, unless it is 0, multiplies every gain. Benefits can then be whole numbers,
	// whose sums tie exactly.
	Unit float64
}

// NewTable returns a table with no items yet.
func NewTable(clients int) *Table {
	return &Table{Clients: clients, Start: []int32{0}}
}

// Append adds an item. Benefits is nil for every item of a table or for none.
func (t *Table) Append(clients []int32, benefits []float64) {
	t.Client = append(t.Client, clients...)
	t.Benefit = append(t.Benefit, benefits...)
	t.Start = append(t.Start, int32(len(t.Client)))
}

// Of returns the clients that item x serves.
func (t *Table) Of(x int32) []int32 { return t.Client[t.Start[x]:t.Start[x+1]] }

// Limit returns how many sets Exhaustive should try at most; see LimitFor.
func (t *Table) Limit() int {
	return LimitFor(len(t.Client) / max(1, len(t.Start)-1))
}

// Oracle returns a new oracle of the table's function. Several may share a table.
// A gain takes time in proportion to the item's clients.
func (t *Table) Oracle() Undoer {
	return &tableOracle{Table: t, unit: cmp.Or(t.Unit, 1), best: make([]float64, t.Clients)}
}

type tableOracle struct {
	*Table
	unit    float64
	best    []float64 // each client's benefit from the set
	changes []change
	marks   []int // the number of changes before each Add
}

type change struct {
	client int32
	was    float64
}

// Ceiling returns the value of the items together, in one pass over them.
func (t *Table) Ceiling(among []int32) (total float64) {
	best := make([]float64, t.Clients)
	serve := func(from, to int32) {
		for at := from; at < to; at++ {
			benefit := 1.0
			if t.Benefit != nil {
				benefit = t.Benefit[at]
			}
			best[t.Client[at]] = max(best[t.Client[at]], benefit)
		}
	}
	if among == nil {
		serve(0, int32(len(t.Client)))
	}
	for _, x := range among {
		serve(t.Start[x], t.Start[x+1])
	}
	for _, benefit := range best {
		total += benefit
	}
	return total * cmp.Or(t.Unit, 1)
}

func (o *tableOracle) Items() int { return len(o.Start) - 1 }

func (o *tableOracle) Gain(x int32) (gain float64) {
	best, clients := o.best, o.Of(x)
	if o.Benefit == nil {
		for _, j := range clients {
			gain += 1 - best[j]
		}
		return float64(gain * o.unit)
	}
	benefits := o.Benefit[o.Start[x]:][:len(clients)]
	for i, j := range clients {
		if more := benefits[i] - best[j]; more > 0 {
			gain += more
		}
	}
	return float64(gain * o.unit)
}

func (o *tableOracle) Add(x int32) {
	o.marks = append(o.marks, len(o.changes))
	for i, j := range o.Of(x) {
		benefit := 1.0
		if o.Benefit != nil {
			benefit = o.Benefit[int(o.Start[x])+i]
		}
		if benefit > o.best[j] {
			o.changes = append(o.changes, change{j, o.best[j]})
			o.best[j] = benefit
		}
	}
}

func (o *tableOracle) Undo() {
	mark := o.marks[len(o.marks)-1]
	for _, c := range o.changes[mark:] {
		o.best[c.client] = c.was
	}
	o.changes, o.marks = o.changes[:mark], o.marks[:len(o.marks)-1]
}

func (o *tableOracle) Reset() {
	for len(o.marks) > 0 {
		o.Undo()
	}
}

// FromFunc makes an oracle of a function that values whole sets of n items, for
// objectives with no cheaper way to a gain. Each gain is one call of value, which
// must not keep or change the slice. Values count from value(∅).
func FromFunc(n int, value func(set []int32) float64) Undoer {
	return &funcOracle{n: n, value: value}
}

type funcOracle struct {
	n       int
	value   func([]int32) float64
	set     []int32
	current float64
	known   bool // whether current is the value of set
}

func (o *funcOracle) Items() int  { return o.n }
func (o *funcOracle) Add(x int32) { o.set, o.known = append(o.set, x), false }
func (o *funcOracle) Undo()       { o.set, o.known = o.set[:len(o.set)-1], false }
func (o *funcOracle) Reset()      { o.set, o.known = o.set[:0], false }

func (o *funcOracle) Gain(x int32) float64 {
	if !o.known {
		o.current, o.known = o.value(o.set), true
	}
	grown := append(o.set, x) //nolint:gocritic // borrows the spare capacity
	return o.value(grown) - o.current
}
