//go:build !core

package api

import (
	"cmp"
	"errors"
	"fmt"

	"cascadelab/engine/graphio"
	"cascadelab/engine/phylo"
	"cascadelab/engine/rng"
)

// Evolution describes simulated sequences.
type Evolution struct {
	Shape    string  `json:"shape" default:"random" options:"random,complete,caterpillar" help:"the shape of a simulated tree"`
	Leaves   int     `json:"leaves" default:"16" min:"2" max:"4096" help:"the leaves of a simulated tree"`
	Sites    int     `json:"sites" default:"1000" min:"1" max:"10000000" help:"the sites to simulate"`
	Shortest float64 `json:"shortest" min:"0.000001" max:"10" help:"the least edge length (default 0.1 in a simulation; for cherry picking on a file, estimated)"`
	Longest  float64 `json:"longest" min:"0.000001" max:"10" help:"the greatest edge length (default 0.25 in a simulation; for cherry picking on a file, estimated)"`
	RNG      int     `json:"rng" default:"1" help:"the random seed"`
}

// OnAlignment is embedded in the request of an operation on sequences.
type OnAlignment struct {
	File *File `json:"file" arg:"1" help:"a FASTA, PHYLIP or NEXUS alignment (default: simulate one)"`
	Tree *File `json:"tree" arg:"2" help:"the true tree in Newick: to compare with or, with no alignment, to simulate along"`
	Evolution
}

// AlignmentEcho tells how [OnAlignment] was resolved.
type AlignmentEcho struct {
	Leaves    int      `json:"leaves"`
	Sites     int      `json:"sites"`
	Simulated bool     `json:"simulated"`
	RNG       int      `json:"rng"`
	Notes     []string `json:"notes"`
}

// A TreeDrawing numbers the leaves first, and every node before its parent.
type TreeDrawing struct {
	Names  []string  `json:"names"`  // of the leaves
	Parent []int32   `json:"parent"` // −1 for the root, which is last
	Depth  []float32 `json:"depth"`  // the distance from the root
	Row    []float32 `json:"row"`    // leaves have the rows 0, 1, …, and no edges cross
	// Unshared are the nodes whose edge the tree that it is compared with lacks.
	Unshared []int32 `json:"unshared,omitempty"`
}

func phyloDraw(t, other *phylo.Tree) *TreeDrawing {
	d := &TreeDrawing{Names: t.Names, Parent: t.Parent}
	d.Depth, d.Row = t.Layout()
	if other != nil {
		d.Unshared, _ = other.Lacks(t.Splits())
	}
	return d
}

func phyloRead[T any](file *File, read func(name, text string) (*T, error)) (*T, error) {
	text, err := graphio.Text(*file)
	if err != nil {
		return nil, err
	}
	return read(file.Name, text)
}

// phyloData is an alignment, with its tree if that is known.
type phyloData struct {
	*phylo.Alignment
	truth *phylo.Tree
	first []uint64 // of a simulation: every node's states at the first 64 sites
	echo  AlignmentEcho
}

// evolve simulates along the tree in a file, or along a generated one, whose lengths it fills in.
func (e *Evolution) evolve(file *File) (data phyloData, err error) {
	if file != nil {
		if data.truth, err = phyloRead(file, phylo.ReadNewick); err != nil {
			return data, err
		}
		if cmp.Or(data.truth.Length...) == 0 {
			return data, fmt.Errorf("%s has no edge lengths to simulate with; write them as in (a:0.1,b:0.2)", file.Name)
		}
	} else {
		e.Longest = cmp.Or(e.Longest, max(0.25, e.Shortest))
		e.Shortest = cmp.Or(e.Shortest, min(0.1, e.Longest))
		data.truth = phylo.Generate(e.Shape, e.Leaves, e.Shortest, e.Longest, rng.New(e.RNG, "tree"))
	}
	data.Alignment, data.first, err = phylo.Evolve(data.truth, e.Sites, rng.New(e.RNG, "sites"))
	data.echo = AlignmentEcho{len(data.truth.Names), e.Sites, true, e.RNG, []string{}}
	return data, err
}

func (r *OnAlignment) alignment() (data phyloData, err error) {
	if r.Longest > 0 && r.Shortest > r.Longest {
		return data, errors.New("shortest cannot be more than longest")
	}
	if r.File == nil {
		return r.evolve(r.Tree)
	}
	if data.Alignment, err = phyloRead(r.File, phylo.ReadAlignment); err != nil {
		return data, err
	}
	data.echo = AlignmentEcho{len(data.Names), data.Sites, false, r.RNG, []string{}}
	if r.Tree != nil {
		data.truth, err = phyloReadOver(r.Tree, data.Names, r.File.Name)
	}
	return data, err
}

// phyloReadOver reads a tree that must have the leaves of another file.
func phyloReadOver(file *File, names []string, other string) (*phylo.Tree, error) {
	t, err := phyloRead(file, phylo.ReadNewick)
	if err != nil {
		return nil, err
	}
	if t, err = t.Over(names); err != nil {
		return nil, fmt.Errorf("%s does not match %s: %w", file.Name, other, err)
	}
	return t, nil
}
