package netinfer

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// levels is the number of states of a pair: absent, or present with a strength.
const levels = 7

// strengths multiply the hazard. Each is twice the one before, so one exponential and
// some squaring give the chance of surviving them all.
var strengths = [levels]float64{0, 0.125, 0.25, 0.5, 1, 2, 4}

const usualLevel = 4

// imaginedLevels are counts added to those of each level. They favour edges that are alike.
var imaginedLevels = [levels]float64{0, 0.1, 0.1, 0.3, 4, 0.3, 0.1}

const (
	// mixtureShare is the mixture's share in the prior of an edge; the rest is uniform.
	mixtureShare = 0.8
	// The mixture sees each edge once, so its clusters are taken to be broad.
	mixtureTau = 10
	// warmSteps of NetRate give the first edges.
	warmSteps = 30
	// sweeps is how often a doubtful pair is drawn in a round.
	sweeps = 8
)

// A sampler draws networks from their posterior. Pair u→v has a strength a_uv, 0 if it is
// no edge, and infects v at the rate a_uv·h(t − t_u); a rate ε comes from outside. So the
// likelihood is NetRate's, with any hazard h:
//
//	Π_children (ε + Σ_links a_uv·h(Δ)) · exp(−Σ_pairs a_uv·X_uv)
//
// Each round draws every strength given the others, with the trees summed out, and then a
// tree for every cascade. The trees give h and ε, and their edges refit the mixture, which
// sets the prior of each edge in the next round.
type sampler struct {
	trees
	past *memory

	level  []uint8   // of each pair
	belief []float64 // of each pair: its chance of being an edge, averaged over this round's draws
	uses   []float64 // of each pair, in this round

	hazard   *hazard
	table    lifeTable
	exposure []float32 // of each pair: X under the hazard
	outside  float64   // ε

	model      *mixture
	unseen     []float32       // of each pair that the mixture observed: P without that observation
	edges      float64         // how many pairs are present
	silent     float64         // how many more edges never fired
	levelShare [levels]float64 // among the present
	mutual     float64         // the share of them whose reverse is present
	heads      [][]int32       // of the present pairs out of each node
}

// A memory is what one window of time hands on to the next. The zero value is empty.
type memory struct {
	edges [][]Edge // by head
	table lifeTable
	model *mixture
}

// persistence is the prior chance that an edge lasts from one window to the next.
const persistence = 0.9

func (c *candidates) dyference(ctx context.Context, opt Options, past *memory) *Inference {
	pairs := len(c.from)
	s := &sampler{
		trees: newTrees(c), past: past, model: past.model, hazard: constantHazard(c.unit),
		level: make([]uint8, pairs), belief: make([]float64, pairs), unseen: make([]float32, pairs),
		exposure: make([]float32, pairs),
	}
	if s.model == nil {
		s.model = newMixture(c.Nodes(), mixtureTau)
	}
	trace, spaces := c.newTrace(ctx, opt), make([]nodeSampler, parallel.Workers())
	const warming = 0.15
	s.warmUp(ctx, spaces, opt.Key.At(0), opt.Progress.Part(0, warming))
	belief, uses := newAverage(pairs, opt.Rounds), newAverage(pairs, opt.Rounds)
	for round := 1; round <= opt.Rounds && ctx.Err() == nil; round++ {
		// The hazard and the remote pairs soon settle, so they are seen to in rounds 1, 2, 3, 5, 9, …
		thorough := (round-1)&(round-2) == 0
		if thorough {
			s.fitHazard()
			s.expose(ctx, spaces)
		}
		key := opt.Key.At(round)
		clear(s.uses)
		eachNode(ctx, c, spaces, nil, func(n *nodeSampler, v int32) {
			n.load(s, v, thorough)
			n.resample(key.For("edges").At(int(v)).Stream())
			n.drawTrees(key.At(int(v)))
		})
		belief.add(round, s.belief)
		uses.add(round, s.uses)
		trace.add(s.trees, belief.orElse(s.belief), uses.orElse(s.uses), s.model.clusters(), s.outside,
			func(p, l int32) float64 { return strengths[s.level[p]] * s.hazard.at(c.delay[l]) })
		if ctx.Err() == nil {
			s.refit(key.For("mixture").Stream())
		}
		opt.Progress.Part(warming, 1).Report(round, opt.Rounds)
	}
	edges := c.rank(belief.values, uses.values, opt.Want)
	s.estimateChances(edges)
	past.remember(c.Nodes(), edges, s)
	return trace.attach(&Inference{Ranked: edges, Suggested: atLeast(edges, likely)})
}

// warmUp starts from the edges that some steps of NetRate use, and those remembered.
func (s *sampler) warmUp(ctx context.Context, spaces []nodeSampler, key rng.Key, progress parallel.Progress) {
	_, s.uses = s.netRate(ctx, warmSteps, progress)
	for p, uses := range s.uses {
		if uses > 0.5 {
			s.level[p] = usualLevel
		}
	}
	for v, edges := range s.past.edges {
		for _, e := range edges {
			if p, _ := s.find(e.From, int32(v)); e.Score > likely {
				s.level[p] = usualLevel
			}
		}
	}
	s.outside = 1e-9
	eachNode(ctx, s.candidates, spaces, nil, func(n *nodeSampler, v int32) {
		n.load(s, v, false)
		n.drawTrees(key.At(int(v)))
	})
	if ctx.Err() == nil {
		s.refit(key.For("mixture").Stream())
	}
}

// refit learns ε and the prior from the present edges and the drawn trees.
func (s *sampler) refit(random *rng.Stream) {
	s.fitOutside()
	s.fitEdges()
	edges := s.trees.edges(false)
	rng.Shuffle(random, edges)
	s.model.refit(edges, random)
	clear(s.unseen)
	for _, o := range s.model.observed {
		p, _ := s.find(o.from, o.to)
		s.unseen[p] = float32(o.unseen)
	}
}

// fitHazard sets h to its events over its time at risk.
func (s *sampler) fitHazard() {
	s.table = s.past.table
	perUnit := 1 / s.unit
	for _, l := range s.link {
		if l >= 0 {
			s.table.events[binOf(s.delay[l]*perUnit)]++
		}
	}
	until := slices.Clone(s.end) // when v stopped being at risk in each cascade
	for v, infections := range s.infections {
		for _, j := range infections {
			until[s.cascade[j]] = s.Time[j]
		}
		for p := s.pairs[v]; p < s.pairs[v+1]; p++ {
			if s.level[p] == 0 {
				continue
			}
			for _, i := range s.infections[s.from[p]] {
				if t, stop := s.Time[i], until[s.cascade[i]]; stop > max(t, s.begin) {
					s.table.atRisk((stop-t)*perUnit, strengths[s.level[p]])
					s.table.atRisk(max(0, s.begin-t)*perUnit, -strengths[s.level[p]])
				}
			}
		}
		for _, j := range infections {
			until[s.cascade[j]] = s.end[s.cascade[j]]
		}
	}
	s.hazard = s.table.hazard(s.unit)
	s.allowForSilence()
}

// allowForSilence corrects for edges that never fired, which are no candidates and so
// would leave the hazard too high and the edges too few. An edge whose tail gave it the
// exposure x is seen with probability 1 − e^−x. Given that, the likeliest factor c on the
// hazard, after N transmissions, solves c·N + Σ_seen c·x/(e^(c·x) − 1) = N.
func (s *sampler) allowForSilence() {
	total := newExposure(s.candidates, s.hazard).total
	events := 3.0 // imagined, so that c stays positive when every edge fired once
	for _, l := range s.link {
		if l >= 0 {
			events++
		}
	}
	var seen []float64
	for _, e := range s.trees.edges(false) {
		p, _ := s.find(e[0], e[1])
		seen = append(seen, max(strengths[s.level[p]]*total[e[0]], 0.01))
	}
	silent := func(x float64) float64 { return 1 / math.Expm1(x) }
	_, factor := numeric.Bisect(0, 1, func(c float64) bool {
		expected := float64(c * events)
		for _, x := range seen {
			expected += float64(c * x * silent(c*x))
		}
		return expected < events
	})
	rate := s.hazard.rate
	for b := range rate {
		rate[b] *= factor
	}
	s.hazard, s.silent = newHazard(s.unit, rate), 0
	for _, x := range seen {
		s.silent += silent(factor * x)
	}
}

// expose works out every pair's exposure under the hazard.
func (s *sampler) expose(ctx context.Context, spaces []nodeSampler) {
	x := newExposure(s.candidates, s.hazard)
	eachNode(ctx, s.candidates, spaces, nil, func(n *nodeSampler, v int32) {
		if n.byTail == nil {
			n.byTail = make([]float64, s.Nodes())
		}
		x.into(v, n.byTail)
		for p := s.pairs[v]; p < s.pairs[v+1]; p++ {
			s.exposure[p] = float32(min(n.byTail[s.from[p]], math.MaxFloat32))
		}
	})
}

// fitOutside sets ε likewise. All nodes are at risk while a cascade is under way.
//
// Where no pair is seen twice, edges and the outside explain the cascades equally well,
// and ε would take over. So each infection from outside counts for only a part of one.
func (s *sampler) fitOutside() {
	const part = 0.1
	unexplained, atRisk := 0.1, 1.0
	for _, l := range s.link {
		if l < 0 {
			unexplained += part
		}
	}
	for k := range s.Count() {
		_, times := s.Of(k)
		atRisk += float64(max(0, times[len(times)-1]-max(times[0], s.begin)) / s.unit * float64(s.Nodes()))
	}
	s.outside = max(unexplained/atRisk, 1e-30)
}

// fitEdges counts the present pairs: in all, by level, and with their reverse.
func (s *sampler) fitEdges() {
	s.levelShare, s.heads, s.edges, s.mutual = imaginedLevels, make([][]int32, s.Nodes()), 1, 0
	for v := range int32(s.Nodes()) {
		for p := s.pairs[v]; p < s.pairs[v+1]; p++ {
			if u := s.from[p]; s.level[p] > 0 {
				s.edges, s.heads[u] = s.edges+1, append(s.heads[u], v)
				s.levelShare[s.level[p]]++
				if reverse, ok := s.find(v, u); ok && s.level[reverse] > 0 {
					s.mutual++
				}
			}
		}
	}
	s.mutual = min(0.95, s.mutual/(s.edges+2))
	total := 0.0
	for _, count := range s.levelShare {
		total += count
	}
	for level := range s.levelShare {
		s.levelShare[level] /= total
	}
}

// estimateChances gives each edge 1 − exp(−a·H) over the longest watch, where its strength
// a is its uses over its exposure, drawn towards 1 by a few imagined uses.
func (s *sampler) estimateChances(edges []Edge) {
	const imagined = 3
	longest := 0.0
	for k, end := range s.end {
		longest = max(longest, end-s.Time[s.Start[k]])
	}
	whole := s.hazard.cumulative(longest)
	for i, e := range edges {
		p, _ := s.find(e.From, e.To)
		edges[i].Chance = 1 - numeric.Exp(-whole*(e.Uses+imagined)/(float64(s.exposure[p])+imagined))
	}
}

func (m *memory) remember(n int, edges []Edge, s *sampler) {
	m.edges, m.table, m.model = make([][]Edge, n), s.table, s.model
	m.table.scale(persistence)
	for _, e := range edges[:atLeast(edges, 0.02)] {
		m.edges[e.To] = append(m.edges[e.To], e)
	}
}
