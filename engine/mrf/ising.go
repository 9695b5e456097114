package mrf

import (
	"math"
	"sync"
	"sync/atomic"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

// Ising is the measure P(x) ∝ exp(Σ J_uv·x_u·x_v + Σ h_v·x_v) on an undirected graph.
// State 0 is the spin -1 and state 1 is +1. An infinite field pins its node.
type Ising struct {
	Graph    *graph.Graph
	Coupling []float64 // J for each edge, or one J for all
	Field    []float64 // h for each node, or one h for all
	Side     int       // if Graph is the [Torus] of this side, which makes updates quicker; or 0
}

// MaxCoupling is the largest |J| at which sums of couplings keep enough digits.
const MaxCoupling = 1e6

// maskOf returns what to AND an index with, so that a list of one value serves every index.
func maskOf(values []float64) int32 {
	if len(values) == 1 {
		return 0
	}
	return -1
}

// Model returns the same measure in general form.
func (is Ising) Model() *Model {
	g := is.Graph
	m := &Model{Unary: make([][]float64, g.Nodes()), Factors: make([]Factor, g.Edges())}
	for v := range m.Unary {
		h := is.Field[int32(v)&maskOf(is.Field)]
		if m.Unary[v] = []float64{-h, h}; math.IsInf(h, 0) {
			m.Unary[v] = []float64{min(-h, 0), min(h, 0)}
		}
	}
	for e := range m.Factors {
		j := is.Coupling[int32(e)&maskOf(is.Coupling)]
		m.Factors[e] = Factor{[]int32{g.From[e], g.To[e]}, []float64{j, -j, -j, j}}
	}
	return m
}

// Start returns independent fair spins, apart from those that are pinned.
func (is Ising) Start(random *rng.Stream) []byte {
	state := make([]byte, is.Graph.Nodes())
	for v := range state {
		switch h := is.Field[int32(v)&maskOf(is.Field)]; {
		case math.IsInf(h, 1):
			state[v] = 1
		case !math.IsInf(h, -1):
			state[v] = byte(random.Uint64() >> 63)
		}
	}
	return state
}

const bracketBits = 10

func halfLogit(u float64) float64 { return math.Log(u/(1-u)) / 2 }

// brackets holds halfLogit at evenly spaced points from 0 to 1.
var brackets = sync.OnceValue(func() *[1<<bracketBits + 1]float64 {
	var table [1<<bracketBits + 1]float64
	for i := range table {
		table[i] = halfLogit(float64(i) / (1 << bracketBits))
	}
	return &table
})

// Update makes the given number of Glauber updates: a uniform node becomes +1 with
// probability 1/(1 + e^(-2·local field)), that is, if its local field exceeds half the
// logit of a uniform number. A table brackets the logit, and settles all but one
// comparison in a thousand without a logarithm.
func (is Ising) Update(state []byte, updates int, random *rng.Stream) {
	if len(state) == 0 {
		return
	}
	if is.Side > 0 && updates >= 1<<bracketBits && len(is.Coupling) == 1 && len(is.Field) == 1 {
		is.updateTorus(state, updates, random)
		return
	}
	out, table := is.Graph.Out(), brackets()
	start, node, arc, coupling, field := out.Start, out.Node, out.Arc, is.Coupling, is.Field
	uniform, nodeMask := len(coupling) == 1, maskOf(field)
	for range updates {
		v := int32(rng.Below(random.Uint64(), len(state)))
		lo, hi, local := start[v], start[v+1], field[v&nodeMask]
		if uniform {
			up := int32(0)
			for _, u := range node[lo:hi] {
				up += int32(state[u])
			}
			local += float64(coupling[0] * float64(2*up-hi+lo))
		} else {
			for i := lo; i < hi; i++ {
				local += float64(coupling[arc[i]>>1] * float64(2*int32(state[node[i]])-1))
			}
		}
		bits := random.Uint64()
		switch i := bits >> (64 - bracketBits); {
		case local >= table[i+1]:
			state[v] = 1
		case local > table[i] && local > halfLogit(float64(int64(bits>>11))*0x1p-53):
			state[v] = 1
		default:
			state[v] = 0
		}
	}
}

// updateTorus makes the same updates on a lattice with one coupling and one field. It
// works neighbours out instead of fetching them, so that only the state need be cached,
// and looks up the outcome for each number of up neighbours and each bracket.
func (is Ising) updateTorus(state []byte, updates int, random *rng.Stream) {
	const undecided = 2
	var locals [5]float64
	var outcomes [5][1 << bracketBits]byte
	table := brackets()
	for up := range locals {
		locals[up] = is.Field[0] + float64(is.Coupling[0]*float64(2*up-4))
		for i := 0; i < 1<<bracketBits && locals[up] > table[i]; i++ {
			if outcomes[up][i] = undecided; locals[up] >= table[i+1] {
				outcomes[up][i] = 1
			}
		}
	}
	n, side, stream := len(state), is.Side, *random
	for range updates {
		v := rng.Below(stream.Uint64(), n)
		left, right, above, below := v-1, v+1, v-side, v+side
		switch int(uint32(v) % uint32(side)) {
		case 0:
			left += side
		case side - 1:
			right -= side
		}
		if above < 0 {
			above += n
		} else if below >= n {
			below -= n
		}
		up, bits := state[left]+state[right]+state[above]+state[below], stream.Uint64()
		spin := outcomes[up][bits>>(64-bracketBits)]
		if spin == undecided {
			if spin = 0; locals[up] > halfLogit(float64(int64(bits>>11))*0x1p-53) {
				spin = 1
			}
		}
		state[v] = spin
	}
	*random = stream
}

// Magnetization returns the mean spin of a state.
func Magnetization(state []byte) float64 {
	up := 0
	for _, s := range state {
		up += int(s)
	}
	return float64(2*up-len(state)) / float64(max(1, len(state)))
}

// CriticalCoupling is ln(1 + √2)/2, above which the infinite square lattice is ordered.
const CriticalCoupling = 0.44068679350977151

// LatticeMagnetization returns the spontaneous magnetization of the infinite square
// lattice, (1 - sinh(2J)^-4)^(1/8) (Yang 1952, "The spontaneous magnetization of a
// two-dimensional Ising model").
func LatticeMagnetization(coupling float64) float64 {
	if coupling <= CriticalCoupling {
		return 0
	}
	sinh := (numeric.Exp(2*coupling) - numeric.Exp(-2*coupling)) / 2
	return numeric.Pow(max(0, 1-numeric.Pow(sinh, -4)), 0.125)
}

// lastTorus saves an animation from building its lattice for every frame.
var lastTorus atomic.Pointer[graph.Graph]

// Torus returns the side × side square lattice with its borders joined, row by row.
func Torus(side int) *graph.Graph {
	if g := lastTorus.Load(); g != nil && g.Nodes() == side*side {
		return g
	}
	var records graph.Records
	x, y := make([]float32, side*side), make([]float32, side*side)
	for v := range side * side {
		row, column := v/side, v%side
		records.Add(v, row*side+(column+1)%side)
		records.Add(v, (row+1)%side*side+column)
		x[v], y[v] = float32(column), float32(row)
	}
	g := graph.New(graph.Numbered(side*side), false, records)
	g.X, g.Y = x, y
	lastTorus.Store(g)
	return g
}
