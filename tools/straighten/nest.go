package main

import "slices"

// A part is one segment, or a loop of parts. Within a loop, every jump goes to a later
// part or back to the first, and from outside only the first is jumped to.
type part struct {
	first   int // a segment
	parts   []*part
	resumed []int // the segments in it where the runtime may enter
}

// nest returns the function's parts, or nil if some loop has two ways in, as goto can make.
func (f *function) nest() *part {
	var entries []int
	for i, s := range f.segments {
		if s.resumed {
			entries = append(entries, i)
		}
	}
	return f.nestFrom(entries, func(int) bool { return true })
}

// nestFrom orders the segments that the entries reach while they stay inside.
func (f *function) nestFrom(entries []int, inside func(segment int) bool) *part {
	whole, groups := &part{first: entries[0]}, f.components(entries, inside)
	groupOf, wayIn := map[int]int{}, map[int]int{0: groups[0][0]}
	for g, group := range groups {
		for _, i := range group {
			groupOf[i] = g
		}
	}
	for g, group := range groups {
		first, known := wayIn[g]
		if !known {
			first = group[0]
		}
		p := &part{first: first}
		if len(group) > 1 || slices.Contains(f.segments[first].next, first) && inside(first) {
			if p = f.nestFrom([]int{first}, func(i int) bool { at, in := groupOf[i]; return in && at == g && i != first }); p == nil {
				return nil
			}
		} else if f.segments[first].resumed {
			p.resumed = []int{first}
		}
		whole.parts, whole.resumed = append(whole.parts, p), append(whole.resumed, p.resumed...)
		for _, i := range group {
			for _, next := range f.segments[i].next {
				if to := groupOf[next]; inside(next) && to != g {
					if way, known := wayIn[to]; known && way != next {
						return nil
					}
					wayIn[to] = next
				}
			}
		}
	}
	return whole
}

// components returns strongly connected components in topological order, each starting
// with the segment that was met first (Tarjan 1972). A segment's last jump is followed
// last, so that its target tends to come next and needs no branch.
func (f *function) components(entries []int, inside func(segment int) bool) (groups [][]int) {
	var stack []int
	done, low := len(f.segments), map[int]int{} // a place on the stack
	var visit func(i int) int
	visit = func(i int) int {
		if at, met := low[i]; met {
			return at
		}
		at := len(stack)
		stack, low[i] = append(stack, i), at
		for _, next := range f.segments[i].next {
			if inside(next) {
				reached := visit(next)
				low[i] = min(low[i], reached)
			}
		}
		if low[i] == at {
			for _, member := range stack[at:] {
				low[member] = done
			}
			groups, stack = append(groups, slices.Clone(stack[at:])), stack[:at]
		}
		return low[i]
	}
	for _, i := range entries {
		visit(i)
	}
	slices.Reverse(groups)
	return groups
}
