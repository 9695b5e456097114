// Package cascades holds observed cascades: which nodes were infected, and when, but
// not by whom. It reads them from SNAP's NetInf and InfoPath files and from tables.
package cascades

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Set is a list of cascades over the same nodes, as flat arrays. Within a cascade the
// infections are in order of time, then of node, and no node comes twice.
type Set struct {
	IDs    []string // of the nodes, those never infected included
	Labels []string // optional; an empty label means the id

	Names []string  // of the cascades
	Start []int32   // cascade c owns infections Start[c] to Start[c+1]
	Node  []int32   // of each infection
	Time  []float64 // of each infection

	// Dated tells that the times were dates. They are then days since 1970, in UTC.
	Dated bool
	Notes []string // what was guessed or dropped, for the user
}

// An Infection is one node's time in one cascade.
type Infection struct {
	Node int32
	Time float64
}

// New returns a set with no cascade yet.
func New(ids []string) *Set { return &Set{IDs: ids, Start: []int32{0}} }

// Nodes returns the number of nodes.
func (s *Set) Nodes() int { return len(s.IDs) }

// Count returns the number of cascades.
func (s *Set) Count() int { return len(s.Start) - 1 }

// Of returns the nodes and times of cascade c, earliest first.
func (s *Set) Of(c int) (nodes []int32, times []float64) {
	return s.Node[s.Start[c]:s.Start[c+1]], s.Time[s.Start[c]:s.Start[c+1]]
}

// Span returns the earliest and the latest time, or zeros if there is none.
func (s *Set) Span() (first, last float64) {
	if len(s.Time) == 0 {
		return 0, 0
	}
	return slices.Min(s.Time), slices.Max(s.Time)
}

// Add appends a cascade of at least one infection, given in any order, which it changes.
// A node that comes again keeps its earliest time; repeats counts those dropped.
func (s *Set) Add(name string, infections []Infection) (repeats int) {
	slices.SortFunc(infections, func(a, b Infection) int { return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Time, b.Time)) })
	kept := slices.CompactFunc(infections, func(a, b Infection) bool { return a.Node == b.Node })
	slices.SortFunc(kept, func(a, b Infection) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Node, b.Node)) })
	for _, x := range kept {
		s.Node, s.Time = append(s.Node, x.Node), append(s.Time, x.Time)
	}
	s.Names, s.Start = append(s.Names, name), append(s.Start, int32(len(s.Node)))
	return len(infections) - len(kept)
}

// Select returns the cascades for which keep holds, over the same nodes.
func (s *Set) Select(keep func(c int) bool) *Set {
	part := &Set{IDs: s.IDs, Labels: s.Labels, Start: []int32{0}, Dated: s.Dated}
	for c := range s.Count() {
		if nodes, times := s.Of(c); keep(c) {
			part.Node, part.Time = append(part.Node, nodes...), append(part.Time, times...)
			part.Names, part.Start = append(part.Names, s.Names[c]), append(part.Start, int32(len(part.Node)))
		}
	}
	return part
}

// MaxInfections is the most infections that a file may hold.
const MaxInfections = 10_000_000

// maxTime keeps differences of times, and their sums, finite.
const maxTime = 1e100

// A reading builds a set from a file.
type reading struct {
	*Set
	index   map[string]int32
	repeats int
	repeat  string // the first cascade with one
}

func newReading() *reading { return &reading{Set: New(nil), index: map[string]int32{}} }

// node returns the node with the given id, which it adds if it is new.
func (r *reading) node(id string) int32 {
	v, ok := r.index[id]
	if !ok {
		v = int32(len(r.IDs))
		r.index[id], r.IDs = v, append(r.IDs, id)
	}
	return v
}

func (r *reading) add(name string, infections []Infection) error {
	if len(r.Node)+len(infections) > MaxInfections {
		return fmt.Errorf("it has more than %d infections, the most that can be read", MaxInfections)
	}
	if r.repeats == 0 {
		r.repeat = name
	}
	r.repeats += r.Add(name, infections)
	return nil
}

func (r *reading) finish() (*Set, error) {
	if r.Count() == 0 {
		return nil, errors.New("it holds no cascade")
	}
	if r.repeats > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("A node that comes again in a cascade keeps its earliest time (repeats: %d, the first in cascade %q).", r.repeats, r.repeat))
	}
	return r.Set, nil
}
