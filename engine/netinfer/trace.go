package netinfer

import "context"

// A Round is the state of a sampler after one round.
type Round struct {
	// Ranked are the edges as they would be ranked if this round were the last.
	Ranked []Edge
	// Suggested is how many of them are believed in.
	Suggested int
	// Clusters is the number of clusters in the edge mixture.
	Clusters int
	// Links are all the candidates of the example cascade.
	Links []Link
}

// A Link is one way in which an infection of the example cascade could have come about.
type Link struct {
	From     int32   `json:"from"`
	To       int32   `json:"to"`
	Marginal float64 `json:"marginal"`
	Drawn    bool    `json:"drawn"`
}

// A trace records rounds. A nil trace records nothing.
type trace struct {
	want, example int
	believed      float64
	rounds        []Round
}

// exampleSize is the size of a cascade whose candidates make a readable picture.
const exampleSize = 7

func (c *candidates) newTrace(ctx context.Context, opt Options) *trace {
	if !opt.Trace || c.Count() == 0 {
		return nil
	}
	t := &trace{want: opt.Want, believed: usedOnce}
	misfit := func(k int) int32 {
		size := c.Start[k+1] - c.Start[k]
		return max(size-exampleSize, exampleSize-size)
	}
	for k := range c.Count() {
		if misfit(k) < misfit(t.example) {
			t.example = k
		}
	}
	_, uses := c.netRate(ctx, 1, nil)
	t.add(trees{candidates: c}, uses, uses, 0, 0, func(_, _ int32) float64 { return 1 })
	if opt.Method != Plain {
		t.believed = likely
	}
	return t
}

// add records a round in which each link had the given weight, and outside was the weight
// of having no parent.
func (t *trace) add(drawn trees, score, uses []float64, clusters int, outside float64, weight func(pair, link int32) float64) {
	if t == nil {
		return
	}
	const mostLinks = 500
	ranked := drawn.rank(score, uses, t.want)
	round := Round{Suggested: atLeast(ranked, t.believed), Clusters: clusters}
	round.Ranked = append(round.Ranked, ranked[:min(len(ranked), max(t.want, round.Suggested))]...)
	for j := drawn.Start[t.example]; j < drawn.Start[t.example+1] && len(round.Links) < mostLinks; j++ {
		v, first, total := drawn.Node[j], len(round.Links), outside
		for p := drawn.pairs[v]; p < drawn.pairs[v+1]; p++ {
			for l := drawn.links[p]; l < drawn.links[p+1]; l++ {
				if child := drawn.children[v] + drawn.slot[l]; drawn.child[child] == j {
					round.Links = append(round.Links, Link{drawn.from[p], v, weight(p, l), drawn.link != nil && drawn.link[child] == l})
					total += weight(p, l)
				}
			}
		}
		for i := first; i < len(round.Links); i++ {
			round.Links[i].Marginal /= total
		}
	}
	t.rounds = append(t.rounds, round)
}

func (t *trace) attach(result *Inference) *Inference {
	if t != nil {
		result.Rounds, result.Example = t.rounds, t.example
	}
	return result
}
