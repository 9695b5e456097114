package netinfer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"cascadelab/engine/cascades"
	"cascadelab/engine/numeric"
)

// A Truth is the set of arcs that really exist.
type Truth map[[2]int32]bool

// NewTruth returns the arcs that are active at some time in [from, to). Nodes that no
// cascade mentions get numbers past the set's, so their arcs count as missed.
func NewTruth(set *cascades.Set, arcs []cascades.Arc, from, to float64) (Truth, error) {
	number := make(map[string]int32, set.Nodes())
	for v, id := range set.IDs {
		number[id] = int32(v)
	}
	truth, shared := Truth{}, false
	for _, a := range arcs {
		for _, id := range []string{a.From, a.To} {
			if _, ok := number[id]; !ok {
				number[id] = int32(len(number))
			}
			shared = shared || int(number[id]) < set.Nodes()
		}
		if a.From != a.To && a.Active(from, to) {
			truth[[2]int32{number[a.From], number[a.To]}] = true
		}
	}
	if len(arcs) > 0 && !shared {
		return nil, fmt.Errorf("the true network has none of the cascades' nodes: it has %q where they have %q", arcs[0].From, set.IDs[0])
	}
	return truth, nil
}

// Has reports whether an edge is true.
func (t Truth) Has(e Edge) bool { return t[[2]int32{e.From, e.To}] }

// Missed lists the true edges among the first n nodes that are not in a list, in order.
func (t Truth) Missed(edges []Edge, n int) (missed []Edge) {
	left := maps.Clone(t)
	for _, e := range edges {
		delete(left, [2]int32{e.From, e.To})
	}
	for ends := range left {
		if int(max(ends[0], ends[1])) < n {
			missed = append(missed, Edge{From: ends[0], To: ends[1]})
		}
	}
	slices.SortFunc(missed, func(a, b Edge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return missed
}

// Accuracy compares returned edges with the truth.
type Accuracy struct {
	True      int     `json:"true"`
	Correct   int     `json:"correct"`
	Precision float64 `json:"precision"` // correct / returned
	Recall    float64 `json:"recall"`    // correct / true
	F1        float64 `json:"f1"`
	// BreakEven is all three at once, when as many edges are returned as are true.
	BreakEven float64 `json:"breakEven"`
}

// Score rates the first edges of a ranking.
func (t Truth) Score(ranked []Edge, returned int) Accuracy {
	correct := func(first int) (count int) {
		for _, e := range ranked[:min(first, len(ranked))] {
			if t.Has(e) {
				count++
			}
		}
		return count
	}
	share := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	hits := correct(returned)
	return Accuracy{len(t), hits, share(hits, returned), share(hits, len(t)), share(2*hits, returned+len(t)), share(correct(len(t)), len(t))}
}

// Prediction rates guesses at which node falls next. With the true node at rank r,
// Hits@k averages [r ≤ k] and MAP@k averages [r ≤ k]/r.
type Prediction struct {
	K          int              `json:"k"`
	Infections int              `json:"infections"`
	Hits       numeric.Estimate `json:"hits"`
	MAP        numeric.Estimate `json:"map"`
}

// A forecast gathers guesses. Nodes that tie share their ranks evenly.
type forecast struct {
	k               int
	hits, precision numeric.Tally
}

func (f *forecast) add(better, tied int) {
	hits, precision := 0.0, 0.0
	for r := better + 1; r <= min(f.k, better+tied); r++ {
		hits, precision = hits+1, precision+1/float64(r)
	}
	f.hits.Add(hits / float64(tied))
	f.precision.Add(precision / float64(tied))
}

func (f *forecast) result() *Prediction {
	if f.hits.Count() == 0 {
		return nil
	}
	return &Prediction{f.k, f.hits.Count(), f.hits.Estimate(), f.precision.Estimate()}
}

// A predictor follows one cascade at a time. Each healthy node is under a pressure: the
// sum, over its edges from infected nodes, of their chance, fading with the mean delay.
type predictor struct {
	out      [][]Edge
	delay    float64
	pressure []float64 // −1 once infected
	touched  []int32
	infected int
	now      float64
}

func (r *Inference) predictor(n int) *predictor {
	p := &predictor{out: make([][]Edge, n), delay: r.delay, pressure: make([]float64, n)}
	for i, e := range r.Ranked {
		if r.method == Dyference {
			e.Chance *= e.Score
		}
		// Edges that were ranked only because more were wanted take no part.
		if e.Score > negligible && e.Chance > 0 && (r.method != NetInf || i < r.Suggested) {
			p.out[e.From] = append(p.out[e.From], e)
		}
	}
	return p
}

func (p *predictor) reset() {
	for _, v := range p.touched {
		p.pressure[v] = 0
	}
	p.touched, p.infected = p.touched[:0], 0
}

func (p *predictor) infect(u int32, t float64) {
	fade := max(numeric.Exp((p.now-t)/p.delay), 1e-3)
	for _, v := range p.touched {
		if p.pressure[v] > 0 {
			p.pressure[v] = max(p.pressure[v]*fade, 1e-300)
		}
	}
	if p.pressure[u] == 0 {
		p.touched = append(p.touched, u)
	}
	p.pressure[u], p.now, p.infected = -1, t, p.infected+1
	for _, e := range p.out[u] {
		if p.pressure[e.To] == 0 {
			p.touched = append(p.touched, e.To)
		}
		if p.pressure[e.To] >= 0 {
			p.pressure[e.To] += e.Chance
		}
	}
}

// guess adds to the forecasts every infection of the view that has an earlier one in its cascade.
func (p *predictor) guess(w view, forecasts ...*forecast) {
	for k := range w.Count() {
		p.reset()
		nodes, times := w.Of(k)
		for i, v := range nodes {
			if times[i] > times[0] && times[i] >= w.begin {
				better, tied := 0, 0
				for _, u := range p.touched {
					if p.pressure[u] > p.pressure[v] {
						better++
					} else if p.pressure[u] == p.pressure[v] {
						tied++
					}
				}
				if p.pressure[v] == 0 {
					tied = len(p.pressure) - p.infected - better
				}
				for _, f := range forecasts {
					f.add(better, tied)
				}
			}
			p.infect(v, times[i])
		}
	}
}

// HoldOut infers from four cascades in five, and rates the guesses among the top k on the
// fifth. It returns nil if those hold nothing to guess.
func HoldOut(ctx context.Context, set *cascades.Set, k int, opt Options) (*Prediction, error) {
	opt.Trace, opt.Want = false, 0
	seen, err := Infer(ctx, set.Select(func(c int) bool { return c%5 != 4 }), opt)
	if err != nil {
		return nil, err
	}
	f := &forecast{k: k}
	seen.predictor(set.Nodes()).guess(view{Set: set.Select(func(c int) bool { return c%5 == 4 }), begin: math.Inf(-1)}, f)
	return f.result(), nil
}

// next returns the k nodes under most pressure after some infections, likeliest first.
func (p *predictor) next(nodes []int32, times []float64, k int) []int32 {
	p.reset()
	for i, v := range nodes {
		p.infect(v, times[i])
	}
	healthy := slices.DeleteFunc(slices.Clone(p.touched), func(v int32) bool { return p.pressure[v] <= 0 })
	slices.SortStableFunc(healthy, func(u, v int32) int { return cmp.Compare(p.pressure[v], p.pressure[u]) })
	return healthy[:min(k, len(healthy))]
}
