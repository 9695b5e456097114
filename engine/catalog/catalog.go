// Package catalog names the networks that need no file: those that are built in,
// and the generated ones. A name may be followed by parameters, as in
// "small-world,nodes=200,rewire=0.05".
//
// Links hold such names, so what a name opens is frozen.
package catalog

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/graph"
)

// An Entry is one network, or one family of them.
type Entry struct {
	Name       string      `json:"name"`
	Title      string      `json:"title"`
	Parameters []Parameter `json:"parameters,omitempty"`
	About      string      `json:"about" table:"-"`
	Credit     string      `json:"credit,omitempty" table:"-"`

	open func(values) (*graph.Graph, error)
}

// A Parameter of a generator.
type Parameter struct {
	Name    string  `json:"name"`
	Label   string  `json:"label"`
	Default float64 `json:"default"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Whole   bool    `json:"whole"`
}

func (p Parameter) String() string { return fmt.Sprintf("%s=%g", p.Name, p.Default) }

type values map[string]float64

func (v values) int(name string) int { return int(v[name]) }

// Entries returns the built-in networks and then the generators.
func Entries() []Entry { return slices.Concat(builtIn(), generators()) }

// Open returns the network with the given name and parameters.
func Open(spec string) (*graph.Graph, error) {
	parts := strings.Split(strings.ToLower(strings.ReplaceAll(spec, " ", "")), ",")
	var names []string
	for _, entry := range Entries() {
		if entry.Name == parts[0] {
			v, err := entry.parse(parts[1:])
			if err != nil {
				return nil, fmt.Errorf("network %s: %w", entry.Name, err)
			}
			return entry.open(v)
		}
		names = append(names, entry.Name)
	}
	return nil, fmt.Errorf("there is no network %q; choose from %s", parts[0], strings.Join(names, ", "))
}

func (e Entry) parse(settings []string) (values, error) {
	v := values{}
	for _, p := range e.Parameters {
		v[p.Name] = p.Default
	}
	for _, setting := range settings {
		name, text, _ := strings.Cut(setting, "=")
		i := slices.IndexFunc(e.Parameters, func(p Parameter) bool { return p.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("it has no parameter %q, only %v", name, e.Parameters)
		}
		p, kind := e.Parameters[i], "number"
		if p.Whole {
			kind = "whole number"
		}
		x, err := strconv.ParseFloat(text, 64)
		if err != nil || !(x >= p.Min && x <= p.Max) || p.Whole && x != math.Trunc(x) {
			return nil, fmt.Errorf("%s is %q, but must be a %s from %.0f to %.0f", name, text, kind, p.Min, p.Max)
		}
		v[name] = x
	}
	return v, nil
}
