package exercise

import (
	"cmp"
	"slices"
)

// An Arrival is a hand-in as the hub kept it.
type Arrival struct {
	ID string `json:"id"`
	At string `json:"at"`
	// Student is the same for hand-ins from one browser, and cannot be forged. The name in the text can.
	Student string `json:"student"`
	Text    string `json:"text"`
}

// A Sender is one student under one name.
type Sender struct {
	Student string `json:"student"`
	// IDs are those of all their hand-ins. The last one stands.
	IDs []string `json:"ids"`
}

// Standing returns each sender's last hand-in, given all in order of arrival. It keeps the place
// of their first. Since [Engine.Mark] counts the first entry under a name, students can replace
// their own answers, and nobody else's.
func Standing(arrivals []Arrival) ([]Entry, []Sender) {
	entries, senders := []Entry{}, []Sender{}
	places := map[[2]string]int{}
	for _, arrival := range arrivals {
		h, err := ParseCode(arrival.Text)
		who := [2]string{arrival.Student, fold(h.Name)}
		place, known := places[who]
		if !known {
			place, places[who] = len(entries), len(entries)
			entries, senders = append(entries, Entry{}), append(senders, Sender{Student: arrival.Student})
		}
		entries[place] = Entry{HandIn: h, Source: "sent " + arrival.At, Err: err}
		senders[place].IDs = append(senders[place].IDs, arrival.ID)
	}
	return entries, senders
}

// A Place is a row's rank on a leaderboard.
type Place struct {
	Row  int `json:"row"`
	Rank int `json:"rank"`
}

// Leaderboard ranks the rows that have a mark. Equal marks share a rank, as in 1, 2, 2, 4.
func (m *Marks) Leaderboard() []Place {
	places := []Place{}
	for i, row := range m.Rows {
		if row.Mark != nil {
			places = append(places, Place{Row: i})
		}
	}
	markOf := func(p Place) float64 { return *m.Rows[p.Row].Mark }
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(markOf(b), markOf(a)) })
	for i := range places {
		if places[i].Rank = i + 1; i > 0 && markOf(places[i]) == markOf(places[i-1]) {
			places[i].Rank = places[i-1].Rank
		}
	}
	return places
}
