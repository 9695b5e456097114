package netinfer

import (
	"math"
	"slices"

	"cascadelab/engine/rng"
)

// A mixture is the mixture of Dirichlet network distributions (Williamson 2016,
// "Nonparametric network models for link prediction"), with a finite set of nodes.
//
// Observed edges fall into clusters. If cluster k holds η of them, of which o leave u
// and i enter v, then among N observations the next is u→v with probability
//
//	P(u,v) = (Σ_k g_k + α β_u β_v) / (N + α),   g_k = η (o + τβ_u)(i + τβ_v) / (η + τ)².
//
// Multiplied out, g_k has terms in o, in i alone, and in neither. The last is kept as a
// running total, so a draw costs only the clusters that u and v are in.
type mixture struct {
	alpha, tau float64
	beta       []float64
	observed   []observation

	count   int       // N
	size    []int32   // η of each cluster
	scale   []float64 // η/(η + τ)² of each cluster
	scales  float64   // their sum
	free    []int32   // empty clusters
	out, in [][]member
	entered []float64 // scratch for [mixture.focus]
}

type observation struct {
	from, to, cluster int32
	// unseen is P(from, to) given all the other observations, as of its last Gibbs step.
	unseen float64
}

// A member counts a node's observations in one cluster.
type member struct{ cluster, count int32 }

// newMixture returns an empty mixture over n nodes, with α = 1.
func newMixture(n int, tau float64) *mixture {
	return &mixture{alpha: 1, tau: tau, beta: slices.Repeat([]float64{1 / float64(n)}, n), out: make([][]member, n), in: make([][]member, n)}
}

func (m *mixture) clusters() int { return len(m.size) - len(m.free) }

func (m *mixture) newCluster() int32 {
	if len(m.free) == 0 {
		m.size, m.scale = append(m.size, 0), append(m.scale, 0)
		return int32(len(m.size) - 1)
	}
	k := m.free[len(m.free)-1]
	m.free = m.free[:len(m.free)-1]
	return k
}

// change adds an observation to the counts of its cluster, or with −1 takes it out.
func (m *mixture) change(o observation, by int32) {
	k := o.cluster
	for _, list := range []*[]member{&m.out[o.from], &m.in[o.to]} {
		i := slices.IndexFunc(*list, func(x member) bool { return x.cluster == k })
		if i < 0 {
			*list = append(*list, member{k, by})
		} else if (*list)[i].count += by; (*list)[i].count == 0 {
			*list = slices.Delete(*list, i, i+1)
		}
	}
	if m.count, m.size[k] = m.count+int(by), m.size[k]+by; m.size[k] == 0 {
		m.free = append(m.free, k)
	}
	size := float64(m.size[k])
	scale := size / ((size + m.tau) * (size + m.tau))
	m.scales, m.scale[k] = max(0, m.scales+scale-m.scale[k]), scale
}

// A focus is the mixture as seen from one head v. It holds until the mixture changes.
type focus struct {
	*mixture
	v       int32
	entered []float64 // i of each cluster
	heard   float64   // Σ_k scale·i
}

// focus takes scratch space that is all zeros, which [focus.done] hands back so.
func (m *mixture) focus(v int32, scratch []float64) focus {
	for len(scratch) < len(m.size) {
		scratch = append(scratch, 0)
	}
	f := focus{m, v, scratch, 0}
	for _, x := range m.in[v] {
		f.entered[x.cluster] = float64(x.count)
		f.heard += float64(m.scale[x.cluster] * float64(x.count))
	}
	return f
}

func (f *focus) done() []float64 {
	for _, x := range f.in[f.v] {
		f.entered[x.cluster] = 0
	}
	return f.entered
}

// sent is the term of g_k in o.
func (f *focus) sent(x member) float64 {
	return float64(f.scale[x.cluster] * float64(x.count) * (f.entered[x.cluster] + float64(f.tau*f.beta[f.v])))
}

// mass returns (N + α)·P(u,v).
func (f *focus) mass(u int32) float64 {
	sum := float64(f.beta[u] * (float64(f.tau*f.heard) + float64(f.beta[f.v]*(float64(f.tau*f.tau*f.scales)+f.alpha))))
	for _, x := range f.out[u] {
		sum += f.sent(x)
	}
	return sum
}

func (f *focus) probability(u int32) float64 { return f.mass(u) / (float64(f.count) + f.alpha) }

// pick returns the cluster at a point of the mass of u→v, or −1 for a new one.
func (f *focus) pick(u int32, point float64) int32 {
	for _, x := range f.out[u] {
		if point -= f.sent(x); point < 0 {
			return x.cluster
		}
	}
	point /= f.tau * f.beta[u]
	for _, x := range f.in[f.v] {
		if point -= float64(f.scale[x.cluster] * float64(x.count)); point < 0 {
			return x.cluster
		}
	}
	point /= f.tau * f.beta[f.v]
	for k, scale := range f.scale {
		if point -= scale; point < 0 && scale > 0 {
			return int32(k)
		}
	}
	return -1
}

// place puts u→v into a cluster drawn in proportion to g: one collapsed Gibbs step.
func (m *mixture) place(u, v int32, random *rng.Stream) observation {
	f := m.focus(v, m.entered)
	mass := f.mass(u)
	o := observation{u, v, f.pick(u, random.Float64()*mass), mass / (float64(m.count) + m.alpha)}
	if m.entered = f.done(); o.cluster < 0 {
		o.cluster = m.newCluster()
	}
	m.change(o, 1)
	return o
}

// observe replaces the observations. The first ones start with a cluster for each sender;
// later ones take the place of the old, one at a time.
func (m *mixture) observe(edges [][2]int32, random *rng.Stream) {
	old, ofSender := m.observed, map[int32]int32{}
	m.observed = make([]observation, len(edges))
	for i := range max(len(old), len(edges)) {
		if i < len(old) {
			m.change(old[i], -1)
		}
		switch {
		case i >= len(edges):
		case len(old) > 0:
			m.observed[i] = m.place(edges[i][0], edges[i][1], random)
		default:
			u := edges[i][0]
			if _, ok := ofSender[u]; !ok {
				ofSender[u] = m.newCluster()
			}
			m.observed[i] = observation{from: u, to: edges[i][1], cluster: ofSender[u]}
			m.change(m.observed[i], 1)
		}
	}
}

func (m *mixture) sweep(random *rng.Stream) {
	for i, o := range m.observed {
		m.change(o, -1)
		m.observed[i] = m.place(o.from, o.to, random)
	}
}

// drawBeta draws β from Dirichlet(ρ + 1), where ρ_u counts the tables of u's observations
// in a Chinese restaurant for each cluster and side.
func (m *mixture) drawBeta(random *rng.Stream) {
	total := 0.0
	for u, beta := range m.beta {
		gamma, weight := -math.Log(1-random.Float64())+1e-300, float64(m.tau*beta)
		for _, list := range [][]member{m.out[u], m.in[u]} {
			for _, x := range list {
				for j := range x.count {
					if random.Float64()*(weight+float64(j)) < weight {
						gamma -= math.Log(1 - random.Float64())
					}
				}
			}
		}
		m.beta[u], total = gamma, total+gamma
	}
	for u := range m.beta {
		m.beta[u] /= total
	}
}

// refit takes new observations, and then three times sweeps them and draws β.
func (m *mixture) refit(edges [][2]int32, random *rng.Stream) {
	m.observe(edges, random)
	for range 3 {
		m.sweep(random)
		m.drawBeta(random)
	}
}
