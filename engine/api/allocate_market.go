//go:build !core

package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cascadelab/engine/budget"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "market", Help: "list the sources, customers and edges of an allocation problem", PageOnly: true}, drawMarket)

// OnMarket is embedded in the request of every operation on sources and customers. With
// no table, example or network, they come from the open graph.
type OnMarket struct {
	File        *File  `json:"file" arg:"1" help:"a table source,customer,p, and optionally scenario, low, cap and cost"`
	SourceTable *File  `json:"sourceTable" arg:"2" help:"a table source,cap,cost"`
	Example     string `json:"example" options:"campaign,trap,coin,local,random" help:"a built-in or generated problem in place of a table"`
	Sources     int    `json:"sources" default:"10" min:"1" max:"1000000" help:"how many sources to generate"`
	Customers   int    `json:"customers" default:"30" min:"1" max:"10000000" help:"how many customers to generate"`
	Edges       int    `json:"edges" min:"0" max:"30000000" help:"how many edges to generate (default: 3 for each customer)"`
	Scenarios   int    `json:"scenarios" min:"0" max:"1000" help:"how many scenarios to generate (default: 4 if robust is scenarios, else 1)"`
	RNG         int    `json:"rng" default:"1" help:"the random seed"`

	Graph     *File        `json:"graph" help:"a network's file in place of a table: every node is a source for its neighbours"`
	Network   string       `json:"network" help:"the same with a built-in or generated network"`
	Directed  *bool        `json:"directed" help:"whether the network's edges lead one way"`
	Weights   Weights      `json:"weights" help:"the network's chances: degree (1/in-degree), file, or one number"`
	Scale     spread.Scale `json:"scale" default:"auto" options:"auto,none,largest,share,tries" help:"how a network file's weights become probabilities"`
	TryChance float64      `json:"tryChance" default:"0.1" min:"0" max:"1" help:"the chance of one try, for the scale tries"`

	Cap     *int     `json:"cap" min:"0" help:"the most units that any source takes"`
	Robust  string   `json:"robust" default:"auto" options:"auto,none,scenarios,intervals,adversary" help:"what can go wrong; auto follows gamma, drop and the table's columns"`
	Gamma   *int     `json:"gamma" min:"0" help:"how many edges the adversary may spoil"`
	Drop    *float64 `json:"drop" min:"0" max:"1" help:"the share of its chance that a spoiled edge loses (default: down to the column low, or all of it)"`
	Nominal string   `json:"nominal" help:"the scenario that is expected (default: the one named nominal, else the mean of all)"`
}

// MarketEcho is embedded in a result to tell how [OnMarket] was resolved.
type MarketEcho struct {
	Robust   string   `json:"robust"`
	Gamma    *int     `json:"gamma,omitempty"`
	Weights  Weights  `json:"weights,omitempty"`
	Directed *bool    `json:"directed,omitempty"`
	RNG      int      `json:"rng"`
	Notes    []string `json:"notes"`
}

// A marketCase is a market with its two goals. They are the same if nothing can go wrong.
type marketCase struct {
	*budget.Market
	nominal, worst budget.Goal
	echo           MarketEcho
}

// A keptMarket saves reading a table again while the user only moves units.
type keptMarket struct {
	file   File
	market *budget.Market
	notes  []string
}

func (r *OnMarket) open(job *Job) (*marketCase, error) {
	c := &marketCase{echo: MarketEcho{RNG: r.RNG, Notes: []string{}}}
	err := r.read(job, c)
	if err != nil {
		return nil, err
	}
	if r.SourceTable != nil {
		var notes []string
		if c.Market, notes, err = c.WithTerms(*r.SourceTable); err != nil {
			return nil, err
		}
		c.echo.Notes = append(c.echo.Notes, notes...)
	}
	if r.Cap != nil {
		c.Market = c.WithCap(*r.Cap)
	}
	return c, r.setGoals(c)
}

func (r *OnMarket) read(job *Job, c *marketCase) (err error) {
	given := slices.DeleteFunc([]bool{r.File != nil, r.Example != "", r.Graph != nil, r.Network != ""}, func(b bool) bool { return !b })
	switch {
	case len(given) > 1:
		return errors.New("give only one of a table, an example, a graph and a network")
	case len(given) == 0 && job.graph == nil:
		return errors.New("there is nothing to allocate to: give a table source,customer,p, or try --example campaign")
	case r.Example != "":
		if r.Scenarios == 0 {
			if r.Scenarios = 1; r.Robust == "scenarios" {
				r.Scenarios = 4
			}
		}
		shape := budget.Shape{Sources: r.Sources, Customers: r.Customers, Edges: r.Edges, Scenarios: r.Scenarios}
		c.Market, err = budget.Example(r.Example, shape, rng.New(r.RNG, "market"))
		return err
	case r.File == nil:
		return r.readGraph(job, c)
	}
	kept, _ := job.market.(*keptMarket)
	if kept == nil || kept.file.Name != r.File.Name || !bytes.Equal(kept.file.Data, r.File.Data) {
		job.Report(Progress{Stage: "Reading"})
		job.market, kept = nil, &keptMarket{file: *r.File}
		if kept.market, kept.notes, err = budget.ReadMarket(*r.File); err != nil {
			return err
		}
		job.market = kept
	}
	c.Market, c.echo.Notes = kept.market, append(c.echo.Notes, kept.notes...)
	return nil
}

func (r *OnMarket) readGraph(job *Job, c *marketCase) error {
	on := Spreading{OnGraph: OnGraph{File: r.Graph, Network: r.Network}, Model: spread.IC, Weights: r.Weights, Scale: r.Scale, TryChance: r.TryChance}
	on.Directed = r.Directed
	g, echo, err := on.graph(job)
	if err != nil {
		return err
	}
	if c.echo.Notes = echo.Notes; !g.Directed && r.Directed == nil && budget.TwoSided(g) {
		g, c.echo.Notes = g.WithDirection(true), []string{"The network has two sides, so the first end of each edge is a source and the second a customer."}
	}
	on.Weights = on.Weights.on(g)
	weight, notes, err := on.weigh(g)
	if err != nil {
		return err
	}
	c.Market, c.echo.Notes = budget.FromGraph(g, weight), append(c.echo.Notes, notes...)
	c.echo.Weights, c.echo.Directed = on.Weights, &g.Directed
	return nil
}

// robustness resolves the field robust.
func (r *OnMarket) robustness(m *budget.Market) string {
	switch {
	case r.Robust != "auto":
		return r.Robust
	case r.Gamma != nil:
		return "adversary"
	case r.Drop != nil || m.Scenarios[0].Low != nil:
		return "intervals"
	case len(m.Scenarios) > 1:
		return "scenarios"
	}
	return "none"
}

func (r *OnMarket) setGoals(c *marketCase) error {
	c.nominal = budget.Goal{Scenarios: c.Scenarios, Average: len(c.Scenarios) > 1}
	if sc := c.Scenario(r.Nominal); r.Nominal != "" && sc == nil {
		return fmt.Errorf("nominal: there is no scenario %q; there are %s", r.Nominal, strings.Join(marketScenarios(c.Scenarios[:min(10, len(c.Scenarios))]), ", "))
	} else if r.Nominal == "" {
		r.Nominal = budget.Nominal
	}
	if sc := c.Scenario(r.Nominal); sc != nil {
		c.nominal = budget.Goal{Scenarios: []*budget.Scenario{sc}}
	}

	c.echo.Robust, c.worst = r.robustness(c.Market), budget.Goal{Scenarios: slices.Clone(c.Scenarios)}
	hasLow := c.Scenarios[0].Low != nil
	switch c.echo.Robust {
	case "none":
		c.worst = c.nominal
		return nil
	case "scenarios":
		if len(c.Scenarios) == 1 {
			c.echo.Notes = append(c.echo.Notes, "There is only one scenario, so the worst case is the nominal one. A table lists more in a column named scenario.")
		}
		return nil
	case "intervals":
		if !hasLow && r.Drop == nil {
			return errors.New("intervals need a column named low, or drop: the share of its chance that each edge may lose")
		}
	case "adversary":
		if r.Gamma == nil {
			return errors.New("an adversary needs gamma: how many edges it may spoil")
		}
		c.worst.Gamma, c.echo.Gamma = min(*r.Gamma, budget.MaxEdges), r.Gamma
	}
	for i, sc := range c.Scenarios {
		if r.Drop != nil {
			sc = sc.WithDrop(*r.Drop)
		} else if !hasLow {
			sc = sc.WithDrop(1)
		}
		if c.echo.Robust == "intervals" {
			sc = sc.AtLow()
		}
		c.worst.Scenarios[i] = sc
	}
	return nil
}

func marketScenarios(scenarios []*budget.Scenario) []string {
	names := make([]string, len(scenarios))
	for i, sc := range scenarios {
		names[i] = sc.Name
	}
	return names
}

// MarketResult is what the page draws.
type MarketResult struct {
	Sources   []string  `json:"sources"`
	Cap       []int32   `json:"cap"`
	Cost      []float64 `json:"cost"`
	Reach     []float32 `json:"reach"` // of each source's first unit, in the nominal case
	Customers int       `json:"customers"`
	Edges     int       `json:"edges"` // of the largest scenario
	Scenarios []string  `json:"scenarios"`
	HasLow    bool      `json:"hasLow"`
	// Links is absent if there are too many to draw.
	Links *MarketLinks `json:"links,omitempty"`
	MarketEcho
}

// MarketLinks are the edges with their nominal chances.
type MarketLinks struct {
	Customers []string  `json:"customers"` // their names
	Source    []int32   `json:"source"`
	Customer  []int32   `json:"customer"`
	P         []float32 `json:"p"`
}

func drawMarket(_ context.Context, job *Job, req *OnMarket) (*MarketResult, error) {
	c, err := req.open(job)
	if err != nil {
		return nil, err
	}
	result := &MarketResult{
		Sources: append([]string{}, c.Sources...), Cap: []int32{}, Cost: append([]float64{}, c.Cost...), Customers: len(c.Customers),
		Scenarios: marketScenarios(c.Scenarios), HasLow: c.Scenarios[0].Low != nil, MarketEcho: c.echo,
	}
	result.Reach = numeric.Float32s(c.Judge(c.nominal, nil).Gain)
	for _, units := range c.Cap {
		result.Cap = append(result.Cap, int32(units))
	}
	for _, sc := range c.Scenarios {
		result.Edges = max(result.Edges, len(sc.P))
	}
	const mostDrawn = 20000
	if result.Edges <= mostDrawn {
		links := &MarketLinks{append([]string{}, c.Customers...), []int32{}, []int32{}, []float32{}}
		c.EachLink(c.nominal, func(source, customer int32, p float64) {
			links.Source, links.Customer, links.P = append(links.Source, source), append(links.Customer, customer), append(links.P, float32(p))
		})
		result.Links = links
	}
	return result, nil
}
