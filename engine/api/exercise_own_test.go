//go:build !core

package api

import (
	"strings"
	"testing"

	"cascadelab/engine/exercise"
	"cascadelab/engine/graphio"
)

// ownDraft sets an exercise on the author's formula, in a scenario that also holds a network and a table of hers.
func ownDraft(t *testing.T, lab, goal string) *ExercisesResult {
	t.Helper()
	w, err := exercise.Scene{"state": map[string]any{"method": "pure"}, "files": map[string]any{
		"sat.formula":    map[string]any{"name": "mine.cnf", "data": "p cnf 3 2\n1 2 0\n1 -3 0\n"},
		"allocate.table": map[string]any{"name": "private.csv", "data": "source,customer,p\na,b,0.5\n"},
	}}.Whole(lab)
	if err != nil {
		t.Fatal(err)
	}
	w.Scenario.Network.Source, w.Scenario.Network.Title = "", "friends.csv"
	if w.Graph, err = graphio.Read(File{Name: "friends.csv", Data: []byte("a,b\nb,c\nc,d\n")}, nil, graphio.Options{}); err != nil {
		t.Fatal(err)
	}
	link, err := w.Link()
	if err != nil {
		t.Fatal(err)
	}
	draft := `{"variants":3,"goals":{"g":` + goal + `},"exercises":[{"title":"a","prompt":"b","goal":"g","link":"` + link + `"}]}`
	made, err := exerciseMake(t.Context(), &Job{Session: &Session{}}, &ExercisesRequest{File: &File{Data: []byte(draft)}})
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func TestAnExerciseCarriesItsOwnDataAndNoOther(t *testing.T) {
	made := ownDraft(t, "sat", `{"kind":"number","reference":{"op":"sat","request":{"file":"$files.sat.formula","method":"$state.method"},"path":"variables"}}`)
	start, err := exerciseStart(t.Context(), &Job{Session: &Session{}}, &OnExercise{OnSet: OnSet{Link: made.Link}, Student: "A"})
	if err != nil {
		t.Fatal(err)
	}
	w, err := scenarioOfLink(start.Fragment)
	if err != nil || len(w.Files) != 1 || !strings.HasPrefix(string(w.Files[w.Scenario.Files["sat.formula"].Hash]), "p cnf 3 2") {
		t.Fatalf("the student gets %s, %v", exerciseJSON(w.Scenario), err)
	}
	r, err := courseMark(t, made.Set, File{Data: []byte(courseCode(t, made.ID, "A", "[3]") + "\n" + courseCode(t, made.ID, "B", "[2]"))})
	if err != nil || *r.Rows[0].Mark != 100 || *r.Rows[1].Mark != 0 {
		t.Errorf("%s, %v", exerciseJSON(r), err)
	}
	if notes := strings.Join(made.Notes, " "); !strings.Contains(notes, "do not differ") || !strings.HasSuffix(notes, "own data: mine.cnf.") {
		t.Errorf("the author is told %q", notes)
	}
}

func TestAnExerciseKeepsTheNetworkThatItIsAbout(t *testing.T) {
	made := ownDraft(t, "spread", `{"kind":"number","reference":{"op":"info","request":{},"path":"nodes"}}`)
	if got := made.Notes[len(made.Notes)-1]; !strings.HasSuffix(got, "own data: friends.csv.") || made.Set.Exercises[0].References[0].Answer != 4.0 {
		t.Errorf("the author is told %q of %s", got, exerciseJSON(made.Set))
	}
}
