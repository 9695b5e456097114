package graphio

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
)

// A nodeIndex numbers ids in the order they come. It is the hot spot of reading, so small
// whole numbers are looked up in an array, and the rest in an open-addressed table, which
// is quicker and smaller than a map.
type nodeIndex struct {
	ids []string

	small      []int32 // by the id's value: the node, plus 1
	smallLimit int
	digits     strings.Builder // the texts of those ids

	slots  []uint64 // the id's 32-bit hash, then where its key starts; 0 if free
	keys   []byte   // for each id: its node and length in 4 bytes each, then its text; close together for the cache
	hashed int
	seed   maphash.Seed
}

// expect keeps the array in proportion to a file of the given size.
func (x *nodeIndex) expect(size int) { x.smallLimit = max(1<<12, size/4) }

// add returns the node with the id, which is new if need be.
func (x *nodeIndex) add(id string) int32 {
	if n, ok := wholeNumber(id); ok && n < x.smallLimit {
		return x.addNumber(n)
	}
	if 2*x.hashed >= len(x.slots) {
		x.grow()
	}
	slot, hash := x.probe(id)
	if *slot == 0 {
		x.keys = binary.LittleEndian.AppendUint64(roomFor(x.keys, 8+len(id)), uint64(len(id))<<32|uint64(x.push(id)))
		*slot = hash<<32 | uint64(len(x.keys))
		x.keys = append(x.keys, id...)
		x.hashed++
	}
	v, _ := x.key(*slot)
	return v
}

// addNumber is add for an id that is a whole number.
func (x *nodeIndex) addNumber(n int) int32 {
	if n >= x.smallLimit {
		return x.add(strconv.Itoa(n))
	}
	if n >= len(x.small) {
		x.small = append(x.small, make([]int32, min(2*n+1, x.smallLimit)-len(x.small))...)
	}
	if x.small[n] == 0 {
		var buffer [20]byte
		start := x.digits.Len()
		x.digits.Write(strconv.AppendInt(buffer[:0], int64(n), 10))
		x.small[n] = x.push(x.digits.String()[start:]) + 1
	}
	return x.small[n] - 1
}

// addNumbers replaces the ids of edges' ends by their nodes.
func (x *nodeIndex) addNumbers(from, to []int32) {
	node := func(n int32) int32 {
		if int(n) < len(x.small) && x.small[n] != 0 {
			return x.small[n] - 1
		}
		return x.addNumber(int(n))
	}
	for i, u := range from {
		from[i] = node(u)
		to[i] = node(to[i])
	}
}

func (x *nodeIndex) push(id string) int32 {
	x.ids = append(roomFor(x.ids, 1), id)
	return int32(len(x.ids) - 1)
}

// roomFor makes room for n more items by doubling, since append would copy a long list five times over.
func roomFor[T any](list []T, n int) []T {
	if cap(list)-len(list) < n {
		return slices.Grow(list, len(list)+n)
	}
	return list
}

func (x *nodeIndex) key(slot uint64) (v int32, id []byte) {
	at := uint64(uint32(slot))
	head := binary.LittleEndian.Uint64(x.keys[at-8:])
	return int32(head), x.keys[at : at+head>>32]
}

func (x *nodeIndex) has(id string) bool {
	if n, ok := wholeNumber(id); ok && n < x.smallLimit {
		return n < len(x.small) && x.small[n] != 0
	}
	if x.slots == nil {
		return false
	}
	slot, _ := x.probe(id)
	return *slot != 0
}

// probe returns the slot that holds the id, or the free one where it belongs.
func (x *nodeIndex) probe(id string) (slot *uint64, hash uint64) {
	hash = maphash.String(x.seed, id) >> 32
	for at, mask := hash, uint64(len(x.slots)-1); ; at++ {
		if slot = &x.slots[at&mask]; *slot == 0 {
			return slot, hash
		}
		if *slot>>32 == hash {
			if _, key := x.key(*slot); string(key) == id {
				return slot, hash
			}
		}
	}
}

func (x *nodeIndex) grow() {
	old := x.slots
	if old == nil {
		x.seed = maphash.MakeSeed() // it moves ids between slots, and never changes their numbers
	}
	x.slots = make([]uint64, max(64, 2*len(old)))
	mask := uint64(len(x.slots) - 1)
	for _, slot := range old {
		if slot != 0 {
			at := slot >> 32
			for x.slots[at&mask] != 0 {
				at++
			}
			x.slots[at&mask] = slot
		}
	}
}

// numericOrder lists the nodes by value, or returns nil if an id is no whole number.
func (x *nodeIndex) numericOrder() []int32 {
	type large struct{ value, node int }
	var rest []large
	for _, slot := range x.slots {
		if slot != 0 {
			v, _ := x.key(slot)
			n, ok := wholeNumber(x.ids[v])
			if !ok {
				return nil
			}
			rest = append(rest, large{n, int(v)})
		}
	}
	slices.SortFunc(rest, func(a, b large) int { return cmp.Compare(a.value, b.value) })
	order := make([]int32, 0, len(x.ids))
	for _, v := range x.small {
		if v != 0 {
			order = append(order, v-1)
		}
	}
	for _, r := range rest {
		order = append(order, int32(r.node))
	}
	return order
}

// reordered returns a column in a new order, with the filler for nodes past its end.
func reordered[T any](column []T, order []int32, filler T) []T {
	out := make([]T, len(order))
	for i, v := range order {
		if out[i] = filler; int(v) < len(column) {
			out[i] = column[v]
		}
	}
	return out
}

// detach copies texts into one block, so that they do not keep their whole file in memory.
func detach(texts []string) []string {
	block := strings.Clone(strings.Join(texts, ""))
	for i, text := range texts {
		texts[i], block = block[:len(text)], block[len(text):]
	}
	return texts
}
