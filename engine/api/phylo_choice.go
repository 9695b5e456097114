//go:build !core

package api

import (
	"context"
	"fmt"
	"slices"

	"cascadelab/engine/phylo"
	"cascadelab/engine/subset"
)

var (
	_ = define(Operation{Name: "witnesses", Help: "pick the leaves of a tree that tell the most about its root"}, phyloWitnesses)
	_ = define(Operation{Name: "rogues", Help: "prune the leaves that two trees disagree about most"}, phyloRogues)
)

// WitnessesRequest asks for leaves of the true tree or, if that is not known, of the neighbour-joining one.
type WitnessesRequest struct {
	OnAlignment
	Challenge
}

// WitnessesResult tells what one site of the chosen leaves says of the root.
type WitnessesResult struct {
	ChallengeChoice
	Score float64      `json:"score"` // the information, in bits
	Right float64      `json:"right"` // the chance that the best guess is right
	Tree  *TreeDrawing `json:"tree" table:"-"`
	Notes []string     `json:"notes"`
}

func phyloWitnesses(ctx context.Context, job *Job, req *WitnessesRequest) (*WitnessesResult, error) {
	if max(req.K, len(req.Mine)) > phylo.MaxWitnesses {
		return nil, fmt.Errorf("at most %d leaves can be chosen, since all their joint states are listed", phylo.MaxWitnesses)
	}
	req.Sites = 1 // of a simulation, only the tree is needed
	data, err := req.alignment()
	if err != nil {
		return nil, err
	}
	t, notes := data.truth, []string{}
	if t == nil || slices.Max(t.Length) == 0 {
		steps, err := (&phylo.Method{Name: "nj"}).Rebuild(ctx, data.Alignment, job.Stage("Building the tree"))
		if err != nil {
			return nil, err
		}
		t, _ = steps.Tree(data.Names)
		notes = append(notes, "The tree is by neighbour joining, which cannot place a root, so its last join stands for one.")
	}
	leaves, choice, err := req.choose(ctx, job, challengeNamed(t.Names, "leaf"), func() subset.Search {
		depth, _ := t.Layout()
		return subset.Search{
			Items:  subset.Ranked(len(t.Names), func(v int32) float64 { return -float64(depth[v]) }),
			Starts: [][]int32{t.Apart(req.K)},
			Trials: challengeTrials(40<<req.K + req.K*(500+4*len(t.Names))),
			Score: func(leaves []int32) float64 {
				information, _ := t.Testimony(leaves)
				return information
			},
		}
	})
	if err != nil {
		return nil, err
	}
	information, right := t.Testimony(leaves)
	return &WitnessesResult{choice, information, right, phyloDraw(t, nil), notes}, nil
}

// RoguesRequest asks for leaves to prune from two trees.
type RoguesRequest struct {
	TreeDistanceRequest
	Challenge
}

// RoguesResult holds Robinson–Foulds distances. The drawings mark what is unshared after the pruning.
type RoguesResult struct {
	ChallengeChoice
	Score  int `json:"score"` // Before less Distance
	Before int `json:"before"`
	TreeDistanceResult
}

func phyloRogues(ctx context.Context, job *Job, req *RoguesRequest) (*RoguesResult, error) {
	a, b, err := req.trees()
	if err != nil {
		return nil, err
	}
	n, before := len(a.Names), phylo.QuarrelWithout(a, b, nil)
	pruned, choice, err := req.choose(ctx, job, challengeNamed(a.Names, "leaf"), func() subset.Search {
		inA, inB := a.Suspicion(before.Unshared[0]), b.Suspicion(before.Unshared[1])
		return subset.Search{
			Items:  subset.Ranked(n, func(v int32) float64 { return inA[v] + inB[v] }),
			Trials: challengeTrials(n * (1000 + n/2)),
			Score: func(pruned []int32) float64 {
				return -float64(phylo.QuarrelWithout(a, b, slices.Sorted(slices.Values(pruned))).Distance)
			},
		}
	})
	if err != nil {
		return nil, err
	}
	after := treeDistanceWithout(a, b, pruned)
	return &RoguesResult{choice, before.Distance - after.Distance, before.Distance, after}, nil
}
