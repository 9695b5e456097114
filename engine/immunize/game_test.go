package immunize

import (
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

func TestQuarantineNeverRewritesThePast(t *testing.T) {
	for run := range 40 {
		game := Game{Net: randomNetwork(models[run%2], 30, 60, run), Seeds: []int32{0, 1, 2, 3}, PerRound: 1, RNG: 1, Run: run}
		pos, _ := game.Play(nil)
		for !pos.Over() {
			v := pos.Threatened[0]
			next, err := game.Play(append(pos.Moves, []int32{v}))
			if err != nil {
				t.Fatal(err)
			}
			for u, round := range next.Trace.Round {
				if was := pos.Trace.Round[u]; round != was && (was >= 0 || int(round) != len(next.Moves) || !slices.Contains(pos.Threatened[1:], int32(u))) {
					t.Fatalf("run %d: node %d went from round %d to %d", run, u, was, round)
				}
			}
			if seen := pos.Trace.Tries.Outcome; !slices.Equal(next.Trace.Tries.Outcome[:len(seen)], seen) {
				t.Fatalf("run %d: earlier tries changed", run)
			}
			pos = next
		}
		rest := spread.NewCascade(game.Net.Without(slices.Concat(pos.Moves...), nil), 1).Trace(run, game.Seeds)
		if pos.Infected != slices.Max(rest.Active) || pos.Trace.Threshold != nil {
			t.Errorf("run %d ended at %d of %d", run, pos.Infected, slices.Max(rest.Active))
		}
	}
}

func TestGreedyGuardsTheLargerBranch(t *testing.T) {
	net := network(spread.IC, 7, arc{0, 1, 1}, arc{1, 2, 1}, arc{0, 3, 1}, arc{3, 4, 1}, arc{3, 5, 1}, arc{3, 6, 1})
	game := Game{Net: net, Seeds: []int32{0}, PerRound: 1}
	end := game.Greedy(t.Context(), rng.New(1, "greedy"))
	if end.Infected != 2 || !slices.Equal(slices.Concat(end.Moves...), []int32{3, 2}) {
		t.Errorf("%v leaves %d infected", end.Moves, end.Infected)
	}
	for want, moves := range map[string][][]int32{
		"too late": {{}, {1}}, "already protected": {{3}, {3}}, "2 nodes, but 1": {{1, 3}}, "ended before round 3": {{3}, {2}, {}},
	} {
		if _, err := game.Play(moves); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", moves, err, want)
		}
	}
}

func TestAWithstoodPressureRaisesTheOtherWeights(t *testing.T) {
	net := network(spread.LT, 3, arc{0, 1, 1}, arc{0, 2, 0.5}, arc{1, 2, 0.25})
	for run := range 20 {
		game := Game{Net: net, Seeds: []int32{0}, PerRound: 1, Run: run}
		if pos, _ := game.Play([][]int32{{}}); !pos.Over() {
			if front, _, weight := pos.future(); !slices.Equal(front, []int32{1}) || !slices.Equal(weight, []float64{0, 0, 0.5}) {
				t.Errorf("the front is %v and the weights %v", front, weight)
			}
			return
		}
	}
	t.Error("node 2 never withstood the first round")
}

func TestALongGameEnds(t *testing.T) {
	var arcs []arc
	for v := range MaxRounds + 50 {
		arcs = append(arcs, arc{v, v + 1, 1})
	}
	game := Game{Net: network(spread.IC, len(arcs)+1, arcs...), Seeds: []int32{0}, PerRound: 1}
	if pos, err := game.Play(make([][]int32, MaxRounds)); err != nil || !pos.Over() || pos.Infected != len(arcs)+1 {
		t.Errorf("got %+v, %v", pos, err)
	}
}
