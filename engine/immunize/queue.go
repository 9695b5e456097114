package immunize

// A queue yields nodes by falling score, ties going to the lower number. Scores may
// fall while nodes wait, but not rise: it looks at one again when it comes to the top.
type queue struct {
	score func(int32) float64
	heap  []waiting
}

type waiting struct {
	score float64
	node  int32
}

func (a waiting) before(b waiting) bool {
	return a.score > b.score || a.score == b.score && a.node < b.node
}

func newQueue(nodes []int32, score func(int32) float64) *queue {
	q := &queue{score, make([]waiting, len(nodes))}
	for i, v := range nodes {
		q.heap[i] = waiting{score(v), v}
	}
	for i := len(nodes)/2 - 1; i >= 0; i-- {
		q.sink(i)
	}
	return q
}

func (q *queue) pop() (v int32, ok bool) {
	for len(q.heap) > 0 {
		top := q.heap[0]
		if q.heap[0].score = q.score(top.node); q.heap[0].score < top.score {
			q.sink(0)
			continue
		}
		last := len(q.heap) - 1
		q.heap[0], q.heap = q.heap[last], q.heap[:last]
		q.sink(0)
		return top.node, true
	}
	return 0, false
}

func (q *queue) sink(i int) {
	h := q.heap
	for child := 2*i + 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].before(h[child]) {
			child++
		}
		if !h[child].before(h[i]) {
			return
		}
		h[i], h[child] = h[child], h[i]
	}
}
