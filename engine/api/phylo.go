//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"cascadelab/engine/phylo"
	"cascadelab/engine/rng"
)

var (
	_ = define(Operation{Name: "phylogeny", Help: "rebuild a tree from aligned sequences"}, phylogeny)
	_ = define(Operation{Name: "evolve", Help: "run the CFN model down a tree and write the sequences"}, phyloEvolve)
	_ = define(Operation{Name: "quartet", Help: "split four sequences by the four-point method"}, phyloQuartet)
	_ = define(Operation{Name: "treedistance", Help: "count the splits in which two trees differ (Robinson-Foulds)"}, treeDistance)
)

// PhylogenyRequest asks for the tree behind an alignment.
type PhylogenyRequest struct {
	OnAlignment
	Method string `json:"method" default:"nj" options:"nj,levels,cherries" help:"neighbour joining, level by level (for complete trees), or blindfolded cherry picking"`
	Undo   bool   `json:"undo" default:"true" help:"let cherry picking undo the cherries that prove fake"`
}

// PhylogenyResult holds an unrooted tree and how it was built.
type PhylogenyResult struct {
	Newick string `json:"newick"`
	Method string `json:"method"`
	// Distance is the Robinson–Foulds distance from the true tree, out of Maximum.
	Distance *int `json:"distance,omitempty"`
	Maximum  *int `json:"maximum,omitempty"`
	// Saturated counts the pairs of leaves that are too far apart to measure.
	Saturated int `json:"saturated"`
	// Forced counts the joins that failed the cherry test, and Undone the collisions.
	Forced   *int          `json:"forced,omitempty"`
	Undone   *int          `json:"undone,omitempty"`
	Shortest *float64      `json:"shortest,omitempty"`
	Longest  *float64      `json:"longest,omitempty"`
	Tree     *TreeDrawing  `json:"tree" table:"-"`
	Truth    *TreeDrawing  `json:"truth,omitempty" table:"-"`
	Steps    phylo.History `json:"steps" table:"-"`
	// Numbers holds, for each node of Tree, the number that it has in Steps.
	Numbers []int32 `json:"numbers" table:"-"`
	AlignmentEcho
}

func phylogeny(ctx context.Context, job *Job, req *PhylogenyRequest) (*PhylogenyResult, error) {
	data, err := req.alignment()
	if err != nil {
		return nil, err
	}
	method := phylo.Method{Name: req.Method, Bounds: phylo.Bounds{Shortest: req.Shortest, Longest: req.Longest}, NoUndo: !req.Undo, Key: rng.New(req.RNG, "ties")}
	steps, err := method.Rebuild(ctx, data.Alignment, job.Stage("Building the tree"))
	if err != nil {
		return nil, err
	}
	tree, numbers := steps.Tree(data.Names)
	r := &PhylogenyResult{
		Newick: tree.Newick(), Method: req.Method, Tree: phyloDraw(tree, data.truth),
		Steps: append(phylo.History{}, steps...), Numbers: numbers, AlignmentEcho: data.echo,
	}
	if data.truth != nil {
		r.Steps.MarkFakes(data.truth)
		r.Truth, r.Distance, r.Maximum = phyloDraw(data.truth, tree), new(phylo.RobinsonFoulds(tree, data.truth)), new(2*max(0, r.Leaves-3))
	}
	forced, undone := 0, 0
	for _, s := range steps {
		if s.Forced {
			forced++
		} else if s.Kind == "undo" && s.Witnesses != nil {
			undone++
		}
	}
	if req.Method != "nj" {
		r.Forced = &forced
	}
	if req.Method == "cherries" {
		r.Undone, r.Shortest, r.Longest = &undone, &method.Bounds.Shortest, &method.Bounds.Longest
	}
	if req.Method == "levels" && (bits.OnesCount(uint(r.Leaves)) != 1 || forced > r.Leaves/8) {
		r.Notes = append(r.Notes, "Level by level assumes a complete binary tree, and these sequences do not look like one. Try nj or cherries.")
	}
	if _, r.Saturated, err = data.Distances(ctx); r.Saturated > 0 && req.Method == "nj" {
		r.Notes = append(r.Notes, fmt.Sprintf("Some pairs of sequences (%d) are no more alike than chance, so deep branches may be wrong.", r.Saturated))
	}
	return r, err
}

// EvolveRequest asks for simulated sequences.
type EvolveRequest struct {
	Tree *File `json:"tree" arg:"1" help:"a Newick tree with lengths (default: generate one)"`
	Evolution
	Format string `json:"format" default:"fasta" options:"fasta,newick" help:"print the sequences or their tree"`
}

// EvolveResult holds a tree and the sequences at its leaves.
type EvolveResult struct {
	FASTA  string       `json:"fasta"`
	Newick string       `json:"newick"`
	Tree   *TreeDrawing `json:"tree"`
	// States holds, for each of the first 64 sites, every node's state: 1 for A and 0 for C.
	States [][]int32 `json:"states"`
	// Pairs compare the sequences with their tree, for the pairs among up to 20 leaves.
	Pairs  []EvolvedPair `json:"pairs"`
	Format string        `json:"format"`
	AlignmentEcho
}

// An EvolvedPair has the length of the path between two leaves, and its estimate from their sequences.
type EvolvedPair struct {
	Path      float64 `json:"path"`
	Distance  float64 `json:"distance"`
	Saturated bool    `json:"saturated"`
}

// Content returns the file in the chosen format.
func (r *EvolveResult) Content() []byte {
	if r.Format == "newick" {
		return []byte(r.Newick + "\n")
	}
	return []byte(r.FASTA)
}

func phyloEvolve(_ context.Context, _ *Job, req *EvolveRequest) (*EvolveResult, error) {
	data, err := (&OnAlignment{Tree: req.Tree, Evolution: req.Evolution}).alignment()
	if err != nil {
		return nil, err
	}
	states := make([][]int32, min(64, data.Sites))
	for site := range states {
		for _, word := range data.first {
			states[site] = append(states[site], int32(word>>site&1))
		}
	}
	pairs := []EvolvedPair{}
	for u := range min(20, len(data.Names)) {
		for v := range u {
			distance, saturated := data.Distance(u, v)
			pairs = append(pairs, EvolvedPair{data.truth.Path(u, v), distance, saturated})
		}
	}
	return &EvolveResult{data.FASTA(), data.truth.Newick(), phyloDraw(data.truth, nil), states, pairs, req.Format, data.echo}, nil
}

// QuartetRequest names four sequences.
type QuartetRequest struct {
	OnAlignment
	Names NodeList `json:"names" help:"the four sequences (default: the first four)"`
}

// QuartetResult holds the three possible splits, and the six distances behind them.
type QuartetResult struct {
	// Split is the best one: its first two names against its last two. It is Tied if another is as good.
	Split  NodeList `json:"split"`
	Tied   bool     `json:"tied"`
	Middle float64  `json:"middle"` // the length of the edge between the pairs
	// Correct says whether the true tree, if it is known, has the split.
	Correct *bool          `json:"correct,omitempty"`
	Newick  string         `json:"newick"`
	Splits  []QuartetSplit `json:"splits"`
	Pairs   []QuartetPair  `json:"pairs"`
	Growth  []QuartetSums  `json:"growth" table:"-"`
	Tree    *TreeDrawing   `json:"tree" table:"-"`
	AlignmentEcho
}

// QuartetSums are the sums of the three splits, from the first sites alone.
type QuartetSums struct {
	Sites int        `json:"sites"`
	Sums  [3]float64 `json:"sums"`
}

// A QuartetSplit has the sum of the distances within its two pairs.
type QuartetSplit struct {
	Left  NodeList `json:"left"`
	Right NodeList `json:"right"`
	Sum   float64  `json:"sum"`
}

// A QuartetPair is the distance between two sequences.
type QuartetPair struct {
	Names     NodeList `json:"names"`
	Distance  float64  `json:"distance"`
	Saturated bool     `json:"saturated"`
}

func phyloQuartet(ctx context.Context, _ *Job, req *QuartetRequest) (*QuartetResult, error) {
	data, err := req.alignment()
	if err != nil {
		return nil, err
	}
	names := req.Names
	if len(names) == 0 {
		names = data.Names[:min(4, len(data.Names))]
	}
	if len(names) != 4 {
		return nil, fmt.Errorf("a quartet needs four sequences, not %d", len(names))
	}
	r := &QuartetResult{AlignmentEcho: data.echo}
	var leaves [4]int
	d := make([][]float64, 4)
	for i, name := range names {
		if leaves[i], d[i] = slices.Index(data.Names, name), make([]float64, 4); leaves[i] < 0 {
			return nil, fmt.Errorf("names: there is no sequence %q", name)
		}
		for j := range i {
			if leaves[j] == leaves[i] {
				return nil, fmt.Errorf("names: %q is given twice", name)
			}
			x, saturated := data.Distance(leaves[i], leaves[j])
			d[i][j], d[j][i], r.Pairs = x, x, append(r.Pairs, QuartetPair{NodeList{names[j], name}, x, saturated})
		}
	}
	sums, best, middle := phylo.FourPoint(d)
	for i, p := range phylo.Pairings {
		r.Splits = append(r.Splits, QuartetSplit{NodeList{names[p[0]], names[p[1]]}, NodeList{names[p[2]], names[p[3]]}, sums[i]})
		r.Tied = r.Tied || i != best && sums[i] < sums[best]+1e-10
	}
	r.Split, r.Middle = slices.Concat(r.Splits[best].Left, r.Splits[best].Right), middle
	if p := phylo.Pairings[best]; data.truth != nil {
		r.Correct = new(data.truth.Separates(leaves[p[0]], leaves[p[1]], leaves[p[2]], leaves[p[3]]))
	}
	for sites := 0; sites < data.Sites; {
		sites = min(data.Sites, max(10, sites+sites/4))
		early, _, err := data.Excerpt(leaves[:], sites).Distances(ctx)
		if err != nil {
			return nil, err
		}
		sums, _, _ := phylo.FourPoint(early)
		r.Growth = append(r.Growth, QuartetSums{sites, sums})
	}
	steps, err := phylo.NeighbourJoining(ctx, d) // on four leaves it is the four-point method
	if err != nil {
		return nil, err
	}
	tree, _ := steps.Tree(names)
	r.Newick, r.Tree = tree.Newick(), phyloDraw(tree, nil)
	return r, nil
}

// TreeDistanceRequest holds two trees on the same leaves.
type TreeDistanceRequest struct {
	Tree   *File  `json:"tree" arg:"1" help:"a Newick tree"`
	Other  *File  `json:"other" arg:"2" help:"another, with the same leaves"`
	First  string `json:"first" help:"the first tree as text, if it has no file"`
	Second string `json:"second" help:"the second tree as text, if it has no file"`
}

// TreeDistanceResult compares the trees without their roots.
type TreeDistanceResult struct {
	Distance int          `json:"distance"`
	Maximum  int          `json:"maximum"`
	Leaves   int          `json:"leaves"`
	Tree     *TreeDrawing `json:"tree" table:"-"`
	Other    *TreeDrawing `json:"other" table:"-"`
}

func (r *TreeDistanceRequest) trees() (a, b *phylo.Tree, err error) {
	if r.Tree == nil && r.First == "" || r.Other == nil && r.Second == "" {
		return nil, nil, errors.New("give two trees in Newick")
	}
	first := cmp.Or(r.Tree, &File{Name: "First tree", Data: []byte(r.First)})
	if a, err = phyloRead(first, phylo.ReadNewick); err != nil {
		return nil, nil, err
	}
	b, err = phyloReadOver(cmp.Or(r.Other, &File{Name: "Second tree", Data: []byte(r.Second)}), a.Names, first.Name)
	return a, b, err
}

func treeDistanceWithout(a, b *phylo.Tree, pruned []int32) TreeDistanceResult {
	quarrel, leaves := phylo.QuarrelWithout(a, b, pruned), len(a.Names)-len(pruned)
	r := TreeDistanceResult{quarrel.Distance, 2 * max(0, leaves-3), leaves, phyloDraw(a, nil), phyloDraw(b, nil)}
	r.Tree.Unshared, r.Other.Unshared = quarrel.Unshared[0], quarrel.Unshared[1]
	return r
}

func treeDistance(_ context.Context, _ *Job, req *TreeDistanceRequest) (*TreeDistanceResult, error) {
	a, b, err := req.trees()
	if err != nil {
		return nil, err
	}
	return new(treeDistanceWithout(a, b, nil)), nil
}
