//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"math"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/structure"
)

var _ = define(Operation{Name: "rank", Help: "rank nodes by a random walk's stationary distribution (PageRank)"}, structureRank)

// RankRequest describes the walk.
type RankRequest struct {
	OnGraph
	Unweighted bool     `json:"unweighted" help:"ignore the edges' weights"`
	Damping    float64  `json:"damping" default:"0.85" min:"0" max:"1" help:"the chance of following an edge rather than jumping"`
	Jump       NodeList `json:"jump" help:"the nodes that the walk jumps to (default all)"`
	Top        int      `json:"top" default:"20" min:"1" help:"how many nodes to list"`
}

// RankResult holds the ranking, and how the walk's law approaches it.
type RankResult struct {
	Ranking []RankedNode `json:"ranking"`
	Scores  NodeValues   `json:"scores" table:"-"`
	// Error bounds the scores' total error. There is no such bound with a damping of 1.
	Error     *float64 `json:"error,omitempty"`
	Steps     int      `json:"steps"`
	Converged bool     `json:"converged"`
	// Frames hold the law at the steps 0 to 40, and Distance its L1 distance from the scores,
	// which is at most Bound.
	Frames   [][]float32 `json:"frames,omitempty" table:"-"`
	Distance []float64   `json:"distance" table:"-"`
	Bound    []float64   `json:"bound,omitempty" table:"-"`
	// At is where one walker is at the steps 0 to 2000, and Jumps are the steps at which it jumped.
	At      []int32 `json:"at" table:"-"`
	Jumps   []int32 `json:"jumps" table:"-"`
	Damping float64 `json:"damping"`
	GraphEcho
}

// A RankedNode has its score, and for comparison the number of arcs that enter it.
type RankedNode struct {
	ID       string  `json:"id"`
	Score    float64 `json:"score"`
	InDegree int     `json:"inDegree"`
}

func structureRank(ctx context.Context, job *Job, req *RankRequest) (*RankResult, error) {
	g, echo, err := req.graph(job)
	if err != nil {
		return nil, err
	}
	if g.Nodes() == 0 {
		return nil, errors.New("the network has no nodes")
	}
	jump, err := req.Jump.find(g, "jump")
	if err != nil {
		return nil, err
	}
	surfer, err := structure.NewSurfer(g, !req.Unweighted, req.Damping, jump)
	if err != nil {
		return nil, err
	}
	scores, steps, change, err := surfer.Stationary(ctx, job.Stage("Ranking"))
	if err != nil {
		return nil, err
	}
	r := &RankResult{Scores: NodeValues{g.IDs, numeric.Float32s(scores)}, Steps: steps, Converged: change <= structure.Settled, Damping: req.Damping, GraphEcho: echo}
	if req.Damping < 1 {
		r.Error = new(req.Damping / (1 - req.Damping) * change)
	}
	if !r.Converged {
		r.Notes = append(r.Notes, fmt.Sprintf("The scores were still moving by %.2g a step after %d steps. A smaller damping settles sooner.", change, steps))
	}
	for _, v := range structure.Ranking(scores)[:min(req.Top, g.Nodes())] {
		r.Ranking = append(r.Ranking, RankedNode{g.IDs[v], scores[v], g.In().Degree(v)})
	}
	surfer.Approach(scores, 40, func(law []float64, distance float64) {
		if g.Nodes() <= structureFrameNodes {
			r.Frames = append(r.Frames, numeric.Float32s(law))
		}
		if r.Distance = append(r.Distance, distance); req.Damping < 1 {
			r.Bound = append(r.Bound, 2*math.Pow(req.Damping, float64(len(r.Bound))))
		}
	})
	r.At, r.Jumps = surfer.Wander(2000, rng.New(req.RNG, "surfer"))
	return r, nil
}
