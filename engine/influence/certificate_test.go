package influence

import (
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// TestCertificateFailureRate counts the runs in which, at any moment, a bound or the
// ratio shown is wrong. Each count must be within the 99.9% binomial quantile of its
// share of δ. Checking only the seeds would show nothing: greedy is good even when
// its proof is broken.
func TestCertificateFailureRate(t *testing.T) {
	const runs, delta, rounding = 2000, 0.2, 1e-9
	quantile := func(p float64) (count int) {
		for (distuv.Binomial{N: runs, P: p}).CDF(float64(count)) < 0.999 {
			count++
		}
		return count
	}
	for _, c := range []struct {
		name              string
		net               *spread.Network
		k                 int
		sentinels         []int32
		noFloor, fallback bool
		thorough          bool
	}{
		{name: "IC", net: randomNetwork(spread.IC, 12, 13, 1), k: 2},
		{name: "LT", net: randomNetwork(spread.LT, 12, 13, 2), k: 3},
		{name: "IC with no floor", net: randomNetwork(spread.IC, 12, 13, 3), k: 3, noFloor: true},
		{name: "LT with no floor", net: randomNetwork(spread.LT, 12, 13, 4), k: 1, noFloor: true},
		{name: "immunized", net: randomNetwork(spread.IC, 12, 13, 5).Without([]int32{1, 7}, []int32{0}), k: 2, noFloor: true},
		{name: "no arcs", net: stars(spread.IC, 1, 1, 1, 1, 1, 1, 1, 1), k: 2, noFloor: true},
		{name: "p = 0", net: stars(spread.IC, 0, 5, 4), k: 2, noFloor: true},
		{name: "p = 1", net: stars(spread.IC, 1, 9, 7, 5, 3, 1), k: 2, noFloor: true},
		{name: "more seeds than useful nodes", net: stars(spread.LT, 1, 5, 4), k: 4, noFloor: true},
		{name: "a leaf as sentinel", net: stars(spread.IC, 1, 6, 6, 6, 6, 6), k: 4, sentinels: []int32{1}, noFloor: true},
		{name: "a small hub as sentinel", net: stars(spread.LT, 1, 3, 9, 9, 9), k: 3, sentinels: []int32{0}},
		{name: "the best hub as sentinel", net: stars(spread.IC, 1, 20, 4, 4, 4), k: 2, sentinels: []int32{0}, noFloor: true},
		{name: "only poor sentinels", net: stars(spread.IC, 0.9, 5, 5, 1, 1), k: 2, sentinels: []int32{10, 11}, noFloor: true},
		{name: "a second stage", net: stars(spread.IC, 0.9, 5, 4, 3), k: 2, sentinels: []int32{1}, thorough: true},
		{name: "IC fallback", net: randomNetwork(spread.IC, 12, 13, 6), k: 2, fallback: true},
		{name: "LT fallback", net: randomNetwork(spread.LT, 12, 13, 7), k: 2, fallback: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			exact := newOracle(c.net)
			best := exact.best(c.k)
			wrong := map[string]int{}
			for run := range runs {
				faults := map[string]bool{}
				check := func(_ float64, s Selection, _ bool) {
					if s.Seeds != nil {
						faults["upper"] = faults["upper"] || s.Upper < best-rounding
						faults["lower"] = faults["lower"] || s.Lower > exact.spread(s.Seeds)+rounding
						faults["ratio"] = faults["ratio"] || s.Certified > exact.spread(s.Seeds)/best+rounding
					}
				}
				s := newSelector(c.net, Options{K: c.k, Epsilon: 0.1, Delta: delta, Key: rng.New(run, "test"), Progress: check})
				if c.noFloor {
					s.goals[0].floor = 1e-9
				}
				if c.thorough {
					s.goals = []goal{{floor: 50, maxWork: 1e6}, {floor: 300, maxWork: 1e6, hits: 300}}
				}
				if c.sentinels != nil {
					s.sentinels, s.maxSentinels = c.sentinels, len(c.sentinels)
					s.stopAt(s.sentinels)
				}
				if c.fallback {
					s.fallBack(t.Context())
				} else {
					s.run(t.Context())
				}
				s.release()
				if len(s.best.Seeds) != c.k || s.best.Certified < greedyRatio-0.1 {
					t.Fatalf("run %d ended with %+v", run, s.best)
				}
				check(1, s.best, false)
				faults["upper"] = faults["upper"] || s.upper < best-rounding
				for kind, happened := range faults {
					if happened {
						wrong[kind]++
					}
				}
			}
			t.Log(wrong)
			for kind, share := range map[string]float64{"upper": delta / 3, "lower": delta / 3, "ratio": delta} {
				if wrong[kind] > quantile(share) {
					t.Errorf("%s was wrong in %d of %d runs; δ allows %d", kind, wrong[kind], runs, quantile(share))
				}
			}
		})
	}
}
