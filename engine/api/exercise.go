//go:build !core

package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"cascadelab/engine/exercise"
	"cascadelab/engine/graphio"
	"cascadelab/engine/scenario"
)

var (
	_ = define(Operation{Name: "exercises", Help: "turn a draft of exercises into a link for students"}, exerciseMake)
	_ = define(Operation{Name: "exerciseSet", Help: "check a set of exercises, and name it", PageOnly: true}, exerciseSet)
	_ = define(Operation{Name: "exerciseStart", Help: "give the scenario that a student starts from", PageOnly: true}, exerciseStart)
	_ = define(Operation{Name: "exerciseCheck", Help: "score one answer", PageOnly: true}, exerciseCheck)
	_ = define(Operation{Name: "handin", Help: "write a student's answers as a hand-in code"}, exerciseHandIn)
	_ = define(Operation{Name: "scene", Help: "turn a lesson's scene into a link", PageOnly: true}, exerciseScene)
)

// ExercisesRequest holds a draft.
type ExercisesRequest struct {
	File   *File  `json:"file" arg:"1" help:"the draft, as JSON; a lab's lesson.json is one"`
	Site   string `json:"site" default:"http://127.0.0.1:8080/" help:"the address of the playground"`
	Effort int    `json:"effort" default:"2000" min:"0" max:"1000000" help:"about how many answers the search for each reference may try"`
}

// ExercisesResult is a frozen set and its link.
type ExercisesResult struct {
	ExerciseSetResult
	LinkResult
	// Notes tell the author what the link gives away, and how much the variants differ.
	Notes []string `json:"notes"`
}

// Remarks returns the notes.
func (r *ExercisesResult) Remarks() []string { return r.Notes }

func exerciseMake(ctx context.Context, job *Job, req *ExercisesRequest) (*ExercisesResult, error) {
	if req.File == nil {
		return nil, errors.New("give the file of a draft")
	}
	text, err := graphio.Text(*req.File)
	if err != nil {
		return nil, err
	}
	var draft exercise.Draft
	if err := exercise.Decode([]byte(text), &draft); err != nil {
		return nil, fmt.Errorf("%s is no draft of exercises: %w", req.File.Name, err)
	}
	engine := exerciseEngine(ctx, job, "Finding the reference answers")
	set, err := engine.Make(&draft, req.Effort)
	if err != nil {
		return nil, err
	}
	fragment, err := (&scenario.Whole{Scenario: set.Carrier()}).Link()
	if err != nil {
		return nil, fmt.Errorf("these exercises are too large for one link, of at most %d characters; split them, or use smaller networks and files", scenario.MaxLinkLength)
	}
	site, _, _ := strings.Cut(req.Site, "#")
	notes, err := engine.Audit(set)
	return &ExercisesResult{ExerciseSetResult{set.ID(), set}, LinkResult{site + "#" + fragment, fragment}, notes}, err
}

// OnSet is embedded in the request of an operation on a set of exercises.
type OnSet struct {
	File *File  `json:"file" arg:"1" help:"the exercises: their scenario file, or a text file that holds their link"`
	Link string `json:"link" help:"their link, in place of a file"`
	Set  string `json:"set" help:"the set as JSON, in place of either"`
}

func (r *OnSet) set() (*exercise.Set, error) {
	link := r.Link
	switch {
	case r.Set != "":
		return exercise.ParseSet([]byte(r.Set))
	case link != "":
	case r.File == nil:
		return nil, errors.New("give the exercises, as a file or as --link")
	case scenario.IsArchive(r.File.Data) || strings.HasSuffix(r.File.Name, ".cascadelab"):
		w, err := scenarioOfFile(*r.File)
		if err != nil {
			return nil, err
		}
		return exercise.SetIn(w.Scenario)
	default:
		var err error
		if link, err = graphio.Text(*r.File); err != nil {
			return nil, err
		}
	}
	w, err := scenario.ParseLink(link)
	if err != nil {
		return nil, fmt.Errorf("the exercises cannot be read: %w", err)
	}
	return exercise.SetIn(w.Scenario)
}

// ExerciseSetResult is a set that has been checked.
type ExerciseSetResult struct {
	ID  string        `json:"id"`
	Set *exercise.Set `json:"set"`
}

func exerciseSet(_ context.Context, _ *Job, req *OnSet) (*ExerciseSetResult, error) {
	set, err := req.set()
	if err != nil {
		return nil, err
	}
	return &ExerciseSetResult{set.ID(), set}, nil
}

// OnExercise names one student's version of one exercise.
type OnExercise struct {
	OnSet
	At      int    `json:"at" min:"0" help:"the exercise, counted from 0"`
	Student string `json:"student" help:"the name that draws the variant; without one, the author's own scenario"`
}

func (r *OnExercise) problem(ctx context.Context, job *Job) (*exercise.Problem, error) {
	set, err := r.set()
	if err != nil {
		return nil, err
	}
	if r.At >= len(set.Exercises) {
		return nil, fmt.Errorf("the set has no exercise %d", r.At+1)
	}
	variant := 0
	if r.Student != "" {
		variant = set.VariantOf(r.Student)
	}
	return exerciseEngine(ctx, job, "Scoring").Problem(&set.Exercises[r.At], variant)
}

// ExerciseStartResult is a scenario, as the fragment of a link.
type ExerciseStartResult struct {
	Fragment string `json:"fragment"`
	Lab      string `json:"lab"`
}

func exerciseStart(ctx context.Context, job *Job, req *OnExercise) (*ExerciseStartResult, error) {
	p, err := req.problem(ctx, job)
	if err != nil {
		return nil, err
	}
	fragment, err := p.Whole.Link()
	return &ExerciseStartResult{fragment, p.Whole.Scenario.Lab}, err
}

// ExerciseCheckRequest brings an answer, or the scenario that holds one.
type ExerciseCheckRequest struct {
	OnExercise
	Answer   string `json:"answer" help:"as JSON"`
	Scenario string `json:"scenario" help:"as JSON"`
}

// ExerciseCheckResult is how an answer did against the reference.
type ExerciseCheckResult struct {
	exercise.Result
	Reference exercise.Reference `json:"reference"`
	// ReferenceText is the reference answer in words, and Placed the same as the scenario would hold it.
	ReferenceText string `json:"referenceText"`
	Placed        any    `json:"placed"`
}

func exerciseCheck(ctx context.Context, job *Job, req *ExerciseCheckRequest) (*ExerciseCheckResult, error) {
	p, err := req.problem(ctx, job)
	if err != nil {
		return nil, err
	}
	answer, err := req.answer(p)
	if err != nil {
		return nil, err
	}
	result, err := p.Judge(answer)
	reference := p.References[p.Variant]
	return &ExerciseCheckResult{result, reference, p.Describe(reference.Answer), p.Placed(reference.Answer)}, err
}

func (r *ExerciseCheckRequest) answer(p *exercise.Problem) (answer any, err error) {
	if r.Scenario == "" {
		err = json.Unmarshal([]byte(cmp.Or(r.Answer, "null")), &answer)
		return answer, err
	}
	s, err := scenario.Accept([]byte(r.Scenario))
	if err != nil {
		return nil, err
	}
	return p.AnswerIn(s)
}

// HandInRequest holds a student's answers.
type HandInRequest struct {
	OnSet
	Student string `json:"student" help:"the student's name"`
	Answers string `json:"answers" help:"a JSON list with one answer, or null, for each exercise"`
}

// HandInResult is a hand-in code.
type HandInResult struct {
	Code string `json:"code"`
}

// Content returns the code on a line of its own.
func (r *HandInResult) Content() []byte { return []byte(r.Code + "\n") }

func exerciseHandIn(_ context.Context, _ *Job, req *HandInRequest) (*HandInResult, error) {
	set, err := req.set()
	if err != nil {
		return nil, err
	}
	h := exercise.HandIn{Name: req.Student, Set: set.ID()}
	if json.Unmarshal([]byte(req.Answers), &h.Answers) != nil || len(h.Answers) != len(set.Exercises) {
		return nil, fmt.Errorf("answers must be a JSON list of %d: one answer, or null, for each exercise", len(set.Exercises))
	}
	code, err := h.Code()
	return &HandInResult{code}, err
}

// SceneRequest holds a scene of a lesson.
type SceneRequest struct {
	Lab     string         `json:"lab"`
	Scene   exercise.Scene `json:"scene"`
	Changes exercise.Scene `json:"changes"`
}

func exerciseScene(_ context.Context, _ *Job, req *SceneRequest) (*ExerciseStartResult, error) {
	w, err := req.Scene.With(req.Changes).Whole(req.Lab)
	if err != nil {
		return nil, err
	}
	fragment, err := w.Link()
	return &ExerciseStartResult{fragment, w.Scenario.Lab}, err
}
