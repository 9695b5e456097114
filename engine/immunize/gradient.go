package immunize

import (
	"math/bits"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// tinyNodes and tinyArcs bound the networks on which the optimiser can afford the
// unbiased gradient. A set of nodes then fits one word.
const (
	tinyNodes = 24
	tinyArcs  = 64
)

// addGradient adds one unbiased sample of the derivative of the spread by each arc's
// weight, on a tiny network. The spread is linear in each weight, so the derivative is
// the reach with the arc live, less the reach with it dead. Under linear threshold an
// arc takes its chance from its head having no live arc, so the head's own is cut first.
func (f *forest) addGradient(model spread.Model, seeds []int32, luck rng.Key, sums []float64) {
	var live [tinyNodes]uint32
	var seeded uint32
	for _, v := range seeds {
		seeded |= 1 << v
	}
	for u := range f.place {
		for i := f.out.Start[u]; i < f.out.Start[u+1]; i++ {
			if f.links[i].live(luck) {
				live[u] |= 1 << f.links[i].head
			}
		}
	}
	// search returns what is reached from some nodes without entering the barred ones.
	search := func(from, barred uint32) uint32 {
		found := from &^ barred
		for todo := found; todo != 0; {
			fresh := live[bits.TrailingZeros32(todo)] &^ (found | barred)
			found, todo = found|fresh, todo&(todo-1)|fresh
		}
		return found
	}
	reached := search(seeded, 0)
	for rest := reached; rest != 0; rest &= rest - 1 {
		u := bits.TrailingZeros32(rest)
		for i := f.out.Start[u]; i < f.out.Start[u+1]; i++ {
			head, without := uint32(1)<<f.links[i].head, reached
			if model == spread.LT && (reached&^seeded)&head != 0 {
				without = search(seeded, head)
			} else if live[u]&head != 0 {
				live[u] ^= head
				without = search(seeded, 0)
				live[u] ^= head
			}
			if without>>u&1 == 1 {
				sums[f.out.Arc[i]] += float64(bits.OnesCount32(search(head, without)))
			}
		}
	}
	f.work += len(f.links)/2 + 4*bits.OnesCount32(reached)
}
