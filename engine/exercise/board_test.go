package exercise

import (
	"fmt"
	"testing"
)

func TestStudentsReplaceOnlyTheirOwnHandIns(t *testing.T) {
	var arrivals []Arrival
	send := func(student, name, answer string) string {
		code, err := HandIn{Name: name, Set: "00000000", Answers: []any{answer}}.Code()
		if err != nil {
			t.Fatal(err)
		}
		arrivals = append(arrivals, Arrival{ID: fmt.Sprint(len(arrivals)), Student: student, Text: code})
		return code
	}
	send("early", "Max", "own")
	send("zoe", "Zoë", "first")
	forged := send("early", "Zoë", "forged") // from a browser that handed in before hers
	send("zoe", "zoë", "second")
	send("zoe", "Ann", "borrowed phone")
	send("early", "Max", "own again")
	arrivals[5].Text += "\n" + forged // only the first code in a hand-in is read
	arrivals = append(arrivals, Arrival{ID: "6", Student: "other", Text: "no code"})

	entries, senders := Standing(arrivals)
	var got []string
	for i, e := range entries {
		got = append(got, fmt.Sprintf("%s %v %v %v", e.Name, e.Answers, senders[i].IDs, e.Err != nil))
	}
	const want = "[Max [own again] [0 5] false zoë [second] [1 3] false Zoë [forged] [2] false Ann [borrowed phone] [4] false  [] [6] true]"
	if fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func TestEqualMarksShareARank(t *testing.T) {
	marks := Marks{Rows: []Row{{Mark: new(50.0)}, {}, {Mark: new(90.0)}, {Mark: new(0.0)}, {Mark: new(50.0)}}}
	if got := fmt.Sprint(marks.Leaderboard()); got != "[{2 1} {0 2} {4 2} {3 4}]" {
		t.Errorf("got %s", got)
	}
}
