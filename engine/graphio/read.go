// Package graphio reads networks and tables from the files that people have, and writes
// networks for other programs.
//
// [Read] gives a network, [ReadTable] the rows of any other table, and [Text] plain text.
// Whatever is guessed, merged or dropped is told in notes.
package graphio

import (
	"errors"
	"fmt"
	"strings"

	"cascadelab/engine/graph"
)

// A File is a named run of bytes from the user.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Options overrule what the reader would otherwise work out from the file.
type Options struct {
	Directed     *bool  `json:"directed" help:"read edges as one-way arcs (default: what the file says, else false)"`
	Format       string `json:"format" options:"edgelist,contacts,adjlist,matrix,mtx,graphml,gexf,gml,pajek,dot,json" help:"the file's format (default: by its content)"`
	Separator    string `json:"separator" options:"comma,semicolon,tab,bar,space" help:"what stands between a table's cells (default: by its content)"`
	Header       *bool  `json:"header" help:"a table's first row holds names or counts, and is no edge (default: by its content)"`
	Decimal      string `json:"decimal" options:"point,comma" help:"the decimal mark in a number such as 1,234 (default: by the rest of its column)"`
	Sheet        string `json:"sheet" help:"the workbook's sheet that holds the edges"`
	FromColumn   string `json:"fromColumn" help:"the column where edges start, by name or by number from 1"`
	ToColumn     string `json:"toColumn" help:"the column where edges end"`
	WeightColumn string `json:"weightColumn" help:"the column or edge attribute that holds weights, none, or repeats to count how often an edge is listed"`
	TwoMode      *bool  `json:"twoMode" help:"a table's two ends are different kinds of node, even where their ids are equal (default: what the file says)"`
	Strict       bool   `json:"strict" help:"refuse a file rather than make a doubtful guess about it"`
}

// The words that WeightColumn takes besides a column.
const (
	noWeights     = "none"
	repeatWeights = "repeats"
)

// ErrNotInCore comes from a build with the tag core, which is the page's first download,
// for a file that only the full build reads.
var ErrNotInCore = errors.New("this build reads only tables in plain text, Matrix Market and Pajek")

// A Reading is a network with an account of how its file was understood.
type Reading struct {
	Graph *graph.Graph
	// Chosen holds the options as they were resolved, and nothing where one does not apply.
	Chosen Options
	// DirectionStated is whether the file itself says if it is directed.
	DirectionStated bool
	// Doubts are the guesses that may well be wrong. Each starts one of the graph's notes.
	Doubts []string

	Sheets  []string // of a workbook
	Columns []string // of a table, "" where it has no name; otherwise the edges' numeric attributes
	Rows    []Row    // the first rows of a table

	// The first lines that were dropped as self-loops, and merged as repeats.
	LoopLines, RepeatLines []int
}

// Read reads a network in any format, with an optional table of its nodes. If all ids are
// whole numbers the nodes are in their order, and otherwise in the order of the file.
// An error names the file, the cause and, where there is one, the line.
func Read(file File, nodeTable *File, opt Options) (*graph.Graph, error) {
	reading, err := read(file, nodeTable, opt, false)
	if err == nil && opt.Strict && reading.Doubts != nil {
		return nil, fmt.Errorf("%s is ambiguous: %s", file.title(), strings.Join(reading.Doubts, " "))
	}
	return reading.Graph, err
}

// Inspect reads as [Read] does, and tells how. With an error it still returns all that was
// understood, so that the user can correct it.
func Inspect(file File, nodeTable *File, opt Options) (*Reading, error) {
	return read(file, nodeTable, opt, true)
}

func read(file File, nodeTable *File, opt Options, keepLines bool) (*Reading, error) {
	b := newBuilder(opt, keepLines)
	err := b.readFiles(file, nodeTable)
	// The two tables may be given in either order.
	if nodeTable != nil && (errors.Is(err, errNodeTable) || b.endsGuessed && b.namesEnds(*nodeTable)) {
		swapped := newBuilder(opt, keepLines)
		if err := swapped.readFiles(*nodeTable, &file); err == nil || errors.Is(err, ErrNotInCore) {
			return swapped.Reading, err
		}
	}
	return b.Reading, err
}

func (b *builder) readFiles(file File, nodeTable *File) error {
	file, unpacked, err := unpack(file)
	if err != nil {
		return err
	}
	nodeSheet := ""
	switch {
	case isStored(file.Data):
		return inFile(file.title(), b.readStored(file.Data, nodeTable))
	case hasMagic(file.Data, zipMagic):
		var t *Table
		if t, err = openWorkbook(file, b.tableOptions()); err == nil {
			b.nodes.expect(len(file.Data))
			err = b.readTable(t, file)
			if nodeTable == nil && t.nodeSheet() != "" {
				nodeTable, nodeSheet = &file, t.nodeSheet()
			}
		}
	default:
		var text string
		if text, err = decode(file, unpacked); err != nil {
			return err
		}
		b.nodes.expect(len(text))
		err = b.readText(file, text)
	}
	if err != nil {
		return inFile(file.title(), err)
	}
	if nodeTable != nil {
		if err := b.readNodeTable(*nodeTable, nodeSheet); err != nil {
			return err
		}
	}
	return inFile(file.title(), b.finish())
}

// isStored tells the library's own form from text that starts with the same letters.
func isStored(data []byte) bool { return hasMagic(data, "CLGR") && len(data) > 5 && data[5] <= 1 }

func (b *builder) readStored(data []byte, nodeTable *File) error {
	if nodeTable != nil {
		return errors.New("a stored network takes no node table")
	}
	g, err := graph.Decode(data)
	if err != nil {
		return err
	}
	if b.opt.Directed != nil {
		g = g.WithDirection(*b.opt.Directed)
	}
	b.Graph, b.DirectionStated, b.Chosen.Directed = g, true, &g.Directed
	return nil
}

func (b *builder) readText(file File, text string) error {
	text = withoutFence(text)
	format := b.opt.Format
	if format == "" {
		var err error
		if format, err = detectFormat(text, file.extension()); err != nil {
			return err
		}
	}
	b.Chosen.Format = format
	switch format {
	case "", "edgelist", "contacts", "adjlist", "matrix":
		return b.readTable(openTable(file.title(), text, b.tableOptions()), file)
	case "mtx":
		return b.readMatrixMarket(text)
	case "pajek":
		return b.readPajek(text)
	}
	return b.readNested(format, text)
}
