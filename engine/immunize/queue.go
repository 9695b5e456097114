package immunize

import (
	"slices"

	"cascadelab/engine/submodular"
)

// A queue yields nodes by falling score, ties going to the lower number. Scores may
// fall while nodes wait, but not rise.
type queue struct {
	nodes []int32
	lazy  *submodular.Queue
}

func newQueue(nodes []int32, score func(int32) float64) queue {
	nodes = slices.Sorted(slices.Values(nodes))
	return queue{nodes, submodular.NewQueue(len(nodes), func(i int) float64 { return score(nodes[i]) })}
}

func (q queue) pop() (v int32, ok bool) {
	q.lazy.Age()
	i, _ := q.lazy.Best()
	if i < 0 {
		return 0, false
	}
	q.lazy.Drop()
	return q.nodes[i], true
}
