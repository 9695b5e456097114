//go:build !core

package api

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cascadelab/engine/exercise"
)

var updateAnswers = flag.Bool("answers", false, "solve the lessons' exercises in full, and write their answers files")

// A lessonFile is a draft whose lesson is spelled out, so that a misspelt field is found.
type lessonFile struct {
	exercise.Draft
	Lesson struct {
		Steps []struct {
			Title, Predict, Run, Explain string
			Options                      []string
			Answer                       int
			Scenario, Then               exercise.Scene
			Checks                       []struct {
				exercise.Query
				Is     any
				Within float64
			}
		}
		Sources []string
	} `json:"lesson"`
}

// TestLessons goes through every lab's lesson files.
func TestLessons(t *testing.T) {
	paths, _ := filepath.Glob("../../web/labs/*/lesson*.json")
	if len(paths) == 0 {
		t.Fatal("no lesson was found")
	}
	for _, path := range paths {
		lab := filepath.Base(filepath.Dir(path))
		t.Run(lab+strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), "lesson"), ".json"), func(t *testing.T) {
			t.Parallel()
			var file lessonFile
			readStrictly(t, path, &file)
			if file.Lab != lab || len(file.Lesson.Steps) == 0 || len(file.Lesson.Sources) == 0 || len(file.Exercises) < 2 {
				t.Error("a lesson file names its lab, and has steps, sources and at least two exercises")
			}
			engine := exerciseEngine(t.Context(), &Job{Session: &Session{}}, "")
			checkLessonSteps(t, engine, &file)
			checkLessonExercises(t, engine, &file.Draft, filepath.Join(filepath.Dir(path), strings.Replace(filepath.Base(path), "lesson", "answers", 1)))
		})
	}
}

func readStrictly(t *testing.T, path string, value any) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = exercise.Decode(text, value)
	}
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
}

// checkLessonSteps opens every scene, and computes the figures that the text quotes.
func checkLessonSteps(t *testing.T, engine exercise.Engine, file *lessonFile) {
	for _, step := range file.Lesson.Steps {
		if step.Title == "" || step.Predict == "" || step.Run == "" || step.Explain == "" || len(step.Options) < 2 || step.Answer >= len(step.Options) {
			t.Errorf("step %q needs a title, predict, options, answer, run and explain", step.Title)
		}
		w, err := step.Scenario.With(step.Then).Whole(file.Lab)
		if err != nil {
			t.Fatalf("step %q: %v", step.Title, err)
		}
		stage := engine.Stage(w)
		for _, check := range step.Checks {
			_, got, err := stage.Ask(&check.Query, nil)
			x, isNumber := got.(float64)
			want, _ := check.Is.(float64)
			if err != nil || isNumber && math.Abs(x-want) > check.Within || !isNumber && exerciseJSON(got) != exerciseJSON(check.Is) {
				t.Errorf("step %q: %s gives %v at %s (error %v), and the lesson says %v", step.Title, check.Op, got, check.Path, err, check.Is)
			}
		}
	}
}

func exerciseJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// checkLessonExercises holds each stored reference against the engine as it is now.
func checkLessonExercises(t *testing.T, engine exercise.Engine, draft *exercise.Draft, answersPath string) {
	answers := map[string]exercise.Reference{}
	if !*updateAnswers {
		readStrictly(t, answersPath, &answers)
		for i, e := range draft.Exercises {
			stored, ok := answers[e.Title]
			if !ok {
				t.Fatalf("%q has no stored answer; run this test with -answers", e.Title)
			}
			draft.Exercises[i].References = []exercise.Reference{stored}
		}
	}
	set, err := engine.Make(draft, exercise.DefaultEffort)
	if err != nil {
		t.Fatal(err)
	}
	for i := range set.Exercises {
		e := &set.Exercises[i]
		p, err := engine.Problem(e, 0)
		if err != nil {
			t.Fatal(err)
		}
		judge := func(answer any) exercise.Result {
			r, err := p.Judge(answer)
			if err != nil || r.Fault != "" {
				t.Errorf("%q: the answer %s is not scored: %v %s", e.Title, exerciseJSON(answer), err, r.Fault)
			}
			return r
		}
		stored := e.References[0]
		answers[e.Title] = stored
		right, wrong := judge(stored.Answer), judge(draft.Exercises[i].Wrong)
		if right.Mark != 100 || exerciseJSON(right.Score) != exerciseJSON(stored.Score) {
			t.Errorf("%q: the reference scores %s, and %s is stored: the draws or the exercise have changed", e.Title, exerciseJSON(right.Score), exerciseJSON(stored.Score))
		}
		if wrong.Solved || len(e.Hints) == 0 {
			t.Errorf("%q: it needs hints, and a wrong answer that does not pass; this one earns %v", e.Title, wrong.Mark)
		}
		// A quick solution must exist, and must not beat a reference that is called optimal.
		fresh, err := p.Solve(0)
		if err != nil {
			t.Fatalf("%q: %v", e.Title, err)
		}
		again := judge(fresh.Answer)
		if again.Mark <= wrong.Mark || stored.Optimal && again.Mark == 100 && math.Abs(*again.Score-*stored.Score) > 1e-9*math.Abs(*stored.Score) {
			t.Errorf("%q: solved afresh it earns %v with %s, and the wrong answer earns %v", e.Title, again.Mark, exerciseJSON(again.Score), wrong.Mark)
		}
		t.Logf("%q: reference %s scores %s (optimal: %v); solved quickly %v, wrong %v", e.Title, right.Text, exerciseJSON(stored.Score), stored.Optimal, again.Mark, wrong.Mark)
	}
	if *updateAnswers {
		text, _ := json.MarshalIndent(answers, "", "  ")
		if err := os.WriteFile(answersPath, append(text, '\n'), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
