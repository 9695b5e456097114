package sensors

import (
	"strings"

	"cascadelab/engine/graphio"
)

// stories are made up: which blogs carried each, and how many hours after it broke.
var stories = [][2]string{
	{"Bridge closed", "Commuter 0, Townsquare 2, Wire 3, Megaphone 9, Digest 20"},
	{"Rail strike", "Commuter 0, Wire 1, Townsquare 3, Ledger 4, Megaphone 7, Digest 16"},
	{"Bike lanes", "Townsquare 0, Commuter 4, Digest 22"},
	{"Bank merger", "Ledger 0, Wire 2, Circuit 6, Megaphone 10, Digest 18"},
	{"Rate cut", "Wire 0, Ledger 1, Megaphone 5, Digest 14"},
	{"Chip shortage", "Circuit 0, Tinkerer 1, Ledger 5, Wire 8, Digest 21"},
	{"Phone recall", "Tinkerer 0, Circuit 2, Wire 5, Megaphone 6, Townsquare 11, Digest 15"},
	{"Home robot", "Tinkerer 0, Circuit 3"},
	{"New comet", "Stargazer 0, Labnotes 3, Circuit 9, Megaphone 15, Digest 23"},
	{"Vaccine trial", "Labnotes 0, Wire 4, Ledger 6, Megaphone 8, Digest 17"},
	{"Eclipse photos", "Stargazer 0, Tinkerer 5, Townsquare 7"},
	{"Cup upset", "Touchline 0, Megaphone 1, Townsquare 2, Wire 4, Digest 12"},
	{"Coach resigns", "Touchline 0, Megaphone 3"},
	{"Bread prices", "Pantry 0, Townsquare 4, Ledger 9, Digest 19"},
	{"Chilli contest", "Pantry 0, Townsquare 6"},
	{"Deep-sea find", "Labnotes 0, Stargazer 8, Digest 24"},
}

// Blogs returns the made-up stories as a table of cascades.
func Blogs() *graphio.File {
	table := []byte("story,node,time\n")
	for _, story := range stories {
		for post := range strings.SplitSeq(story[1], ", ") {
			table = append(table, story[0]+","+strings.Replace(post, " ", ",", 1)+"\n"...)
		}
	}
	return &graphio.File{Name: "blogs.csv", Data: table}
}
