//go:build !core

package api

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
	"cascadelab/engine/mrf"
	"cascadelab/engine/rng"
)

// Gibbs is embedded in the request of every operation on a Gibbs measure: a UAI file,
// or the Ising model on a lattice or on any network.
type Gibbs struct {
	OnGraph
	Lattice     int      `json:"lattice" min:"3" max:"1024" help:"the side of a square lattice with joined borders, in place of a network or UAI file"`
	Temperature *float64 `json:"temperature" min:"0.01" max:"1e6" help:"divides every energy (default 2.5, or 1 for a UAI file)"`
	Coupling    float64  `json:"coupling" default:"1" min:"-100" max:"100" help:"Ising: how much neighbours want to agree"`
	Field       float64  `json:"field" min:"-100" max:"100" help:"Ising: how much every spin wants to be up"`
	Opposed     float64  `json:"opposed" min:"0" max:"1" help:"Ising: the chance that an edge has the opposite coupling, as in a spin glass"`
	Unweighted  bool     `json:"unweighted" help:"Ising: do not multiply couplings by the network's weights"`
	Observed    NodeList `json:"observed" help:"variables held fixed, as id=state; an Ising state is 0 (down) or 1 (up)"`
}

// GibbsEcho is embedded in a result to tell how [Gibbs] was resolved.
type GibbsEcho struct {
	Temperature float64  `json:"temperature"`
	Coupling    *float64 `json:"coupling,omitempty"` // absent, like Field, for a UAI file
	Field       *float64 `json:"field,omitempty"`
	Observed    NodeList `json:"observed"`
	RNG         int      `json:"rng"`
	Notes       []string `json:"notes"`
}

// A gibbsMeasure has either an Ising model or a UAI file's.
type gibbsMeasure struct {
	graph *graph.Graph
	ising *mrf.Ising
	uai   *mrf.Model
	echo  GibbsEcho

	observed map[int32]int // the state of each variable that is held fixed
}

func (m *gibbsMeasure) model() *mrf.Model {
	if m.ising != nil {
		return m.ising.Model()
	}
	return m.uai
}

func (m *gibbsMeasure) dynamics() mrf.Dynamics {
	if m.ising != nil {
		return m.ising
	}
	return m.uai.Glauber()
}

func (m *gibbsMeasure) states(v int32) int {
	if m.ising != nil {
		return 2
	}
	return m.uai.States(v)
}

func (r *Gibbs) measure(job *Job) (*gibbsMeasure, error) {
	m := &gibbsMeasure{echo: GibbsEcho{Temperature: 2.5, Observed: append(NodeList{}, r.Observed...), RNG: r.RNG, Notes: []string{}}}
	if err := r.load(job, m); err != nil {
		return nil, err
	}
	if r.Temperature != nil {
		m.echo.Temperature = *r.Temperature
	}
	if m.uai != nil {
		m.uai.Heat(m.echo.Temperature)
	} else if err := r.couple(m); err != nil {
		return nil, err
	}
	return m, r.observe(m)
}

// load finds the graph, and the model too if the file is a UAI file.
func (r *Gibbs) load(job *Job, m *gibbsMeasure) error {
	if (r.Lattice > 0 || r.File != nil) && r.Network != "" || r.Lattice > 0 && r.File != nil {
		return errors.New("give only one of a file, a network and a lattice")
	}
	if r.Lattice > 0 {
		m.graph = mrf.Torus(r.Lattice)
		return nil
	}
	if r.File != nil {
		// What is no text may still be a spreadsheet of edges.
		text, err := graphio.Text(*r.File)
		if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(r.File.Name), ".gz"), ".uai") || mrf.IsUAI(text) {
			if err != nil {
				return err
			}
			if m.uai, err = mrf.ReadUAI(r.File.Name, text); err != nil {
				return err
			}
			if r.Coupling != 1 || r.Field != 0 || r.Opposed != 0 {
				m.echo.Notes = append(m.echo.Notes, "A UAI file has its own weights, so coupling, field and opposed were not used.")
			}
			m.graph, m.echo.Temperature = m.uai.Graph(), 1
			return nil
		}
	}
	g, echo, err := r.graph(job)
	if err != nil {
		return err
	}
	if m.graph, m.echo.Notes = g, echo.Notes; g.Directed {
		m.graph = g.WithDirection(false)
		m.echo.Notes = append(m.echo.Notes, "The Ising model ignores the direction of edges.")
	}
	return nil
}

// couple puts the Ising model on the graph.
func (r *Gibbs) couple(m *gibbsMeasure) error {
	g, coupling := m.graph, r.Coupling/m.echo.Temperature
	m.ising = &mrf.Ising{Graph: g, Coupling: []float64{coupling}, Field: []float64{r.Field / m.echo.Temperature}, Side: r.Lattice}
	m.echo.Coupling, m.echo.Field = &r.Coupling, &r.Field
	weighted := g.Weight != nil && !r.Unweighted
	if !weighted && r.Opposed == 0 {
		return nil
	}
	if weighted {
		m.echo.Notes = append(m.echo.Notes, "Each edge's coupling is multiplied by its weight.")
	}
	each, key := slices.Repeat(m.ising.Coupling, g.Edges()), rng.New(r.RNG, "opposed")
	for e := range each {
		if weighted {
			each[e] *= g.Weight[e]
		}
		if key.Unit(e) <= r.Opposed {
			each[e] = -each[e]
		}
		if math.Abs(each[e]) > mrf.MaxCoupling {
			return fmt.Errorf("the edge from %q to %q has a coupling of %g times the temperature, and the limit is %g: lower the coupling, or set unweighted",
				g.IDs[g.From[e]], g.IDs[g.To[e]], each[e], mrf.MaxCoupling)
		}
	}
	m.ising.Coupling = each
	return nil
}

func (r *Gibbs) observe(m *gibbsMeasure) error {
	if m.ising != nil && len(r.Observed) > 0 {
		m.ising.Field = slices.Repeat(m.ising.Field, m.graph.Nodes())
	}
	m.observed = map[int32]int{}
	for _, item := range r.Observed {
		at := strings.LastIndexByte(item, '=')
		state, err := strconv.Atoi(strings.TrimSpace(item[at+1:]))
		if at < 0 || err != nil {
			return fmt.Errorf("observed: write %q as id=state, such as 3=1", item)
		}
		nodes, err := NodeList{strings.TrimSpace(item[:at])}.find(m.graph, "observed")
		if err != nil {
			return err
		}
		v := nodes[0]
		if state < 0 || state >= m.states(v) {
			return fmt.Errorf("observed: in %q the state must be from 0 to %d", item, m.states(v)-1)
		}
		if before, ok := m.observed[v]; ok && before != state {
			return fmt.Errorf("observed: %q is given two states", m.graph.IDs[v])
		}
		if m.observed[v] = state; m.ising != nil {
			m.ising.Field[v] = math.Inf(2*state - 1)
		} else {
			m.uai.Observe(v, state)
		}
	}
	return nil
}
