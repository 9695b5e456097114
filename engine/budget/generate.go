package budget

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// Nominal is the name of the scenario that is expected.
const Nominal = "nominal"

// A Shape is the size of a generated market.
type Shape struct{ Sources, Customers, Edges, Scenarios int }

// Example returns a market by name: campaign, trap or coin, which are fixed, or local or
// random, which have the given shape. Links rely on them, so they are frozen.
func Example(name string, shape Shape, key rng.Key) (*Market, error) {
	switch name {
	case "campaign":
		return campaign(shape.Scenarios > 1), nil
	case "trap": // greedy starts with the middle source, and regrets it
		return fromRows([]string{"Left", "Middle", "Right"}, []string{Nominal}, [][]float64{{.5, .5, 0, 0}, {0, .6, .6, 0}, {0, 0, .5, .5}}), nil
	case "coin": // a coin between two risky sources beats the safe one
		return fromRows([]string{"Sunshade", "Umbrella", "Hat"}, []string{"sun", "rain"}, [][]float64{{.5}, {0}, {.2}}, [][]float64{{0}, {.5}, {.2}}), nil
	}
	if shape.Edges == 0 {
		shape.Edges = max(shape.Sources, shape.Customers*min(3, shape.Sources))
	}
	if shape.Edges > shape.Sources*shape.Customers {
		return nil, fmt.Errorf("edges is %d, but %d sources and %d customers have room for %d", shape.Edges, shape.Sources, shape.Customers, shape.Sources*shape.Customers)
	}
	if shape.Edges*shape.Scenarios > MaxEdges {
		return nil, fmt.Errorf("edges × scenarios is %d, but must be at most %d", shape.Edges*shape.Scenarios, MaxEdges)
	}
	if err := checkSize(shape.Sources, shape.Customers, shape.Scenarios); err != nil {
		return nil, err
	}
	return generate(shape, name == "local", key), nil
}

func numbered(prefix string, n int) []string {
	list := make([]string, n)
	for i := range list {
		list[i] = prefix + strconv.Itoa(i+1)
	}
	return list
}

// fromRows builds a market from one matrix for each scenario, with a row for each source.
func fromRows(sources, scenarios []string, matrices ...[][]float64) *Market {
	m := newMarket(sources, numbered("", len(matrices[0][0])))
	for i, matrix := range matrices {
		list := edgeList{name: scenarios[i]}
		for s, row := range matrix {
			for t, p := range row {
				if p > 0 {
					list.add(int32(s), int32(t), p)
				}
			}
		}
		m.Scenarios = append(m.Scenarios, list.scenario(len(sources)))
	}
	return m
}

// campaign is an invented advertising campaign. The widest channel overlaps the next
// two, and each bad week hurts some of the best.
func campaign(withScenarios bool) *Market {
	channels := []struct {
		name        string
		first, last int
		p           [4]float64 // in each scenario
	}{
		{"Leaflets", 1, 5, [4]float64{.3, .3, .3, .3}},
		{"Street fair", 1, 8, [4]float64{.5, .05, .5, .5}},
		{"Television", 4, 13, [4]float64{.45, .5, .05, .45}},
		{"Radio", 6, 12, [4]float64{.35, .35, .35, .35}},
		{"Bus posters", 10, 16, [4]float64{.5, .25, .5, .05}},
		{"Newspaper", 13, 18, [4]float64{.3, .3, .3, .3}},
		{"Podcast", 16, 18, [4]float64{.7, .7, .2, .7}},
	}
	scenarios := []string{Nominal, "rain", "power cut", "bus strike"}
	if !withScenarios {
		scenarios = scenarios[:1]
	}
	var sources []string
	matrices := make([][][]float64, len(scenarios))
	for _, c := range channels {
		sources = append(sources, c.name)
		for i := range matrices {
			row := make([]float64, 18)
			for t := c.first; t <= c.last; t++ {
				row[t-1] = c.p[i]
			}
			matrices[i] = append(matrices[i], row)
		}
	}
	return fromRows(sources, scenarios, matrices...)
}

// generate shares the edges equally among the sources. A source's customers are drawn
// from all, or if local from a stretch twice as long as it needs. Each source has its own
// strength, and in each scenario after the first a third of them lose most of it.
func generate(shape Shape, local bool, key rng.Key) *Market {
	m := newMarket(numbered("Source ", shape.Sources), numbered("", shape.Customers))
	random := key.Stream()
	nominal := &Scenario{Name: Nominal, Start: []int32{0}, Customer: make([]int32, 0, shape.Edges), P: make([]float64, 0, shape.Edges)}
	strongest := min(0.8, 3*float64(shape.Customers)/float64(shape.Edges))
	owner := slices.Repeat([]int{-1}, shape.Customers)
	for s := range shape.Sources {
		degree := (s+1)*shape.Edges/shape.Sources - s*shape.Edges/shape.Sources
		first, stretch := 0, shape.Customers
		if local {
			stretch = min(stretch, 2*degree)
			first = min(max(0, (2*s+1)*shape.Customers/(2*shape.Sources)-stretch/2), shape.Customers-stretch)
		}
		strength := strongest * (0.5 + random.Float64()/2)
		for top := stretch - degree; top < stretch; top++ { // Floyd's sample without repeats
			t := first + random.IntN(top+1)
			if owner[t] == s {
				t = first + top
			}
			owner[t] = s
			nominal.Customer = append(nominal.Customer, int32(t))
			nominal.P = append(nominal.P, thousandths(strength*(0.1+float64(0.9*random.Float64()))))
		}
		nominal.Start = append(nominal.Start, int32(len(nominal.P)))
	}
	m.Scenarios = []*Scenario{nominal}
	for i := 1; i < shape.Scenarios; i++ {
		sc := &Scenario{Name: "setback " + strconv.Itoa(i), Start: nominal.Start, Customer: nominal.Customer, P: slices.Clone(nominal.P)}
		for s := range shape.Sources {
			if _, p := sc.Of(s); random.IntN(3) == 0 {
				left := 0.4 * random.Float64()
				for k := range p {
					p[k] = thousandths(p[k] * left)
				}
			}
		}
		m.Scenarios = append(m.Scenarios, sc)
	}
	return m
}

func thousandths(p float64) float64 { return math.Ceil(1000*p) / 1000 }

// FromGraph makes a source of every node with an arc out and a customer of every node
// with an arc in. The chances are the arcs' weights.
func FromGraph(g *graph.Graph, weight []float64) *Market {
	var sources, customers []string
	customer := make([]int32, g.Nodes())
	for v, id := range g.IDs {
		if g.In().Degree(int32(v)) > 0 {
			customer[v], customers = int32(len(customers)), append(customers, id)
		}
	}
	list := edgeList{name: Nominal}
	for v, id := range g.IDs {
		heads, arcs := g.Out().Of(int32(v))
		for k, head := range heads {
			list.add(int32(len(sources)), customer[head], weight[arcs[k]])
		}
		if len(heads) > 0 {
			sources = append(sources, id)
		}
	}
	m := newMarket(sources, customers)
	m.Scenarios = []*Scenario{list.scenario(len(sources))}
	return m
}

// TwoSided reports whether g's edges, as they were listed, all lead from one set of
// nodes to another.
func TwoSided(g *graph.Graph) bool {
	first := make([]bool, g.Nodes())
	for _, v := range g.From {
		first[v] = true
	}
	return len(g.TwoWay.Edges) == 0 && !slices.ContainsFunc(g.To, func(v int32) bool { return first[v] })
}
