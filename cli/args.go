package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"cascadelab/engine/api"
	"cascadelab/engine/graphio"
)

// A command is an operation's call being filled from arguments.
type command struct {
	op     *api.Operation
	call   *api.Call
	stdin  io.Reader
	format string
	files  int // positional ones seen so far
}

var (
	oneFile   = reflect.TypeFor[api.File]()
	manyFiles = reflect.TypeFor[[]api.File]()
)

func (c *command) parse(args []string) error {
	for len(args) > 0 {
		flag, isFlag := strings.CutPrefix(args[0], "--")
		if name, _, _ := strings.Cut(flag, "="); !isFlag && strings.HasPrefix(name, "-") { // -k for --k
			_, err := c.op.Field(name)
			flag, isFlag = flag[1:], err == nil || name == "-json" || name == "-csv"
		}
		used, err := 1, error(nil)
		if isFlag {
			used, err = c.parseFlag(flag, args[1:])
		} else {
			err = c.parseFile(args[0])
		}
		if err != nil {
			return err
		}
		args = args[used:]
	}
	return nil
}

// parseFlag returns how many arguments the flag took, itself included.
func (c *command) parseFlag(flag string, rest []string) (int, error) {
	name, value, hasValue := strings.Cut(flag, "=")
	if name == "json" || name == "csv" {
		if value != "false" {
			c.format = name
		}
		return 1, nil
	}
	if name == "request" && hasValue {
		return 1, c.parseRequest(value)
	}
	if name == "request" && len(rest) > 0 {
		return 2, c.parseRequest(rest[0])
	}
	field, err := c.op.Field(name)
	if err != nil {
		return 0, unknownField(c.op, name)
	}
	isSwitch := field.Type.Kind() == reflect.Bool
	switch {
	case hasValue:
		return 1, c.set(field, value)
	case isSwitch && (len(rest) == 0 || !slices.Contains([]string{"true", "false"}, strings.ToLower(rest[0]))):
		return 1, c.set(field, "true")
	case len(rest) == 0 || strings.HasPrefix(rest[0], "--"):
		return 0, fmt.Errorf("--%s needs a value: %s", name, field.Help)
	}
	return 2, c.set(field, rest[0])
}

// parseRequest takes fields from a file with one JSON object, in which a file field holds paths.
func (c *command) parseRequest(path string) error {
	file, err := c.read(path)
	if err != nil {
		return err
	}
	text, err := graphio.Text(file)
	if err != nil {
		return err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		return fmt.Errorf("%s is no JSON object of fields: %w", file.Name, err)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if err := c.setJSON(name, fields[name]); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) setJSON(name string, raw []byte) error {
	field, err := c.op.Field(name)
	if err != nil || field.Type != oneFile && field.Type != manyFiles {
		return c.call.SetJSON(name, raw)
	}
	paths := make([]string, 1)
	if json.Unmarshal(raw, &paths[0]) != nil && json.Unmarshal(raw, &paths) != nil {
		return fmt.Errorf("%s must be the path of a file", name)
	}
	for _, path := range paths {
		err = errors.Join(err, c.set(field, path))
	}
	return err
}

func (c *command) parseFile(path string) error {
	c.files++
	for _, field := range c.op.Fields() {
		if field.Arg == c.files || field.Arg > 0 && field.Arg < c.files && field.Type == manyFiles {
			return c.set(field, path)
		}
	}
	return fmt.Errorf("%s takes no further file, but was given %q", c.op.Name, path)
}

func (c *command) set(field api.Field, value string) error {
	if field.Type != oneFile && field.Type != manyFiles {
		return c.call.SetText(field.Name, value)
	}
	file, err := c.read(value)
	if err != nil {
		return err
	}
	return c.call.Set(field.Name, file)
}

// read reads a file, or standard input for "-".
func (c *command) read(path string) (api.File, error) {
	source, name := c.stdin, "standard input"
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return api.File{}, err
		}
		defer func() { _ = f.Close() }() // only read from
		source, name = f, filepath.Base(path)
	}
	return api.ReadFile(name, source)
}
