package numeric

// Largest keeps the largest of the values offered, as many as its length. It is a min-heap, and starts as zeros.
type Largest []int

// Offer considers a value, and returns the smallest one kept.
func (h Largest) Offer(value int) int {
	if value <= h[0] {
		return h[0]
	}
	i := 0
	for child := 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1] < h[child] {
			child++
		}
		if h[child] >= value {
			break
		}
		h[i] = h[child]
	}
	h[i] = value
	return h[0]
}

// Sum adds up the values kept.
func (h Largest) Sum() int {
	sum := 0
	for _, value := range h {
		sum += value
	}
	return sum
}
