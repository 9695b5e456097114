package mrf

import (
	"math"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

// clusters is the dynamics behind the measurements on an Ising model. Near the critical
// temperature Glauber dynamics remembers its start for thousands of sweeps, so each sweep
// is followed by a flip of whole clusters, which has the same stationary law (Swendsen
// and Wang 1987, "Nonuniversal critical dynamics in Monte Carlo simulations").
type clusters struct {
	Ising
	bond []float64 // 1 - e^(-2|J|): the chance that a content edge holds its ends together
}

func (is Ising) clusters() clusters {
	c := clusters{is, make([]float64, len(is.Coupling))}
	for e, j := range is.Coupling {
		c.bond[e] = -math.Expm1(-2 * math.Abs(j))
	}
	return c
}

// Start sets every spin as its field wants it, or up.
func (c clusters) Start(*rng.Stream) []byte {
	state := make([]byte, c.Graph.Nodes())
	for v := range state {
		if c.Field[int32(v)&maskOf(c.Field)] >= 0 {
			state[v] = 1
		}
	}
	return state
}

func (c clusters) Update(state []byte, updates int, random *rng.Stream) {
	c.Ising.Update(state, updates, random)
	parent := graph.NewSets(len(state))
	edgeMask, nodeMask := maskOf(c.Coupling), maskOf(c.Field)
	for e, u := range c.Graph.From {
		v, at := c.Graph.To[e], int32(e)&edgeMask
		if content := (state[u] == state[v]) == (c.Coupling[at] > 0); content && random.Float64() < c.bond[at] {
			parent.Join(u, v)
		}
	}
	held := make([]float64, len(state)) // Σ h·x over each cluster
	for v, s := range state {
		parent[v] = parent[parent[v]] // a root precedes its cluster, so this is the root
		held[parent[v]] += float64(c.Field[int32(v)&nodeMask] * float64(2*int(s)-1))
	}
	flip := make([]byte, len(state))
	for v, r := range parent {
		if int(r) == v {
			chance := 0.5
			if held[v] != 0 {
				chance = 1 / (1 + numeric.Exp(2*held[v]))
			}
			if random.Float64() < chance {
				flip[v] = 1
			}
		}
		state[v] ^= flip[r]
	}
}
