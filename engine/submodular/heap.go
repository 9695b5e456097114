package submodular

// An entry is an item's gain as it was when the set held size items.
type entry struct {
	rank float64 // the gain, or the gain per unit of cost
	gain float64
	item int32
	size int32
}

func (a *entry) before(b *entry) bool {
	return a.rank > b.rank || a.rank == b.rank && a.item < b.item
}

// A heap keeps the entry of highest rank first. It does without container/heap,
// whose indirect calls cost more than a cheap oracle does.
type heap []entry

func (h heap) order() {
	for i := len(h)/2 - 1; i >= 0; i-- {
		h.sink(i)
	}
}

func (h heap) sink(i int) {
	e := h[i]
	for child := 2*i + 1; child < len(h); child = 2*i + 1 {
		if child+1 < len(h) && h[child+1].before(&h[child]) {
			child++
		}
		if !h[child].before(&e) {
			break
		}
		h[i], i = h[child], child
	}
	h[i] = e
}

func (h *heap) pop() entry {
	top, last := (*h)[0], len(*h)-1
	(*h)[0] = (*h)[last]
	if *h = (*h)[:last]; last > 0 {
		h.sink(0)
	}
	return top
}

func (h *heap) push(e entry) {
	*h = append(*h, e)
	for i := len(*h) - 1; i > 0 && e.before(&(*h)[(i-1)/2]); i = (i - 1) / 2 {
		(*h)[i], (*h)[(i-1)/2] = (*h)[(i-1)/2], e
	}
}
