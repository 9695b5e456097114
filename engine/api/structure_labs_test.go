//go:build !core

package api

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestWalksAndStructureOnOddNetworks(t *testing.T) {
	for _, network := range []string{"star,nodes=1", "star,nodes=2", "star,nodes=70", "ring,nodes=4", "erdos-renyi,nodes=30,degree=1", "erdos-renyi,nodes=5,degree=0", "lesmis"} {
		for _, line := range []string{
			"walks steps=20 runs=4 patience=100", "walks steps=20 runs=4 patience=100 function=degree gamma=1e30",
			"walks steps=20 runs=4 function=painted", "walkcurve functions=1 smoothness=2", "spectrum", "rank", "isomorphic",
			"learn samples=20", "learn samples=2 method=chowliu", "cluster", "cluster k=3",
		} {
			if _, err := try[any](t.Context(), ask(line+" network="+network)); err != nil && !strings.Contains(err.Error(), "too few connected nodes") {
				t.Errorf("%s on %s: %v", line, network, err)
			}
		}
	}
}

func TestWalksNameNodesOfTheWholeNetwork(t *testing.T) {
	r := must[WalksResult](t, ask("walks values=9,9,1,2,3 start=a smoothness=2 steps=200", "file", "x y\na b\nb c\n"))
	if fmt.Sprint(r.Summits, r.Outside, r.Fastest) != "[c] [0 1]exponential" || math.Abs(*r.Walks[2].Exact-3.5) > 1e-9 {
		t.Errorf("summits %v, outside %v, fastest %s in %v steps", r.Summits, r.Outside, r.Fastest, *r.Walks[2].Exact)
	}
	if trace := r.Walks[0].Trace; trace.At[0] != 2 || trace.At[trace.Found] != 4 {
		t.Errorf("the trace is %v", trace)
	}
}

func TestEvolvedFilesGiveTheirTreeBack(t *testing.T) {
	made := must[EvolveResult](t, ask("evolve leaves=24 sites=4000"))
	for _, method := range []string{"nj", "cherries"} {
		r := must[PhylogenyResult](t, ask("phylogeny method="+method, "file", made.FASTA, "tree", made.Newick))
		apart := must[TreeDistanceResult](t, ask("treedistance", "tree", r.Newick, "other", made.Newick))
		if *r.Distance != 0 || apart.Distance != 0 || len(r.Numbers) != len(r.Tree.Parent) {
			t.Errorf("%s is %d splits off", method, *r.Distance)
		}
		must[PhylogenyResult](t, ask("phylogeny method="+method, "file", ">alone\nAC\n"))
		must[PhylogenyResult](t, ask("phylogeny method="+method, "file", "5 1\na A\nb A\nc A\nd A\ne A\n"))
	}
	if r := must[QuartetResult](t, ask("quartet", "tree", "((a:0.2,c:0.5):0.2,b:0.2,d:0.5);")); fmt.Sprint(r.Split, *r.Correct) != "[a c b d] true" {
		t.Errorf("the split is %v", r.Split)
	}
}

func TestEvolvedDistancesFollowThePaths(t *testing.T) {
	pairs := must[EvolveResult](t, ask("evolve sites=100000", "tree", "((a:0.1,b:0.2):0.3,c:0.4);")).Pairs
	for i, want := range []float64{0.3, 0.8, 0.9} {
		if math.Abs(pairs[i].Path-want) > 1e-12 || math.Abs(pairs[i].Distance-want) > 0.03 {
			t.Errorf("pair %d is %+v, want %v", i, pairs[i], want)
		}
	}
}

func TestQuartetGrowthMatchesShorterSequences(t *testing.T) {
	for _, point := range must[QuartetResult](t, ask("quartet sites=200")).Growth {
		for i, split := range must[QuartetResult](t, ask(fmt.Sprint("quartet sites=", point.Sites))).Splits {
			if split.Sum != point.Sums[i] {
				t.Errorf("%d sites give the sum %v, but the growth has %v", point.Sites, split.Sum, point.Sums[i])
			}
		}
	}
}

func TestNeighbourhoodsBeatChowLiuOnCycles(t *testing.T) {
	points := must[LearnCurveResult](t, ask("learncurve samples=5000 trials=10")).Points
	if points[0].Recovered.Mean != 1 || points[1].Recovered.Mean != 0 {
		t.Errorf("the points are %+v", points)
	}
	if r := must[LearnResult](t, ask("learn network=grid,rows=4,columns=4 coupling=0.4")); *r.Score != (LearnScore{Right: 24}) {
		t.Errorf("the grid's score is %+v", *r.Score)
	}
}

func TestWalksTreesAndStructureRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"walks network=grid,rows=50,columns=50 exact=true": "limited to 2000 nodes",
		"walks network=ring values=1,2":                    "2 heights for 24 nodes",
		"walks network=ring attribute=age":                 `no numbers called "age"`,
		"phylogeny leaves=2000 sites=10 method=cherries":   "limited to 1024 sequences",
		"phylogeny leaves=4096 sites=1000000":              "at most 4096 sequences and 200 million",
		"quartet names=t1,t2,t3,t3":                        "given twice",
		"root leaves=1,1,1":                                "a complete tree has",
		"rank network=communities,outside=0 damping=1":     "not unique",
		"learn network=ring,nodes=3000":                    "too many",
	} {
		if _, err := try[any](t.Context(), ask(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", line, err, want)
		}
	}
}
