package subset

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"testing"

	"cascadelab/engine/rng"
)

func maskOf(set []int32) (mask int) {
	for _, item := range set {
		mask |= 1 << item
	}
	return mask
}

func TestOnScoresWithoutShape(t *testing.T) {
	const n, k = 10, 4
	for seed := range 20 {
		key := rng.New(seed, "test")
		s := Search{Items: Ranked(n, func(int32) float64 { return 0 }), K: k, Score: func(set []int32) float64 {
			if len(set) == 0 || len(set) > k || bits.OnesCount(uint(maskOf(set))) != len(set) {
				t.Fatalf("the set %v was scored", set)
			}
			return key.Unit(maskOf(set))
		}}
		most := math.Inf(-1)
		for mask := 1; mask < 1<<n; mask++ {
			if bits.OnesCount(uint(mask)) <= k {
				most = max(most, key.Unit(mask))
			}
		}
		s.Trials = 10 + 45 + 120 + 210
		if set, optimal, _ := s.Run(t.Context()); !optimal || s.Score(set) != most {
			t.Errorf("seed %d: with a trial for every set, %v is chosen (optimal: %v)", seed, set, optimal)
		}
		s.Trials--
		set, optimal, _ := s.Run(t.Context())
		for item := range int32(n) {
			if swapped := append(slices.Clone(set[1:]), item); optimal || !slices.Contains(set, item) && s.Score(swapped) > s.Score(set) {
				t.Errorf("seed %d: %v (optimal: %v) is beaten by %v", seed, set, optimal, swapped)
			}
		}
	}
}

func TestWithoutTrials(t *testing.T) {
	s := Search{Items: []int32{3, 2, 1, 0}, K: 2, Starts: [][]int32{{1}}, Score: func(set []int32) float64 { return -float64(maskOf(set)) }}
	if set, optimal, err := s.Run(t.Context()); !slices.Equal(set, []int32{1}) || optimal || err != nil {
		t.Errorf("got %v, %v and %v, want the start", set, optimal, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := s.Run(ctx); err == nil {
		t.Error("a cancelled search gave no error")
	}
}
