//go:build !core

package api

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"cascadelab/engine/exercise"
	"cascadelab/engine/sheet"
)

func courseFile(t *testing.T, name string) File {
	t.Helper()
	data, err := os.ReadFile("testdata/course/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return File{Name: name, Data: data}
}

// courseSet returns the version 1 fixture: seeds, a number, doses, an attacker and an option, in three variants.
func courseSet(t *testing.T) *exercise.Set {
	t.Helper()
	set, err := (&OnSet{File: new(courseFile(t, "link-v1.txt"))}).set()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func courseMark(t *testing.T, set *exercise.Set, files ...File) (*MarkResult, error) {
	t.Helper()
	return mark(t.Context(), &Job{Session: &Session{}}, &MarkRequest{OnSet{Set: exerciseJSON(set)}, files})
}

func courseCode(t *testing.T, id, name, answers string) string {
	t.Helper()
	h := exercise.HandIn{Name: name, Set: id}
	if err := json.Unmarshal([]byte(answers), &h.Answers); err != nil {
		t.Fatal(err)
	}
	code, err := h.Code()
	if err != nil {
		t.Fatal(err)
	}
	return code
}

// These files must never be written again: a class has handed in with them.
func TestVersionOneHandInsKeepTheirMarks(t *testing.T) {
	r, err := courseMark(t, courseSet(t), courseFile(t, "handins-v1.txt"))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := (sheet.Sheet{Tables: []sheet.Table{r.Gradebook}}).CSV(), courseFile(t, "marks-v1.csv").Data; string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEveryVariantIsSolvedByItsReference(t *testing.T) {
	made, err := exerciseMake(t.Context(), &Job{Session: &Session{}}, &ExercisesRequest{File: new(courseFile(t, "draft.json"))})
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range []string{"A", "B", "C", "D", "E", "F"} {
		var answers []any
		for _, e := range made.Set.Exercises {
			answers = append(answers, e.References[made.Set.VariantOf(name)].Answer)
		}
		r, err := courseMark(t, made.Set, File{Data: []byte(courseCode(t, made.ID, name, exerciseJSON(answers)))})
		if err != nil || *r.Rows[0].Mark != 100 {
			t.Errorf("student %d: %s, %v", i, exerciseJSON(r), err)
		}
	}
	w, err := scenarioOfLink(made.Set.Exercises[0].Link)
	if err != nil || len(w.Scenario.Seeds) > 0 {
		t.Errorf("the author's own seeds were given away: %v", err)
	}
}

func TestNoHandInIsDropped(t *testing.T) {
	set := courseSet(t)
	code := func(name, first, doses string) string {
		return courseCode(t, set.ID(), name, "["+first+",null,"+doses+",null,null]")
	}
	cases := []struct{ text, name, status, reason string }{
		{code("A", `["Elm","Oak","Oak"]`, "null"), "A", exercise.Marked, "exercise 2: there is no answer"},
		{code("a", `["Elm","Oak","Oak"]`, "null"), "a", exercise.Repeated, "the same"},
		{code("A", `["Fig"]`, "null"), "A", exercise.Repeated, "would earn"},
		{code("B", `["Oak"]`, "null")[:25], "B", exercise.Damaged, "cut short"},
		{code("B", `["Oak"]`, "null"), "B", exercise.Marked, ""},
		{code("C", `["Oak","Elm","Fig"]`, "null"), "C", exercise.OverBudget, "3 of a budget of 2"},
		{code("D", "null", `[{"node":"Yew","amount":1},{"node":"Rowan","amount":0.6}]`), "D", exercise.OverBudget, "1.6 of a budget of 1.5"},
		{code("E", `["Nobody"]`, `[{"node":"Yew","amount":-1}]`), "E", exercise.Invalid, "Nobody"},
		{code("F", `"Oak,Elm,Fig"`, `"[{\"node\":\"Yew\"},{\"node\":\"Rowan\"}]"`), "F", exercise.OverBudget, "no list of nodes"},
		{courseCode(t, "00000000", "G", "[1]"), "G", exercise.WrongExercise, "00000000"},
		{"Sorry, I forgot.", "file", exercise.Damaged, "no hand-in code"},
		{"", "file", exercise.Damaged, ""},
	}
	var files []File
	for _, c := range cases {
		files = append(files, File{Name: "file", Data: []byte(c.text)})
	}
	r, err := courseMark(t, set, files...)
	if err != nil || len(r.Rows) != len(cases) || r.Counted != 6 {
		t.Fatalf("%s, %v", exerciseJSON(r), err)
	}
	for i, c := range cases {
		if row := r.Rows[i]; row.Name != c.name || row.Status != c.status || !strings.Contains(row.Reason, c.reason) {
			t.Errorf("got %q, %q, %q; want %+v", row.Name, row.Status, row.Reason, c)
		}
	}
	if got, want := exerciseJSON(r.Exercises[0].Chosen), `[{"label":"Oak","nodes":["Oak"],"count":2},{"label":"Elm","nodes":["Elm"],"count":1}]`; got != want {
		t.Errorf("the class chose %s, want %s", got, want)
	}
}

func TestExercisesCannotAskForTooMuch(t *testing.T) {
	for want, spoil := range map[string]func(*exercise.Exercise){
		"cannot use this operation": func(e *exercise.Exercise) { e.Goal.Score.Op = "mark" },
		"runs at most":              func(e *exercise.Exercise) { e.Goal.Score.Request["runs"] = "1e7" },
		"may have 50000 nodes":      func(e *exercise.Exercise) { e.Goal.Score.Request["network"] = "star,nodes=50001" },
		"a reference answer":        func(e *exercise.Exercise) { e.References = nil },
		"blanks":                    func(e *exercise.Exercise) { e.Goal.Score.Request["x"] = strings.Fields(strings.Repeat("$state ", 99)) },
	} {
		set := courseSet(t)
		spoil(&set.Exercises[0])
		_, err := courseMark(t, set, File{Data: []byte(courseCode(t, set.ID(), "A", `[["Oak"],null,null,null,null]`))})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnAuthorsOwnAnswerHasNoVariants(t *testing.T) {
	draft := `{"variants":4,"goals":{"own":{"kind":"number"}},"exercises":[{"title":"a","prompt":"How many edges?","goal":"own","budget":1,"answer":70}]}`
	job := &Job{Session: &Session{}}
	made, err := exerciseMake(t.Context(), job, &ExercisesRequest{File: &File{Data: []byte(draft)}})
	if err != nil {
		t.Fatal(err)
	}
	p, err := exerciseEngine(t.Context(), job, "").Problem(&made.Set.Exercises[0], 3)
	if err != nil || p.Whole.Graph.Edges() != 70 {
		t.Fatalf("the scenario was varied: %v", err)
	}
	for answer, want := range map[float64]float64{69: 100, 71.5: 0} {
		if r, _ := p.Judge(answer); r.Mark != want {
			t.Errorf("%v earns %v, want %v", answer, r.Mark, want)
		}
	}
	if _, err := exerciseMake(t.Context(), job, &ExercisesRequest{File: &File{Data: []byte(strings.Replace(draft, "70", "null", 1))}}); err == nil {
		t.Error("an exercise without an answer was made")
	}
}
