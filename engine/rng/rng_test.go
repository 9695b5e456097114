package rng

import (
	"math/bits"
	"testing"
)

// The first outputs of the reference SplitMix64 from state 0.
func TestStreamIsSplitMix64(t *testing.T) {
	s := Key(0).Stream()
	for i, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := s.Uint64(); got != want || Key(0).Bits(i) != want {
			t.Errorf("draw %d is %#x, want %#x", i, got, want)
		}
	}
}

func TestBelowIsTheHighWordOfTheProduct(t *testing.T) {
	s := New(1, "test").Stream()
	for range 10000 {
		r, n := s.Uint64(), 1+int(s.Uint64()>>34)
		if want, _ := bits.Mul64(r, uint64(n)); Below(r, n) != int(want) {
			t.Fatalf("Below(%#x, %d) is %d, want %d", r, n, Below(r, n), want)
		}
	}
}
