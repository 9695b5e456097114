package api

import (
	"fmt"

	"cascadelab/engine/graph"
	"cascadelab/engine/spread"
)

// Spreading is embedded in the request of every operation in which something spreads.
type Spreading struct {
	OnGraph
	Model     spread.Model `json:"model" default:"lt" options:"ic,lt" help:"independent cascade or linear threshold"`
	Weights   Weights      `json:"weights" help:"degree (1/in-degree), file, or one number for every arc (default: file if it has weights, else degree)"`
	Scale     spread.Scale `json:"scale" default:"auto" options:"auto,none,largest,share,tries" help:"how a file's weights become probabilities"`
	TryChance float64      `json:"tryChance" default:"0.1" min:"0" max:"1" help:"the chance of one try, for the scale tries"`
	Immunized NodeList     `json:"immunized" help:"nodes that can be neither seeded nor reached"`
	Cut       EdgeList     `json:"cut" help:"edges that carry nothing, as from,to,from,to"`
}

// SpreadingEcho is embedded in a result to tell how [Spreading] was resolved.
type SpreadingEcho struct {
	Model     spread.Model `json:"model"`
	Weights   Weights      `json:"weights"`
	Immunized NodeList     `json:"immunized"`
	Cut       EdgeList     `json:"cut"`
	GraphEcho
}

// A cachedNetwork saves rebuilding weights and tables while the user only changes seeds.
type cachedNetwork struct {
	key   string
	net   *spread.Network
	notes []string
}

func (c cachedNetwork) serves(g *graph.Graph, key string) bool {
	return c.net != nil && c.net.Graph == g && c.key == key
}

// network returns the weighted network that the request describes.
func (r *Spreading) network(job *Job) (*spread.Network, SpreadingEcho, error) {
	g, graphEcho, err := r.graph(job)
	if err != nil {
		return nil, SpreadingEcho{}, err
	}
	r.Weights = r.Weights.on(g)
	key := fmt.Sprint(r.Model, r.Weights, r.Scale, r.TryChance)
	if !job.base.serves(g, key) {
		job.base, job.defended = cachedNetwork{}, cachedNetwork{}
		weight, notes, err := r.weigh(g)
		if err != nil {
			return nil, SpreadingEcho{}, err
		}
		job.base = cachedNetwork{key, spread.NewNetwork(g, r.Model, weight), notes}
	}

	immunized, err := r.Immunized.find(g, "immunized")
	if err != nil {
		return nil, SpreadingEcho{}, err
	}
	cut, err := r.Cut.find(g, "cut")
	if err != nil {
		return nil, SpreadingEcho{}, err
	}
	if key := fmt.Sprint(immunized, cut); !job.defended.serves(g, key) {
		job.defended = cachedNetwork{key: key, net: job.base.net.Without(immunized, cut)}
	}
	graphEcho.Notes = append(graphEcho.Notes, job.base.notes...)
	return job.defended.net, SpreadingEcho{r.Model, r.Weights, g.IDsOf(immunized), append(EdgeList{}, r.Cut...), graphEcho}, nil
}

func (r *Spreading) weigh(g *graph.Graph) (weight []float64, notes []string, err error) {
	if p, ok := r.Weights.number(); ok {
		weight, err = spread.UniformWeights(g, r.Model, p)
		return weight, nil, err
	}
	if r.Weights == "file" {
		return spread.FileWeights(g, r.Model, r.Scale, r.TryChance)
	}
	return spread.DegreeWeights(g), nil, nil
}

// seedsIn returns the distinct nodes of the list, which must all be open to seeding.
func (l NodeList) seedsIn(net *spread.Network) ([]int32, error) {
	seeds, err := l.find(net.Graph, "seeds")
	for _, v := range seeds {
		if net.Immune[v] {
			return nil, fmt.Errorf("seeds: node %q is immunized, so it cannot be a seed", net.Graph.IDs[v])
		}
	}
	return seeds, err
}
