package cli

import (
	"fmt"
	"slices"
	"strings"

	"cascadelab/engine/api"
	"cascadelab/engine/sheet"
)

const commonFlags = `
Brackets hold a 95% interval. --json prints the result as JSON, and --csv as CSV.
The file - is standard input. A list is one CSV row, as in --seeds a,b,"c, d".
Ctrl-C prints the answer so far. --request FILE takes fields from a JSON object.
`

func overview() []byte {
	rows := [][2]string{{"  serve", "serve the playground (also with no operation)"}}
	for _, op := range api.Operations() {
		if !op.PageOnly {
			rows = append(rows, [2]string{"  " + op.Name, op.Help})
		}
	}
	return fmt.Appendf(nil, "usage: cascadelab OPERATION FILE... [--field value]...\n\n%s\ncascadelab OPERATION --help lists an operation's fields.%s",
		table(sheet.Sheet{Facts: rows}), commonFlags)
}

func usage(op *api.Operation) []byte {
	fields := slices.Clone(op.Fields())
	slices.SortStableFunc(fields, func(a, b api.Field) int { return a.Depth() - b.Depth() }) // its own before the common ones
	var rows [][2]string
	files := make([]string, len(fields)+1)
	for _, f := range fields {
		name := "--" + f.Name
		if f.Arg > 0 {
			name = strings.ToUpper(f.Name)
			files[f.Arg] = name
		}
		details := slices.DeleteFunc([]string{f.Help, strings.Join(f.Options, ", "), f.Range()}, func(s string) bool { return s == "" })
		if f.Default != "" {
			details = append(details, "default "+f.Default)
		}
		rows = append(rows, [2]string{"  " + name, strings.Join(details, "; ")})
	}
	line := strings.Fields(op.Name + " " + strings.Join(files, " ") + " [--field value]...")
	return fmt.Appendf(nil, "usage: cascadelab %s\n%s\n\n%s%s", strings.Join(line, " "), op.Help, table(sheet.Sheet{Facts: rows}), commonFlags)
}
