package cli

import (
	"bytes"
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"testing"

	"cascadelab/engine/api"
	"cascadelab/internal/testfiles"
)

const pitfalls = "../engine/graphio/testdata/pitfalls/"

// execute runs a line of words. A word that starts with @ is a file of the pitfalls.
func execute(t *testing.T, stdin []byte, line string) (out, errOut string, status int) {
	var stdout, stderr bytes.Buffer
	args := strings.Fields(strings.ReplaceAll(line, " @", " "+pitfalls))
	status = Run(t.Context(), args, Streams{In: bytes.NewReader(stdin), Out: &stdout, Err: &stderr})
	return stdout.String(), stderr.String(), status
}

type answer struct {
	Mean, Stderr, Certified float64
	K                       int
	Seeds, Notes            []string
}

func ask(t *testing.T, stdin []byte, line string) (a answer) {
	t.Helper()
	out, errOut, status := execute(t, stdin, line+" --json")
	if err := json.Unmarshal([]byte(out), &a); err != nil || status != 0 || errOut != "" {
		t.Fatalf("%s: status %d, %v, %s", line, status, err, errOut)
	}
	return a
}

// The values were worked out by hand; the README beside the files gives the faults that they stand for.
func TestSpreadingPitfalls(t *testing.T) {
	for _, c := range []struct {
		line string
		want float64
		note string
	}{
		{"weights-over-one.csv --model ic --seeds ash", 2.25, "divided by the largest"},
		{"weights-over-one.csv --model ic --seeds ash --scale tries", 1.759533, "one try"},
		{"lt-sum-over-one.csv --model lt --seeds ash", 1.6, `"cedar" sum to 1.5`},
		{"lt-sum-over-one.csv --model ic --seeds ash", 1.9, ""},
		{"two-active-neighbours.csv --model ic --seeds ash,birch", 2.75, ""},
		{"two-active-neighbours.csv --model lt --seeds ash,birch", 3, ""},
		{"per-direction-probability.csv --model ic --seeds hub", 5, ""},
		{"per-direction-probability.csv --model ic --seeds ash", 2, ""},
		{"reversed-pair.csv --model ic --seeds z", 1.6, ""},
		{"reversed-pair.csv --model ic --seeds m", 1.7, ""},
		{"reversed-pair.csv --model ic --seeds a", 1.3, ""},
		{"matrix-isolated.csv --seeds lone", 1, ""},
		{"per-direction-probability.csv --model ic --seeds hub --immunized ash", 4, ""},
		{"per-direction-probability.csv --model lt --seeds ash --cut hub,ash", 1, ""},
	} {
		for _, how := range []string{" --exact", " --runs 40000"} {
			got := ask(t, nil, "spread @"+c.line+how)
			if math.Abs(got.Mean-c.want) > 4*got.Stderr+1e-6 || !strings.Contains(strings.Join(got.Notes, " "), c.note) {
				t.Errorf("%s%s: got %+v, want %v and a note with %q", c.line, how, got, c.want, c.note)
			}
		}
	}
	if got := ask(t, nil, "seeds @matrix-isolated.csv --k 5%"); got.K != 1 || len(got.Seeds) != 1 || !strings.Contains(strings.Join(got.Notes, " "), "k = 1") {
		t.Errorf("5%% of 4 nodes: %+v", got)
	}
}

// The references are means of 10,000 runs of an independent simulator.
func TestNetHEPT(t *testing.T) {
	data := testfiles.Shared(t, "graphs/nethept.txt.gz")
	top := strings.Join(ask(t, data, "seeds - --k 50 --method degree").Seeds, ",")
	for fields, want := range map[string]struct{ degree, stderr, best float64 }{
		"--model ic": {849.4, 0.9, 964.5}, "--model lt": {1185.7, 1.4, 1296.4}, "--model ic --weights 0.1": {798.6, 0.6, 974.0},
	} {
		if got := ask(t, data, "spread - --runs 4000 --seeds "+top+" "+fields); math.Abs(got.Mean-want.degree) > 4*math.Hypot(got.Stderr, want.stderr) {
			t.Errorf("%s: the best connected reach %v, want %v", fields, got.Mean, want.degree)
		}
		chosen := ask(t, data, "seeds - --k 50 "+fields)
		if got := ask(t, data, "spread - --runs 4000 --seeds "+strings.Join(chosen.Seeds, ",")+" "+fields); got.Mean < 0.985*want.best || chosen.Certified < 0.7 {
			t.Errorf("%s: seeds certified to %v reach %v, and the best known %v", fields, chosen.Certified, got.Mean, want.best)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"spread --network village --seeds Oak,Nobody":                       `no node "Nobody"`,
		"spread --network village --seeds Oak --immunized Oak":              `"Oak" is immunized`,
		"spread --network village --seeds Oak --cut Oak,Teak":               `no edge from "Oak" to "Teak"`,
		"spread --network village --seeds Oak --weights 1.5":                "probability",
		"spread --network village --seeds Oak --weights 0.5":                `"Oak" sum to`,
		"spread --network village --seeds Oak --weights file":               "no weights",
		"spread --network village --seeds Oak --runs 0":                     "runs is 0",
		"spread --network village --seeds":                                  "--seeds needs a value",
		"spread --network village":                                          "name the nodes",
		"spread @lt-sum-over-one.csv --seeds ash --scale none":              `"cedar" sum to 1.5`,
		"spread @weights-over-one.csv --seeds ash --scale none":             "not a probability",
		"seeds --network village --k 41":                                    "from 1 to 40",
		"seeds --network village --k 0":                                     "from 1 to 40",
		"seeds --network village --epsilon NaN":                             "not a number",
		"seeds --network village --model flu":                               "choose from",
		"seeds --network village --seed 3":                                  `no field "seed"`,
		"info --network complete,nodes=2000000":                             "may have",
		"edit --network ring --edits [{\"do\":\"weights\",\"value\":1e39}]": "is past 1e+30",
		"attack --network ring --arcs nothing":                              "is not JSON",
		"export --network ring --x [1e39]":                                  "wrong kind or size",
		"export --network ring --x 1e39":                                    "within reach",
		"marginals --lattice 99 --method glauber --sweeps 1e8":              "the limit is 1e+13",
		"correlations --lattice 99 --sweeps 1e8":                            "fewer sweeps",
		"magnetization --lattice 30 --sweeps 1e8":                           "fewer sweeps",
		"errorcurve --bits 60000 --words 1e6":                               "fewer words",
		"satcurve --variables 2e6 --trials 1e6":                             "fewer trials",
		"learncurve --network lesmis --samples 3e5 --trials 1e4":            "fewer trials",
		"walkcurve --network ring,nodes=2000 --functions 1000":              "fewer functions",
		"rootcurve --p 0.1,0.6":                                             "p is 0.6, but must be from 0 to 0.5",
		"rootcurve --p " + strings.Repeat("0,", 1001):                       "at most 1000",
		"info -":                            "standard input",
		"info missing.txt":                  "missing.txt",
		"info":                              "no network",
		"infos":                             `no operation "infos"; did you mean info?`,
		"seeds --network village --eps 0.1": "did you mean --epsilon?",
		"seeds --network village -k 99":     "k is 99",
	} {
		if out, errOut, status := execute(t, nil, line); status == 0 || out != "" || !strings.Contains(errOut, want) {
			t.Errorf("%s: status %d, output %q, error %q; want an error with %q", line, status, out, errOut, want)
		}
	}
}

func TestFlagsTakeEitherForm(t *testing.T) {
	one, _, _ := execute(t, nil, "spread @bom.csv --directed --seeds ash --try-chance 0.2 --json")
	other, _, _ := execute(t, nil, "spread --json=true --directed=true --tryChance=0.2 --seeds=ash @bom.csv")
	if one != other || !strings.Contains(one, `"directed":true`) {
		t.Errorf("got %s and %s", one, other)
	}
}

func TestTablesKeepNamesAsText(t *testing.T) {
	graph := []byte("source,target\n=1+1,b\n=1+1,c\n")
	if out, _, _ := execute(t, graph, "seeds - --k 1 --csv"); !strings.Contains(out, "'=1+1") {
		t.Errorf("a formula was left live in %q", out)
	}
	if out, errOut, _ := execute(t, graph, "spread - --seeds \x1b[2J"); strings.Contains(out+errOut, "\x1b") {
		t.Errorf("an escape reached the terminal in %q", out+errOut)
	}
}

func TestNotesOfADocumentGoToStandardError(t *testing.T) {
	for _, op := range []string{"export", "edit"} {
		out, errOut, status := execute(t, nil, op+" @matrix-isolated.csv --as csv")
		if status != 0 || strings.Contains(out, "without edges") || !strings.Contains(errOut, "without edges (1 of 4)") {
			t.Errorf("%s: status %d, output %q, error %q", op, status, out, errOut)
		}
	}
}

func TestTablesShowAnEstimateInOneCell(t *testing.T) {
	const line = "compare --network village --seeds Fir --methods degree --runs 100"
	if out, _, _ := execute(t, nil, line); !regexp.MustCompile(`\ndegree .* -?[\d.]+ \(-?[\d.]+ to -?[\d.]+\) `).MatchString(out) {
		t.Errorf("got %s", out)
	}
	if out, _, _ := execute(t, nil, line+" --csv"); !strings.Contains(out, "lead.mean,lead.stderr") {
		t.Errorf("got %s", out)
	}
}

func TestBoundsStayBelowTheWhole(t *testing.T) {
	for _, fields := range []string{"--k 12", "--k 12 --bound false", "--budget 20"} {
		var got struct{ Value, UpperBound, Area float64 }
		out, errOut, _ := execute(t, nil, "cameras --json --spacing 2 "+fields)
		if err := json.Unmarshal([]byte(out), &got); err != nil || got.UpperBound > got.Area || got.UpperBound < got.Value {
			t.Errorf("%s: %+v %s", fields, got, errOut)
		}
	}
}

func TestEveryOperationExplainsEveryField(t *testing.T) {
	for _, op := range api.Operations() {
		out, _, status := execute(t, nil, op.Name+" --help")
		for _, field := range op.Fields() {
			if !op.PageOnly && (status != 0 || field.Help == "" || !strings.Contains(strings.Join(strings.Fields(out), " "), field.Help)) {
				t.Errorf("%s --help does not explain %s", op.Name, field.Name)
			}
		}
	}
}
