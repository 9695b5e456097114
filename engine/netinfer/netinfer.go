// Package netinfer infers a directed network from the times of cascades.
//
// Every method starts from the same candidates: a node can have been infected by any
// node infected strictly before it. Time forbids cycles, so among all the trees that
// could explain a cascade, weighted by the product of their edges' weights w, each child
// picks its parent on its own, with the tree marginal μ_uv = w_uv / Σ_x w_xv.
package netinfer

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"cascadelab/engine/cascades"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// A Method is one way to infer.
type Method string

// The methods.
const (
	// Dyference samples networks and trees under a survival likelihood, with the edge
	// mixture as prior. It is after Ghalebi, Mirzasoleiman, Grosu and Leskovec 2018,
	// "Dynamic network model from partial observations".
	Dyference Method = "dyference"
	// Plain is closer to that paper: it samples trees from the mixture and the delays
	// alone, and learns nothing from the nodes that stayed healthy.
	Plain Method = "plain"
	// NetInf is Gomez Rodriguez, Leskovec and Krause 2010, "Inferring networks of
	// diffusion and influence".
	NetInf Method = "netinf"
	// NetRate is Gomez Rodriguez, Balduzzi and Schölkopf 2011, "Uncovering the temporal
	// dynamics of diffusion networks", with exponential delays.
	NetRate Method = "netrate"
)

// Methods lists the methods, with the best first.
var Methods = []Method{Dyference, NetInf, NetRate, Plain}

// Options say how to infer.
type Options struct {
	Method Method
	// Want is how many edges must be ranked, if there are that many.
	Want int
	// Rounds is the number of rounds of [Dyference] and [Plain], whose later half counts.
	Rounds int
	// Horizon is how long each cascade was watched, or 0 for as long as the longest lasts.
	Horizon float64
	// Rate is that of the exponential delay of [NetInf] and [Plain], or 0 for a default.
	Rate float64
	// Trace asks for [Inference.Rounds].
	Trace bool

	Key      rng.Key
	Progress parallel.Progress
}

// An Edge is one inferred arc.
type Edge struct {
	From, To int32
	// Score ranks the edges. It is the probability that the edge exists under [Dyference],
	// the gain of [NetInf], and otherwise Uses.
	Score float64
	// Uses is the expected number of infections that the edge carried.
	Uses float64
	// Chance estimates the probability that an infection of its tail crosses it.
	Chance float64
}

// An Inference is a ranking of edges.
type Inference struct {
	Ranked []Edge
	// Suggested is how many of them the method itself believes in.
	Suggested int
	// Candidates is the number of edges that could have carried an infection.
	Candidates int
	// Rate is [Options.Rate] as resolved.
	Rate float64
	// Rounds start with round 0, in which only the order of the infections is known.
	Rounds []Round
	// Example is the cascade that the rounds follow.
	Example int

	method Method
	delay  float64 // the mean delay of a transmission
}

// Infer ranks the edges that could have carried the cascades.
func Infer(ctx context.Context, set *cascades.Set, opt Options) (*Inference, error) {
	w, err := newView(set, opt.Horizon)
	if err != nil {
		return nil, err
	}
	return infer(ctx, w, opt, &memory{})
}

func infer(ctx context.Context, w view, opt Options, past *memory) (*Inference, error) {
	c, err := newCandidates(ctx, w, past.edges)
	if err != nil {
		return nil, err
	}
	opt.Rate = w.rate(opt.Rate)
	var result *Inference
	switch opt.Method {
	case NetInf:
		result = c.netInf(ctx, opt, snapLogEpsilon)
	case NetRate:
		_, uses := c.netRate(ctx, netRateSteps, opt.Progress)
		result = c.byUses(uses, opt.Want)
	case Plain:
		result = c.plain(ctx, opt)
	default:
		result = c.dyference(ctx, opt, past)
	}
	result.Candidates, result.Rate, result.method = len(c.from), opt.Rate, opt.Method
	result.delay = c.meanDelay(result.Ranked[:result.Suggested])
	return result, ctx.Err()
}

// rate resolves [Options.Rate]. SNAP's rate of 1 suits times in which a delay is about 1, and no others.
func (w view) rate(given float64) float64 {
	if w.unit < 0.01 || w.unit > 3 {
		return cmp.Or(given, 0.25/w.unit)
	}
	return cmp.Or(given, 1)
}

// negligible is the score up to which an edge is ranked only if more edges are wanted.
const negligible = 0.01

// rank returns the pairs in falling order of score and then of uses: those that are not
// negligible, and further ones until want are found.
func (c *candidates) rank(score, uses []float64, want int) (edges []Edge) {
	for _, least := range []float64{negligible, 1e-6, -1} {
		edges = edges[:0]
		for v := range int32(c.Nodes()) {
			for p := c.pairs[v]; p < c.pairs[v+1]; p++ {
				if score[p] > least {
					edges = append(edges, Edge{From: c.from[p], To: v, Score: score[p], Uses: uses[p]})
				}
			}
		}
		if len(edges) >= want {
			break
		}
	}
	slices.SortFunc(edges, func(a, b Edge) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return cmp.Or(cmp.Compare(b.Uses, a.Uses), cmp.Compare(a.To, b.To), cmp.Compare(a.From, b.From))
	})
	for i := want; i < len(edges); i++ {
		if edges[i].Score <= negligible {
			return edges[:i]
		}
	}
	return edges
}

// The scores from which an edge is believed in: as a probability, and as uses.
const likely, usedOnce = 0.5, 0.999

// atLeast counts the leading edges that reach a score.
func atLeast(edges []Edge, score float64) int {
	return sort.Search(len(edges), func(i int) bool { return edges[i].Score < score })
}

// byUses ranks by uses, and suggests the edges that are expected to have been used once.
func (c *candidates) byUses(uses []float64, want int) *Inference {
	edges := c.rank(uses, uses, want)
	for i, e := range edges {
		edges[i].Chance = c.chance(e)
	}
	return &Inference{Ranked: edges, Suggested: atLeast(edges, usedOnce)}
}

// meanDelay averages the delays of the links of some edges.
func (c *candidates) meanDelay(edges []Edge) float64 {
	sum, count := c.unit, 1
	for _, e := range edges {
		p, _ := c.find(e.From, e.To)
		for _, delay := range c.delay[c.links[p]:c.links[p+1]] {
			sum, count = sum+delay, count+1
		}
	}
	return sum / float64(count)
}
