package submodular

// A Queue is the lazy heap of [Lazy] for a caller who runs the greedy loop itself,
// such as one whose items can be chosen more than once. Ranks must never grow.
type Queue struct {
	rank func(item int) float64
	heap heap
	age  int32
}

// NewQueue ranks the items 0 to n-1.
func NewQueue(n int, rank func(item int) float64) *Queue {
	q := &Queue{rank: rank, heap: make(heap, n)}
	for item := range q.heap {
		q.heap[item] = entry{rank: rank(item), item: int32(item)}
	}
	q.heap.order()
	return q
}

// Best returns the item of highest rank, the lowest on a tie, and leaves it in the
// queue. An empty queue gives -1 and 0.
func (q *Queue) Best() (item int, rank float64) {
	if len(q.heap) == 0 {
		return -1, 0
	}
	top := &q.heap[0]
	for top.size != q.age {
		top.rank, top.size = q.rank(int(top.item)), q.age
		q.heap.sink(0)
	}
	return int(top.item), top.rank
}

// Age tells the queue that ranks may have fallen.
func (q *Queue) Age() { q.age++ }

// Drop removes the item that Best returned.
func (q *Queue) Drop() { q.heap.pop() }
