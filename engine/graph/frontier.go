package graph

// A Visit is a node that waits in a [Frontier].
type Visit struct {
	Node int32
	Key  float64
}

// A Frontier is the binary heap of Dijkstra's search, with the least key on top. It is
// written out because the calls of container/heap are slow in WebAssembly.
type Frontier []Visit

// Push adds a node, which may be waiting already.
func (f *Frontier) Push(node int32, key float64) {
	*f = append(*f, Visit{})
	heap, i := *f, len(*f)-1
	for ; i > 0 && heap[(i-1)/2].Key > key; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = Visit{node, key}
}

// Pop takes the visit with the least key.
func (f *Frontier) Pop() Visit {
	heap, size := *f, len(*f)-1
	top, last, i := heap[0], heap[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if child+1 < size && heap[child+1].Key < heap[child].Key {
			child++
		}
		if heap[child].Key >= last.Key {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *f = last, heap[:size]
	return top
}
