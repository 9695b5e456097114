package phylo

import (
	"math"
	"slices"
	"testing"

	"cascadelab/engine/rng"
	"cascadelab/internal/testfiles"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func parse(t *testing.T, text string, names ...string) *Tree {
	t.Helper()
	tree, err := ReadNewick("t", text)
	if err == nil && names != nil {
		tree, err = tree.Over(names)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func rebuild(t *testing.T, m Method, a *Alignment) (*Tree, History) {
	t.Helper()
	h, err := m.Rebuild(t.Context(), a, nil)
	if err != nil {
		t.Fatal(err)
	}
	tree, _ := h.Tree(a.Names)
	return tree, h
}

// pathLengths returns the exact distances between all the nodes.
func pathLengths(t *Tree) [][]float64 {
	d := make([][]float64, len(t.Parent))
	for u := t.root(); u >= 0; u-- {
		d[u] = make([]float64, len(d))
		for v := u + 1; v <= t.root(); v++ {
			d[u][v] = t.Length[u] + d[t.Parent[u]][v]
			d[v][u] = d[u][v]
		}
	}
	return d
}

// enumerate sums over every state of a complete tree whose root is +1.
func enumerate(depth int, p float64, opinion func([]int32) []float64) (right float64) {
	states := make([]int32, 2<<depth-1)
	for flips := range 1 << (len(states) - 1) {
		chance := 1.0
		states[0] = 1
		for v := 1; v < len(states); v++ {
			flip := flips >> (v - 1) & 1
			states[v], chance = states[(v-1)/2]*int32(1-2*flip), chance*[]float64{1 - p, p}[flip]
		}
		if x := opinion(states[len(states)/2:])[0]; math.Abs(x) < 1e-12 {
			right += chance / 2
		} else if x > 0 {
			right += chance
		}
	}
	return right
}

func TestRootGuesses(t *testing.T) {
	for i, want := range [][3]float64{{0.9, 0.9, 0.9}, {0.8776, 0.8776, 0.8776}, {0.863670528, 0.851560704, 0.863670528}} {
		near(t, "majority", MajorityAccuracy(i+1, 0.1), want[0], 1e-12)
		near(t, "parsimony", ParsimonyAccuracy(i+1, 0.1), want[1], 1e-12)
		for j, opinion := range []func([]int32) []float64{Majority, Parsimony, func(l []int32) []float64 { return Likelihood(l, 0.1) }} {
			near(t, "enumerated accuracy", enumerate(i+1, 0.1, opinion), want[j], 1e-11)
		}
		best, _ := LikelihoodAccuracy(t.Context(), i+1, 0.1, 4000, 1)
		near(t, "simulated likelihood", best.Mean, want[2], 4*best.Stderr+1e-12)
	}
	near(t, "posterior", (1+Likelihood([]int32{1, 1, 1, -1}, 0.1)[0])/2, 73./82, 1e-12)
	near(t, "majority below the transition", MajorityAccuracy(10, 0.1), 0.820390, 1e-6)
	near(t, "majority above it", MajorityAccuracy(10, 0.2), 0.552224, 1e-6)
	near(t, "the transition", FlipChance(CriticalLength), 0.146447, 1e-6)
	near(t, "the constant", KestenStigum, 0.146447, 1e-6)
	if ParsimonyAccuracy(2000, 0.12) < 0.6 || ParsimonyAccuracy(2000, 0.13) > 0.5001 {
		t.Error("parsimony does not fail between 0.12 and 0.13")
	}
}

func TestQuartet(t *testing.T) {
	d := make([][]float64, 4)
	for i, row := range [][]float64{{0, .26, .212, .284}, {.26, 0, .284, .338}, {.212, .284, 0, .26}, {.284, .338, .26, 0}} {
		for _, differ := range row {
			d[i] = append(d[i], -math.Log(1-2*differ))
		}
	}
	sums, best, middle := FourPoint(d)
	for i, want := range []float64{1.467938, 1.678659, 1.678659} {
		near(t, "sum", sums[i], want, 1e-6)
	}
	near(t, "middle edge", middle, -math.Log(0.9), 1e-12)
	h, _ := NeighbourJoining(t.Context(), d)
	tree, _ := h.Tree([]string{"a", "b", "c", "d"})
	if got := tree.Newick(); best != 0 || got != "(c:0.2231,d:0.5108,(a:0.2231,b:0.5108):0.1054);" || !tree.Separates(2, 3, 0, 1) || tree.Separates(0, 2, 1, 3) {
		t.Errorf("split %d, tree %s", best, got)
	}
	for text, want := range map[string]int{"((a,c),(b,d));": 2, "(a,(b,(c,d)));": 0, "((a,b),(c,d));": 0, "(a,b,c,d);": 1} {
		if got := RobinsonFoulds(tree, parse(t, text, tree.Names...)); got != want {
			t.Errorf("the distance from %s is %d, want %d", text, got, want)
		}
	}
}

func TestFakeCherry(t *testing.T) {
	exact := pathLengths(parse(t, "((a:0.1,x:0.2):0.1,b:0.1,(c:0.1,d:0.1):0.1);"))
	a, x, b, c, e := &node{id: 0}, &node{id: 1}, &node{id: 2}, &node{id: 3}, &node{id: 4}
	d := metric(func(u, v *node) float64 { return exact[u.id][v.id] })
	blind := d.test(a, b, []*node{c, e})
	a.length, _ = d.lengths(blind, 0.05)
	near(t, "blind score", blind.score, 0.1, 1e-12)
	near(t, "length", a.length, 0.2, 1e-12)
	near(t, "intrusion", d.intrusion(a, b, x), 0.1, 1e-12)
	near(t, "score with the intruder", d.test(a, b, []*node{c, e, x}).score, -0.1, 1e-12)
}

func TestJoiningIsExactOnTreeDistances(t *testing.T) {
	for n := 2; n < 40; n++ {
		truth := Generate([]string{"random", "complete", "caterpillar"}[n%3], n, 0.01, 1, rng.Key(n))
		want, d := pathLengths(truth), pathLengths(truth)[:n]
		for i := range d {
			d[i] = d[i][:n]
		}
		h, _ := NeighbourJoining(t.Context(), d)
		tree, _ := h.Tree(truth.Names)
		for i, row := range pathLengths(tree)[:n] {
			near(t, "path", row[0], want[i][0], 1e-9)
		}
		if RobinsonFoulds(truth, parse(t, tree.Newick(), truth.Names...)) != 0 {
			t.Errorf("%d leaves: got %s", n, tree.Newick())
		}
	}
}

func TestEvolvedDistances(t *testing.T) {
	truth := Generate("random", 6, 0.05, 0.3, 1)
	a, _, _ := Evolve(truth, 200_001, 1)
	for v := range 6 {
		got, _ := a.Distance(0, v)
		near(t, "distance", got, pathLengths(truth)[0][v], 0.03)
	}
}

func TestMethodsFindSmallTrees(t *testing.T) {
	for _, n := range []int{2, 3, 4, 8, 32} {
		truth := Generate("complete", n, 0.1, 0.2, rng.Key(n))
		a, _, _ := Evolve(truth, 5000, 1)
		for _, name := range []string{"nj", "levels", "cherries"} {
			tree, _ := rebuild(t, Method{Name: name}, a)
			if RobinsonFoulds(tree, truth) != 0 {
				t.Errorf("%s misses the tree of %d leaves", name, n)
			}
			near(t, name+" path", pathLengths(tree)[0][1], pathLengths(truth)[0][1], 0.2)
		}
	}
}

func TestUndoingRepairsFakeCherries(t *testing.T) {
	var with, without, caught int
	for trial := range 12 {
		truth := Generate("random", 64, 0.1, 0.25, rng.New(trial, "tree"))
		a, _, _ := Evolve(truth, 4000, rng.New(trial, "sites"))
		tree, h := rebuild(t, Method{Name: "cherries", Bounds: Bounds{0.1, 0.25}}, a)
		blind, _ := rebuild(t, Method{Name: "cherries", Bounds: Bounds{0.1, 0.25}, NoUndo: true}, a)
		with, without = with+RobinsonFoulds(tree, truth), without+RobinsonFoulds(blind, truth)
		if h.MarkFakes(truth); slices.ContainsFunc(h, func(s Step) bool { return s.Kind == "undo" && s.Fake }) {
			caught++
		}
	}
	if with > 0 || without == 0 || caught == 0 {
		t.Errorf("%d wrong splits with undoing, %d without, fakes caught in %d trees", with, without, caught)
	}
}

func TestNoiseStillGivesATree(t *testing.T) {
	for n := 4; n < 50; n += 5 {
		a, _, _ := Evolve(Generate("caterpillar", n, 0.001, 2, rng.Key(n)), n*n/10, 1)
		for _, name := range []string{"nj", "levels", "cherries"} {
			if tree, _ := rebuild(t, Method{Name: name}, a); len(parse(t, tree.Newick(), a.Names...).Parent) != 2*n-2 {
				t.Errorf("%s gives %s", name, tree.Newick())
			}
		}
	}
}

func TestSitesNeededJumpAtTheTransition(t *testing.T) {
	growth := func(length float64) float64 {
		small, _ := Method{Name: "levels"}.SitesNeeded(t.Context(), 8, length, 7, 1<<15, 1)
		large, _ := Method{Name: "levels"}.SitesNeeded(t.Context(), 64, length, 7, 1<<15, 1)
		return float64(large[3]) / float64(small[3])
	}
	if below, above := growth(0.15), growth(0.55); below > 8 || above < 16 {
		t.Errorf("eight times the leaves need %v times the sites below the transition, and %v above", below, above)
	}
}

// The tree and the distance are those recorded in the data folder's SOURCE.md.
func TestPrimates(t *testing.T) {
	for _, file := range []string{"primates.fasta", "primates.nex"} {
		a, err := ReadAlignment(file, string(testfiles.Shared(t, "inference/"+file)))
		if err != nil {
			t.Fatal(err)
		}
		d, _ := a.Distance(slices.Index(a.Names, "Homo_sapiens"), slices.Index(a.Names, "Pan"))
		near(t, "human to chimpanzee", d, 0.011223, 1e-6)
		want := parse(t, "(Gorilla,(Homo_sapiens,Pan),(Pongo,(Hylobates,((M_sylvanus,(M_fascicularis,(Macaca_fuscata,M_mulatta))),(Saimiri_sciureus,(Tarsius_syrichta,Lemur_catta))))));", a.Names...)
		for _, name := range []string{"nj", "cherries"} {
			if tree, _ := rebuild(t, Method{Name: name}, a); RobinsonFoulds(tree, want) != 0 {
				t.Errorf("%s gives %s", name, tree.Newick())
			}
		}
	}
}

func BenchmarkMethods(b *testing.B) {
	a, _, _ := Evolve(Generate("random", 256, 0.1, 0.25, 1), 4000, 1)
	for _, name := range []string{"nj", "levels", "cherries"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := (&Method{Name: name}).Rebuild(b.Context(), a, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
