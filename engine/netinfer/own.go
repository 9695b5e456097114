package netinfer

import (
	"cmp"
	"slices"

	"cascadelab/engine/cascades"
)

// Explain scores anybody's edges by the objective of [NetInf], in infections: one counts 1
// if an edge leads to it from an infection just before, and a little less the longer the
// delay. It also returns how many infections have any before them.
func Explain(set *cascades.Set, edges []Edge, opt Options) (explained float64, children int, err error) {
	w, err := newView(set, opt.Horizon)
	if err != nil {
		return 0, 0, err
	}
	tails := make([][]int32, set.Nodes())
	for _, e := range edges {
		tails[e.To] = append(tails[e.To], e.From)
	}
	rate := w.rate(opt.Rate)
	seenIn, seenAt := slices.Repeat([]int{-1}, set.Nodes()), make([]float64, set.Nodes())
	for c := range set.Count() {
		nodes, times := set.Of(c)
		for i, v := range nodes {
			best := 0.0
			for _, u := range tails[v] {
				if seenIn[u] == c && seenAt[u] < times[i] {
					best = max(best, 1+float64(rate*(times[i]-seenAt[u]))/snapLogEpsilon)
				}
			}
			explained, seenIn[v], seenAt[v] = explained+best, c, times[i]
			if times[i] > times[0] {
				children++
			}
		}
	}
	return explained, children, nil
}

// A Follower is a node that fell after another one in some cascades.
type Follower struct {
	Node int32
	// After counts those cascades, and Next the ones in which nobody fell in between.
	After, Next int
	// Delay is the mean time between the two.
	Delay float64
}

// Followers returns how many cascades reached u, and who fell after it, by Next and then After.
func Followers(set *cascades.Set, u int32) (cases int, followers []Follower) {
	all := make([]Follower, set.Nodes())
	for c := range set.Count() {
		nodes, times := set.Of(c)
		at := slices.Index(nodes, u)
		if at < 0 {
			continue
		}
		cases++
		first := slices.IndexFunc(times, func(t float64) bool { return t > times[at] })
		for i := first; first >= 0 && i < len(nodes); i++ {
			f := &all[nodes[i]]
			f.Node, f.After, f.Delay = nodes[i], f.After+1, f.Delay+(times[i]-times[at])
			if times[i] == times[first] {
				f.Next++
			}
		}
	}
	for _, f := range all {
		if f.After > 0 {
			f.Delay /= float64(f.After)
			followers = append(followers, f)
		}
	}
	slices.SortStableFunc(followers, func(a, b Follower) int { return cmp.Or(b.Next-a.Next, b.After-a.After) })
	return cases, followers
}
