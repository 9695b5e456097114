package influence

import (
	"context"

	"cascadelab/engine/graph"
	"cascadelab/engine/parallel"
	"cascadelab/engine/reach"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// A sampler draws reverse reachable sets on all cores. Sets come in blocks whose
// keys and sizes follow from the earlier blocks alone.
type sampler struct {
	net      *spread.Network
	searches []*reach.Search // one per worker, made on first use
	stores   []store         // one per worker
	stops    reach.Stops
	stopping bool

	key    rng.Key
	blocks int // drawn so far

	drawn     []drawnBlock
	waveRoots []int32
	drawnSets int
	work      int // roots and throws so far

	// The mean work of a set under the present stops is estimated from these.
	recentWork, recentSets int
}

type drawnBlock struct {
	reach.Block
	work int
}

const (
	blockWork = 1 << 13 // the work aimed at per block, a fraction of a millisecond
	maxBlock  = 2048
	waveSize  = 16 // blocks drawn between merges
	// Up to about this much work, waking another core and filling its caches costs more than it saves.
	soloWork = 1 << 19
)

func (s *sampler) begin(net *spread.Network, key rng.Key) {
	s.net, s.key, s.stopping = net, key, false
	s.blocks, s.drawnSets, s.work = 0, 0, 0
	s.recentWork, s.recentSets = 0, 0
	s.searches = make([]*reach.Search, parallel.Workers())
	s.stores = append(s.stores, make([]store, max(0, len(s.searches)-len(s.stores)))...)
}

func (s *sampler) end() {
	for _, search := range s.searches {
		if search != nil {
			search.Release()
		}
	}
	s.net, s.searches = nil, nil
}

func (s *sampler) search(worker int) *reach.Search {
	if s.searches[worker] == nil {
		s.searches[worker] = s.net.Reverse().Acquire()
		if s.stopping {
			s.searches[worker].StopAt(&s.stops)
		}
	}
	return s.searches[worker]
}

// stopAt makes later sets stop at the first of the given nodes that they meet.
func (s *sampler) stopAt(nodes []int32) { s.stopWith(nodes, s.net.Graph.Out()) }

// stopWith is stopAt. Given no arcs, it saves the cost of meeting the nodes a step early.
func (s *sampler) stopWith(nodes []int32, out *graph.Adjacency) {
	each := func(stops *reach.Stops) {
		for _, search := range s.searches {
			if search != nil {
				search.StopAt(stops)
			}
		}
	}
	each(nil)
	s.recentWork, s.recentSets = 0, 0
	if s.stopping = len(nodes) > 0; s.stopping {
		s.stops.Set(s.net.Reverse(), nodes, out, s.net.Weight)
		each(&s.stops)
	}
}

// A rootSource fills a slice with the next roots.
type rootSource func(roots []int32)

// draw samples count sets and hands their blocks to use, in order. It reports
// whether it finished: it gives up when ctx ends or use returns false.
func (s *sampler) draw(ctx context.Context, count int, source rootSource, keep reach.Keep, use func(*reach.Block) bool) bool {
	for count > 0 {
		// Until the cost of a set is known, and where it is high, blocks are small.
		size, wave := reach.Lanes, 1
		if s.recentSets > 0 {
			size = min(max(blockWork*s.recentSets/s.recentWork, 1), maxBlock)
			if size >= reach.Lanes/8 {
				size = max(size, reach.Lanes)
			}
			wave = waveSize
		}
		sets := min(count, size*wave)
		wave = (sets + size - 1) / size
		s.waveRoots = resize(s.waveRoots, sets)
		source(s.waveRoots)
		for len(s.drawn) < wave {
			s.drawn = append(s.drawn, drawnBlock{})
		}
		workers := len(s.searches)
		if s.work+count*s.recentWork/max(s.recentSets, 1) < soloWork {
			workers = 1
		}
		done := parallel.EachOn(ctx, workers, wave, func(worker, i int) {
			search, block := s.search(worker), &s.drawn[i]
			before := search.Work
			block.Entries = s.stores[worker].room()
			search.Sample(s.key.At(s.blocks+i), s.waveRoots[i*size:min((i+1)*size, sets)], keep, &block.Block)
			s.stores[worker].keep(block.Entries)
			block.work = search.Work - before
		})
		if done < wave {
			return false
		}
		s.blocks, s.drawnSets, s.recentSets, count = s.blocks+wave, s.drawnSets+sets, s.recentSets+sets, count-sets
		for i := range s.drawn[:wave] {
			s.work += s.drawn[i].work
			s.recentWork += s.drawn[i].work
			if !use(&s.drawn[i].Block) {
				return false
			}
		}
	}
	return true
}

// independentRoots draws every root uniformly from the nodes.
func independentRoots(nodes []int32, key rng.Key) rootSource {
	return (&rootDrawer{nodes: nodes, draws: key.Fast()}).independent
}

// stratifiedRoots cycles through one uniformly random order of the nodes, which it
// shuffles in place as far as it gets. For a fixed number of sets, the coverage of a
// fixed seed set then has a moment generating function no larger than with
// independent roots, so Chernoff bounds still hold.
func stratifiedRoots(nodes []int32, key rng.Key) rootSource {
	return (&rootDrawer{nodes: nodes, draws: key.Fast()}).stratified
}

type rootDrawer struct {
	nodes          []int32
	draws          rng.Fast
	next, shuffled int
}

func (d *rootDrawer) independent(roots []int32) {
	nodes, draws, r := d.nodes, d.draws, uint64(0)
	for i := range roots {
		r, draws = draws.Next()
		roots[i] = nodes[rng.Below(r, len(nodes))]
	}
	d.draws = draws
}

func (d *rootDrawer) stratified(roots []int32) {
	nodes, draws, r := d.nodes, d.draws, uint64(0)
	for len(roots) > 0 {
		end := min(d.next+len(roots), len(nodes))
		for i := d.shuffled; i < end; i++ {
			r, draws = draws.Next()
			j := i + rng.Below(r, len(nodes)-i)
			nodes[i], nodes[j] = nodes[j], nodes[i]
		}
		roots = roots[copy(roots, nodes[d.next:end]):]
		d.next, d.shuffled = end%len(nodes), max(d.shuffled, end)
	}
	d.draws = draws
}

// resize returns a slice of length n with arbitrary contents, reusing s if it can.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/8)
	}
	return s[:n]
}

// zeroed is resize with zero contents.
func zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return resize(s, n)
	}
	clear(s[:n])
	return s[:n]
}
