//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/netinfer"
)

var (
	_ = define(Operation{Name: "inferlinks", Help: "score links of your own, or a method's, on cascades"}, inferLinks)
	_ = define(Operation{Name: "followers", Help: "list who fell after a node in cascades", PageOnly: true}, inferFollowers)
)

// InferLinksRequest brings links or, with Edges, asks a method for them.
type InferLinksRequest struct {
	Inferring
	Links EdgeList `json:"links" help:"your one-way links, as from,to,from,to"`
	InferChoice
	By string `json:"by" default:"cases" options:"cases,truth" help:"the score: the infections that the links explain, or how many of them are true"`
}

// InferLinksResult scores links.
type InferLinksResult struct {
	Links EdgeList `json:"links"`
	Score float64  `json:"score"`
	// Optimal tells that a method's links are as many true ones as were asked for, or as there are.
	Optimal bool `json:"optimal,omitempty"`
	// Explained is NetInf's objective, in infections, of the Explainable ones that came after another.
	Explained   float64 `json:"explained"`
	Explainable int     `json:"explainable"`
	// Frame tells which links are true, if that is known.
	Frame InferFrame `json:"frame" table:"-"`
	InferringEcho
}

func (in *inferInput) find(field, id string) (int32, error) {
	v := slices.Index(in.set.IDs, id)
	if v < 0 {
		return 0, fmt.Errorf("%s: the cascades have no node %q", field, id)
	}
	return int32(v), nil
}

// edges returns the links of the request, once each, or else those of its method.
func (r *InferLinksRequest) edges(ctx context.Context, in *inferInput) (edges []netinfer.Edge, err error) {
	if r.Edges != nil && len(r.Links) > 0 {
		return nil, errors.New("give links or a number of edges, not both")
	}
	if r.Edges != nil {
		found, err := netinfer.Infer(ctx, in.set, r.options(in.opt))
		if err != nil {
			return nil, err
		}
		return r.of(found.Ranked, found.Suggested), nil
	}
	seen := map[netinfer.Edge]bool{}
	for _, link := range r.Links {
		from, errFrom := in.find("links", link[0])
		to, errTo := in.find("links", link[1])
		if err := errors.Join(errFrom, errTo); err != nil {
			return nil, err
		}
		if e := (netinfer.Edge{From: from, To: to}); !seen[e] {
			edges, seen[e] = append(edges, e), true
		}
	}
	return edges, nil
}

func inferLinks(ctx context.Context, job *Job, req *InferLinksRequest) (*InferLinksResult, error) {
	in, err := req.read(ctx, job)
	if err != nil {
		return nil, err
	}
	if req.By == "truth" && in.truth == nil {
		return nil, errors.New("true links cannot be counted without the true network: give it too, or score by the cases explained")
	}
	edges, err := req.edges(ctx, in)
	if err != nil {
		return nil, err
	}
	r := &InferLinksResult{Links: EdgeList{}, Frame: in.frame(in.truth, edges, edges), InferringEcho: in.echo}
	for _, e := range edges {
		r.Links = append(r.Links, [2]string{in.set.IDs[e.From], in.set.IDs[e.To]})
	}
	r.Explained, r.Explainable, err = netinfer.Explain(in.set, edges, in.opt)
	if r.Score = r.Explained; req.By == "truth" {
		correct := r.Frame.Accuracy.Correct
		r.Score, r.Optimal = float64(correct), req.Edges != nil && correct == min(*req.Edges, len(in.truth))
	}
	return r, err
}

// FollowersRequest names a node.
type FollowersRequest struct {
	Inferring
	Node string `json:"node"`
}

// FollowersResult is the evidence on the links that leave a node.
type FollowersResult struct {
	Cases     int             `json:"cases"`
	Followers []InferFollower `json:"followers"`
}

// An InferFollower is a [netinfer.Follower] by name.
type InferFollower struct {
	Node  string  `json:"node"`
	After int     `json:"after"`
	Next  int     `json:"next"`
	Delay float64 `json:"delay"`
}

func inferFollowers(ctx context.Context, job *Job, req *FollowersRequest) (*FollowersResult, error) {
	const most = 6
	in, err := req.read(ctx, job)
	if err != nil {
		return nil, err
	}
	u, err := in.find("node", req.Node)
	if err != nil {
		return nil, err
	}
	cases, followers := netinfer.Followers(in.set, u)
	r := &FollowersResult{cases, []InferFollower{}}
	for _, f := range followers[:min(most, len(followers))] {
		r.Followers = append(r.Followers, InferFollower{in.set.IDs[f.Node], f.After, f.Next, f.Delay})
	}
	return r, nil
}
