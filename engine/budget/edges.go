package budget

import (
	"slices"
	"strings"
)

// An edgeList holds the edges of one scenario in any order.
type edgeList struct {
	name             string
	source, customer []int32
	p, low           []float64
}

func (l *edgeList) reserve(n int) {
	l.source, l.customer, l.p = slices.Grow(l.source, n), slices.Grow(l.customer, n+batch), slices.Grow(l.p, n)
}

func (l *edgeList) add(source, customer int32, p float64) {
	l.addFrom(source, p)
	l.customer = append(l.customer, customer)
}

// addFrom adds an edge whose customer is appended later.
func (l *edgeList) addFrom(source int32, p float64) {
	if len(l.p) == cap(l.p) { // append alone would grow by a quarter, and copy five times as much
		l.reserve(len(l.p) + 16)
	}
	l.source, l.p = append(l.source, source), append(l.p, p)
}

// scenario groups the edges by source, keeping their order. It takes over the arrays.
func (l *edgeList) scenario(sources int) *Scenario {
	sc := &Scenario{Name: l.name, Start: make([]int32, sources+1), Customer: l.customer, P: l.p, Low: l.low}
	for _, s := range l.source {
		sc.Start[s+1]++
	}
	for s := range sources {
		sc.Start[s+1] += sc.Start[s]
	}
	if slices.IsSorted(l.source) {
		return sc
	}
	sc.Customer, sc.P, sc.Low = slices.Clone(l.customer), slices.Clone(l.p), slices.Clone(l.low)
	next := slices.Clone(sc.Start)
	for e, s := range l.source {
		sc.Customer[next[s]], sc.P[next[s]] = l.customer[e], l.p[e]
		if l.low != nil {
			sc.Low[next[s]] = l.low[e]
		}
		next[s]++
	}
	return sc
}

// dropRepeats keeps the first of equal edges, and returns how many it dropped. If two
// differ in their chances it stops, and returns their source and customer.
func (sc *Scenario) dropRepeats(customers int) (dropped int, clash []int32) {
	last := slices.Repeat([]int32{-1}, customers) // each customer's latest edge
	var kept, e int32
	for s := range len(sc.Start) - 1 {
		for sc.Start[s] = kept; e < sc.Start[s+1]; e++ {
			t := sc.Customer[e]
			if first := last[t]; first >= sc.Start[s] {
				if sc.P[first] != sc.P[e] || sc.Low != nil && sc.Low[first] != sc.Low[e] {
					return 0, []int32{int32(s), t}
				}
				continue
			}
			sc.Customer[kept], sc.P[kept], last[t] = t, sc.P[e], kept
			if sc.Low != nil {
				sc.Low[kept] = sc.Low[e]
			}
			kept++
		}
	}
	sc.Start[len(sc.Start)-1], sc.Customer, sc.P = kept, sc.Customer[:kept], sc.P[:kept]
	if sc.Low != nil {
		sc.Low = sc.Low[:kept]
	}
	return int(e - kept), nil
}

// names numbers texts in the order in which they first appear. It is a hash table of
// its own because a map, in WebAssembly, would take most of the time of reading.
type names struct {
	list   []string
	slots  []slot // open addressing, at most half full
	latest int32
}

// A slot's key is a short text itself, or a long one's hash with the top bit set.
type slot struct {
	key    uint64
	number int32 // from 1
}

const longKey = 1 << 63

func keyOf(text string) uint64 {
	key := uint64(1)
	if len(text) < 8 {
		for i := range len(text) {
			key = key<<8 | uint64(text[i])
		}
		return key
	}
	for i := range len(text) {
		key = (key ^ uint64(text[i])) * 0x100000001b3 // FNV-1a
	}
	return key | longKey
}

// number returns the number of a text. It is quickest if that is the latest one again.
func (n *names) number(text string) int32 {
	if len(n.list) == 0 || n.list[n.latest] != text {
		n.latest = n.insert(text, keyOf(text))
	}
	return n.latest
}

// batch is the most texts that numberAll takes.
const batch = 256

// numberAll numbers many texts. It first fetches the slot where each would be, in a loop
// whose loads do not wait for one another.
func (n *names) numberAll(texts []string, visit func(i int, number int32)) {
	var keys [batch]uint64
	var found [batch]slot
	for i, text := range texts {
		keys[i] = keyOf(text)
	}
	if len(n.slots) > 0 {
		for i, key := range keys[:len(texts)] {
			found[i] = n.slots[home(key)&(len(n.slots)-1)]
		}
	}
	for i, text := range texts {
		if n.holds(&found[i], text, keys[i]) {
			visit(i, found[i].number-1)
		} else {
			visit(i, n.insert(text, keys[i]))
		}
	}
}

func (n *names) insert(text string, key uint64) int32 {
	if 2*len(n.list) >= len(n.slots) {
		n.slots = make([]slot, max(16, 2*len(n.slots)))
		for i, name := range n.list {
			key := keyOf(name)
			*n.find(name, key) = slot{key, int32(i + 1)}
		}
	}
	s := n.find(text, key)
	if s.number == 0 {
		n.list = append(n.list, strings.Clone(text)) // or it would keep the whole file alive
		*s = slot{key, int32(len(n.list))}
	}
	return s.number - 1
}

func home(key uint64) int { return int((key ^ key>>29) * 0x9e3779b97f4a7c15 >> 36) }

func (n *names) holds(s *slot, text string, key uint64) bool {
	return s.key == key && (key < longKey || n.list[s.number-1] == text)
}

// find returns the slot that holds a text, or the empty one where it belongs.
func (n *names) find(text string, key uint64) *slot {
	for at := home(key); ; at++ {
		if s := &n.slots[at&(len(n.slots)-1)]; s.number == 0 || n.holds(s, text, key) {
			return s
		}
	}
}
