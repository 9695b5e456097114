package phylo

import (
	"slices"
	"strings"
	"testing"
)

var sameAlignment = []string{
	">one\nAACC-A\n>two\nCCAAAC\n",
	"My sequences\n\n> one \nag ty\nn r\n\n;note\n>two\nuugg\nac",
	">one\n1100?1\n>two\n001110\n",
	" 2 6\none  AACC-A\ntwo CCAAAC\n",
	"2 6 I\none AAC\ntwo CCA\n\nC-A\nAAC\n",
	"2 6\none AAC\ntwo CCA\n\none C-A\ntwo AAC\n",
	"2 6\none AAC\nC-A\ntwo CCA\nAAC\n",
	"2 6\none\nAACC-A\ntwo\nCCAAAC\n",
	"#NEXUS\n[a [nested] note]\nBEGIN DATA; DIMENSIONS NTAX = 2 NCHAR=6; FORMAT GAP=- SYMBOLS=\"A C\";\nMATRIX\n'one' A{AG}C [x]\nC(A,C)A\ntwo CCAAAC;\nEND;",
	"#nexus\nbegin taxa; dimensions ntax=2; taxlabels one two; end;\nbegin characters; dimensions nchar=6; format interleave missing=0;\nmatrix\none AAC\ntwo CCA\n\none C0A\ntwo AAC\n;end;",
}

func TestFormatsAgree(t *testing.T) {
	for _, text := range sameAlignment {
		if a, err := ReadAlignment("f", text); err != nil || a.FASTA() != ">one\nAACCNA\n>two\nCCAAAC\n" {
			t.Errorf("%q gives %+v, %v", text, a, err)
		}
	}
	for text, want := range map[string]string{
		"2 4\nHomo sapieACGT\nPan       ..T.\n":                                                ">Homo sapie\nACAC\n>Pan\nACCC\n",
		"#NEXUS begin data; dimensions nchar=2; format matchchar=.; matrix\n'it''s' AC\nb .A;": ">it's\nAC\n>b\nAA\n",
	} {
		if a, err := ReadAlignment("f", text); err != nil || a.FASTA() != want {
			t.Errorf("%q gives %+v, %v", text, a, err)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	const nexus = "#NEXUS\nbegin data;\ndimensions ntax=2 nchar=4;\nmatrix\n"
	for text, want := range map[string]string{
		">a\nAC\n>b\nACG\n>c\nACG":     `line 1: "a" has 2 sites where 3`,
		">a\nAC\n\n>a\nAC":             `line 4: the name "a" was already used on line 1`,
		">a\nAC\n>b\nA7":               `line 4: '7'`,
		">a\nMKLVEF\n>b\nMKLIEF":       "line 2: these letters look like protein",
		">a\nAC\n>b\n--":               `line 3: "b" has no known site`,
		"ACGTACGTACGT\n>b\nAC":         "line 1: an alignment starts",
		"3 4\na ACGT\nb ACGT":          "line 1: 3 sequences are announced",
		"2 4\na ACGT\nb ACG":           `line 3: "b" has 3 sites`,
		"2 4\na ACGT\nb ACGT\nc ACGT":  "line 4: there is more",
		"99999 4\na ACGT":              "line 1: an alignment may have at most",
		nexus + "a ACG\nbee ACGT\n;":   `line 5: "a" has 3 sites`,
		nexus + "a ACG\nb ACGT\n;":     `line 5: "a" has 3 sites`,
		nexus + "a ACGT\n;":            "line 6: the matrix has 1 sequences",
		nexus + "a ACGT\n[b\nACGT\n;":  "line 6: a comment opens",
		"#NEXUS\nbegin trees;\nend;\n": "line 3: the file ends without a MATRIX",
	} {
		if _, err := ReadAlignment("f", text); err == nil || !strings.Contains(err.Error(), "f, "+want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"(a,\n(b,c);": "line 2: a comma or", "(a,\nb:x);": `line 2: the length "x"`, "(a,\n\na);": "line 3: two leaves",
		"(a,,b);": "line 1: a leaf has no name", "(a,b);\n(a,b);": "line 2: there is more", "(a,'b);": "line 1: a quote",
		strings.Repeat("(", 1e6): "line 1: a tree may have", "": "line 1: a Newick tree starts",
	} {
		if _, err := ReadNewick("f", text); err == nil || !strings.Contains(err.Error(), "f, "+want) {
			t.Errorf("%.20q gives %v, want %s", text, err, want)
		}
	}
}

const ornateTree = "[&U] ( 'a,''b':1e-2, (Homo sapiens:2,((c:1):2))95:0.5[x],\nd )root;"

func TestNewickRoundTrip(t *testing.T) {
	if got := parse(t, ornateTree).Newick(); got != "('a,''b':0.01,d:0,('Homo sapiens':2,c:3):0.5);" {
		t.Error(got)
	}
}

func FuzzReaders(f *testing.F) {
	for _, text := range append(sameAlignment, ornateTree) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if a, err := ReadAlignment("f", text); err == nil {
			rebuild(t, Method{Name: "cherries"}, a)
		}
		if tree, err := ReadNewick("f", text); err == nil && len(tree.Names) > 1 && slices.Max(tree.Length) < 1e29 && slices.Min(tree.Length) > -1e29 {
			if RobinsonFoulds(tree, parse(t, tree.Newick(), tree.Names...)) != 0 {
				t.Errorf("%q changes when written", text)
			}
		}
	})
}
