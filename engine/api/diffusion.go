package api

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/spread"
)

// Diffusion is [Spreading] for the operations that take every model. Those that
// embed Spreading itself refuse all but ic and lt.
type Diffusion struct {
	Spreading
	Model      spread.Model      `json:"model" default:"lt" options:"ic,lt,triggering,threshold,cascade,decreasing,granovetter,watts,morris,sir" help:"how activity passes along arcs"`
	Strength   float64           `json:"strength" default:"1" min:"0" max:"1" help:"a factor on every weight"`
	Activation spread.Activation `json:"activation" default:"concave" options:"concave,capped,convex" help:"threshold and cascade: the chance of joining under a weight s is √s, s/saturation or s²"`
	Saturation float64           `json:"saturation" default:"0.5" min:"0.001" max:"1" help:"capped: the weight that persuades anybody"`
	Fatigue    float64           `json:"fatigue" default:"1" min:"0.001" max:"10" help:"decreasing: how much a failed try weakens later ones"`
	Listens    int               `json:"listens" default:"2" min:"1" max:"100" help:"triggering: how many times a node picks a neighbour to follow"`
	Recovery   float64           `json:"recovery" default:"0.5" min:"0.01" max:"1" help:"sir: the chance of recovering after each round"`
	Threshold  []float64         `json:"threshold" help:"for nodes with no threshold attribute, one number or one per node: neighbours needed (granovetter, default 2) or their share (watts 0.18, morris 0.5)"`
}

// DiffusionEcho is embedded in a result to tell how [Diffusion] and [Aiming] were
// resolved. It holds only the parameters that the model reads.
type DiffusionEcho struct {
	SpreadingEcho
	Strength   *float64          `json:"strength,omitempty"`
	Activation spread.Activation `json:"activation,omitempty"`
	Saturation *float64          `json:"saturation,omitempty"`
	Fatigue    *float64          `json:"fatigue,omitempty"`
	Listens    *int              `json:"listens,omitempty"`
	Recovery   *float64          `json:"recovery,omitempty"`
	Threshold  []float64         `json:"threshold,omitempty"`
	Values     string            `json:"values,omitempty"`
	Cap        *float64          `json:"cap,omitempty"`
}

// note adds the notes that are not there yet.
func (e *DiffusionEcho) note(notes []string) {
	for _, note := range notes {
		if !slices.Contains(e.Notes, note) {
			e.Notes = append(e.Notes, note)
		}
	}
}

// network returns the network that the request describes, under its model.
func (r *Diffusion) network(job *Job) (*spread.Network, DiffusionEcho, error) {
	basic := r.Spreading
	if basic.Model = r.Model.WeighedAs(); r.Model.Fixed() {
		basic.Weights = "1"
	}
	net, basicEcho, err := basic.network(job)
	if err != nil {
		return nil, DiffusionEcho{}, err
	}
	echo := DiffusionEcho{SpreadingEcho: basicEcho}
	echo.Model = r.Model
	if r.Strength < 1 && !r.Model.Fixed() {
		net, echo.Strength = net.Weakened(r.Strength), new(r.Strength)
	}
	rule := spread.Rule{Activation: r.Activation, Saturation: r.Saturation, Fatigue: r.Fatigue, Listens: r.Listens, Recovery: r.Recovery}
	switch m := r.Model; {
	case m.Basic():
		return net, echo, nil
	case m.Activated():
		if echo.Activation = r.Activation; r.Activation == spread.Capped {
			echo.Saturation = new(r.Saturation)
		}
	case m == spread.Decreasing:
		echo.Fatigue = new(r.Fatigue)
	case m == spread.Triggering:
		echo.Listens = new(r.Listens)
	case m == spread.SIR:
		echo.Recovery = new(r.Recovery)
	case m.Fixed():
		if rule.Thresholds, err = r.thresholds(net.Graph, &echo); err != nil {
			return nil, DiffusionEcho{}, err
		}
		if net.Graph.Weight != nil {
			echo.Notes = append(echo.Notes, "Fixed thresholds count neighbours, so the weights were not used.")
		}
	}
	return net.Under(r.Model, rule), echo, nil
}

var usualThreshold = map[spread.Model]float64{spread.Granovetter: 2, spread.Watts: 0.18, spread.Morris: 0.5}

// thresholds returns each node's fixed threshold.
func (r *Diffusion) thresholds(g *graph.Graph, echo *DiffusionEcho) ([]float64, error) {
	if echo.Threshold = r.Threshold; len(r.Threshold) == 0 {
		echo.Threshold = []float64{usualThreshold[r.Model]}
	}
	given, n := echo.Threshold, g.Nodes()
	if len(given) != 1 && len(given) != n {
		return nil, fmt.Errorf("threshold has %d numbers: give one for all nodes, or one for each of the %d", len(given), n)
	}
	own, owners := nodeAttribute(g, "threshold"), 0
	thresholds := make([]float64, n)
	for v := range thresholds {
		t, mine := given[v%len(given)], own != nil && !math.IsNaN(own[v])
		if mine {
			t, owners = own[v], owners+1
		}
		rule := ""
		switch {
		case r.Model == spread.Granovetter && !(t >= 0 && t <= graph.MaxNodes && t == math.Trunc(t)):
			rule = "a whole number of neighbours (watts takes shares)"
		case r.Model != spread.Granovetter && !(t >= 0 && t <= 1):
			rule = "a share of neighbours from 0 to 1 (granovetter takes numbers)"
		}
		if rule != "" {
			whose := ""
			if mine || len(given) > 1 {
				whose = fmt.Sprintf(" of node %q", g.IDs[v])
			}
			return nil, fmt.Errorf("the threshold%s is %v, but under %s must be %s", whose, t, r.Model, rule)
		}
		thresholds[v] = t
	}
	if owners > 0 {
		echo.Notes = append(echo.Notes, fmt.Sprintf("%d of the %d nodes have a threshold of their own, which was used.", owners, n))
	}
	return thresholds, nil
}

// Aiming is [Diffusion] with a choice of what a final set is worth.
type Aiming struct {
	Diffusion
	Values string   `json:"values" help:"a node attribute, or degree, to add up in place of counting nodes"`
	Cap    *float64 `json:"cap" min:"1e-9" help:"the most that one run can be worth"`
}

// network returns the network that the request describes, with its goal.
func (r *Aiming) network(job *Job) (*spread.Network, DiffusionEcho, error) {
	net, echo, err := r.Diffusion.network(job)
	if err != nil || r.Values == "" && r.Cap == nil {
		return net, echo, err
	}
	var goal spread.Goal
	if echo.Values, echo.Cap = r.Values, r.Cap; r.Cap != nil {
		goal.Cap = *r.Cap
	}
	if r.Values != "" {
		if goal.Values, err = nodeNumbers(net.Graph, "values", r.Values); err != nil {
			return nil, echo, err
		}
		missing := 0
		for v, value := range goal.Values {
			if math.IsNaN(value) {
				goal.Values[v], missing = 0, missing+1
			} else if value < 0 || value > maxNodeNumber {
				return nil, echo, fmt.Errorf("values: node %q is worth %v, but must be worth from 0 to %g", net.Graph.IDs[v], value, maxNodeNumber)
			}
		}
		if missing > 0 {
			echo.Notes = append(echo.Notes, fmt.Sprintf("%d of the nodes have no %s, and are worth 0.", missing, r.Values))
		}
	}
	return net.For(goal), echo, nil
}

// maxNodeNumber keeps the sums and squares of values and costs finite.
const maxNodeNumber = 1e18

// nodeAttribute returns the values of an attribute, whatever the case of its name, or nil.
func nodeAttribute(g *graph.Graph, name string) []float64 {
	if values := g.Attribute(name); values != nil {
		return values
	}
	for _, a := range g.Attributes {
		if strings.EqualFold(strings.TrimSpace(a.Name), strings.TrimSpace(name)) {
			return a.Values
		}
	}
	return nil
}

// nodeNumbers returns a copy of the attribute that a field names. Unless the nodes
// have an attribute of that name, "degree" gives each its number of outgoing arcs.
func nodeNumbers(g *graph.Graph, field, name string) ([]float64, error) {
	if values := nodeAttribute(g, name); values != nil {
		return slices.Clone(values), nil
	}
	if strings.EqualFold(name, "degree") {
		degrees := make([]float64, g.Nodes())
		for v := range degrees {
			degrees[v] = float64(g.Out().Degree(int32(v)))
		}
		return degrees, nil
	}
	var names []string
	for _, a := range g.Attributes {
		names = append(names, a.Name)
	}
	return nil, fmt.Errorf("%s: the nodes have no attribute %q (they have %s); name a numeric column of a node table, or degree",
		field, name, cmp.Or(strings.Join(names, ", "), "none"))
}
