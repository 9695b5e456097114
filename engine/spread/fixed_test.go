package spread

import (
	"slices"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/rng"
)

func TestCascadeWindow(t *testing.T) {
	from, to, _ := CascadeWindow(0.18)
	near(t, "from", from, 1.021, 5e-4)
	near(t, "to", to, 5.765, 5e-4)
	for share, want := range map[float64]bool{0.002: true, 0.25: true, 0.26: false, 1: false} {
		if _, _, ok := CascadeWindow(share); ok != want {
			t.Errorf("a window at %v: %v", share, ok)
		}
	}
	const n = 4000
	for degree, inside := range map[float64]bool{0.7: false, 3: true, 7.5: false} {
		g := generate.ErdosRenyi(n, degree/n, rng.New(1, "window"))
		net := NewNetwork(g, IC, DegreeWeights(g)).Under(Watts, Rule{Thresholds: slices.Repeat([]float64{0.18}, n)})
		largest := 0
		for v := range int32(30) {
			largest = max(largest, len(Settle(net, []int32{v})))
		}
		if largest > n/2 != inside || net.Branching() > 1 != inside {
			t.Errorf("mean degree %v: the largest cascade is %d and the branching %v", degree, largest, net.Branching())
		}
	}
}

// The seeds take over exactly when no set of other nodes is cohesive enough, and the
// holdouts are the union of such sets.
func TestHoldoutsAreTheCohesiveSets(t *testing.T) {
	const n, q = 8, 0.4
	for trial := range 30 {
		g := generate.ErdosRenyi(n, 0.45, rng.New(trial, "morris"))
		net := NewNetwork(g, IC, DegreeWeights(g)).Under(Morris, Rule{Thresholds: slices.Repeat([]float64{q}, n)})
		union := 0
		for set := 4; set < 1<<n; set += 4 {
			cohesive := true
			for v := range int32(n) {
				neighbours, _ := g.In().Of(v)
				inside := 0
				for _, u := range neighbours {
					inside += set >> u & 1
				}
				cohesive = cohesive && (set>>v&1 == 0 || len(neighbours) == 0 || 5*inside > 3*len(neighbours))
			}
			if cohesive {
				union |= set
			}
		}
		holdouts, cohesion := net.Holdouts([]int32{0, 1})
		for _, v := range holdouts {
			union ^= 1 << v
		}
		if union != 0 || cohesion <= 1-q {
			t.Errorf("trial %d: holdouts %v with cohesion %v", trial, holdouts, cohesion)
		}
	}
}
