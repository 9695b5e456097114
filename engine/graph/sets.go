package graph

// Sets are disjoint sets of nodes, as each node's parent. A root is its own parent.
type Sets []int32

// NewSets puts each of n nodes in a set of its own.
func NewSets(n int) Sets {
	s := make(Sets, n)
	for v := range s {
		s[v] = int32(v)
	}
	return s
}

// Root returns the root of v's set, and halves the path to it.
func (s Sets) Root(v int32) int32 {
	for s[v] != v {
		s[v] = s[s[v]]
		v = s[v]
	}
	return v
}

// Join merges the sets of u and v under the lower of their roots.
func (s Sets) Join(u, v int32) {
	a, b := s.Root(u), s.Root(v)
	s[max(a, b)] = min(a, b)
}
