package influence

import (
	"sync/atomic"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// A workspace is the memory of one run. No sample outlives the run, but the arrays
// serve the next: on small graphs, allocating them would cost as much as the job.
type workspace struct {
	sampler
	cover
	pilot pilot
	order []int32
}

var spare atomic.Pointer[workspace]

func acquire(net *spread.Network, key rng.Key) *workspace {
	w := spare.Swap(nil)
	if w == nil {
		w = &workspace{cover: cover{collection: new(collection)}}
	}
	w.begin(net, key.For("sets"))
	w.reset(net.Graph.Nodes())
	w.dropSets()
	w.strength = net.OutWeight()
	return w
}

// dropSets frees the stored sets, and leaves their counts.
func (w *workspace) dropSets() {
	clear(w.batches)
	w.batches, w.entries = w.batches[:0], 0
	for i := range w.stores {
		w.stores[i].empty()
	}
}

func (w *workspace) release() {
	w.end()
	w.strength, w.prior = nil, prior{}
	spare.Store(w)
}

// stratified returns the workspace's one cycle of stratified roots.
func (w *workspace) stratified() rootSource {
	w.order = append(w.order[:0], w.net.Open()...)
	return stratifiedRoots(w.order, w.key.For("roots"))
}
