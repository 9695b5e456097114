package influence

import (
	"context"

	"cascadelab/engine/parallel"
	"cascadelab/engine/reach"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// Gains estimates what each node would add to the spread of the given seeds: n times
// the share of reverse reachable sets that hold it and no seed. It draws whole cycles
// of roots, at least one, until it has done about the given work (roots and throws)
// or drawn maxCycles, and returns the gains and the number of sets.
func Gains(ctx context.Context, net *spread.Network, seeds []int32, work, maxCycles int, key rng.Key, progress parallel.Progress) ([]float32, int) {
	w := acquire(net, key)
	defer w.release()
	w.stopAt(seeds)
	n, roots := len(net.Open()), w.stratified()
	count := func(b *reach.Block) bool {
		w.add(b)
		w.dropSets() // only the counts matter
		progress.Report(w.work, max(work, w.work))
		return w.work < 4*work // where even one cycle is too dear
	}
	for cycles := 1; cycles > 0 && n > 0 && w.draw(ctx, cycles*n, roots, reach.KeepWhole, count); {
		done := w.sets / n
		cycles = min(done*(work-w.work)/w.work, maxCycles-done)
	}
	gains := make([]float32, net.Graph.Nodes())
	for v := range gains {
		gains[v] = float32(float64(w.count(int32(v))) * float64(n) / float64(max(w.sets, 1)))
	}
	return gains, w.sets
}
