// Package sensors places the few watchers that catch outbreaks best: sensors in a water
// network, or the blogs to follow for stories (Leskovec et al. 2007, "Cost-effective
// outbreak detection in networks").
//
// All outbreaks are equally likely, and each is timed from its first infection. What
// comes later than a horizon is discarded, and an outbreak that no sensor meets counts
// as caught at the horizon. Every objective is the mean penalty avoided, compared with
// never catching anything, and is monotone and submodular on a fixed list of outbreaks.
package sensors

import (
	"context"
	"slices"
	"sort"
	"strconv"

	"cascadelab/engine/cascades"
	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// An Objective is what a sensor that an outbreak reaches at time t avoids.
type Objective string

// The objectives.
const (
	Likelihood Objective = "likelihood" // 1
	Time       Objective = "time"       // the horizon less t
	Population Objective = "population" // the number of nodes reached after t
)

// MaxSimulated is the number of infections after which Simulate adds no more outbreaks.
const MaxSimulated = 4_000_000

// Simulate plays the runs first, first+1, … of the network, each from a random source
// that is not immune, of which there must be one. Times are rounds. There are fewer than
// count outbreaks if ctx ended or MaxSimulated was passed.
func Simulate(ctx context.Context, net *spread.Network, seed, first, count int, progress parallel.Progress) *cascades.Set {
	set, cascade := cascades.New(net.Graph.IDs), spread.NewCascade(net, seed)
	open, sources := net.Open(), rng.New(seed, "outbreak sources")
	for run := first; run < first+count && len(set.Node) < MaxSimulated && ctx.Err() == nil; run++ {
		nodes, perRound := cascade.Outbreak(run, open[rng.Below(sources.Bits(run), len(open))])
		set.Node = append(set.Node, nodes...)
		for round, reached := range perRound {
			slices.Sort(set.Node[len(set.Time):][:reached])
			for range reached {
				set.Time = append(set.Time, float64(round))
			}
		}
		set.Names, set.Start = append(set.Names, strconv.Itoa(run)), append(set.Start, int32(len(set.Node)))
		progress.Report(run-first+1, count)
	}
	return set
}

// Longest returns the duration of the longest outbreak.
func Longest(set *cascades.Set) (longest float64) {
	for c := range set.Count() {
		_, times := set.Of(c)
		longest = max(longest, times[len(times)-1]-times[0])
	}
	return longest
}

// Activity returns the number of outbreaks that reach each node.
func Activity(set *cascades.Set) []float64 {
	counts := make([]float64, set.Nodes())
	for _, v := range set.Node {
		counts[v]++
	}
	return counts
}

// A Watch is a list of at least one outbreak, with a horizon.
type Watch struct {
	*cascades.Set
	Horizon float64
}

// within returns the infections of outbreak c up to the horizon.
func (w Watch) within(c int) (nodes []int32, times []float64) {
	nodes, times = w.Of(c)
	end := sort.Search(len(times), func(i int) bool { return times[i]-times[0] > w.Horizon })
	return nodes[:end], times[:end]
}

// Table returns the objective, whose items are the nodes.
func (w Watch) Table(objective Objective) *submodular.Table {
	t := &submodular.Table{Clients: w.Count(), Start: make([]int32, w.Nodes()+1), Unit: 1 / float64(w.Count())}
	w.eachBenefit(objective, func(_ int, v int32, _ float64) { t.Start[v+1]++ })
	for v := range w.Nodes() {
		t.Start[v+1] += t.Start[v]
	}
	t.Client, t.Benefit = make([]int32, t.Start[w.Nodes()]), make([]float64, t.Start[w.Nodes()])
	next := slices.Clone(t.Start)
	w.eachBenefit(objective, func(c int, v int32, benefit float64) {
		t.Client[next[v]], t.Benefit[next[v]] = int32(c), benefit
		next[v]++
	})
	return t
}

// eachBenefit visits every outbreak c and node v at which catching it avoids something.
func (w Watch) eachBenefit(objective Objective, visit func(c int, v int32, benefit float64)) {
	for c := range w.Count() {
		nodes, times := w.within(c)
		reached := 0 // by the time of the infection at hand
		for i, v := range nodes {
			for reached < len(times) && times[reached] <= times[i] {
				reached++
			}
			benefit := 1.0
			switch objective {
			case Time:
				benefit = w.Horizon - (times[i] - times[0])
			case Population:
				benefit = float64(len(nodes) - reached)
			}
			if benefit > 0 {
				visit(c, v, benefit)
			}
		}
	}
}

// A Catch is what became of one outbreak.
type Catch struct {
	By       int32   `json:"by"`       // the first sensor that it reached, or -1
	Time     float64 `json:"time"`     // until then, or the horizon
	Affected int     `json:"affected"` // the nodes reached by that time
	Size     int     `json:"size"`     // the nodes reached by the horizon
}

// Catches returns what becomes of each outbreak under some sensors.
func (w Watch) Catches(sensors []int32) []Catch {
	watched := make([]bool, w.Nodes())
	for _, v := range sensors {
		watched[v] = true
	}
	catches := make([]Catch, w.Count())
	for c := range catches {
		nodes, times := w.within(c)
		catches[c] = Catch{-1, w.Horizon, len(nodes), len(nodes)}
		if i := slices.IndexFunc(nodes, func(v int32) bool { return watched[v] }); i >= 0 {
			affected := sort.Search(len(times), func(j int) bool { return times[j] > times[i] })
			catches[c] = Catch{nodes[i], times[i] - times[0], affected, len(nodes)}
		}
	}
	return catches
}

// A Report holds the three penalties as people think of them.
type Report struct {
	Caught   numeric.Estimate `json:"caught"`   // the share of outbreaks
	Time     numeric.Estimate `json:"time"`     // to detection
	Affected numeric.Estimate `json:"affected"` // by then
}

// Judge averages the catches of some sensors. The intervals are sound if the sensors
// were chosen on other outbreaks.
func (w Watch) Judge(sensors []int32) Report {
	var time, affected numeric.Tally
	caught := 0
	for _, c := range w.Catches(sensors) {
		if c.By >= 0 {
			caught++
		}
		time.Add(c.Time)
		affected.Add(float64(c.Affected))
	}
	return Report{numeric.Proportion(caught, w.Count()), time.Estimate(), affected.Estimate()}
}
