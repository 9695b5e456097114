package phylo

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// An Alignment holds a state of +1, −1 or unknown for each leaf and site.
type Alignment struct {
	Names []string
	Sites int
	rows  []sequence
}

// A sequence has one bit for each site.
type sequence struct{ plus, known []uint64 }

func newSequence(sites int) sequence {
	return sequence{make([]uint64, (sites+63)/64), make([]uint64, (sites+63)/64)}
}

func (s sequence) state(site int) int8 {
	word, bit := site>>6, uint(site&63)
	return int8(s.known[word]>>bit&1) * (2*int8(s.plus[word]>>bit&1) - 1)
}

func (s sequence) set(site int, plus bool) {
	s.known[site>>6] |= 1 << (site & 63)
	if plus {
		s.plus[site>>6] |= 1 << (site & 63)
	}
}

// State returns +1, −1, or 0 if the state is unknown.
func (a *Alignment) State(leaf, site int) int8 { return a.rows[leaf].state(site) }

// FASTA writes the alignment with A for +1, C for −1 and N for unknown.
func (a *Alignment) FASTA() string {
	var out strings.Builder
	for leaf, name := range a.Names {
		out.WriteString(">" + name)
		for site := range a.Sites {
			if site%80 == 0 {
				out.WriteByte('\n')
			}
			out.WriteByte("CNA"[a.State(leaf, site)+1])
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func checkSize(leaves, sites int) error {
	if leaves > MaxLeaves || float64(leaves)*float64(sites) > MaxCharacters {
		return fmt.Errorf("an alignment may have at most %d sequences and %d million characters", MaxLeaves, MaxCharacters/1_000_000)
	}
	return nil
}

// Evolve runs independent sites down the tree. It returns the leaves' states, and for
// every node those of the first 64 sites, as bits. More sites extend the same data.
func Evolve(t *Tree, sites int, key rng.Key) (*Alignment, []uint64, error) {
	if err := checkSize(len(t.Names), sites); err != nil {
		return nil, nil, err
	}
	known := slices.Repeat([]uint64{math.MaxUint64}, (sites+63)/64)
	known[len(known)-1] >>= uint(-sites & 63)
	rows, first := make([]sequence, len(t.Parent)), make([]uint64, len(t.Parent))
	for v := t.root(); v >= 0; v-- {
		draws, plus, p := key.At(int(v)).Stream(), make([]uint64, len(known)), 0.5
		if v != t.root() {
			copy(plus, rows[t.Parent[v]].plus)
			p = FlipChance(max(0, t.Length[v]))
		}
		for i := range plus {
			plus[i] ^= coins(p, draws)
		}
		rows[v], first[v] = sequence{plus, known}, plus[0]
	}
	return &Alignment{t.Names, sites, slices.Clone(rows[:len(t.Names)])}, first, nil
}

// FlipChance returns the chance that an edge of the given length flips the state.
func FlipChance(length float64) float64 { return (1 - numeric.Exp(-length)) / 2 }

// coins returns 64 bits that are each set with probability p ≤ 1/2. It compares 64 uniform
// numbers with p a binary digit at a time, which takes about seven draws.
func coins(p float64, draws *rng.Stream) (set uint64) {
	for digits, open := uint64(p*(1<<63))<<1, uint64(math.MaxUint64); digits != 0 && open != 0; digits <<= 1 {
		differs := open & draws.Uint64()
		if open &^= differs; digits>>63 == 1 {
			set |= differs
		}
	}
	return set
}

// distanceOf returns −ln of a correlation that is floored at its noise, 1/√sites.
func distanceOf(correlation float64, sites int) (d float64, floored bool) {
	floor := 1 / math.Sqrt(float64(sites))
	if correlation < floor {
		return 0 - math.Log(floor), true
	}
	return 0 - math.Log(correlation), false
}

// distance compares the sites that both sequences know. If chance could explain their
// likeness, they are as far apart as all the sites together could tell.
func (s sequence) distance(o sequence, sites int) (d float64, saturated bool) {
	shared, differ := 0, 0
	plus, otherKnown, otherPlus := s.plus[:len(s.known)], o.known[:len(s.known)], o.plus[:len(s.known)]
	for i, known := range s.known {
		both := known & otherKnown[i]
		shared += bits.OnesCount64(both)
		differ += bits.OnesCount64(both & (plus[i] ^ otherPlus[i]))
	}
	if shared == 0 {
		return distanceOf(0, sites)
	}
	return distanceOf(1-2*float64(differ)/float64(shared), sites)
}

// Distance returns the CFN distance between two leaves, and whether it is too long to measure.
func (a *Alignment) Distance(u, v int) (d float64, saturated bool) {
	return a.rows[u].distance(a.rows[v], a.Sites)
}

// Excerpt returns the first sites, at least one, of some leaves.
func (a *Alignment) Excerpt(leaves []int, sites int) *Alignment {
	out, words := &Alignment{Sites: sites}, (sites+63)/64
	for _, leaf := range leaves {
		known := slices.Clone(a.rows[leaf].known[:words])
		known[words-1] &= math.MaxUint64 >> uint(-sites&63)
		out.Names, out.rows = append(out.Names, a.Names[leaf]), append(out.rows, sequence{a.rows[leaf].plus[:words], known})
	}
	return out
}

// Distances returns all the distances, and the number of pairs too far apart to measure.
func (a *Alignment) Distances(ctx context.Context) (d [][]float64, saturated int, err error) {
	return distances(ctx, a.rows, a.Sites)
}

func distances(ctx context.Context, rows []sequence, sites int) (d [][]float64, saturated int, err error) {
	d = make([][]float64, len(rows))
	for u := range d {
		d[u] = make([]float64, len(rows))
	}
	counts := make([]int, len(rows))
	parallel.Each(ctx, len(rows), func(_, u int) {
		for v := range u {
			x, far := rows[u].distance(rows[v], sites)
			if d[u][v], d[v][u] = x, x; far {
				counts[u]++
			}
		}
	})
	for _, count := range counts {
		saturated += count
	}
	return d, saturated, ctx.Err()
}
