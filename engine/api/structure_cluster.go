//go:build !core

package api

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/generate"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
	"cascadelab/engine/structure"
)

var (
	_ = define(Operation{Name: "spectrum", Help: "find the leading eigenvectors of a network's largest component"}, structureSpectrum)
	_ = define(Operation{Name: "cluster", Help: "split a network into parts by spectral clustering"}, structureCluster)
	_ = define(Operation{Name: "clustercurve", Help: "chart Cheeger's inequality as two planted groups blend"}, clusterCurve)
)

// structureFrameNodes is the most nodes for which results hold frames to animate.
const structureFrameNodes = 20_000

// SpectrumRequest asks for k eigenpairs.
type SpectrumRequest struct {
	OnComponent
	K      int    `json:"k" default:"10" min:"1" max:"200" help:"how many eigenvectors"`
	Matrix string `json:"matrix" default:"normalized" options:"normalized,laplacian,adjacency" help:"the smallest eigenvalues of either Laplacian, or the largest of the adjacency matrix"`
}

// SpectrumResult holds the eigenpairs, the leading one first.
type SpectrumResult struct {
	Values  []float64   `json:"values"`
	Vectors [][]float32 `json:"vectors" table:"-"`
	IDs     []string    `json:"ids" table:"-"`
	// Residual is the largest ‖Mv − λv‖. Each value is that close to an eigenvalue.
	Residual  float64 `json:"residual"`
	Converged bool    `json:"converged"`
	Matrix    string  `json:"matrix"`
	ComponentEcho
}

func structureSpectrum(ctx context.Context, job *Job, req *SpectrumRequest) (*SpectrumResult, error) {
	g, part, echo, err := req.component(job, math.Inf(1))
	if err != nil {
		return nil, err
	}
	m, solve := part.Adjacency, spectral.Smallest
	switch req.Matrix {
	case "normalized":
		m = m.NormalizedLaplacian()
	case "laplacian":
		m = m.Laplacian()
	default:
		solve = spectral.Leading
	}
	pairs, err := solve(ctx, m, req.K, job.Stage("Finding eigenvectors"))
	if err != nil {
		return nil, err
	}
	if req.Matrix != "adjacency" {
		pairs.Values[0] = 0 // exactly, in any Laplacian
	}
	r := &SpectrumResult{pairs.Values, nil, g.IDs, pairs.Residual, pairs.Converged, req.Matrix, echo}
	for _, vector := range pairs.Vectors {
		r.Vectors = append(r.Vectors, part.Scatter(g.Nodes(), vector))
	}
	return r, nil
}

// clusterShare is the share of the largest component's nodes that another needs to be clustered too.
const clusterShare = 0.25

// ClusterRequest asks for k parts.
type ClusterRequest struct {
	OnComponent
	K int `json:"k" default:"2" min:"2" max:"50" help:"how many parts: 2 by a sweep cut, more by k-means"`

	Trace bool `json:"trace" help:"for two parts, also return the power method's steps, for an animation (with --json)"`
}

// ClusterResult holds the parts. Sweep and Smoothing are for two parts, and Rounds for more.
type ClusterResult struct {
	// Conductance is that of the cut or, among more than two parts, of the worst one.
	Conductance float64          `json:"conductance"`
	Cheeger     *ClusterCheeger  `json:"cheeger,omitempty"`
	Eigenvalues []float64        `json:"eigenvalues"` // of the normalized Laplacian, one more than k
	Parts       []structure.Part `json:"parts"`
	Members     ClusterMembers   `json:"members"`
	// X and Y place each node by the second and third eigenvectors.
	X         []float32      `json:"x" table:"-"`
	Y         []float32      `json:"y" table:"-"`
	Sweep     *ClusterSweep  `json:"sweep,omitempty" table:"-"`
	Smoothing []ClusterFrame `json:"smoothing,omitempty" table:"-"`
	Rounds    [][]int32      `json:"rounds,omitempty" table:"-"` // each node's part after each round of k-means
	K         int            `json:"k"`
	ComponentEcho
}

// ClusterMembers gives each node's part, or −1 if it was left out.
type ClusterMembers struct {
	IDs  []string `json:"ids"`
	Part []int32  `json:"part"`
}

// ClusterCheeger holds λ₂/2, which no cut is below, and √(2λ₂), which the sweep is not above.
type ClusterCheeger struct {
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
}

func clusterCheeger(lambda float64) ClusterCheeger {
	return ClusterCheeger{lambda / 2, math.Sqrt(2 * lambda)}
}

// A ClusterSweep has the conductance of the first 1, 2, … nodes of the order. Size is the best count.
type ClusterSweep struct {
	Order       []int32   `json:"order"`
	Conductance []float64 `json:"conductance"`
	Size        int       `json:"size"`
}

// A ClusterFrame is the power method after some steps, on its way from noise to X.
type ClusterFrame struct {
	Step   int       `json:"step"`
	Values []float32 `json:"values"`
}

func structureCluster(ctx context.Context, job *Job, req *ClusterRequest) (*ClusterResult, error) {
	g, part, echo, err := req.component(job, clusterShare)
	if err != nil {
		return nil, err
	}
	n, a := g.Nodes(), part.Adjacency
	if a.Size() < req.K {
		return nil, fmt.Errorf("k is %d, but there are too few connected nodes (%d) for that many parts", req.K, a.Size())
	}
	pairs, err := spectral.Smallest(ctx, a.NormalizedLaplacian(), req.K+1, job.Stage("Finding eigenvectors"))
	if err != nil {
		return nil, err
	}
	for i, x := range pairs.Values {
		if x < 1e-14 {
			pairs.Values[i] = 0
		}
	}
	r := &ClusterResult{Eigenvalues: pairs.Values, K: req.K, ComponentEcho: echo}
	if pairs.Values[1] == 0 {
		r.Notes = append(r.Notes, "The network has several large components, and no edge needs cutting to separate those. A larger k looks inside them.")
	}
	if !pairs.Converged {
		r.Notes = append(r.Notes, fmt.Sprintf("The eigenvectors are approximate, with a residual of %.2g.", pairs.Residual))
	}
	spread := func(parts []int32) []int32 {
		all := slices.Repeat([]int32{-1}, n)
		for row, v := range part.Nodes {
			all[v] = parts[row]
		}
		return all
	}
	var parts []int32
	x, y := structure.Plane(a, pairs.Vectors)
	if req.K == 2 {
		sweep := structure.SweepCut(a, pairs.Vectors)
		x, parts, r.Sweep = sweep.Position, sweep.Parts(), &ClusterSweep{part.NodesOf(sweep.Order), sweep.Conductance, sweep.Size}
		if pairs.Converged {
			r.Cheeger = new(clusterCheeger(pairs.Values[1]))
		}
		if req.Trace && n <= structureFrameNodes {
			steps, frames := structure.Smoothing(a, x, min(1000, 30_000_000/len(a.Value)), rng.New(req.RNG, "smoothing"))
			for i, frame := range frames {
				r.Smoothing = append(r.Smoothing, ClusterFrame{steps[i], part.Scatter(n, frame)})
			}
		}
	} else {
		rounds, err := structure.KMeans(ctx, structure.Embed(pairs.Vectors[:req.K]), req.K, rng.New(req.RNG, "cluster"), job.Stage("Grouping"))
		if err != nil {
			return nil, err
		}
		if parts = rounds[len(rounds)-1]; n <= structureFrameNodes {
			for _, round := range rounds {
				r.Rounds = append(r.Rounds, spread(round))
			}
		}
	}
	r.X, r.Y, r.Parts, r.Members = part.Scatter(n, x), part.Scatter(n, y), structure.Measure(a, parts), ClusterMembers{g.IDs, spread(parts)}
	for _, p := range r.Parts {
		r.Conductance = max(r.Conductance, p.Conductance)
	}
	return r, nil
}

// ClusterCurveRequest describes random networks with two equal groups.
type ClusterCurveRequest struct {
	Nodes  int     `json:"nodes" default:"200" min:"10" max:"20000" help:"the nodes of each network"`
	Degree float64 `json:"degree" default:"12" min:"2" max:"100" help:"their mean number of neighbours"`
	Trials int     `json:"trials" default:"5" min:"2" max:"1000" help:"networks for each point"`
	RNG    int     `json:"rng" default:"1" help:"the random seed"`
}

// ClusterCurveResult holds the curve.
type ClusterCurveResult struct {
	Points []ClusterPoint `json:"points"`
	Nodes  int            `json:"nodes"`
	Degree float64        `json:"degree"`
	Trials int            `json:"trials"`
	RNG    int            `json:"rng"`
}

// A ClusterPoint holds means over the trials.
type ClusterPoint struct {
	Mixing float64 `json:"mixing"` // the share of edges between the groups
	ClusterCheeger
	Conductance numeric.Estimate `json:"conductance"`
	// Agreement is the share of nodes on their group's side. A half is chance.
	Agreement numeric.Estimate `json:"agreement"`
}

func clusterCurve(ctx context.Context, job *Job, req *ClusterCurveRequest) (*ClusterCurveResult, error) {
	if 2*req.Degree > float64(req.Nodes) {
		return nil, fmt.Errorf("degree is %v, but can be at most half the nodes", req.Degree)
	}
	r := &ClusterCurveResult{nil, req.Nodes, req.Degree, req.Trials, req.RNG}
	mixings, chance := []float64{0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5}, 2*req.Degree/float64(req.Nodes)
	for i, mixing := range mixings {
		var lower, upper, conductance, agreement numeric.Tally
		for trial := range req.Trials {
			g := generate.Communities(req.Nodes, 2, chance*(1-mixing), chance*mixing, rng.New(req.RNG, "clustercurve").At(i).At(trial))
			part, _ := spectral.MainComponents(g, false, clusterShare) // only a weight can be an error
			if len(part.Nodes) < 2 {
				continue
			}
			pairs, err := spectral.Smallest(ctx, part.Adjacency.NormalizedLaplacian(), 2, nil)
			if err != nil {
				return nil, err
			}
			sweep, bounds, same := structure.SweepCut(part.Adjacency, pairs.Vectors), clusterCheeger(max(0, pairs.Values[1])), 0
			for row, side := range sweep.Parts() {
				if side == 2*part.Nodes[row]/int32(req.Nodes) {
					same++
				}
			}
			lower.Add(bounds.Lower)
			upper.Add(bounds.Upper)
			conductance.Add(sweep.Conductance[sweep.Size-1])
			agreement.Add(float64(max(same, len(part.Nodes)-same)) / float64(len(part.Nodes)))
		}
		r.Points = append(r.Points, ClusterPoint{mixing, ClusterCheeger{lower.Estimate().Mean, upper.Estimate().Mean}, conductance.Estimate(), agreement.Estimate()})
		job.Stage("Clustering").Report(i+1, len(mixings))
	}
	return r, ctx.Err()
}
