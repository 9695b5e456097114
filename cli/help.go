package cli

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"cascadelab/engine/api"
	"cascadelab/engine/graphio"
)

const firstSteps = `
For example:
  $ cascadelab seeds edges.txt.gz --k 50
  $ cascadelab spread --network karate --seeds 0,33 --model ic --weights 0.1
  $ cascadelab seeds --help

With no operation, or with serve, it serves the playground; see cascadelab serve --help.
`

const commonFlags = `
Brackets hold a 95% interval. --json prints the result as JSON, and --csv as CSV.
The file - is standard input. A list is one CSV row, as in --seeds a,b,"c, d".
Ctrl-C prints the answer so far. --request FILE takes fields from a JSON object.
`

// subjects order the overview. An operation that is not listed comes last.
var subjects = [][2]string{
	{"Networks and files", "info preview networks export edit shortcuts link scenario"},
	{"Spreading", "seeds spread trace gains compare model counterexample sweep"},
	{"Defending and allocating", "immunize attack defences exposure quarantine allocate allocation"},
	{"Why greedy works", "bounds runtimes race cameras sensors follow exemplars greedi proof coupling"},
	{"Reading an outbreak", "snapshot graphtest graphpower marks pathways connect pathcosts plant cascades infer inferlinks inferscores inferonline"},
	{"Walks and structure", "landscape walks lifts walkcurve rank spectrum cluster side clustercurve isomorphic cospectral learn panel learncurve"},
	{"Gibbs measures, codes and formulas", "marginals sway correlations magnetization alist decode harm errorcurve cnf sat mend satcurve"},
	{"Trees", "evolve phylogeny quartet treedistance rogues sitescurve root witnesses rootcurve"},
	{"Teaching", "exercises handin mark"},
}

// A helpList is a heading over names and what they mean.
type helpList struct {
	title string
	rows  [][2]string
}

// commands returns the operations that the command line offers.
func commands() []*api.Operation {
	return slices.DeleteFunc(api.Operations(), func(op *api.Operation) bool { return op.PageOnly })
}

func overview() []byte {
	var lists []helpList
	left := commands()
	for _, subject := range subjects {
		list := helpList{title: subject[0]}
		for name := range strings.FieldsSeq(subject[1]) {
			if i := slices.IndexFunc(left, func(op *api.Operation) bool { return op.Name == name }); i >= 0 {
				list.rows, left = append(list.rows, [2]string{name, left[i].Help}), slices.Delete(left, i, i+1)
			}
		}
		lists = append(lists, list)
	}
	others := helpList{title: "Others"}
	for _, op := range left {
		others.rows = append(others.rows, [2]string{op.Name, op.Help})
	}
	return []byte("usage: cascadelab OPERATION FILE... [--field value]...\n" + listed(append(lists, others)...) + firstSteps + commonFlags)
}

func usage(op *api.Operation) []byte {
	fields := slices.Clone(op.Fields())
	slices.SortStableFunc(fields, func(a, b api.Field) int { return a.Depth() - b.Depth() }) // its own before the common ones
	readers := api.JSONFields(reflect.TypeFor[graphio.Options]())
	own, reading := helpList{title: "Fields"}, helpList{title: "If a network's file is misread (cascadelab preview FILE shows how it is read)"}
	byPosition := make([][2]string, len(fields)+1)
	for _, f := range fields {
		switch row := [2]string{"--" + f.Name, describe(f)}; {
		case f.Arg > 0:
			byPosition[f.Arg] = [2]string{strings.ToUpper(f.Name), row[1]}
		case slices.ContainsFunc(readers, func(r reflect.StructField) bool { return r.Tag.Get("help") == f.Help }):
			reading.rows = append(reading.rows, row)
		default:
			own.rows = append(own.rows, row)
		}
	}
	files := helpList{"Files", slices.DeleteFunc(byPosition, func(row [2]string) bool { return row[0] == "" })}
	line := op.Name
	for _, row := range files.rows {
		line += " " + strings.Replace(row[0], "NODETABLE", "[NODETABLE]", 1)
	}
	return fmt.Appendf(nil, "usage: cascadelab %s [--field value]...\n%s\n%s%s", line, op.Help, listed(files, own, reading), commonFlags)
}

func describe(f api.Field) string {
	details := []string{f.Help}
	if f.Options != nil {
		details = append(details, "one of "+strings.Join(f.Options, ", "))
	}
	if f.Range() != "" {
		details = append(details, f.Range())
	}
	if f.Default != "" {
		details = append(details, "default "+f.Default)
	}
	return strings.Join(details, "; ")
}

// helpWidth is the column at which help is folded.
const helpWidth = 100

// listed sets lists in two columns, and leaves out the empty ones.
func listed(lists ...helpList) string {
	indent := 0
	for _, list := range lists {
		for _, row := range list.rows {
			indent = max(indent, len(row[0])+3)
		}
	}
	var out strings.Builder
	for _, list := range lists {
		if len(list.rows) > 0 {
			out.WriteString("\n" + list.title + ":\n")
		}
		for _, row := range list.rows {
			line := fmt.Sprintf("%-*s", indent, "  "+row[0])
			for word := range strings.FieldsSeq(row[1]) {
				if len(line)+len(word) >= helpWidth {
					out.WriteString(line + "\n")
					line = strings.Repeat(" ", indent)
				}
				line += " " + word
			}
			out.WriteString(line + "\n")
		}
	}
	return out.String()
}

// lookup returns a command, or an error that points to the likely one.
func lookup(name string) (*api.Operation, error) {
	if op, err := api.Lookup(name); err == nil {
		return op, nil
	}
	var names []string
	for _, op := range commands() {
		names = append(names, op.Name)
	}
	return nil, fmt.Errorf("there is no operation %q; %scascadelab --help lists them", name, suggestion(name, names, ""))
}

func unknownField(op *api.Operation, name string) error {
	var names []string
	for _, f := range op.Fields() {
		names = append(names, f.Name)
	}
	return fmt.Errorf("%s has no field %q; %scascadelab %[1]s --help lists its fields", op.Name, name, suggestion(name, names, "--"))
}

// suggestion offers the names that share the longest start with a word, of three letters or more.
func suggestion(word string, names []string, prefix string) string {
	for word = strings.ToLower(word[:min(len(word), 30)]); len(word) >= 3; word = word[:len(word)-1] {
		alike := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(strings.ToLower(name), word) })
		if len(alike) > 0 {
			return "did you mean " + prefix + strings.Join(alike, " or "+prefix) + "? "
		}
	}
	return ""
}
