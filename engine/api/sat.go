//go:build !core

package api

import (
	"cmp"
	"context"

	"cascadelab/engine/graphio"
	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/sat"
)

var (
	_ = define(Operation{Name: "cnf", Help: "write a random 3-SAT formula as a DIMACS file"}, satCNF)
	_ = define(Operation{Name: "sat", Help: "look for a solution of a DIMACS file or a random 3-SAT formula"}, satSolve)
	_ = define(Operation{Name: "satcurve", Help: "measure a method's success on random 3-SAT against density"}, satCurve)
	_ = define(Operation{Name: "surveys", Help: "trace the messages of a formula sweep by sweep", PageOnly: true}, satSurveys)
)

// RandomFormulas describes random 3-SAT apart from its density.
type RandomFormulas struct {
	Variables int  `json:"variables" default:"200" min:"3" max:"2000000" help:"the variables of a random formula"`
	Planted   bool `json:"planted" help:"draw only clauses that a hidden assignment satisfies"`
	RNG       int  `json:"rng" default:"1" help:"the random seed"`
}

// OnFormula is embedded in the request of every operation on one formula.
type OnFormula struct {
	File    *File   `json:"file" arg:"1" help:"a DIMACS CNF file (default: a random 3-SAT formula)"`
	Density float64 `json:"density" default:"3.8" min:"0" max:"1000" help:"the clauses per variable of a random formula"`
	RandomFormulas
}

// FormulaEcho is embedded in a result to describe the formula.
type FormulaEcho struct {
	Variables int     `json:"variables"`
	Clauses   int     `json:"clauses"`
	Density   float64 `json:"density"`
	RNG       int     `json:"rng"`
}

func (r *OnFormula) formula() (f *sat.Formula, echo FormulaEcho, err error) {
	var text string
	if r.File == nil {
		f, err = sat.Random(r.Variables, r.Density, r.Planted, rng.New(r.RNG, "formula"))
	} else if text, err = graphio.Text(*r.File); err == nil {
		f, err = sat.ReadDIMACS(r.File.Name, text)
	}
	if err != nil {
		return nil, echo, err
	}
	return f, FormulaEcho{f.Variables, f.Clauses(), float64(f.Clauses()) / float64(max(1, f.Variables)), r.RNG}, nil
}

// CNFRequest asks for a formula.
type CNFRequest struct {
	OnFormula
	Diagram bool `json:"diagram" help:"also lay out its factor graph, if it has at most 3000 nodes (with --json)"`
}

// CNFResult is a formula as a file and, if asked for, as variables and then clauses to
// draw. Like every trace, the diagram leaves out repeated literals and clauses that always hold.
type CNFResult struct {
	Text     string   `json:"text"`
	Diagram  *Diagram `json:"diagram,omitempty"`
	Literals []int32  `json:"literals,omitempty"` // the signed literal on each edge of the diagram
	FormulaEcho
}

// Content returns the DIMACS file.
func (r *CNFResult) Content() []byte { return []byte(r.Text) }

func satSigned(literals []sat.Literal) []int32 {
	signed := make([]int32, len(literals))
	for i, l := range literals {
		signed[i] = l.Signed()
	}
	return signed
}

func satCNF(ctx context.Context, _ *Job, req *CNFRequest) (*CNFResult, error) {
	f, echo, err := req.formula()
	if err != nil {
		return nil, err
	}
	r := &CNFResult{Text: f.DIMACS(), FormulaEcho: echo}
	if f = f.Tidy(); req.Diagram && f.Drawable() {
		clauses := make([][]int32, f.Clauses())
		for a := range clauses {
			for _, l := range f.Clause(int32(a)) {
				clauses[a] = append(clauses[a], l.Variable())
			}
		}
		r.Diagram, r.Literals = factorDiagram(ctx, f.Variables, clauses, "c"), satSigned(f.Literals)
	}
	return r, ctx.Err()
}

// SatTuning holds what the methods can be told.
type SatTuning struct {
	Rho      float64 `json:"rho" default:"1" min:"0" max:"1" help:"sp: from belief propagation at 0 to survey propagation at 1"`
	Noise    float64 `json:"noise" default:"0.567" min:"0" max:"1" help:"WalkSAT's chance of a random flip"`
	Flips    *int    `json:"flips" min:"0" max:"2e9" help:"the most flips of WalkSAT (default 2000 per variable, from 200000 to 100 million)"`
	Sweeps   int     `json:"sweeps" default:"1000" min:"1" max:"1e6" help:"the most sweeps for messages to converge"`
	Fraction float64 `json:"fraction" default:"0.01" min:"0" max:"1" help:"the share of the free variables that a round of decimation sets, at least one"`
}

func (t SatTuning) options(method sat.Method, variables, seed int) sat.Options {
	flips := cmp.Or(t.Flips, new(sat.DefaultFlips(variables)))
	return sat.Options{Method: method, Rho: t.Rho, Noise: t.Noise, Flips: *flips, Sweeps: t.Sweeps, Fraction: t.Fraction, Key: rng.New(seed, "sat")}
}

// rhoOf returns the ρ that a method uses, if any.
func (t SatTuning) rhoOf(method sat.Method) *float64 {
	return map[sat.Method]*float64{sat.Beliefs: new(0.0), sat.Surveys: &t.Rho}[method]
}

// SatRequest asks for a solution.
type SatRequest struct {
	OnFormula
	Method sat.Method `json:"method" default:"auto" options:"auto,pure,unit,walksat,wp,bp,sp" help:"pure literals, unit clauses, WalkSAT, or decimation by warning, belief or survey propagation; auto tries walksat and sp"`
	SatTuning
	Trace bool `json:"trace" help:"return the steps (with --json)"`
}

// SatResult holds a verified solution, or none: that is "unknown", never "unsatisfiable".
type SatResult struct {
	Status  string     `json:"status"` // "satisfied" or "unknown"
	Summary string     `json:"summary"`
	Method  sat.Method `json:"method"` // that gave the result
	Rho     *float64   `json:"rho,omitempty"`
	Fixed   int        `json:"fixed"` // variables set before any WalkSAT
	Left    int        `json:"left"`  // clauses unsatisfied at the end
	Sweeps  int        `json:"sweeps"`
	Flips   int        `json:"flips"`
	FormulaEcho
	Assignment []int      `json:"assignment"`
	Trace      *sat.Trace `json:"trace,omitempty" table:"-"`
}

func satSolve(ctx context.Context, job *Job, req *SatRequest) (*SatResult, error) {
	f, echo, err := req.formula()
	if err != nil {
		return nil, err
	}
	opt := req.options(req.Method, f.Variables, req.RNG)
	opt.Trace, opt.Progress = req.Trace, func(stage string, done float64) { job.Report(Progress{Stage: stage, Done: done}) }
	o, err := sat.Solve(ctx, f, opt)
	if err != nil {
		return nil, err
	}
	r := &SatResult{"unknown", o.Story, o.Method, req.rhoOf(o.Method), o.Fixed, o.Left, o.Sweeps, o.Flips, echo, []int{}, o.Trace}
	if o.Assignment != nil {
		r.Status = "satisfied"
	}
	for _, l := range o.Assignment {
		r.Assignment = append(r.Assignment, int(l.Signed()))
	}
	return r, nil
}

// SatCurveRequest asks for a method's success at several densities.
type SatCurveRequest struct {
	RandomFormulas
	Method sat.Method `json:"method" default:"walksat" options:"auto,pure,unit,walksat,wp,bp,sp" help:"as for sat"`
	SatTuning
	Densities []float64 `json:"densities" min:"0" max:"1000" help:"the densities to try (default: twelve from 1 to 4.6)"`
	Trials    int       `json:"trials" default:"10" min:"1" max:"1e6" help:"how many formulas to try at each"`
}

// SatCurveResult is a curve of success against density.
type SatCurveResult struct {
	Points    []sat.Point    `json:"points"`
	Landmarks []sat.Landmark `json:"landmarks"` // none for planted formulas
	Method    sat.Method     `json:"method"`
	Rho       *float64       `json:"rho,omitempty"`
	Trials    int            `json:"trials"`
	Partial   bool           `json:"partial,omitempty"`
	RandomFormulas
}

func satCurve(ctx context.Context, job *Job, req *SatCurveRequest) (*SatCurveResult, error) {
	if len(req.Densities) == 0 {
		req.Densities = []float64{1, 1.5, 1.75, 2, 2.5, 3, 3.5, 3.8, 4, 4.2, 4.4, 4.6}
	}
	if err := checkWork("trials, densities or variables", req.Trials, req.Variables, len(req.Densities)+int(3*numeric.Sum(req.Densities))); err != nil {
		return nil, err
	}
	landmarks := sat.Landmarks()
	if req.Planted {
		landmarks = landmarks[:0]
	}
	with := func(points []sat.Point, partial bool) *SatCurveResult {
		return &SatCurveResult{points, landmarks, req.Method, req.rhoOf(req.Method), req.Trials, partial, req.RandomFormulas}
	}
	opt := req.options(req.Method, req.Variables, req.RNG)
	return traceCurve(ctx, job, "Solving", req.Densities, with, func(density float64, progress parallel.Progress) (sat.Point, error) {
		return sat.Measure(ctx, req.Variables, density, req.Planted, req.Trials, opt, progress)
	})
}

// SurveysRequest asks for the messages of a whole formula, from a random start.
type SurveysRequest struct {
	OnFormula
	Method sat.Method `json:"method" default:"sp" options:"wp,bp,sp" help:"warning, belief or survey propagation"`
	Rho    float64    `json:"rho" default:"1" min:"0" max:"1" help:"sp: from belief propagation at 0 to survey propagation at 1"`
	Sweeps int        `json:"sweeps" default:"100" min:"0" max:"1000" help:"the most sweeps"`
}

// SurveysResult is a trace of message passing.
type SurveysResult struct {
	Sweeps    []sat.Snapshot `json:"sweeps"` // from the start
	Converged bool           `json:"converged"`
	Vanished  bool           `json:"vanished"` // no clause asks for anything at the end
	FormulaEcho
}

func satSurveys(ctx context.Context, _ *Job, req *SurveysRequest) (*SurveysResult, error) {
	f, echo, err := req.formula()
	if err != nil {
		return nil, err
	}
	sweeps, converged := sat.Watch(ctx, f.Tidy(), sat.Options{Method: req.Method, Rho: req.Rho, Sweeps: req.Sweeps, Key: rng.New(req.RNG, "sat")})
	return &SurveysResult{sweeps, converged, sweeps[len(sweeps)-1].Strongest < sat.Trivial, echo}, ctx.Err()
}
