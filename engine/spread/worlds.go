package spread

import (
	"context"
	"slices"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// MaxWorldCells bounds the runs of [Worlds] times the nodes. A cell takes 1 byte
// under a model with live arcs, and 9 under the others.
const MaxWorldCells = 1 << 25

// worldsPerBlock is how many runs one worker takes at a time.
const worldsPerBlock = 256

// Worlds are a fixed sample of runs, each played to its end from the same seeds. They
// are an oracle, in the sense of package submodular, of the mean worth over the
// sample. A gain costs only the part of each run that the new seed adds.
type Worlds struct {
	net      *Network
	key      rng.Key
	active   []bool    // run by run
	pressure []float64 // run by run; nil with live arcs
	sums     []float64 // each run's value, before the cap
	scratch  []*Cascade
	blocks   []float64
	seeded   bool
	singles  []float64 // each node's gain with no seeds, the dearest kind; -1 until asked for
	// Base is the mean worth with no seeds, which gains count from. Only nodes with
	// a fixed threshold of 0 make it positive.
	Base float64
}

// NewWorlds returns a sample with no seeds yet. Linear threshold is sampled by its
// live arcs, so that the sample's mean is submodular.
func NewWorlds(net *Network, runs int, key rng.Key) *Worlds {
	net = net.byLiveArcs()
	cells := runs * net.Graph.Nodes()
	w := &Worlds{
		net: net, key: key, active: make([]bool, cells), sums: make([]float64, runs),
		scratch: make([]*Cascade, parallel.Workers()), blocks: make([]float64, (runs+worldsPerBlock-1)/worldsPerBlock),
	}
	w.singles = slices.Repeat([]float64{-1}, w.Items())
	if !net.Model.LiveArcs() {
		w.pressure = make([]float64, cells)
	}
	w.Reset()
	return w
}

// Items returns the number of nodes.
func (w *Worlds) Items() int { return w.net.Graph.Nodes() }

// Gain returns what seeding v would add to the mean worth.
func (w *Worlds) Gain(v int32) float64 {
	if w.seeded {
		return w.play([]int32{v}, false)
	}
	if w.singles[v] < 0 {
		w.singles[v] = w.play([]int32{v}, false)
	}
	return w.singles[v]
}

// Add seeds v in every run.
func (w *Worlds) Add(v int32) {
	w.seeded = true
	w.play([]int32{v}, true)
}

// Reset takes all seeds away.
func (w *Worlds) Reset() {
	w.seeded = false
	clear(w.active)
	clear(w.pressure)
	clear(w.sums)
	if w.net.Model.Fixed() {
		w.Base = w.play(w.net.law().eager, true)
	}
}

// play adds seeds to every run and returns the mean gain. Unless it is to keep them,
// it then puts each run back as it was.
func (w *Worlds) play(seeds []int32, keep bool) float64 {
	n, goal := w.Items(), w.net.Goal
	parallel.Each(context.Background(), len(w.blocks), func(worker, block int) {
		if w.scratch[worker] == nil {
			w.scratch[worker] = &Cascade{net: w.net, law: w.net.generalLaw(), awake: true, changes: []change{}}
		}
		c, gain := w.scratch[worker], 0.0
		for run := block * worldsPerBlock; run < min((block+1)*worldsPerBlock, len(w.sums)); run++ {
			c.luck, c.active = w.key.At(run), w.active[run*n:(run+1)*n]
			if w.pressure != nil {
				c.pressure = w.pressure[run*n : (run+1)*n]
			}
			c.order, c.played, c.changes = c.order[:0], 0, c.changes[:0]
			for _, v := range seeds {
				c.Seed(v)
			}
			c.Finish()
			sum := w.sums[run] + goal.sum(c.order)
			gain += goal.capped(sum) - goal.capped(w.sums[run])
			if keep {
				w.sums[run] = sum
				continue
			}
			for _, v := range c.order {
				c.active[v] = false
			}
			for i := len(c.changes) - 1; i >= 0; i-- {
				c.pressure[c.changes[i].node] = c.changes[i].pressure
			}
		}
		w.blocks[block] = gain
	})
	total := 0.0
	for _, gain := range w.blocks {
		total += gain
	}
	return total / float64(len(w.sums))
}
